"""Bugs that `gorbclub simulate --faults` must catch, and a way to run it with one of them planted.

    python -m tests.server.planted_bugs BUG FAULT,FAULT simulate --faults ...

The named faults occur at their highest rate in every seed, so that a search is short. BUG names a
function here, or is empty. Each imports what it alters, since Django is not set up until then.
"""

import sys
from copy import deepcopy
from unittest.mock import patch

import django

from gorbclub import cli


def replace(owner, name, value):
    """Unlike an assignment, this fails if the name has gone."""
    patch.object(owner, name, value).start()


def repeated_move_is_not_recognized():
    from games.engine import moves

    replace(moves, "_earlier_move", lambda *_: None)


def spectator_gets_a_players_view():
    from games.engine import table_view

    real = table_view.frame_for

    def frame_for(views, viewer):
        return real(views, viewer or min(views["private"], default=None))

    replace(table_view, "frame_for", frame_for)


def outage_costs_players_time():
    from gorbclub.ops.deadlines import outages

    replace(outages, "restart_clocks", lambda *_: None)
    replace(outages, "forgive", lambda *_: None)


def one_tap_skips_the_pause_for_all():
    from games.engine.live import LiveTable

    real = LiveTable.not_ready.fget

    def not_ready(live):
        return [] if any(seat.is_ready for seat in live.seated) else real(live)

    replace(LiveTable, "not_ready", property(not_ready))


def closing_table_keeps_its_stacks():
    from games.engine import chips

    real = chips.post
    replace(chips, "post", lambda live, key, *rest: "cash_out" in key or real(live, key, *rest))


def version_is_not_checked():
    from games.engine import changes

    replace(changes.TableCache, "take", lambda self, code, _version: self._tables.pop(code, None))


def table_is_cached_before_its_commit():
    from games.engine import changes

    real = changes._save

    def save(lives):
        real(lives)
        changes.table_cache.keep(lives)

    replace(changes, "_save", save)


def table_is_cached_after_a_failed_change():
    from games.engine import changes

    real = changes._lock

    def lock(table_ids, **options):
        lives = real(table_ids, **options)
        changes.table_cache.keep(list(lives.values()))
        return lives

    replace(changes, "_lock", lock)


def refusal_comes_from_a_stale_cache():
    from games.engine import changes

    real = changes._run_alone

    def is_a_new_move(job):
        """Refusing a repeat would be caught too, but by another check than the one under test."""
        stored = changes.LiveTable.read(job.key)
        changes.Outcome.of(lambda: job.change(stored))
        return stored.changed

    def run_alone(job, waited_since):
        for live in changes.table_cache._tables.values():
            if live.table.pk == job.key and live.to_move:
                outcome = changes.Outcome.of(lambda live=live: job.change(deepcopy(live)))
                if getattr(outcome.failure, "code", "") == "stale" and is_a_new_move(job):
                    return outcome
        return real(job, waited_since)

    replace(changes, "_run_alone", run_alone)


def answer_is_given_before_the_commit():
    from django.db import transaction

    from core.db.writer import Backlog

    replace(Backlog, "do", transaction.atomic(Backlog.do))


def main():
    bug, frequent_faults = sys.argv[1:3]
    del sys.argv[1:3]
    set_up = django.setup

    def set_up_and_plant():
        set_up()
        django.setup = set_up
        from gorbclub.simulation.faults import CHANCES

        for kind in filter(None, frequent_faults.split(",")):
            CHANCES[kind] = (max(CHANCES[kind]),)
        if bug:
            globals()[bug]()

    django.setup = set_up_and_plant
    cli.main()


if __name__ == "__main__":
    main()
