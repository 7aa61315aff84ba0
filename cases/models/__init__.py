"""The records of a case."""

from cases.models.assessments import Approval, Exchange, Job, Proposal, Prose
from cases.models.cases import Case, Document, Recusal, State
from cases.models.decisions import Decision, Recommendation, SendBack, Verdict

__all__ = [
    "Approval",
    "Case",
    "Decision",
    "Document",
    "Exchange",
    "Job",
    "Proposal",
    "Prose",
    "Recommendation",
    "Recusal",
    "SendBack",
    "State",
    "Verdict",
]
