"""A whole club as real processes, in either of its two ways to run."""

import json
import signal
import sys
from contextlib import ExitStack, contextmanager
from copy import copy

from tests.support import engines
from tests.support.programs import LONG_TIMEOUT, Program
from tests.support.server import PROGRAM, Server, eventually, free_port

CELERY = [sys.executable, "-m", "celery", "-A", "gorbclub.celery"]


class Cluster:
    def __init__(self, server, stack):
        self.server, self._stack = server, stack
        self.postgresql = self.redis = None
        self.programs = {}
        """The club's own processes, by name."""
        self.web_servers = {}
        """For each that serves pages, by the same name, a `Server` with its port."""

    def add(self, name, command, ready, stop_with=signal.SIGTERM):
        server = self.server
        log, options = (
            server.directory / f"{name}.log",
            {"env": server.env, "cwd": server.directory},
        )
        program = Program(command, log, ready, stop_with, **options)
        self.programs[name] = self._stack.enter_context(program)

    def add_door(self, name, command, ready, web_server="daphne"):
        web = self.web_servers[name] = copy(self.server)
        web.port = free_port()
        options = ["--port", str(web.port), "--server", web_server]
        self.add(name, [PROGRAM, command, *options], ready, signal.SIGINT)

    def start(self, *names):
        """Those named, or else all, side by side."""
        programs = [self.programs[name] for name in names or self.programs]
        for program in programs:
            program.launch()
        for program in programs:
            program.wait_until_ready()

    def down(self, web):
        """What `/healthz` calls down. None if it gives no such answer."""
        status, text = self.web_servers[web].get("/healthz")
        if status not in (200, 503):
            return None
        down = {part for part, state in json.loads(text).items() if state != "ok"}
        assert (status == 503) == bool(down), text
        return down

    def wait_until_healthy(self):
        for web in self.web_servers:
            eventually(lambda web=web: self.down(web) == set(), "/healthz", LONG_TIMEOUT)

    def kill(self):
        for program in self.programs.values():
            program.kill()


@contextmanager
def embedded(directory, web_server="daphne"):
    """`gorbclub serve`, yet to be started."""
    with ExitStack() as stack:
        cluster = Cluster(Server(directory, GORB_REDIS_URL=""), stack)
        cluster.add_door("serve", "serve", "Ctrl-C", web_server)
        stack.callback(cluster.kill)
        yield cluster


@contextmanager
def scaled_out(directory, durable=False, web_server="uvicorn"):
    """Two web processes, two workers and beat, yet to be started, on a migrated database."""
    with ExitStack() as stack:
        postgresql = stack.enter_context(engines.postgresql_program(durable))
        redis = stack.enter_context(engines.redis_program())
        server = Server(
            directory,
            GORB_DATABASE_URL=postgresql.url,
            GORB_REDIS_URL=redis.url,
            GORB_SECRET_KEY="one key for all the processes of a club that lasts for one test",
            PYTHONUNBUFFERED="1",
        )
        cluster = Cluster(server, stack)
        cluster.postgresql, cluster.redis = postgresql, redis
        server.run("migrate", timeout=LONG_TIMEOUT)
        for number in (1, 2):
            cluster.add_door(f"web{number}", "web", "Listening at", web_server)
        # One of each kind that `deploy/` uses.
        for name, pool in (("worker1", "--concurrency=2"), ("worker2", "--pool=solo")):
            cluster.add(name, [*CELERY, "worker", pool, "--hostname", name], "[queues]")
        cluster.add("beat", [*CELERY, "beat"], "Configuration ->")
        stack.callback(cluster.kill)
        yield cluster
