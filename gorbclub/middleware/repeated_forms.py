"""Handles a form once, however many times its button is tapped.

A browser drops its first request at a second tap, and shows only the second response. So the repeat
waits for the first request, and gets the same redirect and cookies. A form that changes something
always redirects, and any other can safely be handled again.
"""

import time
from http.cookies import SimpleCookie
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

from accounts.middleware import GetResponse
from core.optional_cache import attempt

CACHE_TIMEOUT = 60
POLL_SECONDS = 0.05
IN_PROGRESS = "in progress"


class Answer(NamedTuple):
    """The redirect that a form was first given."""

    url: str
    cookies: SimpleCookie
    browsers: set[str]
    """Digests of the sender's cookies before and after it, since a repeat can come with either."""

    def replayed(self) -> HttpResponse:
        response = HttpResponseRedirect(self.url)
        response.cookies = self.cookies
        return response


class RepeatedFormsMiddleware:
    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (key := _key_of(request)):
            return self.get_response(request)
        # With the cache down this is None, and the form is simply handled.
        while attempt(lambda: cache.add(key, IN_PROGRESS, CACHE_TIMEOUT)) is False:
            first = attempt(lambda: cache.get(key))
            if isinstance(first, Answer):
                is_theirs = _browser(request.COOKIES) in first.browsers
                return first.replayed() if is_theirs else self.get_response(request)
            time.sleep(POLL_SECONDS)

        response = self.get_response(request)
        if isinstance(response, HttpResponseRedirect):
            after = request.COOKIES | {name: each.value for name, each in response.cookies.items()}
            browsers = {_browser(request.COOKIES), _browser(after)}
            answer = Answer(response.url, response.cookies, browsers)
            attempt(lambda: cache.set(key, answer, CACHE_TIMEOUT))
        else:
            attempt(lambda: cache.delete(key))
        return response


def _key_of(request: HttpRequest) -> str | None:
    """Return a cache key for these values sent from this showing of a page, or None.

    Django masks the CSRF token afresh for each page, and the page's script adds a field that
    changes when the user comes back to it. A program that sends the bare cookie has no button to
    tap twice.
    """
    if request.method != "POST" or request.path_info.startswith("/api/"):
        return None
    token = request.POST.get("csrfmiddlewaretoken")
    if not token or token == request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        return None
    files = [(each.name, each.size) for _field, many in request.FILES.lists() for each in many]
    return "form:" + _digest(request.get_full_path(), list(request.POST.lists()), files)


def _browser(cookies: dict[str, str]) -> str:
    names = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    return _digest(*(cookies.get(name, "") for name in names))


def _digest(*parts: object) -> str:
    """Return a keyed digest, since a form can hold a password."""
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()
