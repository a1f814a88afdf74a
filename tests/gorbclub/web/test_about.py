"""The club's logo, texts and news: at the desk, on the home page and in the API."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import changes
from accounts.models import About, AuditEntry, Club, Logo, NewsItem
from core import pool
from gorbclub.desk.members import closure
from tests.support import api, club
from tests.support.desk import form_values, save
from tests.support.html import parse, words
from tests.support.past import past_event
from tests.support.pictures import upload

pytestmark = pytest.mark.django_db

ABOUT, NEWS = "/admin/accounts/about/", "/admin/accounts/newsitem/"
TEXTS = {"description": "Since <b>1998</b>", "venue": "Café Mir", "contacts": "t.me/club"}


def logo_on(page):
    return parse(page).select_one("header img")["src"]


def test_a_club_that_says_nothing_has_no_empty_sections(client):
    page = parse(client.get("/"))
    assert not page.select("#about, #news")
    assert words(page.h1) == "Five cards. Three tricks. One bank."


def test_a_member_sees_it_all_below_the_events_and_tables(desk):
    save(desk, ABOUT, **TEXTS)
    save(desk, f"{NEWS}add/", text="We have moved")
    page = parse(desk.get("/"))
    sections = [each["id"] for each in page.select("main section[id], #about")]
    assert sections[:7] == ["tables", "calendar", "past", "here", "chat", "news", "about"]
    assert [words(each) for each in page.select("#about p")] == [*TEXTS.values()]
    assert [link["href"] for link in page.select("#about a")] == ["http://t.me/club"]
    assert TEXTS.items() <= api.Caller().get("club/").items()
    assert [*AuditEntry.objects.order_by("pk").values_list("action", "detail")] == [
        ("about", ""),
        ("news", "We have moved"),
    ]
    logged = changes.read(AuditEntry.objects.get(action="about").changes)
    assert [each.new for each in logged] == [*TEXTS.values()]


@pytest.mark.parametrize(("repeats", "where"), [(1, ".hero"), (50, "#about")])
def test_only_a_short_description_greets_a_visitor(desk, repeats, where):
    save(desk, ABOUT, description="Welcome! " * repeats)
    page = parse(Client().get("/"))
    assert words(page).count("Welcome!") == words(page.select_one(where)).count("Welcome!") > 0


def test_the_latest_news_shows_and_the_rest_is_a_tap_away(desk):
    for text in ("Old", "Mistake", "New"):
        save(desk, f"{NEWS}add/", text=text)
    desk.post(f"{NEWS}{NewsItem.objects.get(text='Mistake').pk}/remove/")
    save(desk, f"{NEWS}{NewsItem.objects.get(text='Old').pk}/change/", text="Older")
    section = parse(desk.get("/")).select_one("#news")
    assert [words(each) for each in section.select("article p")] == ["New"]
    older = parse(desk.get(section.a["href"]))
    assert [words(each) for each in older.select("article p")] == ["New", "Older"]
    assert [each["text"] for each in api.Caller().rows("news/")] == ["New", "Older"]


def test_a_logo_is_cached_for_good_and_a_new_one_has_a_new_address(desk):
    cup = club.tournament_of([])
    save(desk, ABOUT, logo=upload())
    first = logo_on(desk.get("/"))
    served = desk.get(first)
    assert served["Content-Type"] == "image/webp"
    assert {"immutable", "max-age=31536000"} <= {*served["Cache-Control"].split(", ")}
    assert logo_on(desk.get(f"{cup.get_absolute_url()}projector/")) == first
    assert desk.get(api.Caller().get("club/")["logo_path"]).content == bytes(
        Logo.objects.get().full
    )

    save(desk, ABOUT, venue="Here")
    assert logo_on(desk.get("/")) == first
    save(desk, ABOUT, logo=upload("blue"))
    assert desk.get(logo_on(desk.get("/"))).status_code == 200
    assert desk.get(first).status_code == 404
    save(desk, ABOUT, remove_logo="on")
    assert logo_on(desk.get("/")).endswith("icon.svg")
    assert not Logo.objects.exists()


def test_no_page_reads_the_logo_and_a_table_does_not_ask_for_it(desk, organizer):
    save(desk, ABOUT, logo=upload())
    table = club.casual_table([organizer])
    with CaptureQueriesContext(connection) as queries:
        assert "/logo/" in desk.get("/").text
        assert not parse(desk.get(table.get_absolute_url())).select("[src*='/logo/']")
    assert not [query for query in queries if "accounts_logo" in query["sql"]]


def test_a_picture_is_decoded_in_the_pool_outside_any_transaction(desk, monkeypatch):
    depths, outside = [], len(connection.atomic_blocks)

    def compute(function, *arguments):
        depths.append(len(connection.atomic_blocks))
        return function(*arguments)

    monkeypatch.setattr(pool, "compute", compute)
    save(desk, ABOUT, logo=upload())
    assert depths == [outside]


def test_a_bad_picture_is_explained_and_nothing_is_saved_or_lost(desk):
    page = parse(save(desk, ABOUT, venue="Here", logo=SimpleUploadedFile("a.png", b"<svg/>")))
    assert "SVG and PDF cannot be read" in words(page.select_one(".errorlist"))
    assert words(page.select_one("[name=venue]")) == "Here"
    assert (About.objects.count(), Logo.objects.count()) == (0, 0)


def test_a_text_that_the_browser_allows_is_not_too_long(desk):
    save(desk, ABOUT, venue="ab\r\n" * 99 + "abc")
    assert len(About.get().venue) == 300


def test_two_organizers_keep_each_others_changes(desk):
    opened = form_values(desk, ABOUT)
    save(desk, ABOUT, venue="First")
    desk.post(ABOUT, opened | {"contacts": "Second"})
    clash = desk.post(ABOUT, opened | {"venue": "Third", "logo": upload()})
    assert "While you were editing" in clash.text
    assert "Choose the picture again" in clash.text
    assert (About.get().venue, About.get().contacts) == ("First", "Second")


def test_a_members_only_club_shows_outsiders_just_its_name_and_logo(desk):
    save(desk, ABOUT, **TEXTS, logo=upload())
    Club.objects.update(members_only=True)
    outsider = Client()
    for path in ("/", "/news/", "/members/", "/hall-of-fame/"):
        page = outsider.get(path, follow=True)
        assert page.request["PATH_INFO"] == "/accounts/login/"
        assert not [text for text in ("1998", "Café", "t.me") if text in page.text]
    assert outsider.get(logo_on(page)).status_code == 200


def test_closing_an_account_takes_the_name_out_of_news_and_contacts(clock, desk):
    anna, boris = club.members(2)
    past_event("2025-02-14", {anna: 1, boris: 2})
    save(desk, ABOUT, contacts="Ask Anna")
    save(desk, f"{NEWS}add/", text="Anna has won!")
    closure.close(anna)
    assert "Anna" not in desk.get("/").text
    assert NewsItem.objects.get().text == f"Former member #{anna.player_id} has won!"
    assert not AuditEntry.objects.filter(detail__contains="Anna").exists()
