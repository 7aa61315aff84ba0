"""A provider's address, from whatever was pasted out of its portal."""

import ipaddress
import re
from urllib.parse import urlsplit

from lynus.providers.endpoints import LOOPBACK, Location
from lynus.providers.models import Kind
from lynus.refusal import Refusal

USUAL = {
    Kind.MISTRAL.value: "https://api.mistral.ai/v1",
    Kind.ANTHROPIC.value: "https://api.anthropic.com",
    Kind.OLLAMA.value: "http://localhost:11434",
}
# The end of the path, which litellm adds by itself.
_TAILS = {
    Kind.AZURE.value: r"/openai(/.*)?$",
    Kind.ANTHROPIC.value: r"/v1(/messages)?$",
    Kind.OLLAMA.value: r"/(v1|api)(/.*)?$",
}
_CLOUDS = (".azure.com", ".mistral.ai", ".anthropic.com", ".openai.com")
_SHAPE = re.compile(r"https?://([\w.-]+|\[::1\])(:\d{1,5})?([/?#]\S*)?", re.IGNORECASE | re.ASCII)


def base_address(kind: str, typed: str, location: str) -> str:
    if not _SHAPE.fullmatch(typed):
        raise Refusal("Skriv en adresse som begynner med https:// eller http://, uten brukernavn og passord.")
    url = urlsplit(typed)
    _check_host(url.scheme, url.hostname or "", location)
    path = re.sub(_TAILS.get(kind, "/chat/completions$"), "", url.path.rstrip("/"))
    return f"{url.scheme}://{url.netloc.lower()}{path or ('' if kind in _TAILS else '/v1')}"


def _check_host(scheme: str, host: str, location: str) -> None:
    if _is_link_local(host):
        raise Refusal("Denne adressen hører til serverens egen infrastruktur. Skriv adressen til språkmodellen.")
    if location == Location.LOCAL and host.endswith(_CLOUDS):
        raise Refusal("Dette er en skytjeneste, ikke egne maskiner. Velg om den kjører i eller utenfor EØS.")
    if scheme == "http" and location != Location.LOCAL and host not in LOOPBACK:
        raise Refusal("Bruk https://. Med http:// går saken og nøkkelen ukryptert over nettet.")


def _is_link_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_link_local
    except ValueError:
        return False
