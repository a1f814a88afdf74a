from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """A request that changed nothing: a stable code for programs and a sentence for people."""

    def __init__(self, code: str, message: "StrOrPromise") -> None:
        super().__init__(code)
        self.code = code
        self.message = message

    def as_json(self) -> dict[str, str]:
        """In the language that is active now."""
        return {"code": self.code, "message": str(self.message)}
