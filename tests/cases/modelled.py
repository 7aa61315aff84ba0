"""A procedure of independent steps that the scripted model answers."""

import re

from lynus.providers.catalogue import default_choice, record_sample_case
from procedures.steps import Kind, Step
from tests.cases import scenes


def published(unit, user, steps):
    def conditions(rulebook):
        basis = (rulebook.rules[0].place,)
        return tuple(
            Step(id=str(n), question=f"Krav nummer {n} er oppfylt?", kind=Kind.CONDITION, basis=basis)
            for n in range(1, steps + 1)
        )

    choice = default_choice(unit)
    record_sample_case(unit, choice, by=user)
    return scenes.published(unit, user, conditions, model=choice)


def meets(request, **changes):
    basis = re.findall(r"\[(R\d+)\]", request.text)[-1]
    answer = {"reasoning": f"Søknaden [A3] oppfyller [{basis}].", "rules": [basis], "evidence": ["A3"]}
    return answer | {"facts": [], "missing": [], "look_up": [], "outcome": "met", "complete": True} | changes


def steps_asked(server):
    return [int(re.search(r"Krav nummer (\d+)", request.text)[1]) for request in server.requests]
