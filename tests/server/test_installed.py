"""CI runs this against the built wheel too, by naming its program in GORB_TEST_PROGRAM."""

import re
from urllib.parse import urlsplit

from tests.support.html import parse
from tests.support.server import Server
from tests.support.sockets import hear, open_socket


def test_a_page_its_files_its_russian_and_a_socket_are_served(tmp_path):
    server = Server(tmp_path)
    with server.serving("--demo"):
        events = server.json("/api/v1/tournaments/")["results"]
        running = next(event["id"] for event in events if event["status"] == "running")
        page = parse(server.get(f"/tournaments/{running}/")[1])
        links = (each["href"] for each in page.select("a[href]"))
        table = next(link for link in links if re.fullmatch(r"/tables/\w+/", link))
        tags = parse(server.get(table)[1]).select("script[src], link[href^='/']")
        files = [each.get("src") or each["href"] for each in tags]
        assert len(files) > 3
        files.append(urlsplit(page.select_one("meta[property='og:image']")["content"]).path)
        assert {server.get(path)[0] for path in files} == {200}
        with open_socket(server, f"{table}?language=ru") as socket:
            assert hear(socket, "view")["table"]["seats"]
            socket.send("?")
            assert hear(socket, "refused")["message"].startswith("Сервер")
    assert server.errors() == []
