"""The checks that code computes. A check is data: it names the values to find, and what must hold of them."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from operator import eq, ge, gt, le, lt
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from lynus.frozen import Frozen

Limit = TypeVar("Limit", Decimal, date)


class Wanted(Frozen):
    """A value to find in the case."""

    name: str = Field(pattern=r"^[a-z][a-z0-9_]*$")  # what an agent calls it among its facts
    label: str = Field(min_length=1)  # what the caseworker calls it: "søknadsbeløp"


RECEIVED = Wanted(name="received", label="mottatt dato")


class Operator(StrEnum):
    AT_LEAST = "at_least"
    MORE_THAN = "more_than"
    AT_MOST = "at_most"
    LESS_THAN = "less_than"
    EXACTLY = "exactly"

    def holds(self, value: Any, limit: Any) -> bool:
        compare = {"at_least": ge, "more_than": gt, "at_most": le, "less_than": lt, "exactly": eq}[self]
        return bool(compare(value, limit))


class Bound(Frozen, Generic[Limit]):
    operator: Operator
    limit: Limit


class NumberCheck(Frozen):
    """An amount, count or percentage. Several values of the same name are summed."""

    type: Literal["number"] = "number"
    value: Wanted
    bounds: tuple[Bound[Decimal], ...] = Field(min_length=1, max_length=2)
    unit: str = ""  # "kroner", "prosent", "medlemmer"


class DateCheck(Frozen):
    type: Literal["date"] = "date"
    value: Wanted
    bounds: tuple[Bound[date], ...] = Field(min_length=1, max_length=2)


class ShareCheck(Frozen):
    """One number as a percentage of another. At most 100 says that the one may not exceed the other."""

    type: Literal["share"] = "share"
    part: Wanted
    whole: Wanted
    bounds: tuple[Bound[Decimal], ...] = Field(min_length=1, max_length=2)


class SpanCheck(Frozen):
    """The time from one date to another. An age counts whole years, so 19 years and 11 months is 19."""

    type: Literal["span"] = "span"
    start: Wanted | date
    end: Wanted | date
    unit: Literal["days", "weeks", "months", "years", "age"]
    bounds: tuple[Bound[Decimal], ...] = Field(min_length=1, max_length=2)


class AnswerCheck(Frozen):
    type: Literal["answer"] = "answer"
    value: Wanted
    expected: bool


class IdCheck(Frozen):
    """A number whose check digits must be right."""

    type: Literal["id"] = "id"
    value: Wanted
    of: Literal["organisation", "person", "account"]


Check = Annotated[NumberCheck | DateCheck | ShareCheck | SpanCheck | AnswerCheck | IdCheck, Field(discriminator="type")]
