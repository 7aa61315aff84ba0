"""Work that every step of a case needs is done once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from cases.agents.application import Application

Result = TypeVar("Result")


def per_application(work: Callable[[Application], Result]) -> Callable[[Application], Result]:
    """The result goes when the application does, so that purged text does not linger in memory."""
    results: WeakKeyDictionary[Application, Result] = WeakKeyDictionary()

    @wraps(work)
    def remembered(application: Application) -> Result:
        if (result := results.get(application)) is None:
            result = results[application] = work(application)
        return result

    return remembered
