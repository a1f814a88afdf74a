"""The event loop under either server: uvloop, where there is one."""

import asyncio
import sys

from gorbclub.server.selector import BatchedSelector

loop: asyncio.AbstractEventLoop
if sys.platform == "win32":
    loop = asyncio.SelectorEventLoop(BatchedSelector())
else:
    import uvloop

    loop = uvloop.new_event_loop()
