"""Finds what a candidate may be a second copy of: an earlier one in the drop, or a case that she may see."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from uuid import UUID

from cases.intake.models import Candidate, StagedFile
from cases.models import Case, Document
from lynus.accounts.models import Unit, User


class Likeness(IntEnum):
    APPLICANT = 1  # under the same procedure
    APPLICATION = 2  # the same form or e-mail; a shared logo or attachment says nothing
    ALL_FILES = 3


@dataclass(frozen=True)
class Twin:
    likeness: Likeness
    case: Case | None = None
    row: int = 0  # from 1, where the twin is in the drop


def twins_of(candidates: Sequence[Candidate], unit: Unit, user: User) -> dict[UUID, list[Twin]]:
    """For each candidate, its closest twin among the cases and its closest before it in the drop."""
    cases, rows, twins = _cases_by_mark(candidates, unit, user), dict[Hashable, int](), {}
    for row, candidate in enumerate(candidates, 1):
        marks = list(_marks(candidate))
        in_cases = [Twin(likeness, case=cases[mark]) for likeness, mark in marks if mark in cases]
        in_drop = [Twin(likeness, row=rows[mark]) for likeness, mark in marks if mark in rows]
        twins[candidate.pk] = in_cases[:1] + in_drop[:1]
        if not candidate.left_out:
            rows.update({mark: row for _, mark in marks if mark not in rows})
    return twins


def _marks(candidate: Candidate) -> Iterator[tuple[Likeness, Hashable]]:
    """The closest likeness first."""
    files = candidate.files.all()
    yield Likeness.ALL_FILES, frozenset(file.sha256 for file in files)
    yield from ((Likeness.APPLICATION, file.sha256) for file in files if file.is_application or len(files) == 1)
    if candidate.applicant:
        yield Likeness.APPLICANT, (candidate.applicant.casefold(), candidate.procedure_id)


def _cases_by_mark(candidates: Sequence[Candidate], unit: Unit, user: User) -> dict[Hashable, Case]:
    visible = unit.cases.visible_to(user).select_related("version").defer("version__setup_data")
    visible = visible.order_by("year", "serial")  # so that the newest stands where several are alike
    staged = StagedFile.objects.filter(candidate__by=user, candidate__unit=unit).values("sha256")
    sharing = visible.filter(pk__in=Document.objects.filter(sha256__in=staged).values("case"))
    held = defaultdict(set)
    for case_id, sha256 in Document.objects.filter(case__in=sharing.values("pk")).values_list("case", "sha256"):
        held[case_id].add(sha256)
    marks: dict[Hashable, Case] = {}
    for case in sharing:
        marks |= dict.fromkeys([frozenset(held[case.pk]), *held[case.pk]], case)
    for case in visible.filter(folded__in={candidate.applicant.casefold() for candidate in candidates}):
        marks[case.folded, case.version.procedure_id] = marks[case.folded, None] = case
    return marks
