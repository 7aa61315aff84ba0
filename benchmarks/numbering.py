"""Sets Lovdata's own texts in the forms that offices have, numbers them again, and compares the addresses.

    python -m benchmarks.numbering path/to/lovdata/*.xml

It takes up to forty sections of each file: those that hold only ledd and one level of list, with no words twice.
"""

import io
import json
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from pathlib import Path

import docx
import typst

from regulations.paragraphs import Paragraph
from regulations.reading import number

PLAIN = re.compile(r"§ [\d-]+(?: [a-z])? \w+ ledd(?: bokstav ([a-z])| nr\. (\d+))?")

Sections = dict[str, list[Paragraph]]  # by heading


def sections_of(path: Path) -> Sections:
    paragraphs, sections = number(path.name, path.read_bytes()).paragraphs, defaultdict(list)
    for paragraph in paragraphs:
        sections[paragraph.heading].append(paragraph)
    texts, addresses = Counter(p.text for p in paragraphs), Counter(p.address for p in paragraphs)
    plain = {p for p in paragraphs if PLAIN.fullmatch(p.address or "") and texts[p.text] == addresses[p.address] == 1}
    whole = [(heading, ps) for heading, ps in sections.items() if plain >= {*ps} and "første" in str(ps[0].address)]
    return dict(whole[:40])


def lines(sections: Sections) -> Iterator[tuple[bool, str]]:
    """Each line, and whether it is a heading."""
    for heading, paragraphs in sections.items():
        yield True, heading
        for paragraph in paragraphs:
            [(letter, count)] = PLAIN.findall(str(paragraph.address))
            yield False, (f"{letter}) " if letter else f"{count}. " if count else "") + paragraph.text


def text(sections: Sections, heads: str = "", gap: str = "\n\n", width: int = 10**6) -> bytes:
    wrap = partial(textwrap.fill, width=width, break_on_hyphens=False)
    return gap.join(heads + line if heading else wrap(line) for heading, line in lines(sections)).encode()


def html(sections: Sections) -> bytes:
    return "".join(f"<{(tag := 'h2' if h else 'p')}>{escape(line)}</{tag}>" for h, line in lines(sections)).encode()


def word(sections: Sections) -> bytes:
    document, saved = docx.Document(), io.BytesIO()
    for heading, line in lines(sections):
        document.add_paragraph().add_run(line).bold = heading
    document.save(saved)
    return saved.getvalue()


def pdf(sections: Sections, style: str) -> bytes:
    body = [f"{'== ' * heading}#{json.dumps(line, ensure_ascii=False)}" for heading, line in lines(sections)]
    head = '#set text(lang: "nb")\n#set page(numbering: "1")\n#set par(justify: true)'
    return typst.compile("\n\n".join([head, style, *body]).encode())


FORMS: dict[str, Callable[[Sections], bytes]] = {
    "a line to a ledd.txt": partial(text, gap="\n"),
    "wrapped.txt": partial(text, width=78),
    "wrapped, with no blank lines.txt": partial(text, gap="\n", width=78),
    "wrapped.md": partial(text, heads="## ", width=80),
    "page.html": html,
    "bold headings.docx": word,
    "spaced.pdf": partial(pdf, style=""),
    "two columns, indented.pdf": partial(
        pdf, style="#set page(columns: 2)\n#set par(first-line-indent: 1em, spacing: 0.65em)"
    ),
}


def verdict(paragraph: Paragraph, key: dict[str, str]) -> str:
    words = _letters(paragraph.text)
    homes = [key[words]] if words in key else [address for whole, address in key.items() if words in whole]
    if paragraph.address in homes:
        return "right"
    return "wider" if "ledd" not in (paragraph.address or "") else "wrong"


def _letters(text: str) -> str:
    return re.sub(r"[\s-]", "", text)


def main(paths: list[str]) -> None:
    books = [sections for path in paths if len(sections := sections_of(Path(path))) > 1]
    for name, written in FORMS.items():
        tally: Counter[str] = Counter()
        for sections in books:
            key = {_letters(p.text): str(p.address) for paragraphs in sections.values() for p in paragraphs}
            tally.update(verdict(paragraph, key) for paragraph in number(name, written(sections)).paragraphs)
        print(f"{name:34} {tally['right']} right, {tally['wider']} with a wider address, {tally['wrong']} wrong")


if __name__ == "__main__":
    main(sys.argv[1:])
