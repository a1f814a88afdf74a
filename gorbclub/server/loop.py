"""The event loop under Daphne: uvloop, where there is one. Importing this installs the reactor."""

import asyncio
import sys
import time

from twisted.internet import asyncioreactor, main

from gorbclub.server.selector import BatchedSelector


class _Reactor(asyncioreactor.AsyncioSelectorReactor):
    """The stock one's timers follow the wall clock: a step would stop pings, or drop sockets."""

    seconds = staticmethod(time.monotonic)


loop: asyncio.AbstractEventLoop
if sys.platform == "win32":
    loop = asyncio.SelectorEventLoop(BatchedSelector())
else:
    import uvloop

    loop = uvloop.new_event_loop()
main.installReactor(_Reactor(loop))
