"""Takes an invented case through the gate with a model, which it must do before it gets real ones."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cases import trial_files
from cases.agents.application import Application
from cases.agents.engine import assess
from cases.agents.results import Withheld
from cases.demo.schemes import schemes
from cases.trial import Tried, trial
from lynus.accounts.models import Role
from lynus.pages import Request, unit_for
from lynus.providers.calls import Choice, Model, Purpose
from lynus.providers.catalogue import open_model, record_sample_case
from lynus.providers.door import concurrency
from lynus.refusal import Refusal
from procedures.drafting import draft
from procedures.steps import Outcome
from regulations.rulebook import Rulebook

OPPOSITES = {Outcome.MET, Outcome.NOT_MET}


@require_POST
def run(request: Request) -> HttpResponse:
    unit = unit_for(request, Role.ADMINISTRATOR)
    choice = Choice(provider=request.POST.get("provider", ""), model=request.POST.get("model", ""))
    tried, wrong = _try(open_model(unit, choice, Purpose(case="sample", invented=True)))
    if tried.stops:
        raise next(iter(tried.stops.values()))
    if faults := [each.result.fault for each in tried.assessments.values() if isinstance(each.result, Withheld)]:
        raise Refusal(
            "Eksempelsaken ble ikke fullført: %(count)s svar ble holdt tilbake. %(why)s Prøv en sterkere modell.",
            count=len(faults),
            why=_(faults[0].label),
        )
    if wrong:
        raise Refusal(
            "Eksempelsaken ble ikke fullført: modellen foreslo feil utfall på %(count)s steg. Prøv en sterkere modell.",
            count=wrong,
        )
    record_sample_case(unit, choice, by=request.user)
    messages.success(request, _("Modellen fullførte eksempelsaken."))
    return redirect("providers:list")


def _try(model: Model) -> tuple[Tried, int]:
    """With the number of proposals that say the opposite of the answer key. The gate cannot see that fault."""
    scheme = schemes()[0]
    name, registered = next(iter(scheme.cases.items()))
    rulebook = Rulebook(trial_files.regulation(scheme.folder / file) for file in scheme.regulations)
    steps = draft(trial_files.text(scheme.folder / scheme.procedure), rulebook).steps
    application = Application.of(trial_files.documents(scheme.folder / name), registered.received)
    [tried] = trial(steps, rulebook, [application], lambda task, _case: assess(task, model), concurrency=concurrency())
    return tried, sum({tried.outcome(step.id), scheme.key_for(name, step)} == OPPOSITES for step in steps)
