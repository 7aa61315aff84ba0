"""What a rule asks of the applicant."""

from lynus.norwegian.cues import says
from procedures.drafting.sentences import sentences
from regulations.rulebook import Rule


def full_text(rule: Rule) -> str:
    return f"{full_text(rule.lead_in)} {rule.text}" if rule.lead_in else rule.text


def requirement_in(rule: Rule) -> str:
    """The rule's first sentence that asks something of the applicant before the decision."""
    if says("framing", rule.heading) or says("defining", full_text(rule)):
        return ""
    demands = (sentence for sentence in sentences(full_text(rule)) if says("required", sentence))
    return next((sentence for sentence in demands if not says("offices_part", sentence)), "")
