from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from cases.models.cases import READERS
from lynus.accounts.models import Role
from tests.cases import scenes
from tests.sweep import ANYONE, Route

READ, WORK = set(READERS), {Role.CASEWORKER}

ROUTES = {
    "cases:list": Route(READ),
    "cases:next": Route(READ),
    "cases:sample_case": Route({Role.ADMINISTRATOR}, "post"),
    "cases:demo": Route(ANYONE),
    "cases:answer_key": Route(READ),
    "cases:new": Route(WORK),
    "cases:detail": Route(READ),
    "cases:start": Route({Role.CASEWORKER, Role.REVIEWER}, "post"),
    "cases:edit": Route(WORK),
    "cases:hand_over": Route({Role.CASEWORKER, Role.DECISION_MAKER}),
    "cases:hold": Route(WORK),
    "cases:resume": Route(WORK, "post"),
    "cases:recuse": Route(READ),
    "cases:withdraw": Route(WORK),
    "cases:follow": Route(WORK),
    "cases:documents": Route(READ, posting=WORK),
    "cases:original": Route(READ),
    "cases:page": Route(READ),
    "cases:step": Route(READ, posting={Role.REVIEWER}),
    "cases:progress": Route(READ),
    "cases:source": Route(READ),
    "cases:again": Route({Role.CASEWORKER, Role.REVIEWER}, "post"),
    "cases:decision": Route(READ),
    "cases:recommend": Route(WORK, "post"),
    "cases:decide": Route({Role.CASEWORKER, Role.DECISION_MAKER}, "post"),
    "cases:report": Route(READ),
    "cases:log": Route(READ),
    "cases:exchanges": Route({Role.AUDITOR}),
}


def records(unit, user):
    unit.demo = True  # the answer key exists in the demo's unit alone
    unit.save()
    canvas = Canvas(pdf := BytesIO())
    canvas.drawString(72, 720, "Tegning av skuret")
    canvas.save()
    case = scenes.proposed(scenes.published(unit, user), user, files={"tegning.pdf": pdf.getvalue()})
    return {"case_id": case.pk, "document_id": case.documents.get().pk, "position": 1, "page": 1}
