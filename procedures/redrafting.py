"""Brings the steps in line with a changed description, and keeps what she has edited."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

from procedures.amendments import question_following
from procedures.drafting import her_sentences
from procedures.steps import Step, WhenOutcome

# Fields that make sense only together.
_PARTS = (("question",), ("kind", "check", "attachment"), ("basis",), ("applies",))


def rewordings(before: str, after: str) -> dict[str, str]:
    """Each sentence that is gone, and the new one that took its place, or "" where none did."""
    old, new = her_sentences(before), her_sentences(after)
    added = [sentence for sentence in new if sentence not in old]
    return {gone: "".join(get_close_matches(gone, added, n=1)) for gone in old if gone not in new}


def reattached(steps: Sequence[Step], reworded: dict[str, str]) -> list[Step]:
    return [step.model_copy(update={"source": reworded.get(step.source) or step.source}) for step in steps]


def redrafted(
    steps: Sequence[Step],
    drafted: Sequence[Step],
    fresh: Sequence[Step],
    texts: tuple[str, str],
    noted: Collection[str],
) -> tuple[list[Step], list[Step]]:
    """The steps, and what the drafter has now said of each. Only new and changed sentences have any effect.

    `drafted` is what the drafter said before, `fresh` what it says of the new text, `texts` the old and the new
    description, and `noted` the ids of the steps that have practice notes.
    """
    reworded, old = rewordings(*texts), her_sentences(texts[0])
    originals = {step.id: step for step in drafted}
    waiting = [step for step in fresh if step.source not in old]
    needed = {*noted, *(step.applies.step for step in steps if isinstance(step.applies, WhenOutcome))}
    result = []
    for step in steps:
        heirs = [heir for heir in waiting if heir.source == reworded.get(step.source)]
        if heirs:
            heir = next((heir for heir in heirs if heir.kind == step.kind), heirs[0])
            waiting.remove(heir)
            result.append(_merged(step, originals.get(step.id), heir))
            originals[step.id] = heir.model_copy(update={"id": step.id})
        elif reworded.get(step.source) != "" or step != originals.get(step.id) or step.id in needed:
            result += reattached([step], reworded)
    order = her_sentences(texts[1])
    for step in waiting:
        earlier = order[: order.index(step.source) + 1] if step.source in order else order
        result.insert(max((n for n, other in enumerate(result, 1) if other.source in earlier), default=0), step)
        originals[step.id] = step
    return result, [originals[step.id] for step in result if step.id in originals]


def _merged(hers: Step, original: Step | None, fresh: Step) -> Step:
    untouched = [
        name
        for part in _PARTS
        if original and all(getattr(hers, name) == getattr(original, name) for name in part)
        for name in part
    ]
    merged = hers.model_copy(update={name: getattr(fresh, name) for name in ("source", *untouched)})
    return merged if "question" in untouched else question_following(merged, hers.check)
