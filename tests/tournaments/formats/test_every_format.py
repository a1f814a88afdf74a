"""What holds for every format, at every headcount."""

import json
from collections import Counter
from random import Random

import pytest

from games.rules.hand import MAX_PLAYERS
from tests.support.paper import Paper
from tournaments.formats import FORMATS


def any_shape(key, rng):
    format_rules = FORMATS[key]
    while True:
        size = rng.randint(2, MAX_PLAYERS)
        choices = {
            "no_larger": rng.random() < 0.3,
            "round_count": rng.randint(1, 4),
            "advancing": rng.choice([None, rng.randint(1, size - 1)]),
            "third_place": rng.random() < 0.5,
            "playoff_size": rng.choice([None, 2, 5, 8, 16]),
        }
        format_settings = {name: choices[name] for name in choices.keys() & format_rules.settings}
        format_settings["table_size"] = size
        if not list(
            format_rules.objections(Paper(key, 0, **format_settings).state.format_settings)
        ):
            return format_settings


@pytest.mark.parametrize("key", FORMATS)
def test_whoever_comes_and_goes_it_ends_and_everybody_has_a_place(key):
    for count in range(65):
        rng = Random(f"{key} {count}")
        format_settings = any_shape(key, rng)
        paper, players = Paper(key, count, count, **format_settings), range(1, count + 1)
        unrest = rng.choice([0, 0.05, 0.4])

        def some(rng=rng, players=players, unrest=unrest):
            return [player for player in players if rng.random() < unrest]

        for _ in range(100):
            free = paper.state.available
            tables = paper.play_round(lambda _, rng=rng: rng.randrange(3), absent=some())
            if tables is None:
                break
            seated = Counter(player for table in tables for player in table)
            assert set(seated) <= free, (count, format_settings)
            assert set(seated.values()) <= {1}, (count, format_settings)
            if paper.format_rules.is_for_points(
                paper.state.format_settings, len(paper.state.rounds)
            ):
                assert set(seated) == free, (count, format_settings)
            largest = (
                format_settings["table_size"] if format_settings.get("no_larger") else MAX_PLAYERS
            )
            assert all(t.is_walkover or 2 <= len(t.chairs) <= largest for t in paper.tables)
            assert json.loads(json.dumps(paper.state.plan)) == paper.state.plan
            paper.leave(*some())
            paper.come_back(*some())
        assert tables is None, (count, format_settings)
        assert sorted(paper.order) == list(players)
        assert bool(paper.state.rounds) == (count >= 2)


@pytest.mark.parametrize("key", ["swiss", "round-robin", "duplicate"])
@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_every_promised_round_is_seated_even_when_all_have_met(key, count):
    assert len(Paper(key, count, table_size=2, round_count=9).play_on()) == 9


@pytest.mark.parametrize("key", ["swiss", "round-robin", "duplicate", "swiss-playoff"])
def test_pairs_are_kept_apart_in_every_round_for_points(key):
    paper = Paper(key, 12, apart=[(1, 2), (3, 1)], round_count=5)
    tables = [set(table) for _ in range(5) for table in paper.play_round()]
    assert not any({1, 2} <= table or {1, 3} <= table for table in tables)


@pytest.mark.parametrize(
    ("key", "format_settings", "setting"),
    [
        ("swiss", {}, "round_count"),
        ("swiss", {"round_count": 3, "late_entry_rounds": 3}, "late_entry_rounds"),
        ("round-robin", {"table_size": 2, "no_larger": True}, "no_larger"),
        ("knockout", {"advancing": 4}, "advancing"),
        ("knockout", {"third_place": True}, "third_place"),
        ("double-knockout", {"advancing": 3}, "advancing"),
        ("swiss-playoff", {"round_count": 1, "table_size": 2, "third_place": True}, "third_place"),
    ],
)
def test_a_setting_that_cannot_work_is_named(key, format_settings, setting):
    paper = Paper(key, 0, **format_settings)
    assert [
        each.setting for each in paper.format_rules.objections(paper.state.format_settings)
    ] == [setting]
