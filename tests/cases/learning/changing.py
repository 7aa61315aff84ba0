"""Changes to the invented scheme's draft."""

from decimal import Decimal

from procedures.checks import Bound
from procedures.editing import change_step


def lower_ceiling(procedure, user, limit=10_000):
    """The application asks for 15 000."""
    procedure.refresh_from_db()
    step = procedure.steps[1]
    check = step.check.model_copy(update={"bounds": (Bound[Decimal](operator="at_most", limit=Decimal(limit)),)})
    change_step(procedure, step.model_copy(update={"check": check}), by=user)
