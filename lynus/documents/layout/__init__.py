"""Makes paragraphs, tables and fields of text that has only a place on a page, be it from a PDF or from OCR."""
