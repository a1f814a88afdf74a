"""The other way to run: Daphne, a worker and beat as processes, on PostgreSQL and Redis."""

import signal
import sys
from contextlib import ExitStack

import pytest

from tests.support import engines
from tests.support.server import Server, eventually, running
from tests.support.sockets import hear, open_socket, say


@pytest.fixture
def club(tmp_path):
    with ExitStack() as stack:
        database = stack.enter_context(engines.postgresql())
        redis_running = stack.enter_context(ExitStack())
        redis = redis_running.enter_context(engines.redis())
        club = Server(tmp_path, GORB_DATABASE_URL=database, GORB_REDIS_URL=redis)

        def start(name, *command):
            process = [sys.executable, "-m", *command]
            log = tmp_path / f"{name}.log"
            stack.enter_context(running(process, log, signal.SIGTERM, env=club.env, cwd=tmp_path))

        club.start, club.stop_redis = start, redis_running.close
        yield club


def test_a_move_and_a_timeout_travel_through_postgresql_redis_and_a_worker(club):
    assert "gorbclub migrate" in club.run("verify", check=False).stderr
    club.run("migrate")
    club.start("web", "daphne", "--port", str(club.port), "gorbclub.asgi:application")
    eventually(lambda: club.get("/healthz")[0] == 503, "Daphne")
    assert club.json("/healthz") == {"database": "ok", "channel_layer": "ok", "sweep": "down"}

    table = club.stage("table", names=["Anna", "Борис"], turn_seconds=1, time_bank_seconds=0)
    with (
        open_socket(club, table["path"], table["sessions"]["Борис"]) as mover,
        open_socket(club, table["path"]) as visitor,
    ):
        hear(visitor, "view")
        say(mover, type="move", id="1", version=hear(mover, "view")["version"], action="keep")
        assert hear(visitor, "view")["version"] == hear(mover, "ack")["version"]

        club.stage("fresh_pulse")
        club.start("worker", "celery", "-A", "gorbclub.celery", "worker", "--concurrency", "2")
        club.start("beat", "celery", "-A", "gorbclub.celery", "beat")
        hear(visitor, "view", where=lambda view: view["table"]["hand"]["phase"] != "trump")

    assert club.stage("logs")[0][:2] == [["keep", "player"], ["keep", "clock"]]
    assert club.get("/healthz")[0] == 200
    assert "All agree" in club.run("verify").stdout


def test_with_redis_down_a_player_can_still_come_to_the_table_and_move(club):
    club.run("migrate")
    club.start("web", "daphne", "--port", str(club.port), "gorbclub.asgi:application")
    table = club.stage("table", names=["Anna", "Борис"])
    eventually(lambda: club.get("/")[0] == 200, "Daphne")
    club.stop_redis()
    assert (club.get("/")[0], club.json("/healthz")["channel_layer"]) == (200, "down")
    with open_socket(club, table["path"], table["sessions"]["Борис"]) as player:
        say(player, type="move", id="1", version=hear(player, "view")["version"], action="keep")
        made = hear(player, "ack")["version"]
        assert hear(player, "beat", where=lambda beat: beat["version"] == made)
