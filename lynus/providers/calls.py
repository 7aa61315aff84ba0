"""What the floors above know of a language model."""

from dataclasses import dataclass
from typing import Protocol

from pydantic import BaseModel

from lynus.frozen import Frozen
from lynus.refusal import Refusal

CHARACTERS_PER_TOKEN = 3  # on the safe side for Norwegian


def reply_tokens(context_tokens: int) -> int:
    """How much of the context is kept free for the reply."""
    return min(max(context_tokens // 8, 1024), 8192)


class Choice(Frozen):
    """A model as a frozen version names it."""

    provider: str
    model: str

    def __str__(self) -> str:
        return f"{self.model} ({self.provider})"


@dataclass(frozen=True)
class Purpose:
    """Whom a call is made for, in ids that mean nothing here."""

    case: str = ""
    procedure: str = ""
    invented: bool = False  # the text is sample data that came with Lynus, and may go to any location


@dataclass(frozen=True)
class Prompt:
    instructions: str
    shared: tuple[str, ...]  # parts that many calls open with, the most widely shared first; marked for caching
    question: str

    def __str__(self) -> str:
        return "\n\n".join((self.instructions, *self.shared, self.question))


@dataclass(frozen=True)
class Exchange:
    """Exactly what left Lynus and what came back, placeholders and all."""

    sent: str
    received: str


@dataclass(frozen=True)
class Reply:
    text: str  # with the placeholders filled back in
    whole: bool  # False when it was cut off
    exchange: Exchange


class Unanswered(Refusal):
    exchange: Exchange | None = None  # None when nothing was sent


class Paused(Unanswered):
    """No call can be made for now. The step waits, and goes on when the pause ends."""


class Failed(Unanswered):
    """This call got no answer, and the retries are spent."""


class Declined(Failed):
    """The model or its content filter would not answer."""


class TooLong(Failed):
    """The prompt does not fit the model's context."""


class Model(Protocol):
    """A model opened for one purpose. Safe to share between threads."""

    @property
    def context_tokens(self) -> int: ...

    def ask(self, prompt: Prompt, schema: type[BaseModel]) -> Reply:
        """Raises Paused or Failed. The reply has not been held against the schema."""

    def judged(self, passed: bool) -> None:
        """Tells the breaker whether a step's last reply passed the gate."""
