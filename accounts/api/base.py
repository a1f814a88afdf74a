"""What every route has in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotAuthenticated, NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.idempotency import IdempotentRequest
from accounts.models import Member
from core.api.fields import MAX_ID
from core.api.pagination import Pagination
from core.api.parsers import JsonOnlyNegotiation
from core.api.serializers import Serializer
from core.db import writer
from core.errors import Refusal
from games.engine.changes import Step

T = TypeVar("T")


class ApiView(GenericAPIView[Any]):
    # No docstring: the schema would take it for the description of every route.

    http_method_names = ["get", "post", "patch", "delete", "head"]
    content_negotiation_class = JsonOnlyNegotiation
    reads_need_a_member = False
    _has_validated = False

    @classmethod
    def needs_a_member(cls, method: str) -> bool:
        return cls.reads_need_a_member or method not in SAFE_METHODS

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in self.allowed_methods:
            if self.needs_a_member(request.method) and not request.user.is_authenticated:
                raise NotAuthenticated
            if any(type(each) is int and each > MAX_ID for each in kwargs.values()):
                raise NotFound

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        add_never_cache_headers(response)  # it may hold somebody's cards
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def member(self) -> Member:
        return cast(Member, self.request.user)

    @property
    def viewer_id(self) -> int | None:
        """The caller's player, unless they are a visitor."""
        return self.member.player_id if self.request.user.is_authenticated else None

    def validated(self, serializer: type[Serializer]) -> dict[str, Any]:
        body = serializer(data=self.request.data)
        body.is_valid(raise_exception=True)
        self._has_validated = True
        return dict(body.validated_data)

    def refuse_unread_body(self) -> None:
        """Or a top-up with an `amount` would be taken for agreed, and refill the whole buy-in."""
        if not self._has_validated:
            self.validated(Serializer)

    def write(self, service: Callable[..., object], *arguments: object) -> None:
        """Make a write whose answer is the state that follows it."""

        def work() -> None:
            service(*arguments)

        self.write_returning(work)

    def write_returning(self, work: Callable[[], T]) -> T:
        """Make a write, once for each `Idempotency-Key`. A repeat gets what the first returned."""
        self.refuse_unread_body()
        keyed = IdempotentRequest.of(self.request)
        if isinstance(work, Step):
            change = work.change
            if keyed:  # in the step's own transaction, so that it can still share a commit
                work = replace(work, change=lambda live: keyed.once(partial(change, live)))
            return cast(T, writer.write_in_queue(work))
        job = partial(keyed.once, work) if keyed else work
        language, zone = translation.get_language(), timezone.get_current_timezone()

        def as_the_caller() -> T:
            with translation.override(language), timezone.override(zone):
                return job()

        return writer.write_in_queue(as_the_caller)


class ListView(ApiView):
    pagination_class = Pagination

    @property
    def filter_backends(self) -> Any:  # type: ignore[override]
        return [DjangoFilterBackend] if hasattr(self, "filterset_class") else []

    def page_of(
        self,
        rows: Any,
        serializer: type[Serializer],
        prepare: Callable[[list[Any]], Sequence[object]] = list,
    ) -> Response:
        """`prepare` gets one page of rows, so that it can fetch for all of them together."""
        page = list(self.paginate_queryset(self.filter_queryset(rows)) or ())
        return self.get_paginated_response(serializer(prepare(page), many=True).data)


@extend_schema(exclude=True)
class NoSuchRouteView(APIView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.path.endswith("/"):
            return super().dispatch(request, *args, **kwargs)
        # After Django's own 301 a client turns a POST into a GET, and takes its 200 for success.
        whole = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(
            whole, preserve_request=request.method not in SAFE_METHODS
        )

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        raise Refusal("not_found", _("There is no such route. /api/docs/ lists them all."))
