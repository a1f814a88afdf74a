"""Both recipes in deploy/, behind the real proxy, with every log at its most talkative."""

import http.client
import json
import re
import signal
from contextlib import ExitStack, closing

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from tests.scenes import hosting_scenes
from tests.support import engines, recipes
from tests.support.club import PASSWORD
from tests.support.programs import Program
from tests.support.recipes import Caddy, Phone
from tests.support.server import TIMEOUT, Server, eventually, free_port
from tests.support.sockets import say

TOKEN = "Metrics-token_" * 3
WATCHED = {"GORB_LOG_LEVEL": "DEBUG", "GORB_METRICS_TOKEN": TOKEN}
SECRET_IN_A_LINK = re.compile(r"[^/]{16,}")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def start(stack, club, recipe, units, ports):
    programs = [Caddy(recipe, club.directory, ports)]
    for unit in units:
        command, log = recipes.command_of(unit, ports), club.directory / f"{unit}.log"
        options = {"env": club.env, "cwd": club.directory}
        programs.append(Program(command, log, "Starting", signal.SIGTERM, **options))
    for program in programs:
        stack.enter_context(program).launch()
    for program in programs:
        program.wait_until_ready()
    for club.port in ports.values():
        eventually(lambda: club.get("/healthz")[0] == 200, "/healthz, with no proxy or TLS")
    return programs


def logs_of(club):
    return "".join(log.read_text() for log in sorted(club.directory.glob("*.log")))


def directly(club, path, address, **headers):
    line = http.client.HTTPConnection("127.0.0.1", club.port, TIMEOUT, (address, 0))
    with closing(line):
        line.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
        return line.getresponse()


def samples(phone, name, **labels):
    page = phone.ask("/metrics", Authorization=f"Bearer {TOKEN}").text
    return {
        each.labels.get("process"): each.value
        for family in text_string_to_metric_families(page)
        for each in family.samples
        if each.name == f"gorbclub_{name}" and labels.items() <= each.labels.items()
    }


def play_a_hand(socket):
    """Returns how many moves were acknowledged."""
    made, version = 0, 0
    while made < 6:
        message = json.loads(socket.recv(TIMEOUT))
        assert message["type"] != "refused", message
        made += message["type"] == "ack"
        if message["type"] == "view" and message["version"] > version and message["you"]["legal"]:
            version, action = message["version"], message["you"]["legal"][0]
            say(socket, type="move", id=str(version), version=version, action=action)
    return made


def an_evening(club, caddy):
    """From founding to a hand. Returns the player's phone, the links, and every secret."""
    assert "no issues (2 silenced)" in club.run("check", "--deploy", "--fail-level=WARNING").stdout
    olga, boris, stranger = (Phone(caddy, f"127.0.0.{number}") for number in (5, 6, 7))

    set_up = club.run("setup_link").stdout.strip().removeprefix("https://club.example")
    founding = {"club_name": "Горб", "time_zone": "UTC", "username": "Ольга", "password": PASSWORD}
    assert olga.fill_in(set_up, founding).headers["Location"] == "/admin/"
    joined = boris.fill_in("/accounts/signup/", {"username": "Борис", "password1": PASSWORD})
    assert joined.status == 302
    assert joined.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert [boris.cookies[name]["secure"] for name in ("sessionid", "csrftoken")] == [True, True]

    slip = {"login": "my-own-passw0rd", "password": "a-wrong-guess"}
    stranger.fill_in("/accounts/login/", slip, X_Forwarded_For="203.0.113.9")
    assert "Sign-in refused from 127.0.0.7 for an unknown name" in logs_of(club)
    forged = {"X_Forwarded_For": "203.0.113.9", "X_Forwarded_Proto": "https"}
    past_the_proxy = directly(club, "/rules/", "127.0.0.8", **forged)
    assert past_the_proxy.headers["Location"] == "https://club.example/rules/"
    assert "127.0.0.8 http GET /rules/ 301" in logs_of(club)
    assert stranger.ask("/metrics").status == directly(club, "/metrics", "127.0.0.1").status == 401

    staged = club.stage(hosting_scenes.evening, organizer="Ольга", player="Борис")
    with boris.open_socket(staged["table"]) as socket:
        made = play_a_hand(socket)
        assert "127.0.0.6 wss socket /ws/tables/***/" in logs_of(club)
        eventually(lambda: sum(samples(boris, "open_sockets").values()) == 1, "the socket's count")
        eventually(lambda: sum(samples(boris, "moves_total", by="player").values()) >= made)
        eventually(lambda: sum(samples(boris, "move_seconds_count").values()) >= made)
    assert samples(boris, "open_tables") == {None: 1}

    links = staged["links"]
    for link in links.values():
        assert stranger.ask(link, Referer=f"https://club.example{link}").status in (200, 302)
        stranger.ask(f"/accounts/login/?next={link}")
        stranger.ask(f"{link}mistyped/%0A2030-01-01%20ERROR%20forged")
    assert stranger.ask(links["sign_in"], {}).status == 302
    stranger.ask("/api/v1/tournaments/", Authorization=f"Bearer {staged['token']}")

    secrets = [
        *(SECRET_IN_A_LINK.search(link)[0] for link in (set_up, *links.values())),
        *(phone.cookies["sessionid"].value for phone in (olga, boris, stranger)),
        staged["seed"],
        *slip.values(),
        *(PASSWORD, TOKEN, staged["token"], (club.data_dir / "secret_key").read_text()),
    ]
    return boris, links, secrets


def assert_nothing_leaks(club, secrets):
    logs = logs_of(club)
    assert "handled request" in logs  # the proxy's access lines are among them
    assert [secret for secret in secrets if secret in logs] == []
    assert re.findall(r"\b(?:10|[6-9JQKA])[SHDC]\b|Card\(|forged", logs) == []


def assert_routed_by_table(phone, webs):
    def visit(number):
        """Which processes are asked about a table. Of its code, a log keeps only a number."""
        assert phone.ask(f"/tables/{number}/").status == 404
        assert phone.ask(f"/tables/{number}/hands/").status == 404
        assert phone.ask(f"/api/v1/tables/{number}/").status == 404
        for path in (f"/tables/{number}/", f"/tables/{number}/chat/"):
            with pytest.raises(InvalidStatus, match="403"), phone.open_socket(path):
                pass
        return [web for web in webs if f"/tables/{number}/" in web.log.read_text()]

    homes = {}
    for number in range(100, 130):  # until each has had some, since the ports go into the hash
        [homes[number]] = visit(number)
        if len(homes) >= 4 and len(set(homes.values())) == 2:
            break
    assert set(homes.values()) == set(webs)
    homes[100].kill()
    assert set(visit(100)) == set(webs)


def test_the_small_recipe(tmp_path, stack):
    club = Server(tmp_path, **recipes.settings_of("small", tmp_path), **WATCHED)
    caddy, _ = start(stack, club, "small", ["gorbclub-serve.service"], {"8000": free_port()})
    phone, links, secrets = an_evening(club, caddy)
    assert "run `gorbclub setup_link`" in logs_of(club)
    assert sum(samples(phone, "sweep_lateness_seconds_count").values()) > 0

    club.stage(hosting_scenes.break_sign_in_links)
    assert phone.ask(links["sign_in"]).status == 500
    assert "Internal Server Error: /accounts/link/***/" in logs_of(club)
    assert "OperationalError: no such table: accounts_signinlink" in logs_of(club)
    assert sum(samples(phone, "log_messages_total", level="error").values()) >= 1
    stack.close()
    assert_nothing_leaks(club, secrets)


def test_the_scaled_out_recipe(tmp_path, stack):
    # Both servers let in any password, and these must show in no log.
    database = stack.enter_context(engines.postgresql()).replace("@", ":Db-passw0rd@")
    redis = stack.enter_context(engines.redis()).replace("//", "//default:Redis-passw0rd@")
    ours = {"GORB_DATABASE_URL": database, "GORB_REDIS_URL": redis, **WATCHED}
    club = Server(tmp_path, **recipes.settings_of("scaled", tmp_path) | ours)
    migrate, *units = recipes.wanted_by_the_target()
    club.run(*recipes.command_of(migrate, {})[1:])
    with ExitStack() as running:
        ports = {"8001": free_port(), "8002": free_port()}
        caddy, *programs = start(running, club, "scaled", units, ports)
        phone, _links, secrets = an_evening(club, caddy)

        def sweepers():
            met = samples(phone, "sweep_lateness_seconds_count")
            # A web process ends the pauses of its own tables.
            return {process.partition("@")[0] for process, count in met.items() if count} - {"web"}

        assert eventually(sweepers, "the worker's counts") == {"sweep"}
        for unit in units[:2]:
            assert " https GET " in (tmp_path / f"{unit}.log").read_text()
        assert_routed_by_table(phone, programs[:2])
        assert re.findall(r"^\S+ \S+ (?:ERROR|CRITICAL) .*", logs_of(club), re.M) == []
    assert_nothing_leaks(club, [*secrets, "Db-passw0rd", "Redis-passw0rd"])
