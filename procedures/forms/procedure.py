"""The forms about a procedure as a whole: its text, regulations, models and settings."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lynus.accounts.models import Unit
from lynus.forms import FilesField
from lynus.providers.calls import Choice
from lynus.providers.catalogue import Offer, default_choice, offers
from procedures.authoring import models_seen, settings_seen, text_seen
from procedures.forms.seen import SeenForm
from procedures.models import Language, Procedure, ProcedureVersion
from procedures.setups import Setup
from procedures.upkeep import editions_seen
from procedures.wording import proposer
from regulations.models import Edition

BUILT_IN = "built-in"


class TextForm(SeenForm):
    title = forms.CharField(label=_("Navn på rutinen"), max_length=200)
    description = forms.CharField(
        label=_("Hvordan vurderer du en søknad?"),
        help_text=_("Ta med frister, beløpsgrenser og vedlegg. Nevn gjerne paragrafen. Ikke skriv om enkeltsaker."),
        widget=forms.Textarea({"rows": 14}),
    )


class DescribeForm(TextForm):
    def __init__(self, data: Any, procedure: Procedure) -> None:
        super().__init__(data, text_seen(procedure), {"title": procedure.title, "description": procedure.description})


class EditionsField(forms.ModelMultipleChoiceField):
    """Offers one edition of each regulation: the one in use, or else the latest."""

    def __init__(self, unit: Unit, used: Iterable[Edition] = ()) -> None:
        offered = {regulation.pk: regulation.latest.pk for regulation in unit.regulations.all()}
        offered |= {edition.regulation_id: edition.pk for edition in used}
        editions = Edition.objects.filter(pk__in=offered.values()).order_by("title")
        super().__init__(editions, label=_("Regelverk som rutinen bygger på"), widget=forms.CheckboxSelectMultiple)


class ModelField(forms.TypedChoiceField):
    """Gives a Choice, or None for the built-in agent. A model that is chosen stays listed after it is withdrawn."""

    def __init__(self, models: Sequence[Offer], label: Any, chosen: Choice | None, *, optional: bool = False) -> None:
        known = {_key(model): model for model in (None, *(offer.choice for offer in models), chosen)}
        untried = [offer.choice for offer in models if not offer.publishable]
        warning = gettext("%(model)s – kan ikke publiseres ennå")
        choices = [("", gettext("Som resten av rutinen"))] if optional else []
        choices += [
            (key, warning % {"model": model} if model in untried else proposer(model)) for key, model in known.items()
        ]
        super().__init__(choices=choices, coerce=known.get, label=label, initial=_key(chosen), required=not optional)


def _key(model: Choice | None) -> str:
    return f"{model.provider}/{model.model}" if model else BUILT_IN


class NewForm(TextForm):
    def __init__(self, data: Any, unit: Unit) -> None:
        super().__init__(data)
        editions = self.fields["editions"] = EditionsField(unit)
        if editions.queryset is not None and editions.queryset.count() == 1:
            editions.initial = editions.queryset
        if models := offers(unit):
            self.fields["model"] = ModelField(models, _("Steg og forslag lages av"), default_choice(unit))
        self.order_fields(["title", "editions"])


class EditionsForm(SeenForm):
    prefix = "rules"  # it shares its page with the settings

    def __init__(self, data: Any, procedure: Procedure) -> None:
        super().__init__(data, editions_seen(procedure), {"editions": procedure.editions.all()})
        self.fields["editions"] = EditionsField(procedure.unit, procedure.editions.all())


class ModelsForm(SeenForm):
    second_reader = forms.BooleanField(
        label=_("La en andre leser se over forslagene"),
        help_text=_(
            "Et ekstra kall sjekker om kildene bærer utfallet, og kontrolløren får se uenighet. Det koster mer."
        ),
        required=False,
    )

    def __init__(self, data: Any, procedure: Procedure, setup: Setup) -> None:
        super().__init__(data, models_seen(procedure), {"second_reader": setup.second_reader})
        models = offers(procedure.unit)
        self.fields["model"] = ModelField(models, _("Forslagene lages av"), setup.model)
        self.names = {step.id: f"step_{step.id}" for step in setup.checklist.steps}
        self.label_suffix = ""
        for position, step in enumerate(setup.checklist.steps, 1):
            field = ModelField(models, f"{position}. {step.question}", setup.step_models.get(step.id), optional=True)
            field.initial = field.initial if step.id in setup.step_models else ""
            self.fields[self.names[step.id]] = field

    def step_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.names.values()]

    def step_models(self) -> dict[str, Choice | None]:
        return {step: self.cleaned_data[name] for step, name in self.names.items() if self.cleaned_data[name] != ""}


class SettingsForm(SeenForm):
    language = forms.ChoiceField(label=_("Målform i brev"), choices=Language, widget=forms.RadioSelect)
    appeal_body = forms.CharField(
        label=_("Klageinstans"), help_text=_("Slik den skal stå i vedtaksbrevet."), max_length=200, required=False
    )
    second_review = forms.BooleanField(
        label=_("Krev totrinnskontroll"),
        help_text=_("Vedtaket må fattes av en annen enn den som skrev innstillingen."),
        required=False,
    )

    def __init__(self, data: Any, procedure: Procedure) -> None:
        initial = {name: getattr(procedure, name) for name in ("language", "appeal_body", "second_review")}
        super().__init__(data, settings_seen(procedure), initial)


class CompareForm(forms.Form):
    """Its field names stand in the address bar."""

    DRAFT = "utkast"

    def __init__(self, versions: Sequence[ProcedureVersion], before: str, after: str) -> None:
        super().__init__(initial={"fra": before, "til": after})
        choices = [(self.DRAFT, gettext("utkastet")), *((str(version.number), str(version)) for version in versions)]
        self.fields["fra"] = forms.ChoiceField(label=_("Fra"), choices=choices)
        self.fields["til"] = forms.ChoiceField(label=_("Til"), choices=choices)


class ImportForm(forms.Form):
    exported = FilesField(label=_("Eksportert rutine"), help_text=_("Velg ZIP-filen, eller alle filene i mappen."))
