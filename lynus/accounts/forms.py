"""The forms for people and their roles."""

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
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


class LoginForm(AuthenticationForm):
    def clean_username(self) -> str:
        return str(self.cleaned_data["username"]).lower()


class RolesForm(forms.Form):
    roles = forms.MultipleChoiceField(
        label=_("Roller"),
        choices=lambda: [(role.value, f"{role.label}: {duties}") for role, duties in DUTIES.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class PersonForm(forms.Form):
    name = forms.CharField(label=_("Navn"), max_length=200)
    email = forms.EmailField(label=_("E-post"), max_length=254)
    password = forms.CharField(
        label=_("Passord"),
        help_text=_("Minst 12 tegn."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput(render_value=True, attrs={"autocomplete": "new-password"}),
    )

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class MemberForm(RolesForm, PersonForm):
    pass


class FirstStartForm(PersonForm):
    unit = forms.CharField(label=_("Navn på enheten"), help_text=_("For eksempel «Kultur og idrett»."), max_length=200)
