"""One evening under faults. All of it follows from the seed, so a failure can be replayed."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any
from unittest.mock import patch

import time_machine
from django.core.cache import cache
from django.test import override_settings

from games import chance
from games.engine import changes
from gorbclub.ops.deadlines import sweep
from gorbclub.simulation import evening
from gorbclub.simulation.errors import Broken, Injected
from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.members import Members
from gorbclub.simulation.network import LONGEST_DELAY
from gorbclub.simulation.organizer import Organizer
from gorbclub.simulation.phones import Phones
from gorbclub.simulation.promises import unfinished
from gorbclub.simulation.timeline import EPOCH, Timeline
from gorbclub.simulation.world import World
from tournaments.models import Tournament
from tournaments.rounds import bulk_actions, tables

LONGEST_STORM = 150
"""In seconds of uptime, as are the rest."""
AFTERMATH = 20
"""The storm outlasts the tournament, for rulings on prizes that have been paid."""
LONGEST_STANDSTILL = 900
"""In calm weather. Longer than any wait for players or for an organizer."""
LONGEST_EVENING = 24 * 3600


def play(
    players: int, seed: int, terms: dict[str, Any], tell: Callable[[str], None]
) -> tuple[Tournament, Counter[str]]:
    """On an empty database. Returns the tournament and what befell it, or raises Broken."""
    rng = Random(f"faults {seed}")
    cache.clear()
    with (
        chance.seeded(seed),
        time_machine.travel(EPOCH, tick=False) as clock,
        override_settings(SWEEP_SECONDS=0),  # its budget is in real time, which no seed replays
        patch.object(changes, "memory", changes.Memory()),
        _short_steps(rng),
        _no_errors_logged(),
    ):
        tonight = evening.set_up(rng, players, terms)
        sweep.recover()
        world = World.of(Timeline(clock.move_to, tell), FaultRates.drawn(rng))
        phones = Phones(world, tonight.people)
        Members(world, tonight.people, tonight.casual_table)
        Organizer(world, tonight.organizer, tonight.people, tonight.main)
        with world.network.wired(phones.pushed), world.machine.wired():
            _weather_it(world, tonight)
    tonight.main.refresh_from_db()
    return tonight.main, world.timeline.tally


def _weather_it(world: World, tonight: evening.Evening) -> None:
    is_playing = Tournament.objects.filter(pk=tonight.main.pk, ended_at=None).exists
    while world.machine.uptime < LONGEST_STORM and is_playing():
        _run_for(world, 5)
        if world.weather.rng.random() < 0.05:
            world.promises.check_books()
    _run_for(world, AFTERMATH)
    world.weather.is_calm = True
    world.timeline.note("calm")
    _run_for(world, LONGEST_DELAY)  # for what is still on its way

    if table := tonight.casual_table:
        for person in tonight.people:
            world.network.command("leave", table.pk, person.pk)
    while (left := unfinished()) or world.network.unanswered:
        _run_for(world, 5)
        if world.machine.uptime > min(
            world.promises.last_progress + LONGEST_STANDSTILL, LONGEST_EVENING
        ):
            raise Broken(f"with no faults left, these do not finish: {', '.join(left)}")
    world.promises.check_books()


def _run_for(world: World, seconds: float) -> None:
    until = world.machine.uptime + seconds
    while world.machine.uptime < until:
        world.timeline.step()


@contextmanager
def _short_steps(rng: Random) -> Iterator[None]:
    """So that a few tables take as many transactions as a large event's, with faults between."""
    at_once = rng.choice([1, 1, 8])
    with (
        patch.multiple(
            bulk_actions, TABLES_A_STEP=at_once, ENTRIES_A_STEP=at_once, BREATH_SECONDS=0
        ),
        patch.object(tables, "AT_A_TIME", at_once),
    ):
        yield


@contextmanager
def _no_errors_logged() -> Iterator[None]:
    """The sweep and commit hooks log what they catch, and a real fault must not hide there."""

    class Alarm(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            error = record.exc_info[1] if record.exc_info else None
            is_injected = any(isinstance(each, Injected) for each in (error, *(record.args or ())))
            if record.levelno >= logging.ERROR and not is_injected:
                raise Broken(f"an error was logged: {record.getMessage()}") from error

    with patch.object(logging.getLogger(), "handlers", [Alarm()]):
        yield
