"""The club under load: its processes, what they use, and the check of its books afterwards."""

import resource
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from tests.support import cluster

NO_LIMITS = {
    # All the load comes from one address, and nobody stops to think.
    "GORB_SOCKET_MESSAGES_PER_SECOND": "100000",
    "GORB_API_REQUESTS_PER_SECOND": "100000",
    "GORB_SOCKETS_PER_ADDRESS": "100000",
    "GORB_SOCKET_OPENS_PER_MINUTE": "1000000",
    "GORB_METRICS_TOKEN": "for-this-benchmark-only-" * 2,
}


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Club:
    def __init__(self, processes: cluster.Cluster, names: list[str]) -> None:
        self.cluster, self._names = processes, names
        self.web_servers = [
            processes.web_servers[name] for name in names if name in processes.web_servers
        ]
        self.ports = [web.port for web in self.web_servers]

    def port_for(self, table_path: str) -> int:
        """As the scaled recipe's proxy chooses: all of a table's traffic goes to one process."""
        return int(self.ports[zlib.crc32(table_path.encode()) % len(self.ports)])

    def stage(self, scene: str, **arguments: Any) -> Any:
        return self.cluster.server.call(f"load_scenes.{scene}", **arguments)

    def start(self) -> None:
        self.cluster.start(*self._names)
        while any(web.get("/healthz")[0] != 200 for web in self.web_servers):
            time.sleep(0.02)

    def stop(self) -> None:
        """With no warning, so that only what was durable is left to be checked."""
        self.cluster.kill()

    def verify(self, moves: int) -> None:
        self.stop()
        for name in self._names:
            log = self.cluster.programs[name].log.read_text()
            assert "Traceback" not in log, log
        stored = self.stage("moves_by_players")
        assert stored == moves, f"{moves} moves were made, but {stored} are stored"
        note(self.cluster.server.run("verify", timeout=3600).stdout.strip())

    def processes(self) -> list[psutil.Process]:
        own = [psutil.Process(self.cluster.programs[name].process.pid) for name in self._names]
        return own + [child for each in own for child in each.children(recursive=True)]

    def cpu_seconds(self) -> float:
        """Of the club's own processes, without PostgreSQL and Redis."""
        total = 0.0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:2])
        return total

    def web_kb(self) -> float:
        """The resident memory of the first process that serves sockets."""
        return float(self.processes()[0].memory_info().rss / 1024)


@contextmanager
def throwaway(web: int = 0, server: str = "daphne") -> Iterator[Club]:
    """Yet to be started: `gorbclub serve`, or so many web processes on PostgreSQL and Redis."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10240), most))
    with tempfile.TemporaryDirectory(prefix="gorbclub-bench-") as name:
        directory = Path(name)
        make = partial(cluster.scaled_out, durable=True) if web else cluster.embedded
        with make(directory, web_server=server) as processes:
            processes.server.env.update(NO_LIMITS)
            names = [*(f"web{n + 1}" for n in range(web)), "worker1", "beat"] if web else ["serve"]
            yield Club(processes, names)
