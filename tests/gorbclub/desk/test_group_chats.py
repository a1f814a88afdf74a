"""Group chats, against stand-ins on loopback. No test can look up a real service's name."""

import logging
import re
import ssl
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from ipaddress import ip_network

import pytest
import requests
from django.utils import timezone
from requests.adapters import BaseAdapter

from accounts import outbox
from accounts.models import AuditEntry, Club, Delivery
from accounts.outbox import sending
from core import outbound_http
from gorbclub.desk.group_chats import answers, apprise_calls, channel
from gorbclub.desk.group_chats.failures import Cause, ChatError
from gorbclub.desk.members import closure
from gorbclub.models import GroupChat
from gorbclub.ops.backups import rows
from gorbclub.ops.deadlines import sweep
from tests.support import chat_services
from tests.support.chat_services import GROUP, TOKEN, WAIT
from tests.support.club import member, play_to_the_end, tournament_of
from tests.support.desk import save
from tests.support.html import parse, words
from tests.support.past import past_event
from tests.support.restoring import lost
from tournaments import organizer_actions
from tournaments.schedule import recurring, scheduling

pytestmark = pytest.mark.usefixtures("db", "clock")

PAGE = "/admin/group-chats/"
NAMES = GroupChat.Service.values
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture(autouse=True)
def chats(settings):
    settings.ALLOWED_PRIVATE_NETWORKS = [ip_network("127.0.0.1")]
    with chat_services.chat_services() as running:
        yield running


@pytest.fixture
def connect(desk, chats):
    def connect(name="telegram", token=TOKEN, page=None, **more):
        pasted = {
            "telegram": {"secret": f"Use this token to access the HTTP API: 123456:{token} Keep"},
            "vk": {"secret": token},
            "max": {"secret": token},
            "discord": {"secret": f"https://discord.com/api/webhooks/99/{token}"},
            "matrix": {
                "server": chats.url,
                "secret": token,
                "room": "https://matrix.to/#/%23gorb:club.example?via=club.example",
            },
            "ntfy": {"secret": f"{chats.url}/s3cret-topic", "token": token},
        }[name]
        data = {"language": "en", "shares": "links"} | pasted | more
        return desk.post(page or f"{PAGE}add/{name}/", data, follow=True)

    return connect


@pytest.fixture
def later(chats, clock):
    """Let time pass, and return what a service has been sent since the last call."""

    def later(time=channel.LOOK_EVERY, name="telegram"):
        for posts in chats.posts.values():
            posts.clear()
        clock.shift(time)
        for chat in channel.due_chats():
            channel.look_for_news(chat.pk)
        sending.send_due(channel.NAME)
        return [*chats.posts[name]]

    return later


def cup(people=(), after=2 * DAY, **settings):
    return tournament_of(people, starts_at=timezone.now() + after, **settings)


def errors_on(page):
    return " ".join(words(each) for each in parse(page).select(".errornote, .errorlist"))


@pytest.mark.parametrize("name", NAMES)
def test_each_service_is_connected_and_hears_of_a_tournament_once(name, connect, chats, later):
    assert "A test message has gone" in connect(name).text
    assert chats.posts[name] == [
        "The club “Горб” will post its tournaments here.\nhttp://testserver/"
    ]
    event = cup()
    assert later(name=name) == [
        "A new tournament: “Friday Cup”, Sunday, 3 March, 18:00.\n"
        f"Join: http://testserver/tournaments/{event.pk}/"
    ]
    connect(name)
    assert (later(name=name), GroupChat.objects.count()) == ([], 1)


@pytest.mark.parametrize("name", NAMES)
def test_a_failed_test_says_why_and_keeps_and_shows_no_secret(
    name, connect, chats, desk, caplog, monkeypatch, later
):
    caplog.set_level(logging.DEBUG)
    seen = [connect(name, token=TOKEN + "y")]
    assert str(Cause.TOKEN.label) in errors_on(seen[0])
    for fault, cause in [
        ("forbidden", Cause.FORBIDDEN),
        ("busy", Cause.TOO_FAST),
        ("redirect", Cause.REDIRECT),
        ("page", Cause.REFUSED),
        ("silence", Cause.UNREACHABLE),
    ]:
        chats.faults[name] = fault
        with monkeypatch.context() as patch:
            patch.setattr(answers, "TIMEOUT", 0.2 if fault == "silence" else 10)
            seen.append(connect(name))
        assert str(cause.label) in errors_on(seen[-1])
    assert not GroupChat.objects.exists()
    assert "/elsewhere" not in chats.paths

    chats.faults.clear()
    connect(name)
    chats.faults[name] = "token"
    cup()
    later()
    seen += [desk.get(each) for each in (PAGE, f"{PAGE}{GroupChat.objects.get().pk}/")]
    assert all(str(Cause.TOKEN.label) in errors_on(page) for page in seen[-2:])
    stored = [str(list(each.objects.values())) for each in (GroupChat, AuditEntry, Delivery)]
    assert "s3cret" not in "".join([caplog.text, *stored, *(page.text for page in seen)])


def test_no_service_reaches_a_private_host_or_an_untrusted_one(
    connect, chats, settings, later, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(outbound_http, "tls_context", lambda: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        assert "certificate" in errors_on(connect("max"))
    assert "https://" in errors_on(connect("matrix", server=chats.url.replace("https", "http")))
    connect("ntfy")
    settings.ALLOWED_PRIVATE_NETWORKS, chats.paths = [], []
    assert all("private network" in errors_on(connect(name)) for name in NAMES)
    cup()
    later()
    assert (chats.paths, GroupChat.objects.get().failure) == ([], Cause.PRIVATE)


@pytest.mark.parametrize("name", NAMES)
def test_the_log_has_a_chats_old_and_new_choices_and_no_secret(name, connect, desk):
    Club.objects.update(members_only=True)
    connect(name)
    connect(name, language="ru", shares="events")
    assert AuditEntry.objects.latest("pk").changes.splitlines() == [
        "Language of the posts\tEnglish\tРусский",
        "What may leave the club\tOnly links, which open after signing in"
        "\tTournaments' names and times too",
    ]
    page = f"{PAGE}{GroupChat.objects.get().pk}/"
    save(desk, page, language="en")
    assert AuditEntry.objects.latest("pk").changes == "Language of the posts\tРусский\tEnglish"
    desk.post(f"{page}off/")
    assert AuditEntry.objects.count() == 4
    assert "s3cret" not in str(list(AuditEntry.objects.values()))


def test_an_evening_from_its_announcement_to_its_results(connect, later, clock):
    Club.objects.update(time_zone="Europe/Moscow")
    connect(language="ru")
    people = [member("Анна"), member("Борис"), member("Вера")]
    event = cup(people, round_count=1, name="Кубок")
    link = f"http://testserver/tournaments/{event.pk}/"
    assert later() == [f"Новый турнир: «Кубок», воскресенье, 3 марта, 21:00.\nЗаписаться: {link}"]
    scheduling.amend(event.pk, {"starts_at": event.starts_at + HOUR})
    assert later()[0].startswith("Турнир перенесён: «Кубок», воскресенье, 3 марта, 22:00.")
    assert later(45 * HOUR) == []
    assert later(HOUR)[0].splitlines()[1] == "Придут (3): Анна, Борис, Вера"
    assert later() == []
    play_to_the_end(event, clock)
    places = [f"{e.place} — {e.player.name}" for e in event.entries.order_by("place", "pk")]
    assert later()[0].splitlines() == ["Итоги турнира: «Кубок», 3 марта.", *places, link]
    assert later() == later(2 * DAY) == []


def test_only_a_tournament_that_was_posted_is_posted_as_cancelled(connect, later, organizer):
    connect()
    posted = cup()
    later()
    for event in (posted, cup(name="A slip")):
        organizer_actions.cancel(event.pk, "No room", organizer)
    [post] = later()
    assert post.startswith("A tournament is cancelled: “Friday Cup”")
    assert "slip" not in post
    assert later() == []


def test_a_series_an_import_and_a_full_calendar_make_no_flood(connect, later):
    connect()
    later()
    recurring.make_recurring(cup(after=7 * DAY).pk, "daily")
    past_event(date(2030, 3, 1), {member("Anna"): 1})
    assert later() == []
    assert [post.count("A new tournament") for post in later(3 * DAY)] == [1]
    for _ in range(12):
        cup()
    [post] = later()
    assert post.endswith("More news (7): http://testserver/")
    assert later() == []


def test_after_an_outage_only_what_is_true_is_posted(connect, later, chats):
    connect()
    leaver = member("Leaver")
    cup(after=4 * HOUR, name="Gone by")
    event = cup([member("Anna"), leaver], after=9 * HOUR)
    later()
    chats.faults["telegram"] = "forbidden"
    assert later(7 * HOUR) == later(0 * HOUR) == []
    assert [each.text for each in outbox.CHANNELS[channel.NAME].troubles()] == [
        f"Telegram · {GROUP['title']}: {Cause.FORBIDDEN.label}"
    ]
    closure.close(leaver)
    chats.faults.clear()
    assert later(HOUR) == [
        "A tournament starts soon: “Friday Cup”, Saturday, 2 March, 03:00.\nComing (1): Anna\n"
        f"Join: http://testserver/tournaments/{event.pk}/"
    ]
    assert list(outbox.CHANNELS[channel.NAME].troubles()) == []


@pytest.mark.parametrize("name", ["telegram", "discord", "matrix"])
def test_the_club_waits_as_long_as_it_is_asked_to(name, connect, later, chats):
    connect(name)
    cup()
    chats.faults[name], chats.paths = "busy", []
    later()
    assert len(chats.paths) == 1  # Apprise has not slept and tried again
    chats.faults.clear()
    assert later(timedelta(seconds=WAIT - 1), name) == []
    assert len(later(timedelta(seconds=1), name)) == 1


@pytest.mark.parametrize("name", ["vk", "matrix"])
def test_a_post_whose_answer_was_lost_appears_once(name, connect, later, chats):
    connect(name)
    cup()
    chats.faults[name] = "lost"
    assert len(later(name=name)) == 1
    chats.faults.clear()
    assert (later(name=name), GroupChat.objects.get().failure) == ([], "")


def test_a_silent_chat_holds_back_no_other_and_catches_up(connect, later, chats, monkeypatch):
    connect("telegram")
    connect("vk")
    cup()
    chats.faults["telegram"] = "silence"
    monkeypatch.setattr(answers, "TIMEOUT", 2)
    assert len(later(name="vk")) == 1
    chats.faults.clear()
    assert (len(later()), chats.posts["vk"]) == (1, [])


def test_a_telegram_group_is_followed_to_its_new_id(connect, later, chats):
    connect()
    chats.group_id = -1001234
    cup()
    assert (len(later()), GroupChat.objects.get().room) == (1, "-1001234")
    chats.group_id = -1005678
    connect(page=f"{PAGE}{GroupChat.objects.get().pk}/")
    assert GroupChat.objects.get().room == "-1005678"


def test_the_servers_own_passwords_never_go_to_a_chat(connect, chats, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login host password private")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    assert errors_on(connect("ntfy", token="", secret=f"{chats.url}/open")) == ""
    assert len(chats.posts["ntfy"]) == 1


def test_a_token_that_apprise_rejects_is_explained(connect, chats):
    assert str(Cause.TOKEN.label) in errors_on(connect("vk", token=f"{TOKEN}="))
    assert chats.paths == []


def test_a_post_diverts_no_other_request(monkeypatch):
    class Teapot(BaseAdapter):
        def send(self, request, **_):
            response = requests.Response()
            response.status_code, response.request = 418, request
            return response

    session, statuses = requests.Session(), []
    session.mount("https://", Teapot())

    def other_request():
        statuses.append(session.get("https://127.0.0.1/").status_code)

    def send(**_):
        raise ChatError(Cause.DOWN)

    def meanwhile(_plugin):
        with ThreadPoolExecutor() as threads:
            threads.submit(other_request).result()

    monkeypatch.setattr("apprise.NotifyBase.throttle", meanwhile)  # just before its request
    options = {"token": TOKEN, "targets": ["1"]}
    with pytest.raises(ChatError):
        apprise_calls.notify("vk.NotifyVK", options, "Hello", "text", send)
    other_request()
    assert statuses == [418, 418]


def test_the_club_does_not_guess_among_a_bots_chats(connect, chats):
    chats.updates.append({"message": {"chat": {"id": -9, "title": "A stranger"}}})
    assert "A stranger (-9)" in errors_on(connect())
    assert chats.posts["telegram"] == []
    connect(room=GROUP["title"].upper())
    assert GroupChat.objects.get().room == "-42"
    chats.updates.clear()
    assert "The chat was not found" in errors_on(connect())


def test_a_members_only_club_lets_out_only_what_it_chooses(connect, later, desk):
    connect(shares="players")  # which an open club is not asked, so it is no consent
    Club.objects.update(members_only=True)
    page, anna, posts = f"{PAGE}{GroupChat.objects.get().pk}/", member("Anna"), []
    assert parse(desk.get(f"{PAGE}add/vk/")).select_one("[checked]")["value"] == "links"
    for shares in (None, "events", "players"):
        if shares:
            desk.post(page, {"language": "en", "shares": shares})
        cup([anna], after=4 * HOUR)
        posts.append("".join(later() + later(HOUR)))
        later(3 * HOUR)
    told = [[each in post for each in ("Join", "Cup", "March", "Anna")] for post in posts]
    assert [sum(each) for each in told] == [1, 3, 4]
    assert not told[1][3]


def test_members_words_stay_words_and_a_long_list_fits(connect, later, chats):
    for name in NAMES:
        connect(name)
    people = [member(f"Player {at}") for at in range(45)]
    for at, person in enumerate(people):
        person.player.name = f"{'🂡' * 20}{at}"
        person.player.save()
    cup(people, after=4 * HOUR, name="@everyone\n/ban [id1|x] *all **b** <@1> evil.example")
    later()
    later(HOUR)
    for name, [post] in chats.posts.items():
        headline, coming, _link = post.splitlines()
        triggers = ("@everyone", "/ban", "[id1", "*all", "**", "<@1", "evil.example")
        assert [each for each in triggers if each in headline] == [], name
        assert coming.startswith("Coming (45): 🂡")
        assert coming.endswith(", …")
    assert "\\<" in chats.posts["discord"][0]


@pytest.mark.parametrize("name", NAMES)
def test_no_name_is_changed_on_its_way(name, connect, later):
    connect(name)
    title = """<b>Д'Артаньян & "Ко" &nbsp; &lt; :smile: 100%25 \\n"""
    cup(name=title)
    [post] = later(name=name)
    shown = re.sub(r"\\(.)", r"\1", post) if name == "discord" else post
    assert f"“{title}”" in shown


def test_a_backup_has_no_token_and_the_desk_asks_for_it(connect, later, desk, chats):
    connect()
    cup()
    later()
    backed_up = dict(zip(rows.fields_of(GroupChat), next(rows.read(GroupChat)), strict=True))
    assert (backed_up["room"], backed_up["encrypted_secret"]) == ("-42", "")
    GroupChat.objects.update(encrypted_secret="")
    assert "Paste it again" in errors_on(desk.get(PAGE))
    chats.updates.clear()  # Telegram keeps them for a day
    assert errors_on(connect(page=f"{PAGE}{backed_up['id']}/")) == ""
    assert later() == []


def test_a_restore_keeps_the_present_chats_and_repeats_no_post(connect, later, desk):
    connect()
    connect("vk")
    cup()
    with lost():
        later()
        desk.post(f"{PAGE}{GroupChat.objects.get(service='vk').pk}/off/")
    assert (GroupChat.objects.get().service, later()) == ("telegram", [])
    cup()
    assert len(later()) == 1


def test_a_stored_token_never_goes_to_another_server(connect, chats, desk):
    connect("matrix")
    chat, chats.paths = GroupChat.objects.get(), []
    page = connect("matrix", page=f"{PAGE}{chat.pk}/", secret="", server="https://127.0.0.1:1")
    assert "Paste this again" in errors_on(page)
    assert (GroupChat.objects.get().server, chats.paths) == (chats.url, [])
    assert "A test message has gone" in desk.post(f"{PAGE}{chat.pk}/test/", follow=True).text


def test_the_sweep_finds_the_news(connect):
    connect()
    cup()
    sweep.sweep()
    assert outbox.pending(channel.NAME).count() == 1
