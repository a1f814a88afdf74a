"""A process of the tests' own, which can be stopped, killed, frozen and started again."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from tests.support.server import TIMEOUT, eventually

LONG_TIMEOUT = 5 * TIMEOUT
"""For several programs that start at once on a busy machine."""


class Program:
    def __init__(self, command, log, ready, stop_with=signal.SIGINT, **options):
        """It is up once it has printed `ready`. One log holds all its lives."""
        self.command, self.log, self.ready = command, log, ready
        self.stop_with, self.options = stop_with, options
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stop()

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def launch(self):
        with self.log.open("a") as output:
            self._began_at = output.tell()
            self.process = subprocess.Popen(
                self.command, stdout=output, stderr=subprocess.STDOUT, **self.options
            )

    def wait_until_ready(self):
        def said():
            return self.log.read_bytes()[self._began_at :].decode(errors="replace")

        eventually(lambda: self.ready in said() or not self.is_running, self.log.stem, LONG_TIMEOUT)
        assert self.is_running, said()

    def start(self):
        self.launch()
        self.wait_until_ready()

    def stop(self):
        if self.is_running:
            self.send(signal.SIGCONT)
            self.process.send_signal(self.stop_with)
            try:
                self.process.wait(TIMEOUT)
            finally:
                self.kill()

    def kill(self):
        """`kill -9`, of its children too."""
        if self.is_running:
            self.send(signal.SIGSTOP)  # so that it starts no other meanwhile
            self.send(signal.SIGKILL)
            self.process.wait()

    def send(self, number):
        for pid in _family(self.process.pid):
            with suppress(ProcessLookupError):
                os.kill(pid, number)


def _family(pid):
    """By descent, since PostgreSQL's children leave its process group. Linux only."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    family = [pid]
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return family
