"""A step and its check, in a form that a caseworker understands."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lynus.refusal import Refusal
from procedures.amendments import question_following
from procedures.check_words import Worded, check_of, comparisons, worded
from procedures.checks import Check, Operator
from procedures.computing import wanted
from procedures.editing import step_seen
from procedures.forms.seen import SeenForm
from procedures.steps import Kind, Outcome, Step, WhenFact, WhenOutcome

KINDS = [
    (Kind.DOCUMENT, _("Dokumentkrav: et vedlegg må være med")),
    (Kind.CALCULATION, _("Beregning: et tall, en dato eller et svar holdes mot en grense")),
    (Kind.CONDITION, _("Vilkår: saken leses opp mot regelen")),
    (Kind.DISCRETION, _("Skjønn: du veier momentene selv")),
    (Kind.MANUAL, _("Manuell kontroll: et oppslag, en telefon eller en påminnelse")),
]
SORTS = [
    ("number", _("Et beløp eller antall")),
    ("date", _("En dato")),
    ("share", _("Ett tall som andel av et annet")),
    ("age", _("En alder")),
    ("span", _("Tiden mellom to datoer")),
    ("answer", _("Et ja eller nei")),
    ("id", _("Et gyldig nummer")),
]
_A_DATE = _("En dato fra saken, som «mottatt dato», eller en fast dato, som 31.12.2027.")
# By sort: the label and the help of the first value, the same for the second, and an example of a limit.
WORDS: dict[str, tuple[Any, Any, Any, Any, Any]] = {
    "number": (_("Tallet"), _("Det som hentes fra saken, som «søknadsbeløp»."), "", "", _("40 000 kroner")),
    "date": (_("Datoen"), _("Skriv «mottatt dato» for dagen søknaden kom inn."), "", "", "01.03.2027"),
    "share": (_("Tallet"), _("Som «søknadsbeløp»."), _("Som andel av"), _("Som «samlede kostnader»."), _("60 prosent")),
    "age": (_("Regnet fra"), _("Som «fødselsdato»."), _("Alderen per"), _A_DATE, _("18 år")),
    "span": (_("Fra"), _A_DATE, _("Til"), _A_DATE, _("6 måneder")),
    "answer": (_("Feltet i søknaden"), _("Som «har politiattest»."), "", "", ""),
    "id": (_("Feltet i søknaden"), _("Som «lagets organisasjonsnummer»."), "", "", ""),
}
# The word that check_words reads, and what she sees for a number and for a date.
OPERATORS = {
    Operator.AT_MOST: ("høyst", _("høyst"), _("senest")),
    Operator.AT_LEAST: ("minst", _("minst"), _("tidligst")),
    Operator.LESS_THAN: ("under", _("under"), _("før")),
    Operator.MORE_THAN: ("over", _("mer enn"), _("etter")),
    Operator.EXACTLY: ("nøyaktig", _("nøyaktig"), _("nøyaktig")),
}
NUMBERS = [
    ("organisasjonsnummer", _("organisasjonsnummer")),
    ("fødselsnummer eller D-nummer", _("fødselsnummer eller D-nummer")),
    ("kontonummer", _("kontonummer")),
]


def _text(label: Any = "", help_text: Any = "") -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=False, max_length=300)


class StepForm(SeenForm):
    question = forms.CharField(
        label=_("Spørsmål"),
        help_text=_("Skriv det slik at «ja» betyr at kravet er oppfylt."),
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
    )
    kind = forms.ChoiceField(label=_("Type"), choices=KINDS, widget=forms.RadioSelect)
    attachment = _text(_("Vedlegget"), _("Det som skal ligge ved, som «legeattest»."))
    sort = forms.ChoiceField(label=_("Hva skal kontrolleres?"), choices=SORTS, required=False)
    value = _text()
    other = _text()
    operator = forms.ChoiceField(label=_("Må være"), required=False)
    limit = _text(_("Grense"))
    second_operator = forms.ChoiceField(label=_("Og dessuten"), required=False)
    second_limit = _text(_("Andre grense (valgfritt)"))
    answer = forms.ChoiceField(label=_("Svaret må være"), choices=[("ja", _("ja")), ("nei", _("nei"))], required=False)
    id = forms.ChoiceField(label=_("Må være et gyldig"), choices=NUMBERS, required=False)
    applies = forms.ChoiceField(label=_("Når gjelder steget?"), required=False)
    fact = _text(_("Steget gjelder bare når"), _("Som «søkeren er passasjer». I andre saker blir det «ikke aktuelt»."))
    outcome = forms.ChoiceField(label=_("Er godkjent med utfallet"), required=False)
    unhint = forms.MultipleChoiceField(label=_("Fjern hint"), widget=forms.CheckboxSelectMultiple, required=False)

    def __init__(self, data: Any, step: Step, earlier: Sequence[Step], typed: dict[str, Any] | None = None) -> None:
        super().__init__(data, step_seen(step), typed or _initial(step))
        self.step = step
        self._offer(earlier)
        self._word(self["sort"].value())

    def _offer(self, earlier: Sequence[Step]) -> None:
        after = gettext("Bare etter steg %(step)s: %(question)s")
        self.offer(
            "applies",
            [("", gettext("I alle saker")), ("fact", gettext("Bare når noe er tilfelle i saken"))]
            + [(step.id, after % {"step": n, "question": step.question[:70]}) for n, step in enumerate(earlier, 1)],
        )
        self.offer("outcome", [(outcome, gettext(outcome.label)) for outcome in Outcome])
        self.offer("unhint", [(hint.words, hint.words) for hint in self.step.hints])

    def _word(self, sort: str) -> None:
        value, other = self.fields["value"], self.fields["other"]
        value.label, value.help_text, other.label, other.help_text, example = WORDS.get(sort, WORDS["number"])
        self.fields["limit"].help_text = example and gettext("Som «%(example)s».") % {"example": example}
        for name in ("operator", "second_operator"):
            self.offer(name, [(word, day if sort == "date" else number) for word, number, day in OPERATORS.values()])

    def check(self) -> Check:
        """Reads what is typed so far, so that the page can show the sentence as she writes."""
        typed = {field.name: " ".join(str(field.value() or "").split()) for field in self}
        sort = typed["sort"] if typed["sort"] in WORDS else "number"
        bounds = [(typed["operator"], typed["limit"]), (typed["second_operator"], typed["second_limit"])]
        requirement = typed.get(sort) or " og ".join(f"{operator} {limit}" for operator, limit in bounds if limit)
        if not requirement:
            raise Refusal("Skriv grensen som verdien skal holdes mot.")
        words = Worded.model_validate(
            {"sort": sort, "value": typed["value"], "other": typed["other"], "requirement": requirement}
        )
        return check_of(words, wanted(self.step.check) if self.step.check else ())

    def edited(self) -> Step:
        given, kind = self.cleaned_data, Kind(self.cleaned_data["kind"])
        if kind is Kind.DOCUMENT and not given["attachment"]:
            raise Refusal("Skriv hva som skal ligge ved.")
        changes = {
            "question": " ".join(given["question"].split()),
            "kind": kind,
            "attachment": given["attachment"] if kind is Kind.DOCUMENT else "",
            "check": self.check() if kind is Kind.CALCULATION else None,
            "applies": self._applies(),
            "hints": tuple(hint for hint in self.step.hints if hint.words not in given["unhint"]),
        }
        edited = self.step.model_copy(update=changes)
        return edited if edited.question != self.step.question else question_following(edited, self.step.check)

    def _applies(self) -> WhenFact | WhenOutcome | None:
        given = self.cleaned_data
        if given["applies"] != "fact":
            return WhenOutcome(step=given["applies"], outcome=given["outcome"] or "met") if given["applies"] else None
        if not given["fact"]:
            raise Refusal("Skriv hva som må være tilfelle for at steget skal gjelde.")
        return WhenFact(fact=given["fact"])


def _initial(step: Step) -> dict[str, Any]:
    initial = {"question": step.question, "kind": step.kind, "attachment": step.attachment, "sort": "number"}
    if isinstance(step.applies, WhenOutcome):
        initial |= {"applies": step.applies.step, "outcome": step.applies.outcome}
    elif step.applies:
        initial |= {"applies": "fact", "fact": step.applies.fact}
    return initial | {"second_operator": "minst"} | (_check_fields(worded(step.check)) if step.check else {})


def _check_fields(words: Worded) -> dict[str, str]:
    fields = {"sort": words.sort, "value": words.value, "other": words.other}
    if words.sort in ("answer", "id"):
        return fields | {words.sort: words.requirement}
    for prefix, (operator, limit) in zip(("", "second_"), comparisons(words.requirement), strict=False):
        fields |= {f"{prefix}operator": OPERATORS[operator][0], f"{prefix}limit": limit}
    return fields
