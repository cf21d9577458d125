import pytest

from tests.support.streams import BotClub


@pytest.fixture
def club(server):
    with BotClub(server) as people:
        yield people
        people.end_tournaments()
