"""Passes the result of work done on another thread to the future that waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

AnyFuture = Future[Any] | asyncio.Future[Any]


class Outcome(NamedTuple):
    """What a call returned, or the exception that it raised."""

    result: Any = None
    failure: Exception | None = None

    @classmethod
    def of(cls, work: Callable[[], Any]) -> "Outcome":
        try:
            return cls(work())
        except Exception as error:
            return cls(failure=error)

    def get(self) -> Any:
        """Return the result, or raise the exception."""
        if self.failure:
            raise self.failure
        return self.result

    def resolve(self, future: AnyFuture) -> None:
        """Complete a future with this outcome. For an asyncio future, call this on its loop."""
        if future.done():  # it was cancelled
            return
        if self.failure is None:
            future.set_result(self.result)
        elif isinstance(self.failure, StopIteration):
            # A future rejects this exception, and would then never complete.
            error = RuntimeError("the work raised StopIteration")
            error.__cause__ = self.failure
            future.set_exception(error)
        else:
            future.set_exception(self.failure)
