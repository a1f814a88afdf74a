import runpy
from dataclasses import fields

import pytest
from django.core.exceptions import ImproperlyConfigured

from core.quotas import Quotas
from tests.support.server import ROOT

HTTPS = {"PUBLIC_URL": "https://club.example"}
MAIL = HTTPS | {"EMAIL_URL": "smtp://mail.example"}


@pytest.fixture
def settings_with(monkeypatch):
    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"GORB_{name}", value)
        return runpy.run_module("gorbclub.settings")

    return load


pytestmark = pytest.mark.filterwarnings("ignore:'gorbclub.settings' found in sys.modules")


@pytest.mark.parametrize(
    ("variables", "remedy"),
    [
        (HTTPS | {"DEBUG": "1"}, "Unset it"),
        ({"DEBUG": "maybe"}, "GORB_DEBUG must be one of"),
        ({"PUBLIC_URL": "club.example"}, "must begin with"),
        ({"PUBLIC_URL": "https://"}, "cannot be read"),
        ({"PUBLIC_URL": "https://club.example:https"}, "cannot be read"),
        ({"PUBLIC_URL": "https://example.org/club"}, "a name of its own"),
        ({"PUBLIC_URL": "https://me:passw0rd@club.example"}, "only a scheme and a host"),
        ({"PUBLIC_URL": "https://*.example"}, "one host"),
        ({"DATABASE_URL": "postgresql://club:passw0rd#1@db/club"}, "%23"),
        ({"DATABASE_URL": "postgresql://club:12/passw0rd@db/club"}, "%2F"),
        ({"REDIS_URL": "redis://:passw0rd@cache/club"}, "must end in a number"),
        ({"EMAIL_URL": "smtp://mail.example"}, "needs GORB_PUBLIC_URL"),
        (MAIL | {"EMAIL_FROM": "the club"}, "must be an address"),
        ({"LOG_LEVEL": "verbose"}, "DEBUG, INFO"),
        ({"HSTS_DAYS": "-1"}, "whole number"),
        ({"METRICS_TOKEN": "passw0rd"}, "openssl rand"),
        ({"TRUSTED_PROXIES": "proxy.example"}, "addresses or networks"),
        ({"TRUSTED_PROXIES": "0.0.0.0/0"}, "anybody could forge"),
    ],
)
def test_a_value_that_cannot_work_is_refused_without_quoting_a_secret(
    settings_with, variables, remedy
):
    with pytest.raises(ImproperlyConfigured, match=remedy) as refusal:
        settings_with(**variables)
    assert "passw0rd" not in str(refusal.value)


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        ("HTTPS://Club.Example:443/", "https://club.example"),
        ("https://горб.рф", "https://xn--90ad7ai.xn--p1ai"),
        ("http://[fd00::5]:8000", "http://[fd00::5]:8000"),
    ],
)
def test_the_public_address_is_spelled_as_browsers_will_send_it(settings_with, written, origin):
    assert settings_with(PUBLIC_URL=written)["CSRF_TRUSTED_ORIGINS"] == [origin]


@pytest.mark.parametrize("address", ["", "http://club.example"])
def test_a_club_on_plain_http_trusts_no_proxy_and_asks_for_no_https(settings_with, address):
    found = settings_with(PUBLIC_URL=address)
    names = "TRUSTED_PROXIES", "SECURE_SSL_REDIRECT", "SECURE_HSTS_SECONDS", "CSRF_COOKIE_SECURE"
    assert not any(found[name] for name in names)


def test_only_the_checks_that_ask_hsts_to_reach_beyond_the_club_are_silenced(settings_with):
    assert settings_with(**HTTPS)["SILENCED_SYSTEM_CHECKS"] == ["security.W005", "security.W021"]


def test_options_in_the_address_of_postgresql_are_added_to_the_timeouts(settings_with):
    found = settings_with(DATABASE_URL="postgresql://db/club?options=-c%20lock_timeout%3D9s")
    assert found["DATABASES"]["default"]["OPTIONS"]["options"] == (
        "-c lock_timeout=5s -c idle_in_transaction_session_timeout=30s -c lock_timeout=9s"
    )


def test_clubs_in_different_databases_of_one_redis_do_not_share_its_pub_sub(settings_with):
    layers = [settings_with(REDIS_URL=f"redis://cache/{n}")["CHANNEL_LAYERS"] for n in (0, 1)]
    assert len({each["default"]["CONFIG"]["prefix"] for each in layers}) == 2


@pytest.mark.parametrize("field", fields(Quotas), ids=lambda field: field.name)
def test_each_limit_has_a_documented_variable(settings_with, field):
    name = field.name.upper()
    assert f"| `GORB_{name}` | {field.default} |" in (ROOT / "docs/hosts/hosting.md").read_text()
    assert settings_with(**{name: "7"})["QUOTAS"] == Quotas(**{field.name: 7})
    with pytest.raises(ImproperlyConfigured, match=f"GORB_{name}"):
        settings_with(**{name: "0"})


def test_a_database_in_memory_has_no_nightly_job(settings_with):
    assert settings_with(DATABASE_URL="")["RUNS_NIGHTLY"]
    assert not settings_with(DATABASE_URL="sqlite://:memory:")["RUNS_NIGHTLY"]
