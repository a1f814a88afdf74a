"""Reads the table of who may do what, and makes one visit at a time to check it."""

import json
import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from asgiref.sync import async_to_sync
from django.db import connection, transaction
from django.test import RequestFactory
from django.test.client import ClientHandler

from tests.support.server import ROOT
from tests.support.whole_club import PEOPLE

TABLE = ROOT / "tests/security/who_may_do_what.txt"
CSRF_TOKEN = "c" * 32
MASKED_TOKEN = "a" * 32 + CSRF_TOKEN
"""As a page would carry it. A mask of the first letter changes nothing."""
FORM = "application/x-www-form-urlencoded"
SIGN_IN_PAGES = ("/accounts/login/", "/admin/login/")


@dataclass(frozen=True)
class Row:
    address: str
    sent: str
    expected: dict[str, dict[str, str]]
    """By method, then by person."""

    @property
    def is_socket(self):
        return "OPEN" in self.expected

    @property
    def is_admin(self):
        return self.address.startswith(("/admin/", "{preview}"))

    def path(self, things):
        return self.address.format_map(things)

    def fields(self, things):
        return dict(parse_qsl(self.sent.format_map(things)))


def rows():
    found, expected = [], {}
    for line in TABLE.read_text().splitlines():
        first, *rest = line.split() or ["#"]
        if first.isupper():
            expected = expected | {first: dict(zip(PEOPLE, rest, strict=True))}
        elif first == "#":
            expected = {}
        else:
            assert expected, f"no outcomes stand above {first}"
            found.append(Row(first, "&".join(rest), expected))
    return found


def routes(patterns, prefix=""):
    """Spelt as `ResolverMatch.route` spells them."""
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^") if prefix else str(each.pattern)
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


class Writes:
    """The tables in which rows were changed, less what was rolled back."""

    def __init__(self):
        self._log = []

    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("SAVEPOINT"):
            self._log.append(sql)
        elif sql.startswith("ROLLBACK TO"):
            del self._log[self._log.index(sql.removeprefix("ROLLBACK TO ")) + 1 :]
        elif found := re.match(r'(INSERT|UPDATE|DELETE)[A-Z ]* "(\w+)"', sql):
            # SQLite counts an INSERT's rows only once they are fetched.
            self._log += [found[2]] * (found[1] == "INSERT" or context["cursor"].rowcount > 0)
        return result

    @property
    def tables(self):
        return {each for each in self._log if " " not in each} - {"django_session"}


class Walker:
    """Every visit finds the club as it was made."""

    def __init__(self, club):
        self.club = club
        # Not the test client, which spends longer copying templates' contexts than a page takes.
        self._site = ClientHandler(enforce_csrf_checks=True)

    def visit(self, *sent, **headers):
        return self.visits(1, *sent, **headers)[0]

    def visits(self, times, person, method, path, fields=(), has_token=True, **headers):
        """The same request again and again, before the club is put back."""
        self.club.reset_cache()
        headers["cookie"] = f"sessionid={self.club.sessions[person]}; csrftoken={CSRF_TOKEN}"
        if path.startswith("/api/"):
            headers["x-csrftoken"] = CSRF_TOKEN * has_token
            body, kind = json.dumps(dict(fields)), "application/json"
        else:
            body = urlencode(dict(fields) | {"csrfmiddlewaretoken": MASKED_TOKEN * has_token})
            kind = FORM
        sent = (method, path, body * (method == "POST"), kind)
        with transaction.atomic():
            responses = [
                self._send(RequestFactory().generic(*sent, headers=headers)) for _ in range(times)
            ]
            transaction.set_rollback(True)
        return responses

    def _send(self, request):
        writes = Writes()
        with connection.execute_wrapper(writes):
            response = self._site(request.environ)
            if response.streaming:
                async_to_sync(_drain)(response) if response.is_async else list(response)
        response.changed = writes.tables
        return response


def outcome(response):
    """In the table's words."""
    if response.status_code >= 400:
        return str(response.status_code)
    if response.status_code < 300:
        return "page"
    return "sign-in" if response["Location"].startswith(SIGN_IN_PAGES) else "away"


async def _drain(response):
    async for _piece in response:
        pass
