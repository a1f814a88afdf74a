"""`Idempotency-Key`: a write that is sent again under the same key is done once."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar, cast

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from accounts.models import IdempotencyKey
from core.errors import Refusal

T = TypeVar("T")

HEADER = "Idempotency-Key"
MAX_LENGTH = 200


@dataclass(frozen=True)
class IdempotentRequest:
    """A request with a key. Only digests are stored, since the key and body are free text."""

    member_id: int
    key: str
    request_digest: str

    @classmethod
    def of(cls, request: Request) -> Self | None:
        key = request.headers.get(HEADER)
        if key is None:
            return None
        if not 0 < len(key) <= MAX_LENGTH:
            message = _("A key has 1 to %(most)d characters.") % {"most": MAX_LENGTH}
            raise ValidationError({HEADER: [message]})
        content = [request.method, request.path, sorted(request.data.items())]
        return cls(cast(int, request.user.pk), _digest(key), _digest(content))

    @transaction.atomic
    def once(self, work: Callable[[], T]) -> T:
        """Run `work` and store its JSON result, or return the result that is already stored.

        The key is written first, so an overlapping repeat waits on its unique index. If `work` is
        refused, the key is rolled back and can be used again.
        """
        stored, is_new = IdempotencyKey.objects.get_or_create(
            member_id=self.member_id, key=self.key, defaults={"request_digest": self.request_digest}
        )
        if is_new:
            stored.outcome = work()
            stored.save(update_fields=["outcome"])
        elif stored.request_digest != self.request_digest:
            raise Refusal("key_reused", _("That key was used for a different request."))
        return cast(T, stored.outcome)

    def once_non_atomic(self, work: Callable[[], object]) -> None:
        """Like `once`, for `work` that commits several transactions of its own.

        The key is written afterwards, so `work` must itself be safe against an overlapping repeat.
        """
        if not IdempotencyKey.objects.filter(member=self.member_id, key=self.key).exists():
            work()
        self.once(lambda: None)


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()
