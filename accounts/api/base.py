"""The base classes of every API view. They are in this app because they need `Member`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers
from django_filters.rest_framework import DjangoFilterBackend
from rest_framework.exceptions import NotAuthenticated, NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.idempotency import IdempotentRequest
from accounts.models import Club, Member
from accounts.visitors import club_of
from core.api.fields import MAX_ID
from core.api.pagination import Pagination
from core.api.parsers import JsonOnlyNegotiation
from core.api.serializers import Serializer
from core.db import writer

T = TypeVar("T")


class ApiView(GenericAPIView[Any]):
    # No docstring: the schema would show it on every route that has none of its own.

    http_method_names = ["get", "post", "patch", "delete", "head"]
    content_negotiation_class = JsonOnlyNegotiation
    reads_require_member = False
    """Whether visitors are refused a GET too. A write always requires a member."""
    _has_validated = False

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        self.http_request = request  # DRF is about to replace `self.request` with its wrapper

    @classmethod
    def requires_member(cls, method: str) -> bool:
        return cls.reads_require_member or method not in SAFE_METHODS

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in self.allowed_methods:
            if self.requires_member(request.method) and not request.user.is_authenticated:
                raise NotAuthenticated
            if any(type(each) is int and each > MAX_ID for each in kwargs.values()):
                raise NotFound

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        add_never_cache_headers(response)  # a response may hold a player's cards
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def member(self) -> Member:
        return cast(Member, self.request.user)

    @property
    def club(self) -> Club:
        return club_of(self.http_request)

    @property
    def viewer_id(self) -> int | None:
        """The id of the caller's player, or None for a visitor."""
        return self.member.player_id if self.request.user.is_authenticated else None

    def validated_body(self, serializer: type[Serializer]) -> dict[str, Any]:
        body = serializer(data=self.request.data)
        body.is_valid(raise_exception=True)
        self._has_validated = True
        return dict(body.validated_data)

    def refuse_unread_body(self) -> None:
        """Reject fields sent to a route that takes none.

        Otherwise a top-up with an `amount` would succeed, and refill the whole buy-in.
        """
        if not self._has_validated:
            self.validated_body(Serializer)

    def write(self, service: Callable[..., object], *arguments: object) -> None:
        """Call a service as `write_returning` does, and discard its result."""

        def work() -> None:
            service(*arguments)

        self.write_returning(work)

    def write_returning(self, work: Callable[[], T]) -> T:
        """Run `work` on the writer's thread, once for each `Idempotency-Key`.

        It must return plain JSON, which is stored with the key and given to any repeat.
        """
        self.refuse_unread_body()
        return writer.write_in_queue(self.as_job(work, IdempotentRequest.of(self.request)))

    def as_job(self, work: Callable[[], T], keyed: IdempotentRequest | None) -> Callable[[], T]:
        """Wrap `work` for the writer's thread, which has no language or time zone of its own."""
        job = partial(keyed.once, work) if keyed else work
        language, zone = translation.get_language(), timezone.get_current_timezone()

        def as_the_caller() -> T:
            with translation.override(language), timezone.override(zone):
                return job()

        return as_the_caller


class ListView(ApiView):
    # The base of a paginated list. Set `filterset_class` and `queryset` to give it filters.

    pagination_class = Pagination

    @property
    def filter_backends(self) -> Any:  # type: ignore[override]
        return [DjangoFilterBackend] if hasattr(self, "filterset_class") else []

    def paginated_response(
        self,
        rows: Any,
        serializer: type[Serializer],
        prepare: Callable[[list[Any]], Sequence[object]] = list,
    ) -> Response:
        """Filter, paginate and serialize `rows`.

        `prepare` turns a page of rows into the serializer's input, so it can fetch in bulk.
        """
        page = list(self.paginate_queryset(self.filter_queryset(rows)) or ())
        return self.get_paginated_response(serializer(prepare(page), many=True).data)
