import pytest

from games import chance
from tests.support.club import (
    fresh,
    members,
    open_tables,
    start,
    tournament_of,
    wait_for_deadline,
)
from tournaments.rounds import progress


@pytest.fixture(autouse=True)
def _same_deals():
    with chance.seeded(1):
        yield


@pytest.fixture
def people():
    return members(4)


@pytest.fixture
def begin(people, clock):
    """Starts a tournament at tables of two, and deals."""

    def begin(**settings):
        cup = start(tournament_of(people, **{"table_size": 2} | settings), clock)
        for table in open_tables(cup):
            wait_for_deadline(table, clock)
        progress.advance(cup.pk)
        return fresh(cup)

    return begin
