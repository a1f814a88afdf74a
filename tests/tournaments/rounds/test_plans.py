"""A format's plan grows with the field, so no query may load it without needing it."""

import pytest
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor

from tests.support.club import fresh, member, open_tables, start, tournament_of
from tournaments.control_room import seating
from tournaments.models import Entry, Match, Round, Tournament
from tournaments.results import snapshots
from tournaments.rounds import progress


def knockout(size, clock, **settings):
    people = [member(f"Player {number}") for number in range(size)]
    settings |= {"format": "double-knockout", "table_size": 2, "round_count": None}
    return start(tournament_of(people, **settings), clock)


@pytest.mark.parametrize("model", [Tournament, Round, Match, Entry])
def test_a_row_that_many_others_join_to_has_no_column_without_a_bound(model):
    columns = model._meta.concrete_fields
    unbounded = (models.JSONField, models.TextField, models.BinaryField)
    assert [c.name for c in columns if isinstance(c, unbounded) and not c.max_length] == []


@pytest.mark.django_db
@pytest.mark.parametrize("players", [4, 16])
def test_a_start_reads_its_bracket_once_and_under_no_lock(clock, monkeypatch, players):
    decoded, decode = [], models.JSONField.from_db_value
    depth = len(connection.atomic_blocks)

    def noting(field, value, *context):
        is_locked = len(connection.atomic_blocks) > depth
        decoded.extend([is_locked] * ("nodes" in str(value)))
        return decode(field, value, *context)

    monkeypatch.setattr(models.JSONField, "from_db_value", noting)
    cup = knockout(players, clock)
    assert (len(open_tables(cup)), decoded) == (players // 2, [False])  # to name its tables
    snapshots.take(cup)
    assert len(decoded) == 2


def test_a_stored_bracket_and_a_held_round_come_through_the_upgrade(committing, clock, organizer):
    cup = knockout(6, clock, previews_seating=True)
    held = seating.held_round(cup)
    bracket, entries = held.plan.content, sorted(cup.entries.values_list("pk", flat=True))
    Tournament.objects.update(plan=held.plan)

    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        old = MigrationExecutor(connection).migrate([("tournaments", "0004_rebuild_ratings")]).apps
        rounds = old.get_model("tournaments", "Round")._base_manager
        assert rounds.get().plan == bracket
        rounds.update(drawn_from={"entries": entries, "rulings": 0})
    finally:
        MigrationExecutor(connection).migrate(latest)

    assert fresh(cup).plan.content == fresh(held).plan.content == bracket
    seating.release(held, organizer)
    progress.advance(cup.pk)
    assert (len(open_tables(cup)), fresh(cup).rounds_planned) == (2, 6)
