"""How a floor tells the access sweep (tests/test_access.py) about its routes.

Each `routes.py` under tests/ has:

    ROUTES = {"regulations:edition": Route(ANY_MEMBER), "regulations:add": Route({Role.PROCEDURE_OWNER})}

    def records(unit, user):
        '''A value for each URL argument, made through the real verbs. Floors below have given theirs.'''
        return {"edition_id": add_regulation(unit, ..., by=user).pk}
"""

from dataclasses import dataclass

from lynus.accounts.models import Role

ANY_MEMBER = frozenset(Role)
ANYONE = None
TOKEN = frozenset()  # no role gets in; the API wants a token


@dataclass(frozen=True)
class Route:
    roles: set | frozenset | None  # who gets past the access check; ANYONE needs no log-in
    method: str = "get"  # "post" for a route that takes nothing else
    posting: set | frozenset | None = None  # who may post to a page that more people can read
