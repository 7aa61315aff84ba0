import pytest

from lynus.accounts.models import Role
from tests.factories import member


@pytest.fixture
def colleague(unit):
    return member(unit, Role.DECISION_MAKER)
