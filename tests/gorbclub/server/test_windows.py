"""What differs on Windows, with its limits imitated."""

import asyncio
import select
import socket
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from gorbclub.config import data_dir
from gorbclub.server import event_loop

LIMIT = 8


@pytest.fixture
def windows(monkeypatch, tmp_path):
    monkeypatch.setattr(data_dir, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(data_dir, "user_data_path", lambda name, **_: tmp_path / "AppData" / name)
    old, new = tmp_path / "AppData/gorbclub", tmp_path / "gorbclub-data"
    old.mkdir(parents=True)
    return old, new


def test_a_new_club_is_kept_outside_appdata(windows):
    _old, new = windows
    assert data_dir.default() == new


@pytest.mark.parametrize("left", ["club.sqlite3", "secret_key", "address"])
def test_a_club_in_appdata_is_found_there_until_it_is_moved(windows, left):
    old, new = windows
    (old / left).touch()
    new.mkdir()
    assert data_dir.default() == old
    (new / "club.sqlite3").touch()
    assert data_dir.default() == new


def test_the_loop_serves_more_sockets_than_one_select_takes(monkeypatch):
    def limited(*arguments):
        if any(len(sockets) > LIMIT for sockets in arguments[:3]):
            raise ValueError("too many file descriptors in select()")
        return select.select(*arguments)

    async def echo(pairs):
        loop = asyncio.get_running_loop()
        waiting = [asyncio.ensure_future(loop.sock_recv(ours, 1)) for ours, _ in pairs]
        for (_, theirs), answer in reversed(list(zip(pairs, waiting, strict=True))):
            loop.call_later(0.001, theirs.send, b"!")
            assert await answer == b"!"
        # More than a buffer holds, so that each has to wait until it can write.
        size = 1_000_000
        sending = [asyncio.ensure_future(loop.sock_sendall(ours, bytes(size))) for ours, _ in pairs]
        for _, theirs in reversed(pairs):
            left = size
            while left:
                left -= len(await loop.sock_recv(theirs, size))
        await asyncio.gather(*sending)

    monkeypatch.setattr(event_loop, "MAX_SOCKETS", LIMIT)
    monkeypatch.setattr(event_loop, "select", SimpleNamespace(select=limited))
    with ExitStack() as stack:
        loop = stack.enter_context(closing(asyncio.SelectorEventLoop(event_loop.BatchedSelector())))
        pairs = [socket.socketpair() for _ in range(3 * LIMIT)]
        for end in (end for pair in pairs for end in pair):
            stack.enter_context(end).setblocking(False)
        loop.run_until_complete(asyncio.wait_for(echo(pairs), 60))
