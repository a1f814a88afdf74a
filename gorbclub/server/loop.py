"""The event loop under Daphne: uvloop, where there is one. Importing this installs the reactor."""

import asyncio
import sys

from twisted.internet import asyncioreactor

loop: asyncio.AbstractEventLoop
if sys.platform == "win32":
    loop = asyncio.SelectorEventLoop()
else:
    import uvloop

    loop = uvloop.new_event_loop()
asyncioreactor.install(loop)
