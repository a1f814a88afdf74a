"""A set-up that cannot work is refused at start, with the remedy, whichever program is started."""

import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import psycopg
import pytest

from tests.support import engines
from tests.support.cluster import CELERY
from tests.support.programs import Program
from tests.support.server import PROGRAM, TIMEOUT, Server, eventually

STARTS = {
    "serve": [PROGRAM, "serve", "--port", "0"],
    "web": [PROGRAM, "web", "--port", "0"],
    "daphne": [sys.executable, "-m", "daphne", "--port", "0", "gorbclub.asgi:application"],
    "worker": [*CELERY, "worker"],
    "beat": [*CELERY, "beat"],
    "migrate": [PROGRAM, "migrate"],
    "backup": [PROGRAM, "backup", "club.gorb"],
}


def assert_refused(club, *cases):
    """Each case is a program, what it must say, and settings. They run side by side."""
    with ExitStack() as stack:
        started = []
        for name, _remedy, settings in cases:
            options = {"env": club.env | settings, "cwd": club.directory, "text": True}
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            started.append(stack.enter_context(subprocess.Popen(STARTS[name], **options, **pipes)))
            stack.callback(started[-1].kill)
        for process, (name, remedy, _settings) in zip(started, cases, strict=True):
            said = process.communicate(timeout=TIMEOUT * 3)[0]
            assert (process.returncode, remedy in said) == (1, True), f"{name}: {said}"
            assert "Traceback" not in said, f"{name}: {said}"
            assert "passw0rd" not in said


@pytest.fixture
def nobody():
    """A port that is ours, on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def test_settings_alone_can_be_enough_to_refuse(tmp_path, nobody):
    database, redis = f"postgresql://club:passw0rd@{nobody}/club", f"redis://{nobody}/0"
    assert_refused(
        Server(tmp_path),
        ("daphne", "GORB_LOG_LEVEL must be one of", {"GORB_LOG_LEVEL": "loud"}),
        ("worker", "GORB_HSTS_DAYS must be a whole number", {"GORB_HSTS_DAYS": "a year"}),
        ("worker", "Set GORB_REDIS_URL, or", {"GORB_DATABASE_URL": database}),
        ("daphne", "Set GORB_DATABASE_URL, or", {"GORB_REDIS_URL": redis}),
        ("beat", "Cannot use PostgreSQL", {"GORB_DATABASE_URL": database, "GORB_REDIS_URL": redis}),
        ("serve", "GORB_SECRET_KEY must be at least 32", {"GORB_SECRET_KEY": "passw0rd"}),
    )


def test_what_only_the_engines_can_tell_is_refused_too(tmp_path, nobody):
    with ExitStack() as stack:
        home = stack.enter_context(engines.postgresql()).removesuffix("postgres")
        redis = stack.enter_context(engines.redis())
        admin = stack.enter_context(psycopg.connect(f"{home}postgres", autocommit=True))
        admin.execute("CREATE DATABASE club")
        admin.execute("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
        club = Server(tmp_path, GORB_DATABASE_URL=f"{home}club", GORB_REDIS_URL=redis)
        club.run("migrate")
        admin.execute("CREATE DATABASE rival TEMPLATE club")
        admin.execute("CREATE DATABASE spare TEMPLATE club")
        club.run("import_members", "-", input="name\nAnna\n")

        # One process on PostgreSQL can work, and so can a bare Daphne beside it.
        options = {"env": club.env, "cwd": tmp_path}
        serve = Program(STARTS["serve"], tmp_path / "serve.log", "Ctrl-C", **options)
        stack.enter_context(serve).start()
        rival, spare = ({"GORB_DATABASE_URL": home + name} for name in ("rival", "spare"))
        other_key = {"GORB_SECRET_KEY": "another" * 9}
        empty = {"GORB_DATABASE_URL": f"{home}postgres"}
        assert_refused(
            club,
            ("migrate", "gorbclub restore", empty),
            ("migrate", "need UTF-8", {"GORB_DATABASE_URL": f"{home}latin"}),
            ("worker", "Run `gorbclub migrate`", empty | {"GORB_DATA_DIR": str(tmp_path / "new")}),
            ("web", "secret key is gone", {"GORB_DATA_DIR": str(tmp_path / "elsewhere")}),
            ("web", "the same GORB_SECRET_KEY", other_key),
            ("backup", "different secret key", other_key),
            ("web", "Another club uses this Redis", rival),
            ("beat", "Cannot use Redis", spare | {"GORB_REDIS_URL": f"redis://:passw0rd@{nobody}"}),
        )
        assert_refused(
            club, ("web", "the same GORB_REDIS_URL", {"GORB_REDIS_URL": f"{redis[:-1]}1"})
        )
        club.run("backup", "club.gorb")  # with the club's own key

        command = [*STARTS["daphne"][:-2], str(club.port), "-v2", STARTS["daphne"][-1]]
        options["env"] = club.env | {"PYTHONUNBUFFERED": "1"}
        daphne = Program(
            command, tmp_path / "daphne.log", "Starting web", signal.SIGTERM, **options
        )
        stack.enter_context(daphne).start()
        eventually(lambda: club.get("/accounts/link/one-time-secret/?next=/a")[0] == 404)
        eventually(lambda: '"GET /accounts/link/***/" 404' in daphne.log.read_text())
        assert "one-time-secret" not in daphne.log.read_text()
        # Or, once `serve` had gone, the sweep would find nobody serving, and stop.
        with psycopg.connect(f"{home}club", autocommit=True) as database:
            eventually(lambda: database.execute("TABLE games_webprocess").rowcount == 2)
