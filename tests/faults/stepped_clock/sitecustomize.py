"""Python loads this into each process of a club whose clock a scenario sets. See `clocks.py`."""

import os
import threading
import time
from pathlib import Path

import time_machine

_file = Path(os.environ["TEST_CLOCK_FILE"])
_traveller = time_machine.travel(time.time()).start()
_offset = 0.0


def _catch_up():
    global _offset
    offset, at = map(float, _file.read_text().split())
    if offset != _offset:
        time.sleep(max(0, at - time.monotonic()))
        _traveller.shift(offset - _offset)
        _offset = offset


def _follow():
    while True:
        time.sleep(0.1)
        _catch_up()


def _start():
    threading.Thread(target=_follow, daemon=True).start()


time.time()  # time-machine's clock starts when it is first read
_catch_up()
_start()
os.register_at_fork(after_in_child=_start)
