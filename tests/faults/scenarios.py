"""What is done to the club. Each fault is mended as a supervisor would: by starting it again."""

import signal
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from redis import Redis

from tests.faults import clocks, disks
from tests.faults.evening import LONG, SHORT
from tests.support import cluster as clusters
from tests.support.programs import Program
from tests.support.server import PROGRAM, ROOT, eventually

SWEEP = {"sweep"}
DATABASE = {"database", "sweep"}
REDIS = {"channel_layer", "sweep"}


def kill(evening, *names, seconds=0, down=None, at_the_brink=False):
    with evening.fault(at_the_brink):
        for name in names:
            evening.cluster.programs[name].kill()
        evening.last(seconds, down)
        evening.cluster.start(*names)


def freeze(evening, program, seconds):
    """As a laptop's lid or a stalled disk does: nothing fails, and nothing answers."""
    with evening.fault(at_the_brink=True):
        program.send(signal.SIGSTOP)
        evening.last(seconds)
        program.send(signal.SIGCONT)


def restart(evening, engine, seconds, down=None, crash=False, at_the_brink=False):
    with evening.fault(at_the_brink):
        engine.kill() if crash else engine.stop()
        evening.last(seconds, down)
        engine.start()
    evening.wait_for_pushes()


def kill_serve(evening, times=50):
    """Kill the embedded server; every tenth time for longer than a turn, or at the end of one."""
    for number in range(1, times + 1):
        seconds = LONG if number % 10 == 0 else 0
        kill(evening, "serve", seconds=seconds, at_the_brink=number % 10 == 5)


def freeze_serve(evening):
    """Freeze the embedded server, briefly and then for longer than a turn."""
    for seconds in (SHORT, LONG):
        freeze(evening, evening.cluster.programs["serve"], seconds)


def fill_disk(evening):
    """Fill the embedded server's disk, briefly and then for longer than a turn."""
    data = evening.cluster.server.data_dir
    for seconds in (SHORT, LONG):
        with evening.fault(at_the_brink=True):
            # SQLite would go on for a while in the room that its log has taken already.
            with closing(sqlite3.connect(data / "club.sqlite3")) as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            with disks.filled(data):
                evening.last(seconds, DATABASE)


def kill_web(evening):
    """Kill one web process, then the other, then both while the workers live; freeze one."""
    kill(evening, "web1", seconds=LONG, down=set())
    kill(evening, "web2", at_the_brink=True)
    kill(evening, "web1", "web2", seconds=LONG)
    kill(evening, "web1", "web2", seconds=2, at_the_brink=True)
    freeze(evening, evening.cluster.programs["web1"], SHORT)
    evening.wait_for_pushes()


def kill_celery(evening):
    """Kill a worker with its children, then both, then beat, then all three."""
    kill(evening, "worker1", seconds=LONG, down=set())
    kill(evening, "worker1", "worker2", seconds=LONG, down=SWEEP)
    kill(evening, "beat", seconds=LONG, down=SWEEP)
    kill(evening, "worker1", "worker2", "beat")


def upset_redis(evening):
    """Flush Redis, restart it empty, and crash it."""
    redis = evening.cluster.redis
    with evening.fault(), Redis.from_url(redis.url) as client:
        client.flushall()
        evening.last(LONG, set())
    evening.wait_for_pushes()
    restart(evening, redis, 0)
    restart(evening, redis, SHORT, at_the_brink=True)
    restart(evening, redis, LONG, REDIS, crash=True)


def upset_postgresql(evening):
    """Restart PostgreSQL, crash it and freeze it."""
    postgresql = evening.cluster.postgresql
    restart(evening, postgresql, 0)
    restart(evening, postgresql, SHORT, DATABASE, at_the_brink=True)
    restart(evening, postgresql, 0, crash=True)
    restart(evening, postgresql, 3 * LONG, DATABASE, crash=True)
    freeze(evening, postgresql, SHORT)


def step_clock(evening, steps=(-600, 600, -3600, 3600, -86_400, 86_400)):
    """Set the club's clock back and forward by ten minutes, an hour and a day."""
    for seconds in steps:
        with evening.fault():
            evening.cluster.clock.step(seconds)
            evening.last(SHORT, set())
        evening.wait_for_a_new_round()  # which only the sweep can deal


def hold_row(evening):
    """Lock one table's row for 40 seconds; then leave a hung program holding one."""
    _hold_row(evening, 40, is_hung=False)
    _hold_row(evening, 600, is_hung=True)


def _hold_row(evening, seconds, is_hung):
    players = evening.players
    evening.wait_for_a_new_round()
    with evening.fault():
        players.think_for(3)  # so that the other table has play left for as long as it is watched
        held = players.pages[0].path
        with _holding(evening.cluster.server, held, seconds, is_hung):
            for _ in range(3):
                before = players.acknowledged - players.acknowledged_at(held)
                evening.last(SHORT, set())
                if players.acknowledged - players.acknowledged_at(held) == before:
                    evening.report.problems.append("stopped: no other table moved")
            before = players.acknowledged_at(held)
            eventually(lambda: players.acknowledged_at(held) > before, "the held table")


def _holding(server, path, seconds, is_hung):
    code = (
        f"import sys; sys.path.append({str(ROOT)!r}); from tests.scenes import fault_scenes;"
        f" fault_scenes.hold_table({path.split('/')[2]!r}, {seconds}, {is_hung})"
    )
    command = [PROGRAM, "shell", "--no-imports", "-c", code]
    log, options = server.directory / "holder.log", {"env": server.env, "cwd": server.directory}
    program = Program(command, log, "Holding", signal.SIGKILL, **options)
    program.start()
    return program


class Scenario(NamedTuple):
    club: Callable
    inject: Callable


_scaled_out = partial(clusters.scaled_out, durable=True)

SCENARIOS = {
    "kill-serve": Scenario(clusters.embedded, kill_serve),
    "postgresql": Scenario(_scaled_out, upset_postgresql),
    "redis": Scenario(_scaled_out, upset_redis),
    "kill-web": Scenario(_scaled_out, kill_web),
    "kill-celery": Scenario(_scaled_out, kill_celery),
    "held-row": Scenario(_scaled_out, hold_row),
    "clock-serve": Scenario(partial(clocks.with_own_clock, clusters.embedded), step_clock),
    "clock-scaled": Scenario(partial(clocks.with_own_clock, _scaled_out), step_clock),
    "freeze-serve": Scenario(clusters.embedded, freeze_serve),
    "full-disk": Scenario(disks.embedded_on_a_small_disk, fill_disk),
}
