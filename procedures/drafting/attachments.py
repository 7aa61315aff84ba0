"""Finds what a demand says must be attached."""

from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures.drafting.bounds import limits
from procedures.drafting.clauses import Demand, name_in, parts


def attachment_of(demand: Demand) -> str:
    """Empty when nothing is named, or when finding the attachment would not settle the demand."""
    verb = "attached" if says("attached", demand.main) else "handed"
    clause = next((part for part in parts(demand.main.replace(": ", ":\xa0")) if says(verb, part)), "")
    if says("conditional", demand.whole) and not demand.branch:
        return ""
    if (
        cue("it").match(clause)
        and not says("known_paper", clause)
        and says("known_paper", demand.main.partition(clause)[0])
    ):
        return (
            name_in(without("in_the_case", without("checking", demand.main.partition(clause)[0])))
            if demand.understood
            else ""
        )
    is_denied = says("denial", clause) and not cue("lacking").match(clause)  # «uten attest får de ikke»
    if not demand.understood or limits(clause) or is_denied or says("further_demand", clause):
        return ""
    if cue("ask_attached").match(clause):  # «Ligger kvitteringen ved?»
        return name_in(without("in_the_case", clause.partition(" ")[2].rpartition(" ")[0]))
    halves = [name_in(without("in_the_case", half.rpartition(":")[2])) for half in cue(verb).split(clause, maxsplit=1)]
    papers = [half for half in halves if says("known_paper", half) or says("pictured", half)]
    named = papers or [half for half in halves if terms(half) and verb == "attached"]
    return named[-1 if says("documented", clause) else 0] if named and not says("several", named[0]) else ""
