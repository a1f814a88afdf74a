"""`/livez`, by which a proxy tells whether this one process answers. `/healthz` is the club's."""

from typing import Any


class Liveness:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http" and scope["path"] == "/livez":
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})
        else:
            await self.inner(scope, receive, send)
