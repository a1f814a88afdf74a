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
from gorbclub.simulation import fixtures
from gorbclub.simulation.clients import Clients
from gorbclub.simulation.context import Context
from gorbclub.simulation.errors import InjectedError, InvariantError
from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.invariants import unfinished
from gorbclub.simulation.members import Members
from gorbclub.simulation.network import LONGEST_DELAY
from gorbclub.simulation.organizer import Organizer
from gorbclub.simulation.timeline import EPOCH, Timeline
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
    players: int, seed: int, settings: dict[str, Any], tell: Callable[[str], None]
) -> tuple[Tournament, Counter[str]]:
    """On an empty database. Returns the tournament and what befell it, or raises Broken."""
    rng = Random(f"faults {seed}")
    cache.clear()
    with (
        chance.seeded(seed),
        time_machine.travel(EPOCH, tick=False) as clock,
        override_settings(SWEEP_SECONDS=0),  # its budget is in real time, which no seed replays
        patch.object(changes, "table_cache", changes.TableCache()),
        _short_steps(rng),
        _no_errors_logged(),
    ):
        tonight = fixtures.create(rng, players, settings)
        sweep.recover()
        context = Context.of(Timeline(clock.move_to, tell), FaultRates.drawn(rng))
        clients = Clients(context, tonight.people)
        Members(context, tonight.people, tonight.casual_table)
        Organizer(context, tonight.organizer, tonight.people, tonight.main)
        with context.network.wired(clients.pushed), context.server.wired():
            _weather_it(context, tonight)
    tonight.main.refresh_from_db()
    return tonight.main, context.timeline.tally


def _weather_it(context: Context, tonight: fixtures.Fixtures) -> None:
    is_playing = Tournament.objects.filter(pk=tonight.main.pk, ended_at=None).exists
    while context.server.uptime < LONGEST_STORM and is_playing():
        _run_for(context, 5)
        if context.rates.rng.random() < 0.05:
            context.invariants.check_books()
    _run_for(context, AFTERMATH)
    context.rates.is_calm = True
    context.timeline.note("calm")
    _run_for(context, LONGEST_DELAY)  # for what is still on its way

    if table := tonight.casual_table:
        for person in tonight.people:
            context.network.command("leave", table.pk, person.pk)
    while (left := unfinished()) or context.network.unanswered:
        _run_for(context, 5)
        if context.server.uptime > min(
            context.invariants.last_progress + LONGEST_STANDSTILL, LONGEST_EVENING
        ):
            raise InvariantError(f"with no faults left, these do not finish: {', '.join(left)}")
    context.invariants.check_books()


def _run_for(context: Context, seconds: float) -> None:
    until = context.server.uptime + seconds
    while context.server.uptime < until:
        context.timeline.step()


@contextmanager
def _short_steps(rng: Random) -> Iterator[None]:
    """So that a few tables take as many transactions as a large event's, with faults between."""
    at_once = rng.choice([1, 1, 8])
    with (
        patch.multiple(
            bulk_actions, TABLES_A_STEP=at_once, ENTRIES_A_STEP=at_once, BREATH_SECONDS=0
        ),
        patch.object(tables, "BATCH_SIZE", at_once),
    ):
        yield


@contextmanager
def _no_errors_logged() -> Iterator[None]:
    """The sweep and commit hooks log what they catch, and a real fault must not hide there."""

    class Alarm(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            error = record.exc_info[1] if record.exc_info else None
            is_injected = any(
                isinstance(each, InjectedError) for each in (error, *(record.args or ()))
            )
            if record.levelno >= logging.ERROR and not is_injected:
                raise InvariantError(f"an error was logged: {record.getMessage()}") from error

    with patch.object(logging.getLogger(), "handlers", [Alarm()]):
        yield
