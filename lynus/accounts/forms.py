"""The forms for people and their roles."""

from django import forms
from django.contrib.auth import password_validation
from django.utils.translation import gettext_lazy as _

from lynus.accounts.models import Role

DUTIES = {
    Role.CASEWORKER: _("oppretter saker, skriver brev og innstilling"),
    Role.REVIEWER: _("godkjenner steg"),
    Role.DECISION_MAKER: _("fatter vedtak"),
    Role.PROCEDURE_OWNER: _("legger inn regelverk og publiserer rutiner"),
    Role.AUDITOR: _("leser saker og logger, men endrer ingenting"),
    Role.ADMINISTRATOR: _("styrer personer og modeller, men ser ingen saker"),
}


class LongEnough(password_validation.MinimumLengthValidator):
    """Django 5.2 gives its own message for this in English only."""

    def __init__(self) -> None:
        super().__init__(min_length=12)

    def get_error_message(self) -> str:
        return str(_("Passordet er for kort. Det må ha minst 12 tegn."))


class RolesForm(forms.Form):
    roles = forms.MultipleChoiceField(
        label=_("Roller"),
        choices=lambda: [(role.value, f"{role.label}: {duties}") for role, duties in DUTIES.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class AddressForm(forms.Form):
    email = forms.EmailField(label=_("E-post"), max_length=254)

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class PersonForm(AddressForm):
    name = forms.CharField(label=_("Navn"), max_length=200)
    field_order = ["name", "email"]


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Passord"),
        help_text=_("Minst 12 tegn."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    again = forms.CharField(
        label=_("Gjenta passordet"), strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_again(self) -> None:
        if "password" in self.cleaned_data and self.cleaned_data["password"] != self.cleaned_data["again"]:
            raise forms.ValidationError(_("Passordene er ikke like."))


class MemberForm(RolesForm, PersonForm):
    def clean_roles(self) -> list[str]:
        if not self.cleaned_data["roles"]:
            raise forms.ValidationError(_("Velg minst én rolle."))
        return list(self.cleaned_data["roles"])


class UnitForm(PersonForm):
    unit = forms.CharField(label=_("Navn på enheten"), help_text=_("For eksempel «Kultur og idrett»."), max_length=200)
    field_order = ["unit", "name", "email"]


class FirstStartForm(PasswordForm, UnitForm):
    pass
