import pytest

from tests.cases import scenes
from tests.cases.archive import lives


@pytest.fixture
def procedure(unit, user):
    return scenes.published(unit, user)


@pytest.fixture
def case(procedure, user):
    """With it, every guarded table has rows."""
    lives.dispose(scenes.decided(procedure, user), user)
    return lives.whole_life(procedure, user)
