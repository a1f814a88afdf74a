import io
import logging
import re
import sys

import pytest
from django.core.exceptions import RequestAborted
from django.db import IntegrityError, transaction

from core.metrics import REGISTRY
from games.rules.cards import DECK
from gorbclub.ops import logs
from gorbclub.ops.deadlines import watchdog
from tests.support import club
from tournaments import organizer_actions, tasks

logger = logging.getLogger("gorbclub.tests")


@pytest.fixture
def handler(monkeypatch):
    """The handler that the settings installed, writing to memory and passing every repeat."""
    [found] = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    monkeypatch.setattr(found, "stream", io.StringIO())
    monkeypatch.setattr(logs, "MAX_REPEATS", sys.maxsize)
    return found


@pytest.fixture
def written(handler):
    return handler.stream.getvalue


@pytest.mark.parametrize(
    "text", ["a\nERROR", "a\rERROR", "a\u2028ERROR", "a\x1b[2KERROR", "a\x85b"]
)
def test_nobodys_text_can_begin_a_line(written, text):
    logger.info("About %s", text)
    logger.error("It failed", exc_info=OSError(text))
    lines = written().splitlines()
    assert all(line.isprintable() for line in lines)
    assert len([line for line in lines if not line.startswith("  ")]) == 2


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("at https://club.example/accounts/link/Ab_9-xyz/?a=b", "club.example/accounts/link/***/"),
        ("<WebRequest uri=/setup/abcdef/ clientproto=HTTP/1.1>", "uri=/setup/***/ client"),
        ("on /tournaments/12/", "on /tournaments/12/"),
        ("in /var/lib/gorbclub/club.sqlite3", "in /var/lib/gorbclub/club.sqlite3"),
        ("redis://me:p@ss@cache:6379/0 is away", "redis://***@cache:6379/0"),
        ("535 bad login p@ss word, p%40ss%20word", "535 bad login ***, ***"),
        (f"seed {'9f' * 32}", "seed ***"),
        ("session q8w7e6r5t4y3u2i1o0p9z8x7c6v5b4n3", "session ***"),
        (f"held {DECK[0]} and {DECK[-1]!r}", "held *** and ***"),
        ("token gorb_" + "Xy-" * 14, "token ***"),
    ],
)
def test_a_secret_is_taken_out_whoever_logs_it(written, settings, text, shown):
    settings.EMAIL_URL = "smtp://club:p%40ss%20word@mail.example"
    logging.getLogger("a.library").warning(text)
    assert shown in written()


def test_the_secret_key_is_taken_out(written, settings):
    key = str(settings.SECRET_KEY)
    logger.info("Signed with %s", key)
    assert key not in written()


def test_an_error_shows_where_it_was_raised_but_no_value(written):
    value = "".join(["the", "trump"])
    try:
        try:
            raise IntegrityError(f"violates one_hand\nDETAIL: Failing row contains ({value})")
        except IntegrityError as cause:
            raise KeyError(value) from cause
    except KeyError as error:
        logger.exception("As Daphne quotes it: %s", error)
        logger.exception("As Celery does: %(exc)s", {"exc": repr(error)})
    assert value not in written()
    assert "IntegrityError: violates one_hand" in written()
    assert "raise KeyError(value) from cause" in written()


def test_a_failed_task_names_its_tournament(written, db):
    tasks.advance.apply(args=[404])
    assert re.search(r"tasks.advance.* raised unexpected: .* \(for number 404\)", written())


def test_a_line_that_cannot_be_formatted_does_not_spill_its_arguments(handler, written):
    handler.handle(logging.makeLogRecord({"msg": "%d", "args": ("passw0rd",), "levelno": 20}))
    assert ("was lost" in written(), "passw0rd" in written()) == (True, False)


def test_a_line_that_cannot_be_written_is_not_printed_unredacted(handler, capsys):
    handler.stream.close()
    logger.info("Signed with %s", "passw0rd")
    assert "passw0rd" not in capsys.readouterr().err


def test_a_failed_health_check_is_not_logged_at_every_poll(written, client, db):
    assert client.get("/healthz").status_code == 503
    assert written() == ""


def test_libraries_say_nothing_below_a_warning_at_any_level():
    config = logs.config("DEBUG")
    assert config["root"]["level"] == config["loggers"]["django"]["level"] == "WARNING"


def test_a_refused_sign_in_names_the_address_and_the_member(written, client, db):
    anna = club.member("Анна")
    for _ in range(9):
        client.post("/accounts/login/", {"login": "анна", "password": "wrong"})
    refusal = f"Sign-in refused from 127.0.0.1 for member {anna.pk}: "
    assert written().count(f"{refusal}wrong name or password") == 8
    assert written().count(f"{refusal}too many attempts") == 1


def test_a_tournaments_start_and_end_are_logged(written, committing, organizer):
    cup = club.tournament_of(club.members(2), name="Кубок")
    organizer_actions.start(cup.pk, organizer)
    organizer_actions.cancel(cup.pk, "Snow", organizer)
    for status in ("running", "cancelled"):
        assert written().count(f"Tournament {cup.pk}, 'Кубок', is now {status}") == 1


def test_a_move_counts_only_once_it_is_committed(committing):
    def counted():
        return REGISTRY.get_sample_value("gorbclub_moves_total", {"by": "player"}) or 0

    table, before = club.table_of(club.members(2)), counted()
    with transaction.atomic():
        club.play(table)
        transaction.set_rollback(True)
    assert counted() == before
    club.play(table)
    assert counted() == before + 1


def test_without_a_token_there_are_no_metrics(client, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code in (401, 404)


def test_metrics_do_not_wait_for_a_database_that_is_known_to_be_down(client, settings, monkeypatch):
    settings.METRICS_TOKEN = "the token"
    monkeypatch.setattr(watchdog, "finds_database_down", lambda: True)
    page = client.get("/metrics", headers={"Authorization": "Bearer the token"})
    assert "gorbclub_database_up 0.0" in page.text


def test_a_client_that_hangs_up_is_no_error(caplog):
    for error in (RequestAborted(), OSError()):
        logging.getLogger("asyncio").error("Task exception was never retrieved", exc_info=error)
    assert [record.exc_info[0] for record in caplog.records] == [OSError]


def record(raiser=None):
    failure = None
    if raiser:
        try:
            raiser()
        except ValueError:
            failure = sys.exc_info()
    return logging.LogRecord("club", logging.ERROR, "here.py", 1, "Table %s failed", (7,), failure)


def test_a_repeated_error_is_logged_a_few_times_and_always_counted(monkeypatch):
    def counted():
        return REGISTRY.get_sample_value("gorbclub_log_messages_total", {"level": "error"}) or 0

    repeats, before = logs.RepeatFilter(), counted()
    assert sum(repeats.filter(record()) for _ in range(100)) == 3
    assert counted() == before + 100
    monkeypatch.setattr(logs, "REPEAT_WINDOW_SECONDS", 0)
    assert repeats.filter(later := record())
    assert later.left_out == " [97 more like this were left out]"


def test_the_line_that_counts_those_left_out_is_redacted_like_any_other(written, monkeypatch):
    monkeypatch.setattr(logs, "MAX_REPEATS", 1)
    for window in (60, 60, 0):
        monkeypatch.setattr(logs, "REPEAT_WINDOW_SECONDS", window)
        logger.error(ValueError("a private value"))
    assert "a private value" not in written()
    assert written().endswith("ValueError [1 more like this were left out]\n")


def test_a_flood_of_one_error_does_not_hide_another():
    repeats = logs.RepeatFilter()
    assert sum(repeats.filter(record(lambda: int("x"))) for _ in range(100)) == 3
    assert repeats.filter(record(lambda: float("x")))
