"""One short club evening with injected faults. It follows from the seed, so it can be replayed.

Two or three web processes and a worker take turns on one SQLite connection. So the simulation
cannot show a missing row lock; the race tests do that.
"""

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

from core import rate_limits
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
from gorbclub.simulation.network import MAX_DELAY
from gorbclub.simulation.organizer import Organizer
from gorbclub.simulation.timeline import EPOCH, Timeline
from tournaments.models import Tournament
from tournaments.rounds import bulk_actions, tables

MAX_FAULT_SECONDS = 150
"""Faults occur until the main tournament ends, or for this long. All times here are uptime."""
EXTRA_FAULT_SECONDS = 20
"""They then go on for this long, to cover rulings on prizes that have been paid."""
PROGRESS_TIMEOUT = 900
"""With no faults, a card must move this often. No wait for a person is as long."""
RUN_TIMEOUT = 24 * 3600


def play(
    players: int, seed: int, settings: dict[str, Any], trace: Callable[[str], None]
) -> tuple[Tournament, Counter[str]]:
    """Run one seed on an empty database, and raise `InvariantError` if an invariant breaks.

    Return the main tournament, and how often each kind of event occurred.
    """
    rng = Random(f"faults {seed}")
    cache.clear()
    rate_limits.reset()
    with (
        chance.seeded(seed),
        time_machine.travel(EPOCH, tick=False) as clock,
        override_settings(SWEEP_SECONDS=0),  # a budget in real time could not be replayed
        patch.object(changes, "table_cache", changes.TableCache()),
        _short_steps(rng),
        _no_errors_logged(),
    ):
        club = fixtures.create(rng, players, settings)
        sweep.recover()
        context = Context.of(Timeline(clock.move_to, trace), FaultRates.drawn(rng))
        clients = Clients(context, club.people)
        Members(context, club.people, club.casual_table)
        Organizer(context, club.organizer, club.people, club.main)
        with context.network.installed(clients.on_push), context.server.installed():
            _run(context, club)
    club.main.refresh_from_db()
    return club.main, context.timeline.tally


def _run(context: Context, club: fixtures.Fixtures) -> None:
    """Play with faults, then without them until everything has finished."""
    is_playing = Tournament.objects.filter(pk=club.main.pk, ended_at=None).exists
    while context.server.uptime < MAX_FAULT_SECONDS and is_playing():
        _run_for(context, 5)
        if context.rates.rng.random() < 0.05:
            context.invariants.verify()
    _run_for(context, EXTRA_FAULT_SECONDS)
    context.rates.are_over = True
    context.timeline.note("calm")
    _run_for(context, MAX_DELAY)  # let delayed messages arrive

    if table := club.casual_table:
        for person in club.people:
            context.network.command("leave", table.pk, person.pk)
    while (left := unfinished()) or context.network.unanswered:
        _run_for(context, 5)
        if context.server.uptime > min(
            context.invariants.last_progress + PROGRESS_TIMEOUT, RUN_TIMEOUT
        ):
            raise InvariantError(f"with no faults left, these do not finish: {', '.join(left)}")
    context.invariants.verify()


def _run_for(context: Context, seconds: float) -> None:
    until = context.server.uptime + seconds
    while context.server.uptime < until:
        context.timeline.step()


@contextmanager
def _short_steps(rng: Random) -> Iterator[None]:
    """Shrink bulk work's batches, so that faults can fall between them even with few tables."""
    at_once = rng.choice([1, 1, 8])
    with (
        patch.multiple(
            bulk_actions, TABLES_PER_STEP=at_once, ENTRIES_PER_STEP=at_once, STEP_PAUSE_SECONDS=0
        ),
        patch.object(tables, "BATCH_SIZE", at_once),
    ):
        yield


@contextmanager
def _no_errors_logged() -> Iterator[None]:
    """Fail on any logged error that was not injected. The sweep and commit hooks only log."""

    class FailOnError(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            error = record.exc_info[1] if record.exc_info else None
            is_injected = any(
                isinstance(each, InjectedError) for each in (error, *(record.args or ()))
            )
            if record.levelno >= logging.ERROR and not is_injected:
                raise InvariantError(f"an error was logged: {record.getMessage()}") from error

    with patch.object(logging.getLogger(), "handlers", [FailOnError()]):
        yield
