from unittest.mock import Mock

import pytest
from django.core.cache import cache
from redis import RedisError

from core import metrics, pool
from games import tasks
from games.bots.simple import greedy
from games.engine import deadlines, expert_moves
from games.house_bots import house_bots
from gorbclub.ops.deadlines import sweep
from tests.support.club import fresh, look, table_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def thoughts(monkeypatch):
    """The sights that were sent to the pool, where a stand-in picks the last legal action."""
    sights = []
    monkeypatch.setattr(tasks.think, "delay", tasks.think)
    monkeypatch.setattr(
        pool, "compute", lambda _, sight, rng: sights.append(sight) or sight.legal[-1]
    )
    return sights


@pytest.fixture
def table(clock):
    sweep.sweep()
    return table_of(house_bots("expert", 3), bot_pause_ms=800)


def made(table):
    return [move.action for move in look(table).hand.moves]


def fallback_moves():
    return metrics.REGISTRY.get_sample_value("gorbclub_expert_fallback_moves_total")


def test_an_expert_thinks_once_in_its_pause_and_moves_at_the_deadline(table, clock, thoughts):
    sight = look(table).sight_to_move
    for _ in range(3):
        sweep.sweep()
        clock.shift(0.3)
    assert (thoughts, made(table)) == ([sight], [])
    sweep.sweep()
    assert made(table) == ["change"]


def test_a_table_waits_a_little_for_a_thought_and_then_plays_on_without(table, clock):
    sight, before = look(table).sight_to_move, fallback_moves()
    clock.shift(3.7)
    assert not deadlines.meet_deadline(table.pk)
    clock.shift(0.2)
    assert deadlines.meet_deadline(table.pk)
    assert (made(table), fallback_moves()) == ([greedy(sight, None)], before + 1)


def test_a_thought_that_is_lost_is_had_again(table, thoughts):
    sweep.sweep()
    cache.clear()
    sweep.sweep()
    assert len(thoughts) == 2


def test_a_thought_serves_only_its_own_turn(table, clock, thoughts):
    sweep.sweep()
    clock.shift(1)
    deadlines.meet_deadline(table.pk)
    assert expert_moves.choice(look(table)) is None


def test_nobody_thinks_for_other_bots(clock, thoughts):
    sweep.sweep()
    table_of(house_bots("greedy", 2), bot_pause_ms=800)
    sweep.sweep()
    assert thoughts == []


def test_where_stacks_are_reset_a_carried_bank_is_worth_nothing(table):
    resetting = table_of(house_bots("expert", 2), reset_stack=500)
    assert (look(table).sight_to_move.carries, look(resetting).sight_to_move.carries) == (
        True,
        False,
    )


def test_real_experts_play_a_table_to_its_close(clock, monkeypatch):
    monkeypatch.setattr(tasks.think, "delay", tasks.think)
    sweep.sweep()
    table, before = table_of(house_bots("expert", 2)), fallback_moves()
    for _ in range(100):
        sweep.sweep()
    assert (bool(fresh(table).closed_at), fallback_moves()) == (True, before)


def test_a_table_plays_on_without_the_cache(table, clock, monkeypatch):
    sight = look(table).sight_to_move
    monkeypatch.setattr(cache, "get", Mock(side_effect=RedisError))
    clock.shift(3.9)
    assert deadlines.meet_deadline(table.pk)
    assert made(table) == [greedy(sight, None)]
