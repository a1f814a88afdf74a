"""Debian's WebKit and Firefox, which Playwright cannot drive, through their own WebDriver ports.

Debian has no geckodriver, without which Selenium cannot reach Firefox. Its Marionette port takes
the same commands under other names, so one small client serves both.
"""

import json
import os
import shutil
import signal
import socket
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path

import pytest
import requests

from tests.support.server import TIMEOUT, eventually, free_port, running

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
"""The standard's key for an element's id."""
ROUTES = {
    "AddCookie": "POST cookie",
    "DeleteAllCookies": "DELETE cookie",
    "ElementClick": "POST element/{id}/click",
    "ElementSendKeys": "POST element/{id}/value",
    "ExecuteScript": "POST execute/sync",
    "Navigate": "POST url",
    "SetWindowRect": "POST window/rect",
    "TakeScreenshot": "GET screenshot",
}
"""Marionette's names for the commands that we use, and their routes over HTTP."""


class BrowserError(Exception):
    pass


class Browser:
    def __init__(self, send):
        self._send = send

    def sign_in(self, address, session):
        self.open(f"{address}/fair-deals/")  # a cookie can be set only for the open page's host
        self._send("DeleteAllCookies")
        self._send("AddCookie", cookie={"name": "sessionid", "value": session, "path": "/"})

    def open(self, url):
        self._send("Navigate", url=url)

    def run(self, script, *arguments):
        return self._send("ExecuteScript", script=script, args=list(arguments))

    def count(self, selector):
        return self.run("return document.querySelectorAll(arguments[0]).length", selector)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def click(self, selector):
        """Click the last match as a mouse would. This fails if it is hidden or covered."""
        self._send("ElementClick", id=self._last(selector))

    def type(self, selector, text):
        self._send("ElementSendKeys", id=self._last(selector), text=text)

    def screenshot(self):
        return b64decode(self._send("TakeScreenshot", full=False))

    def _last(self, selector):
        found = self.run("return [...document.querySelectorAll(arguments[0])].pop()", selector)
        if not found:
            raise BrowserError(f"nothing matches {selector}")
        return found[ELEMENT]


@contextmanager
def webkit(folder, width=500, height=900):
    driver, xvfb = _program("WebKitWebDriver"), _program("Xvfb")
    [binary] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    port, http = free_port(), requests.Session()
    http.trust_env = False

    def call(route, parameters):
        method, path = route.split()
        body = parameters if method == "POST" else None
        url = f"http://127.0.0.1:{port}/{path}"
        response = http.request(method, url, json=body, timeout=TIMEOUT)
        if not response.ok:
            raise BrowserError(response.text)
        return response.json()["value"]

    def send(command, **parameters):
        method, path = ROUTES[command].format(**parameters).split()
        return call(f"{method} session/{session}/{path}", parameters)

    with ExitStack() as stack:
        proxy = stack.enter_context(_dead_end())
        screen = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x2000x24"]
        stack.enter_context(running(screen, log := folder / "xvfb.log"))
        [display] = eventually(lambda: [*filter(str.isdigit, log.read_text().splitlines())])
        env = _environment(folder, DISPLAY=f":{display}", WEBKIT_DISABLE_COMPOSITING_MODE="1")
        stack.enter_context(running([driver, f"--port={port}"], folder / "webkit.log", env=env))
        eventually(lambda: _connect(port), "WebKit's driver").close()
        flags = ["--automation", f"--proxy=http://127.0.0.1:{proxy}", "--ignore-host=127.0.0.1"]
        wanted = {"webkitgtk:browserOptions": {"binary": str(binary), "args": flags}}
        session = call("POST session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        stack.callback(call, f"DELETE session/{session}", {})
        send("SetWindowRect", width=width, height=height)
        yield Browser(send)


@contextmanager
def firefox(folder, width=500, height=900, **preferences):
    program, port, numbers = _program("firefox-esr"), free_port(), count()

    def receive():
        length = b"".join(takewhile(lambda byte: byte.isdigit(), iter(lambda: line.read(1), b"")))
        return json.loads(line.read(int(length)))

    def send(command, **parameters):
        message = json.dumps([0, next(numbers), f"WebDriver:{command}", parameters]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        _kind, _number, error, result = receive()
        if error:
            raise BrowserError(error["message"])
        return result.get("value")

    with ExitStack() as stack:
        proxy = stack.enter_context(_dead_end())
        preferences |= {
            "marionette.port": port,
            "network.proxy.type": 1,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": proxy for scheme in ("http", "ssl")},
            "network.dns.disabled": True,
            "network.connectivity-service.enabled": False,
            "network.trr.mode": 5,
        }
        lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
        env = _environment(folder)
        stack.enter_context(running(command, folder / "firefox.log", signal.SIGTERM, env=env))
        connection = stack.enter_context(eventually(lambda: _connect(port), "Firefox"))
        line = stack.enter_context(connection.makefile("rb"))
        receive()  # its greeting
        send("NewSession")
        send("SetWindowRect", width=width, height=height)
        yield Browser(send)


def _program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on PATH")


def _environment(folder, **more):
    """A home of its own, and none of the machine's proxies or desktop."""
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **more}


@contextmanager
def _dead_end():
    """A port of ours that refuses every connection. As a proxy, it keeps a browser at home."""
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        yield unanswered.getsockname()[1]


def _connect(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection(("127.0.0.1", port), TIMEOUT)
