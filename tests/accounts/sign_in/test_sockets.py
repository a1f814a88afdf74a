import asyncio
import threading
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.test import Client
from django.utils import timezone

from accounts.models import Club, Member
from accounts.sign_in import tokens
from accounts.sign_in.backend import SessionStore
from accounts.sign_in.sockets import SocketAuthMiddleware
from accounts.visitors import GUEST_KEY
from core.db.writer import write
from core.sockets import close_codes
from core.sockets.consumer import LiveConsumer
from core.sockets.sign_ins import Viewer
from tests.support.club import member


@pytest.fixture
def secret(committing):
    return tokens.create(member("Anna"), "laptop")


async def authenticated_socket(secret=None):
    inner, socket = AsyncMock(), LiveConsumer()
    headers = [(b"authorization", f"Bearer {secret}".encode())] if secret else []
    await SocketAuthMiddleware(inner)({"headers": headers}, None, None)
    socket.scope, socket.close = inner.call_args.args[0], AsyncMock()
    socket.viewer = socket.scope["viewer"]
    return socket


def make_members_only():
    club = Club.get()
    club.members_only = True
    club.save()


async def test_a_tokens_use_is_noted_by_the_writer(secret, monkeypatch):
    noted_on = []
    monkeypatch.setattr(tokens, "record_use", lambda _: noted_on.append(threading.current_thread()))
    await authenticated_socket(secret)
    assert noted_on == [await write(threading.current_thread)]


async def test_the_heartbeat_closes_a_visitors_socket_once_the_club_is_members_only(
    secret, monkeypatch
):
    monkeypatch.setattr(LiveConsumer, "send_beats", AsyncMock())
    visitor, anna = await authenticated_socket(), await authenticated_socket(secret)
    await LiveConsumer.beat([visitor, anna])
    visitor.close.assert_not_called()
    await write(make_members_only)
    await LiveConsumer.beat([visitor, anna])
    visitor.close.assert_called_once_with(close_codes.SIGNED_OUT)
    anna.close.assert_not_called()


def signed_in(name, **contents):
    client = Client()
    client.force_login(member(name))
    session = client.session
    session.update(contents)
    session.save()
    return session.session_key


@pytest.fixture
def cookies(committing):
    """Session keys, named by what is special about each."""
    keys = {name: signed_in(name) for name in ("Good", "Suspended", "Changed", "Expired")}
    keys["No hash"] = signed_in("Unhashed", **{HASH_SESSION_KEY: ""})
    keys["Other backend"] = signed_in("Stranger", **{BACKEND_SESSION_KEY: "another.Backend"})
    keys["Corrupt"] = signed_in("Corrupt")
    Member.objects.filter(username="Suspended").update(is_active=False)
    Member.objects.filter(username="Changed").update(password="new")
    Session.objects.filter(pk=keys["Expired"]).update(expire_date=timezone.now() - timedelta(1))
    Session.objects.filter(pk=keys["Corrupt"]).update(session_data="unsigned")
    guest = SessionStore()
    guest[GUEST_KEY] = 99
    guest.create()
    return keys | {"Guest": guest.session_key, "Unknown": "a" * 32, "NUL": '"a\\000b"', "None": ""}


async def viewers_of(cookies):
    """Connects them all at once. The viewer of a refused socket is None."""

    async def viewer(key):
        inner, headers = AsyncMock(), [(b"cookie", f"sessionid={key}".encode())]
        await SocketAuthMiddleware(inner)({"headers": headers}, AsyncMock(), AsyncMock())
        return inner.call_args.args[0]["viewer"] if inner.called else None

    return dict(zip(cookies, await asyncio.gather(*map(viewer, cookies.values())), strict=True))


async def test_a_socket_signs_in_exactly_those_whom_a_page_does(cookies):
    def on_pages():
        request, found = HttpRequest(), {}
        for name, key in cookies.items():
            request.session = SessionStore(key)
            found[name] = get_user(request).pk
        return found

    viewers = await viewers_of(cookies)
    assert {name: each.user_id for name, each in viewers.items()} == await write(on_pages)
    assert [name for name, each in viewers.items() if each.player_id] == ["Good", "Guest"]
    assert viewers["Good"].sign_in == cookies["Good"]
    assert viewers["Guest"] == Viewer(99, cookies["Guest"])


async def test_a_members_only_club_lets_in_only_the_member_from_a_mixed_crowd(cookies):
    await write(make_members_only)
    assert [name for name, each in (await viewers_of(cookies)).items() if each] == ["Good"]
