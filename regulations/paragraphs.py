"""A regulation as Lynus numbers it."""

from dataclasses import astuple, dataclass
from datetime import date
from functools import cached_property

from lynus import checksums


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A ledd, a list item or a plain block."""

    number: int  # runs from 1 through the edition
    address: str | None  # "§ 4 første ledd bokstav b" or "punkt 3.1"
    text: str
    heading: str = ""  # the heading of its section: "§ 4 Søknadsfrist"
    lead_in: int | None = None  # for a list item, the number of the paragraph that it continues


@dataclass(frozen=True)
class Numbered:
    """The words of one edition."""

    title: str
    paragraphs: tuple[Paragraph, ...]
    in_force: date | None = None

    @cached_property
    def checksum(self) -> str:
        """Covers the paragraphs alone, so the same words give the same checksum however the file was saved."""
        return checksums.of_json([astuple(paragraph) for paragraph in self.paragraphs])
