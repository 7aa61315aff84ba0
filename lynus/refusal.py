"""The one exception that is meant for a person's eyes."""

from collections.abc import Callable


class Refusal(Exception):
    """Something that Lynus will not do, with a sentence that says why and how to go on.

    The sentence is a bokmål message id, so code without Django can raise it and a page can translate it:

        raise Refusal("«%(name)s» er tom. Velg en annen fil.", name=name)
    """

    def __init__(self, message: str, /, **details: str | int) -> None:
        super().__init__(message)
        self.message = message
        self.details = details

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.message) % self.details

    def __str__(self) -> str:
        return self.worded(str)


def retold(stored: str, translate: Callable[[str], str]) -> str:
    """Translates a file's refusal that was stored as bokmål. A sentence with a figure filled in stays as it is."""
    name, mark, sentence = stored.rpartition("»: ")
    return f"{name}{mark}{translate(sentence)}"


def gettext_noop(message: str) -> str:
    """Marks a message for translation in code that cannot import Django."""
    return message
