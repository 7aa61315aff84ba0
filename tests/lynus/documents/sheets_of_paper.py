"""Draws small PDFs for the tests, with places counted from the top of an A4 page."""

import io

import pypdfium2 as pdfium
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfgen.canvas import Canvas

from lynus.documents.reading import read

WIDTH, HEIGHT = A4


class Paper(Canvas):
    def __init__(self, **options):
        super().__init__(io.BytesIO(), pagesize=A4, invariant=True, **options)

    def write(self, top, *lines, left=70, size=11, font="Helvetica", mode=0):
        self.setFont(font, size)
        for index, line in enumerate(lines):
            self.drawString(left, HEIGHT - top - index * 1.3 * size, line, mode=mode)
        return self

    def row(self, top, *cells, step=130, **style):
        for index, cell in enumerate(cells):
            self.write(top, cell, left=70 + index * step, **style)
        return self

    def area(self, top, colour):
        self.setFillColor(colour)
        self.rect(60, HEIGHT - top - 6, 400, 22, stroke=0, fill=1)
        return self

    def paste(self, picture):
        self.drawImage(ImageReader(picture), 0, 0, WIDTH, HEIGHT)
        return self

    def annotate(self, kind, rect, **more):
        self._addAnnotation(PDFDictionary({"Subtype": PDFName(kind), "Rect": PDFArray(rect), **more}))

    def turn(self):
        self.showPage()
        return self

    def content(self):
        return self.getpdfdata()

    def picture(self):
        return pdfium.PdfDocument(self.content())[0].render(200 / 72, grayscale=True).to_pil()

    def document(self):
        return read("brev.pdf", self.content())[0]

    def texts(self):
        return texts(self.document())


def texts(document):
    return [block.text for block in document.blocks]


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
