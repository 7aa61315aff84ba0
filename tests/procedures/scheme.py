"""An invented scheme for the tests of this floor."""

from regulations.paragraphs import Numbered, Paragraph
from regulations.rulebook import Rulebook

SECTIONS = [
    ("Søknadsfrist", "Søknaden må være mottatt senest 1. april 2027."),
    ("Vedlegg", "Driftsbudsjett skal legges ved søknaden."),
    ("Beløp", "Det kan søkes om inntil 30 000 kroner."),
    ("Åpenhet", "Hagen skal være åpen for alle i nabolaget."),
]
DEADLINE = "Søknaden må være mottatt senest 1. april 2027."
BUDGET = "Driftsbudsjett skal være lagt ved."
AMOUNT = "Søknadsbeløpet kan ikke være over 30 000 kroner."
CHATTER = "Våren er en travel tid."
DESCRIPTION = f"{CHATTER} {DEADLINE} {BUDGET} {AMOUNT}"


def regulation_text(sections=SECTIONS):
    return "# Forskrift om tilskudd til felleshager\n\n" + "\n\n".join(
        f"## § {number} {heading}\n\n{text}" for number, (heading, text) in enumerate(sections, 1)
    )


def edition(title="Forskrift om tilskudd til felleshager", sections=SECTIONS):
    paragraphs = (
        Paragraph(number, f"§ {number} første ledd", text, f"§ {number} {heading}")
        for number, (heading, text) in enumerate(sections, 1)
    )
    return Numbered(title, tuple(paragraphs))


RULEBOOK = Rulebook([edition()])


def place(number):
    return RULEBOOK.numbered(number).place
