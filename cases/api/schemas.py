"""What the API takes and gives."""

from datetime import date, datetime
from decimal import Decimal
from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, Field

from cases.letters.models import Kind
from cases.models import State, Verdict
from cases.standing import Standing
from procedures.steps import Outcome

Line = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")]


class NewCase(BaseModel):
    reference: Line = Field(description="Your own id for the application. Sending it again gives the same case.")
    procedure: UUID
    applicant: Line
    received: date = Field(description="The day the office received it, not the date on the letter.")


class Problem(BaseModel):
    detail: str


class ProcedureOut(BaseModel):
    id: UUID
    title: str


class DocumentOut(BaseModel):
    name: str
    sha256: str
    wholly_read: bool
    warnings: list[str]


class StepOut(BaseModel):
    position: int
    question: str
    proposal_ready: bool
    outcome: Outcome | None = Field(description="What a person has approved. Proposals are not given out.")


class DecisionOut(BaseModel):
    verdict: Verdict
    at: datetime
    amount: Decimal | None


class LetterOut(BaseModel):
    id: UUID
    kind: Kind
    at: datetime
    pdf_sha256: str
    docx_sha256: str


class CaseOut(BaseModel):
    id: UUID
    number: str
    procedure: UUID
    version: str = Field(description="The checksum of the version that the case is assessed under.")
    applicant: str
    received: date | None
    state: State
    running: bool
    documents: list[DocumentOut]
    steps: list[StepOut]
    decision: DecisionOut | None
    letters: list[LetterOut]

    @classmethod
    def of(cls, standing: Standing) -> "CaseOut":
        case = standing.case
        decision = case.decisions.select_related("recommendation").first()
        amount = decision.recommendation.amount if decision and decision.recommendation else None
        steps = [
            StepOut(position=s.position, question=s.step.question, proposal_ready=bool(s.proposal), outcome=s.outcome)
            for s in standing.steps
        ]
        return cls(
            id=case.pk,
            number=str(case),
            procedure=case.version.procedure_id,
            version=case.version.checksum,
            applicant=case.applicant,
            received=case.received,
            state=State(case.state),
            running=standing.working,
            documents=[DocumentOut.model_validate(row, from_attributes=True) for row in case.documents.defer("blocks")],
            steps=steps,
            decision=decision and DecisionOut(verdict=Verdict(decision.verdict), at=decision.at, amount=amount),
            letters=[LetterOut.model_validate(row, from_attributes=True) for row in case.letters.all()],
        )
