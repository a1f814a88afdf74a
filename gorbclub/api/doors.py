"""What every route has in common."""

from collections.abc import Callable, Sequence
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

from accounts.models import Member
from gorbclub.api.paging import Pages
from gorbclub.api.parsing import OnlyJson
from gorbclub.api.receipts import Keyed
from gorbclub.api.shapes import MOST_ID, Shape
from realtime import writer
from realtime.refusals import Refusal

T = TypeVar("T")


class Door(GenericAPIView[Any]):
    # No docstring: the schema would take it for the description of every route.

    http_method_names = ["get", "post", "patch", "delete", "head"]
    content_negotiation_class = OnlyJson
    is_own = False
    """Whether even reading takes a member."""
    is_play = False
    """Whether its writes are a socket's too, and so queue with those on every database."""

    @classmethod
    def needs_a_member(cls, method: str) -> bool:
        return cls.is_own or method not in SAFE_METHODS

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in self.allowed_methods:
            if self.needs_a_member(request.method) and not request.user.is_authenticated:
                raise NotAuthenticated
            if any(type(each) is int and each > MOST_ID for each in kwargs.values()):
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

    def read(self, shape: type[Shape]) -> dict[str, Any]:
        body = shape(data=self.request.data)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def do(self, service: Callable[..., object], *arguments: object) -> None:
        """Make a write whose answer is the state that follows it."""

        def work() -> None:
            service(*arguments)

        self.make(work)

    def make(self, work: Callable[[], T]) -> T:
        """Make a write, once for each `Idempotency-Key`. A repeat gets what the first returned."""
        keyed = Keyed.of(self.request)
        job = partial(keyed.once, work) if keyed else work
        language, zone = translation.get_language(), timezone.get_current_timezone()

        def as_the_caller() -> T:
            with translation.override(language), timezone.override(zone):
                return job()

        return (writer.write_blocking if self.is_play else writer.write_in_queue)(as_the_caller)


class Listing(Door):
    pagination_class = Pages

    @property
    def filter_backends(self) -> Any:  # type: ignore[override]
        return [DjangoFilterBackend] if hasattr(self, "filterset_class") else []

    def page_of(
        self,
        rows: Any,
        shape: type[Shape],
        prepare: Callable[[list[Any]], Sequence[object]] = list,
    ) -> Response:
        """`prepare` gets one page of rows, so that it can fetch for all of them together."""
        page = list(self.paginate_queryset(self.filter_queryset(rows)) or ())
        return self.get_paginated_response(shape(prepare(page), many=True).data)


@extend_schema(exclude=True)
class NoSuchRoute(APIView):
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
