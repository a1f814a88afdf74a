"""The page opens to a token and never to an address: behind a proxy, everybody looks local."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest

from accounts.club_locale import View
from gorbclub.ops.monitoring import club, processes


class _WholeClub:
    def collect(self) -> list[Metric]:
        return [*club.collect(), *processes.collect()]


def answer_first(get_response: View) -> View:
    """Middleware, ahead of the redirect to https and of any that needs the database."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/metrics" or not settings.METRICS_TOKEN:
            return get_response(request)
        offered = request.headers.get("Authorization", "")
        if not constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}"):
            return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
        text = generate_latest(_WholeClub())
        return HttpResponse(text, CONTENT_TYPE_PLAIN_0_0_4, headers={"Cache-Control": "no-store"})

    return middleware
