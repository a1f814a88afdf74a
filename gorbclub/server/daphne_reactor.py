"""Twisted's reactor on our event loop. Importing this installs it."""

import time
from typing import Any

from twisted.internet import asyncioreactor, main

from gorbclub.server.event_loop import loop


class Reactor(asyncioreactor.AsyncioSelectorReactor):
    # Twisted's timers follow the wall clock, so setting it would stop pings or drop sockets.
    seconds = staticmethod(time.monotonic)

    def __init__(self) -> None:
        super().__init__(loop)
        self._untried: dict[Any, None] = {}

    def addWriter(self, writer: Any) -> None:
        """Write first, and poll only if some is left, as asyncio does. Polling doubles the cost."""
        if not self._untried:
            loop.call_soon(self._write_all)
        self._untried[writer] = None

    def removeWriter(self, writer: Any) -> None:
        self._untried.pop(writer, None)
        super().removeWriter(writer)  # type: ignore[no-untyped-call]

    def _write_all(self) -> None:
        try:
            for writer in list(self._untried):
                self._write(writer)
        finally:
            if self._untried:
                loop.call_soon(self._write_all)

    def _write(self, writer: Any) -> None:
        if writer not in self._untried:
            return
        has_ended = False
        try:
            has_ended = bool(writer.doWrite())  # this removes it if it has no more to write
        finally:
            if has_ended or writer in self._untried:
                self._untried.pop(writer, None)
                # Twisted's own polling closes a connection that has ended.
                super().addWriter(writer)  # type: ignore[no-untyped-call]


main.installReactor(Reactor())
