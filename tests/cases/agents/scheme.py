"""A small invented scheme, with one step of each kind."""

from datetime import date

from cases.agents.answers import Answer, Task
from cases.agents.application import Application
from lynus.documents.blocks import Block, Document, Kind
from procedures.checks import RECEIVED, DateCheck, NumberCheck, ShareCheck, Wanted
from procedures.steps import Step
from regulations.paragraphs import Numbered, Paragraph
from regulations.rulebook import Rulebook

PARAGRAPHS = (
    Paragraph(1, "§ 1 første ledd", "Støtte kan gis til kor som", "§ 1 Vilkår"),
    Paragraph(2, "§ 1 første ledd bokstav a", "øver i kommunen, jf. § 9 andre ledd,", "§ 1 Vilkår", lead_in=1),
    Paragraph(3, "§ 1 første ledd bokstav b", "har minst 12 sangere.", "§ 1 Vilkår", lead_in=1),
    Paragraph(4, "§ 2 første ledd", "Fristen er 2. mai.", "§ 2 Søknaden"),
    Paragraph(5, "§ 2 andre ledd", "Øvingsplan skal følge søknaden.", "§ 2 Søknaden"),
)
RULEBOOK = Rulebook([Numbered("Forskrift om korstøtte", PARAGRAPHS)])


def field(label, value):
    return Block(f"{label}: {value}", Kind.FIELD, label=label)


def document(name, *blocks, media_type="text/plain", **more):
    return Document(name, b"", media_type, tuple(Block(b) if isinstance(b, str) else b for b in blocks), **more)


FORM = document(  # [A2]
    "søknad.txt",
    "Koret øver i Havnesalen, og det er umulig å flytte i 2027.",  # [A3]
    field("Sangere under 19", "7"),  # [A4]
    field("Voksne sangere", "åtte"),  # [A5]
    field("Sendt", "1. mai 2027"),  # [A6]
    Block("Vedlegg", Kind.HEADING),  # [A7]
    Block("• Øvingsplan", Kind.ITEM),  # [A8]
)
PLAN = document("plan.txt", Block("Øvingsplan", Kind.HEADING), "Vi er 7 unge hver tirsdag.")  # [A9] to [A11]


def step(kind, *basis, **more):
    places = tuple(RULEBOOK.numbered(number).place for number in basis)
    return Step(**{"id": "1", "question": "Er kravet oppfylt?", "kind": kind, "basis": places} | more)


SINGERS = Wanted(name="singers", label="antall sangere")
CONDITION = step("condition", 2, question="Øver koret i kommunen?")
ATTACHED = step("document", 5, attachment="øvingsplan")
COUNT = step("calculation", 3, check=NumberCheck(value=SINGERS, bounds=[{"operator": "at_least", "limit": 12}]))
IN_TIME = step(
    "calculation", 4, check=DateCheck(value=RECEIVED, bounds=[{"operator": "at_most", "limit": date(2027, 5, 2)}])
)
YOUNG = step(
    "calculation",
    3,
    check=ShareCheck(
        part=Wanted(name="young", label="unge"), whole=SINGERS, bounds=[{"operator": "at_least", "limit": 5}]
    ),
)


def task(step=CONDITION, *documents, received=None, earlier=None):
    return Task(step, RULEBOOK, Application.of(documents or [FORM, PLAN], received), earlier)


def reply(**changes):
    """A true answer to CONDITION, as a model would send it."""
    return {
        "reasoning": "Koret øver i Havnesalen [A3], slik [R2] krever.",
        "rules": ["R2"],
        "evidence": ["A3"],
        "facts": [],
        "missing": [],
        "look_up": [],
        "outcome": "met",
        "complete": True,
    } | changes


def answer(**changes):
    return Answer.model_validate(reply(**changes))


def facts(*triples):
    return [{"name": name, "value": value, "passage": passage} for name, value, passage in triples]
