"""Procedures for tests, made through the real verbs."""

from procedures.authoring import create_procedure
from procedures.editing import change_step
from regulations.editions import add_edition, add_regulation
from tests.procedures.scheme import DESCRIPTION, regulation_text


def garden_rules(unit, user):
    return add_regulation(unit, "hager.md", regulation_text().encode(), by=user)


def garden_procedure(unit, user):
    return create_procedure(unit, "Tilskudd til felleshager", DESCRIPTION, [garden_rules(unit, user)], by=user)


def amend(procedure, sections, user):
    return add_edition(procedure.editions.get().regulation, "ny.md", regulation_text(sections).encode(), by=user)


def edit(procedure, index, user, **changes):
    change_step(procedure, procedure.steps[index].model_copy(update=changes), by=user)
