from ipaddress import ip_network

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.handlers.asgi import ASGIHandler

from gorbclub.server.asgi_middleware.proxies import TrustedProxyMiddleware

TRUSTED = [ip_network("127.0.0.1"), ip_network("10.0.0.0/24")]


def scope_from(peer, *forwarded, kind="http", proto="https", **more):
    headers = [(b"x-forwarded-for", each.encode("latin-1")) for each in forwarded]
    headers.append((b"x-forwarded-proto", proto.encode()))
    scheme = "http" if kind == "http" else "ws"
    return {"type": kind, "client": (peer, 4000), "scheme": scheme, "headers": headers, **more}


async def seen(scope):
    scopes = []

    async def inner(scope, receive, send):
        scopes.append(scope)

    await TrustedProxyMiddleware(inner, TRUSTED)(scope, None, None)
    return scopes[0]


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("127.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1", ["198.51.100.1, 203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1", ["198.51.100.1", "203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1", ["198.51.100.1, 10.0.0.7, 203.0.113.9, 10.0.0.5"], "203.0.113.9"),
        ("::ffff:127.0.0.1", ["::ffff:203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1", ["203.0.113.9:5000"], "203.0.113.9"),
        ("127.0.0.1", ["[2001:DB8:0::1]:5000"], "2001:db8::1"),
        ("127.0.0.1", ["fe80::1%any text"], "fe80::1"),
        ("127.0.0.1", ["198.51.100.1, \xff nonsense"], "127.0.0.1"),
        ("127.0.0.1", [], "127.0.0.1"),
        ("203.0.113.9", ["198.51.100.1"], "203.0.113.9"),
        ("203.0.113.9", ["127.0.0.1"], "203.0.113.9"),
    ],
)
async def test_the_client_is_the_nearest_caller_that_is_not_our_proxy(
    kind, peer, forwarded, client
):
    scope = await seen(scope_from(peer, *forwarded, kind=kind))
    assert (scope["client"][0], scope["headers"]) == (client, [])


@pytest.mark.parametrize(
    ("peer", "kind", "proto", "scheme"),
    [
        ("127.0.0.1", "http", "https", "https"),
        ("127.0.0.1", "websocket", "https", "wss"),
        ("127.0.0.1", "http", "https, http", "http"),
        ("203.0.113.9", "http", "https", "http"),
        ("203.0.113.9", "websocket", "https", "ws"),
    ],
)
async def test_only_our_proxy_can_say_that_the_line_was_secure(peer, kind, proto, scheme):
    assert (await seen(scope_from(peer, kind=kind, proto=proto)))["scheme"] == scheme


async def test_no_client_can_put_a_prefix_on_the_clubs_links():
    assert (await seen(scope_from("203.0.113.9", root_path="/elsewhere")))["root_path"] == ""


async def test_limits_on_signing_in_count_each_client_behind_the_proxy_apart(committing, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}
    pages, csrf = TrustedProxyMiddleware(ASGIHandler(), TRUSTED), b"a" * 32

    async def status(forwarded):
        scope = scope_from("127.0.0.1", forwarded, proto="http", method="POST")
        scope["headers"] += [(b"host", b"club"), (b"cookie", b"csrftoken=" + csrf)]
        scope["headers"].append((b"x-csrftoken", csrf))
        line = ApplicationCommunicator(pages, scope | {"path": "/accounts/login/"})
        await line.send_input({"type": "http.request"})
        answer = await line.receive_output(60)
        await line.wait(60)
        return answer["status"]

    callers = "203.0.113.9", "203.0.113.10", "198.51.100.1, 203.0.113.9"
    assert [await status(each) for each in callers] == [200, 200, 429]
