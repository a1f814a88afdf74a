"""A wall clock for the club's own processes. The machine's is never touched."""

import os
import time
from contextlib import contextmanager
from pathlib import Path

NOTICE_SECONDS = 1
"""So that all the processes step at one moment, as they would on one machine."""


class Clock:
    def __init__(self, file):
        self.file, self.offset = file, 0
        self._write()

    def step(self, seconds):
        self.offset += seconds
        self._write()
        time.sleep(NOTICE_SECONDS)

    def _write(self):
        draft = self.file.with_suffix(".new")
        draft.write_text(f"{self.offset} {time.monotonic() + NOTICE_SECONDS}")
        draft.replace(self.file)


@contextmanager
def with_own_clock(make_club, directory):
    with make_club(directory) as club:
        club.clock = Clock(directory / "clock")
        env, ours = club.server.env, str(Path(__file__).with_name("stepped_clock"))
        env["TEST_CLOCK_FILE"] = str(club.clock.file)
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [ours, env.get("PYTHONPATH")]))
        yield club
