"""Times Lynus against MarkItDown on large PDF and DOCX files, and shows how time and memory grow with size.

    python -m venv /tmp/peer && /tmp/peer/bin/pip install "markitdown[pdf,docx]"
    python benchmarks/reading.py /tmp/peer/bin/python [FILE...]

Both sides are warmed up on a small file first, and the best of three runs counts. Lynus is timed through its
door, with the trip to the worker. Memory is what the peak grows by in a fresh process.
"""

import io
import random
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Iterator
from pathlib import Path

from docx import Document
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from lynus.documents.reading import read

SECTIONS = 100  # about 25 pages
TIMES_FASTER = 10
WORDS = (
    "kommunen kan gi tilskudd til lag og foreninger som har drevet frivillig arbeid for barn i minst ett år når "
    "søknaden er sendt innen fristen med regnskap årsmelding budsjett opplysninger om medlemmer etter forskriften"
)
PEER = """
import sys, timeit
from markitdown import MarkItDown
convert = MarkItDown().convert
convert(sys.argv[1])
print(min(timeit.repeat(lambda: convert(sys.argv[2]), number=1, repeat=3)))
"""
MEMORY = """
import pathlib, re, sys
from lynus.documents.opening import open_file
def peak_after(name):
    open_file(name, pathlib.Path(name).read_bytes())
    return int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]) / 1024
print(-peak_after(sys.argv[1]) + peak_after(sys.argv[2]))
"""
RATES = [["Tiltak", "Sats", "Tak"], *([f"Gruppe {n}", f"{n}50 kr", f"{n}0 000 kr"] for n in range(1, 6))]


def sections(count: int) -> Iterator[tuple[str, list[str], list[list[str]]]]:
    """An invented regulation: headings, three paragraphs under each, and a table under every tenth."""
    chance, words = random.Random(1), WORDS.split()
    for number in range(1, count + 1):
        texts = [" ".join(chance.choices(words, k=chance.randint(25, 70))).capitalize() + "." for _ in range(3)]
        yield f"§ {number} Vilkår for tilskudd", texts, RATES if number % 10 == 0 else []


def pdf(count: int) -> bytes:
    styles, story = getSampleStyleSheet(), []
    for heading, texts, rows in sections(count):
        story += [Paragraph(heading, styles["Heading3"]), *(Paragraph(text, styles["BodyText"]) for text in texts)]
        story += [Table(rows, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])] if rows else []
    SimpleDocTemplate(made := io.BytesIO()).build(story)
    return made.getvalue()


def docx(count: int) -> bytes:
    document = Document()
    for heading, texts, rows in sections(count):
        document.add_heading(heading, 2)
        for text in texts:
            document.add_paragraph(text)
        for row, cells in zip(rows, document.add_table(len(rows), 3).rows if rows else [], strict=True):
            for text, cell in zip(row, cells.cells, strict=True):
                cell.text = text
    document.save(made := io.BytesIO())
    return made.getvalue()


def measured(python: str, script: str, small: Path, file: Path) -> float:
    return float(subprocess.run([python, "-c", script, small, file], capture_output=True, check=True).stdout)


def compare(peer: str, small: Path, file: Path) -> float:
    content = file.read_bytes()
    read(small.name, small.read_bytes())
    ours = min(timeit.repeat(lambda: read(file.name, content), number=1, repeat=3))
    theirs, memory = measured(peer, PEER, small, file), measured(sys.executable, MEMORY, small, file)
    print(f"{file.name[:40]:40} {ours:8.3f} s {theirs:9.3f} s {theirs / ours:6.1f} {memory:6.1f} MB", flush=True)
    return theirs / ours


def start_up(small: Path) -> float:
    started = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("lynus"), "paragraphs", small], capture_output=True, check=True)
    return time.perf_counter() - started


def main(peer: str, *own_files: str) -> int:
    with tempfile.TemporaryDirectory() as folder:

        def made(suffix: str, count: int) -> Path:
            path = Path(folder, f"{count}-sections{suffix}")
            path.write_bytes({".pdf": pdf, ".docx": docx}[suffix](count))
            return path

        small = {suffix: made(suffix, 2) for suffix in (".pdf", ".docx")}
        print(f"{'file':40} {'Lynus':>10} {'MarkItDown':>11} {'times':>6} {'memory':>9}")
        files = [made(suffix, count) for suffix in small for count in (SECTIONS, 10 * SECTIONS)]
        ratios = [compare(peer, small[file.suffix], file) for file in [*files, *map(Path, own_files)]]
        seconds = min(start_up(small[".pdf"]) for _ in range(3))
    print(f"lynus paragraphs on a small PDF: {seconds:.2f} s (limit: 1 s)")
    return int(min(ratios[1], ratios[3]) < TIMES_FASTER or seconds >= 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
