"""Work that every step of a case needs is done once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import finalize

from cases.agents.application import Application

Result = TypeVar("Result")


def per_application(work: Callable[[Application], Result]) -> Callable[[Application], Result]:
    """The result goes when the application does, so that purged text does not linger in memory."""
    results: dict[int, Result] = {}  # by identity, since hashing an application reads all of it

    @wraps(work)
    def remembered(application: Application) -> Result:
        if (key := id(application)) not in results:
            results[key] = work(application)
            finalize(application, results.pop, key, None)
        return results[key]

    return remembered
