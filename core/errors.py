"""The exception by which a service turns a request down."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """A request was turned down and changed nothing.

    `code` is a stable name for programs, and `message` is a sentence for people. A code that the
    API can return is listed, with its HTTP status, in `core.api.refusal_codes`.
    """

    def __init__(self, code: str, message: "StrOrPromise") -> None:
        super().__init__(code)
        self.code = code
        self.message = message

    def as_json(self) -> dict[str, str]:
        """The message is translated into the active language."""
        return {"code": self.code, "message": str(self.message)}
