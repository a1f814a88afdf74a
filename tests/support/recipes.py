"""The files in deploy/, run on loopback: the units' own command lines behind the Caddyfile."""

import http.client
import os
import re
import shlex
import shutil
import signal
import socket
import ssl
import sys
from contextlib import suppress
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

import pytest
from websockets.sync.client import connect

from tests.support.programs import Program
from tests.support.server import ROOT, TIMEOUT, eventually, free_port

DEPLOY = ROOT / "deploy"
HOST = "club.example"


def settings_of(recipe, directory):
    lines = (DEPLOY / recipe / "gorbclub.env").read_text().splitlines()
    shipped = dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))
    return shipped | {"GORB_DATA_DIR": str(directory / "data")}


def wanted_by_the_target():
    return re.findall(r"gorbclub-\S+\.service", (DEPLOY / "systemd/gorbclub.target").read_text())


def command_of(unit, ports):
    """Its ExecStart, with this checkout's programs and `ports` in place of the shipped ones."""
    instance = re.search(r"(?<=@)\w+", unit)
    text = (DEPLOY / "systemd" / re.sub(r"(?<=@)\w+", "", unit)).read_text()
    line = re.search(r"^ExecStart=(.*)", text, re.M)[1].replace(
        "%i", instance[0] if instance else ""
    )
    program, *arguments = shlex.split(line)
    here = Path(sys.executable).with_name(program.removeprefix("/opt/gorbclub/.venv/bin/"))
    return [here, *(str(ports.get(each, each)) for each in arguments)]


class Caddy(Program):
    """With a certificate of its own making, and logging all that it can."""

    def __init__(self, recipe, directory, ports):
        if not shutil.which("caddy"):
            pytest.skip("needs caddy on PATH")
        self.port, self.plain_port = free_port(), free_port()
        home = directory / "caddy"
        home.mkdir()
        on_loopback = (
            "{\nadmin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\ndebug\n"
            f"https_port {self.port}\nhttp_port {self.plain_port}\n"
        )
        text = (DEPLOY / recipe / "Caddyfile").read_text().replace("{\n", on_loopback, 1)
        text = text.replace("\trequest_body", "\tlog\n\trequest_body")
        text = re.sub(r"(?<=127\.0\.0\.1:)\d+", lambda port: str(ports[port[0]]), text)
        (home / "Caddyfile").write_text(text)
        self.authority = home / "caddy/pki/authorities/local/root.crt"
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home))
        super().__init__(
            ["caddy", "run", "--config", home / "Caddyfile"],
            directory / "caddy.log",
            "certificate obtained successfully",
            signal.SIGTERM,
            env={"PATH": os.environ["PATH"], **homes},
        )


class Phone:
    """A client with an address of its own, which checks the certificate and keeps cookies."""

    def __init__(self, caddy, address, session=None):
        self.caddy, self.address, self.cookies = caddy, address, SimpleCookie()
        self.tls = ssl.create_default_context(cafile=caddy.authority)
        if session:
            self.cookies["sessionid"] = session
        try:
            socket.create_server((address, 0)).close()
        except OSError:
            pytest.skip(f"needs {address} to be on loopback, as it is on Linux")
        eventually(self._shakes_hands, "the certificate")

    def ask(self, path, form=None, **headers):
        """The response, with its `text`."""
        line = http.client.HTTPConnection(HOST, timeout=TIMEOUT)
        line.sock = self.tls.wrap_socket(self._dial(), server_hostname=HOST)
        line.sock.settimeout(TIMEOUT)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Cookie": self._cookie(), "Origin": f"https://{HOST}"}
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            form = urlencode(form | {"csrfmiddlewaretoken": self.cookies["csrftoken"].value})
        line.request("GET" if form is None else "POST", path, form, headers)
        response = line.getresponse()
        response.text = response.read().decode()
        line.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def fill_in(self, path, form, **headers):
        assert self.ask(path).status == 200
        return self.ask(path, form, **headers)

    def open_socket(self, path):
        return connect(
            f"wss://{HOST}/ws{path}",
            sock=self._dial(),
            ssl=self.tls,
            origin=f"https://{HOST}",
            additional_headers={"Cookie": self._cookie()},
            open_timeout=TIMEOUT,
            max_queue=None,
        )

    def _cookie(self):
        return "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())

    def _dial(self):
        line = socket.create_connection(("127.0.0.1", self.caddy.port), TIMEOUT, (self.address, 0))
        line.settimeout(None)
        return line

    def _shakes_hands(self):
        with suppress(OSError), self.tls.wrap_socket(self._dial(), server_hostname=HOST):
            return True
        return False
