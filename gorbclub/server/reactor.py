"""Twisted's reactor on our event loop. Importing this installs it."""

import time

from twisted.internet import asyncioreactor, main

from gorbclub.server.loop import loop


class Reactor(asyncioreactor.AsyncioSelectorReactor):
    """The stock one's timers follow the wall clock: a step would stop pings, or drop sockets."""

    seconds = staticmethod(time.monotonic)


main.installReactor(Reactor(loop))
