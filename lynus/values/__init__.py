"""The one parser of values as people write them. What is ambiguous is never guessed."""

from lynus.values.fields import answer, day, number
from lynus.values.finding import DayOfYear, Kind, Value, find
from lynus.values.spelling import plain, spell

__all__ = ["DayOfYear", "Kind", "Value", "answer", "day", "find", "number", "plain", "spell"]
