"""Handles a form once, however many times it is tapped.

A browser drops its first request when the button is tapped again, and shows only the second
answer. So the repeat waits for the first and is given the same redirect, with the same cookies.
A form that changes something always redirects, and any other can safely be handled again.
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

KEPT_SECONDS = 60
POLL_SECONDS = 0.05
IN_PROGRESS = "in progress"


class Answer(NamedTuple):
    url: str
    cookies: SimpleCookie
    browsers: set[str]
    """The sender's cookies from before it and after it, since a repeat can come with either."""

    def replayed(self) -> HttpResponse:
        response = HttpResponseRedirect(self.url)
        response.cookies = self.cookies
        return response


def RepeatedFormsMiddleware(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (key := _key_of(request)):
            return get_response(request)
        # With the cache down this is None, and the form is simply handled.
        while attempt(lambda: cache.add(key, IN_PROGRESS, KEPT_SECONDS)) is False:
            first = attempt(lambda: cache.get(key))
            if isinstance(first, Answer):
                is_theirs = _browser(request.COOKIES) in first.browsers
                return first.replayed() if is_theirs else get_response(request)
            time.sleep(POLL_SECONDS)

        response = get_response(request)
        if isinstance(response, HttpResponseRedirect):
            after = request.COOKIES | {name: each.value for name, each in response.cookies.items()}
            browsers = {_browser(request.COOKIES), _browser(after)}
            answer = Answer(response.url, response.cookies, browsers)
            attempt(lambda: cache.set(key, answer, KEPT_SECONDS))
        else:
            attempt(lambda: cache.delete(key))
        return response

    return middleware


def _key_of(request: HttpRequest) -> str | None:
    """The same for the same answers sent from the same showing of a page.

    Django masks the CSRF token afresh for each page, and `submit_once.js` adds a field that differs
    when a page is come back to. A script that sends the bare cookie has no page, and no taps.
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
    """Keyed, since a form can hold a password."""
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()
