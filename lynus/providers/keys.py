"""Providers' keys: encrypted in the database, or kept in the environment for one address."""

import os

from cryptography.fernet import InvalidToken

from lynus.accounts.encryption import cipher
from lynus.providers.calls import Paused

PURPOSE = "lynus.providers.keys"
VARIABLE_PREFIX = "LYNUS_KEY_"


def seal(key: str) -> str:
    return cipher(PURPOSE).encrypt(key.encode()).decode()


def unseal(sealed: str) -> str:
    try:
        return cipher(PURPOSE).decrypt(sealed).decode()
    except InvalidToken:
        raise Paused(
            "Nøkkelen til språkmodellen kan ikke leses, fordi serverens hemmelige nøkkel er byttet. "
            "En administrator må legge den inn på nytt."
        ) from None


def from_variable(name: str, address: str) -> str:
    """The operator names the address too. Otherwise the page could send the server's secrets anywhere."""
    meant_for = os.environ.get(f"{name}_URL", "").strip().rstrip("/")
    key = os.environ.get(name, "").strip()
    if not (name.startswith(VARIABLE_PREFIX) and key and meant_for == address):
        raise Paused(
            "Den som drifter serveren, må legge nøkkelen i %(name)s og adressen %(address)s i %(name)s_URL.",
            name=name,
            address=address,
        )
    return key
