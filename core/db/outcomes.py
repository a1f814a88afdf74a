"""How work that was done on another thread is handed to whoever waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

Answer = Future[Any] | asyncio.Future[Any]


class Outcome(NamedTuple):
    result: Any = None
    failure: Exception | None = None

    @classmethod
    def of(cls, work: Callable[[], Any]) -> "Outcome":
        try:
            return cls(work())
        except Exception as error:
            return cls(failure=error)

    def get(self) -> Any:
        if self.failure:
            raise self.failure
        return self.result

    def settle(self, answer: Answer) -> None:
        """An event loop's future must be settled on that loop."""
        if answer.done():  # its asker has gone
            return
        if self.failure is None:
            answer.set_result(self.result)
        elif isinstance(self.failure, StopIteration):  # a future refuses it, and would never end
            error = RuntimeError("the work raised StopIteration")
            error.__cause__ = self.failure
            answer.set_exception(error)
        else:
            answer.set_exception(self.failure)
