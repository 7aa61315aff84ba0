"""The ways in which a call goes wrong, and what each of them means for a retry and for the breaker."""

from enum import StrEnum

from lynus.providers.calls import Declined, Failed, TooLong
from lynus.refusal import gettext_noop


class Fault(StrEnum):
    UNREACHABLE = "unreachable"
    DENIED = "denied"
    FORBIDDEN = "forbidden"
    NOT_FOUND = "not_found"
    BUSY = "busy"
    BROKEN = "broken"
    TIMED_OUT = "timed_out"
    REJECTED = "rejected"
    DECLINED = "declined"
    TOO_LONG = "too_long"

    def failure(self) -> Failed:
        """In our own words: a provider's error text can quote the key or the prompt."""
        return {Fault.DECLINED: Declined, Fault.TOO_LONG: TooLong}.get(self, Failed)(SENTENCES[self])


# A call that timed out is not among them: it may still be running, and be billed.
WORTH_A_RETRY = {Fault.UNREACHABLE, Fault.BUSY, Fault.BROKEN}
# The others can be: a firewall may forbid one text, and a quota may be too small for another.
NEVER_THE_TEXTS_FAULT = {Fault.UNREACHABLE, Fault.DENIED, Fault.NOT_FOUND}
ALWAYS_THE_TEXTS_FAULT = {Fault.DECLINED, Fault.TOO_LONG}

SENTENCES = {
    Fault.UNREACHABLE: gettext_noop("Fikk ikke kontakt med språkmodellen. Sjekk adressen og at tjenesten er oppe."),
    Fault.DENIED: gettext_noop("Leverandøren av språkmodellen nektet tilgang. Sjekk nøkkelen og avtalen."),
    Fault.FORBIDDEN: gettext_noop(
        "Leverandøren slapp ikke kallet inn. Sjekk nøkkelens rettigheter og nettverksreglene."
    ),
    Fault.NOT_FOUND: gettext_noop("Leverandøren fant ikke språkmodellen. Sjekk adressen og navnet på modellen."),
    Fault.BUSY: gettext_noop("Språkmodellen tar ikke imot flere kall nå. Prøv igjen senere."),
    Fault.BROKEN: gettext_noop("Språkmodellen svarte med en feil. Prøv igjen senere."),
    Fault.TIMED_OUT: gettext_noop("Språkmodellen svarte ikke i tide. Prøv igjen senere."),
    Fault.REJECTED: gettext_noop(
        "Leverandøren avviste forespørselen. Sjekk navnet på modellen, og at den kan svare etter et JSON-skjema."
    ),
    Fault.DECLINED: gettext_noop("Språkmodellen eller innholdsfilteret ville ikke svare på teksten. Vurder den selv."),
    Fault.TOO_LONG: gettext_noop(
        "Teksten er for lang for språkmodellen. Vurder den selv, eller velg en større modell."
    ),
}
