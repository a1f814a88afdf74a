import pytest
from asgiref.sync import sync_to_async
from channels.testing import HttpCommunicator
from django.db.backends.signals import connection_created

from accounts.models import Club
from gorbclub.server.asgi_middleware.page_threads import THREADS, PageThreadsMiddleware
from tests.support.club import member, members, table_of


async def elsewhere(scope, receive, send):
    await send({"type": "http.response.start", "status": 418, "headers": []})
    await send({"type": "http.response.body", "body": b""})


@pytest.fixture
def ask(committing):
    pages = PageThreadsMiddleware(elsewhere)

    async def ask(path, method="GET", cookie=""):
        headers = [(b"host", b"testserver"), (b"cookie", cookie.encode())]
        return await HttpCommunicator(pages, method, path, headers=headers).get_response(60)

    return ask


@pytest.fixture
def path(committing):
    return table_of([each.player for each in members(2)]).get_absolute_url()


@pytest.fixture
def cookie(committing, client):
    client.force_login(member("Olga", language="ru"))
    return f"sessionid={client.session.session_key}"


async def test_a_page_has_all_the_guards_and_nothing_of_the_one_before(ask, path, cookie):
    for _ in range(THREADS + 1):
        own, public = await ask(path, cookie=cookie), await ask(path)
        assert b'lang="ru"' in own["body"]
        assert b'id="seat-banner"' in own["body"]
        assert b'lang="en"' in public["body"]
        assert b'id="seat-banner"' not in public["body"]
    assert b"Content-Security-Policy" in dict(public["headers"])
    assert (await ask("/tables/nowhere/"))["status"] == 404
    await sync_to_async(Club.objects.update)(members_only=True)
    assert (await ask(path))["status"] == 302
    assert (await ask(path, cookie=cookie))["status"] == 200


async def test_forms_and_other_pages_go_the_usual_way(ask, path):
    for answer in (await ask(path, "POST"), await ask(f"{path}hands/"), await ask("/rules/")):
        assert answer["status"] == 418


@pytest.mark.sqlite_only
async def test_pages_share_their_connections(ask, path):
    opened = []

    def note(**_signal):
        opened.append(1)

    connection_created.connect(note)
    for _ in range(THREADS + 2):
        await ask(path)
    assert 1 <= len(opened) <= THREADS
