"""A few of `scripts/faults`' blows, and proof that its audit sees what it is there to see."""

import pytest

from tests.faults import audit, evening, scenarios
from tests.faults.players import Sent
from tests.support import cluster


def test_a_tournament_outlives_its_server_being_killed(tmp_path):
    with cluster.embedded(tmp_path) as club:
        report = evening.play(
            club,
            lambda night: scenarios.kill_serve(night, times=3),
            names=evening.NAMES[:4],
            table_size=4,
            round_count=1,
            turn_seconds=120,  # a busy machine must not pass for an outage
        )
    assert (report.faults, report.problems) == (3, [])


def sent(**changes):
    fields = {"id": "a", "table": "/t/", "name": "Anna", "action": "keep", "made_version": 5}
    return Sent(answers_version=4, **fields | changes)


def stored(**changes):
    fields = {"id": "a", "table": "/t/", "name": "Anna", "action": "keep", "version": 5}
    return fields | {"mover": "player"} | changes


@pytest.mark.parametrize(
    ("said", "kept", "found"),
    [
        ([sent()], [stored()], []),
        ([sent()], [], ["lost"]),
        ([sent()], [stored(), stored(version=6)], ["doubled"]),
        ([], [stored()], ["invented"]),
        ([sent()], [stored(action="change")], ["altered"]),
        ([sent()], [stored(version=6)], ["altered"]),
        ([sent(made_version=None, refusal="stale")], [stored()], ["misreported"]),
        ([sent(made_version=None)], [], ["unanswered"]),
    ],
)
def test_the_audit_names_each_way_in_which_the_records_can_differ(said, kept, found):
    assert [problem.partition(":")[0] for problem in audit.of_moves(said, kept)] == found
