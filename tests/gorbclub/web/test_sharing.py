"""Link previews, as a messenger's crawler gets them, and the buttons that pass a page on."""

from io import BytesIO

import pytest
from django.core.cache import caches
from django.test import Client
from PIL import Image

from accounts import about
from accounts.models import Club, Player, Recipient, SignInLink
from accounts.signup import invitations
from core import pictures, pool
from games.models import Table
from games.rules.cards import Card
from gorbclub.desk.check_in import links
from gorbclub.desk.members import avatars, closure, name_changes
from gorbclub.web.previews import lettering, views
from tests.support import club
from tests.support.html import parse
from tests.support.past import past_event
from tests.support.pictures import upload
from tournaments.entries import registration

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """The posters that were sent to the pool. Nothing is kept from an earlier test."""
    posters = []

    def compute(function, poster, *others):
        posters.append(poster)
        return function(poster, *others)

    caches["previews"].clear()
    monkeypatch.setattr(pool, "compute", compute)
    return posters


def tags(path, client=None, **headers):
    page = parse((client or Client()).get(path, follow=True, headers=headers))
    return {tag["property"][3:]: tag["content"] for tag in page.select("meta[property^='og:']")}


def picture(address):
    response = Client().get(address)
    assert (response.status_code, response["Content-Type"]) == (200, "image/jpeg")
    assert Image.open(BytesIO(response.content)).size == (1200, 630)
    assert len(response.content) < 300_000
    return response.content


def has_magenta(content):
    colours = Image.open(BytesIO(content)).getcolors(1200 * 630)
    return any(min(red, blue) > 240 and green < 20 for _count, (red, green, blue) in colours)


def test_the_clubs_logo_replaces_ours(organizer):
    assert not has_magenta(picture(tags("/")["image"]))
    about.set_logo(pictures.as_logo(upload("magenta").read()), organizer)
    assert has_magenta(picture(tags("/")["image"]))


def test_a_coming_event_says_when_who_and_the_prize_in_the_clubs_language_and_time(clock, drawn):
    people = [club.member(f"Игрок {number}") for number in range(9)]
    Recipient.objects.create(member=people[0], language="ru")
    Club.objects.update(time_zone="Europe/Moscow")
    cup = club.tournament_of(people, name='Кубок "<b>"', buy_in=50)

    found = tags(cup.get_absolute_url(), **{"Accept-Language": "en"})
    picture(found["image"])

    assert (found["title"], found["locale"]) == ('Кубок "<b>"', "ru_RU")
    assert found["description"] == (
        "Турнир · Пятница, 1 марта, 22:00 · призовой фонд 450 · 9 игроков · взнос 50"
    )
    assert [each.name for each in drawn[0].art.people] == [each.username for each in people[:6]]
    assert drawn[0].art.more == 3


def test_a_live_events_preview_follows_its_entries_and_their_names():
    anna, boris = club.members(2)
    cup = club.tournament_of([anna])
    addresses = [tags(cup.get_absolute_url())["image"]]
    registration.join(cup.pk, boris.player)
    addresses.append(tags(cup.get_absolute_url())["image"])
    name_changes.change_own(anna, "Annette")
    addresses.append(tags(cup.get_absolute_url())["image"])
    assert len(set(addresses)) == 3


def test_links_come_from_the_public_address(settings):
    settings.PUBLIC_URL = "https://club.example"
    path = club.tournament_of([]).get_absolute_url()
    found = tags(f"{path}?page=2")
    assert found["url"] == f"https://club.example{path}"
    assert found["image"].startswith(f"https://club.example{path}preview.jpg?v=")
    assert parse(Client().get(path)).select_one("[data-shares]")["data-shares"] == found["url"]


def test_a_podium_is_drawn_once_and_again_when_a_place_name_or_face_changes(drawn):
    anna, boris, vera, gleb = club.members(4)
    event = past_event("2025-02-14", {anna: 1, boris: 2, vera: 3, gleb: 3})
    changes = [
        lambda: None,
        lambda: event.entries.filter(player=boris.player).update(place=1),
        lambda: name_changes.change_own(anna, "Annette"),
        lambda: Player.objects.filter(pk=anna.player_id).update(face="tsar"),
    ]
    addresses, contents = set(), set()
    for change in changes:
        change()
        addresses.add(address := tags(event.get_absolute_url())["image"])
        contents |= {picture(address), picture(address)}

    assert len(addresses) == len(contents) == len(drawn) == len(changes)
    assert [place for place, _person in drawn[0].art.steps] == [1, 2, 3]
    assert drawn[0].detail == "14 February 2025 · Also on the podium: 1"


def test_a_closed_account_is_gone_even_from_an_old_address(drawn):
    anna, boris = club.members(2)
    avatars.change_own(anna, pictures.as_avatar(upload("magenta").read()))
    event = past_event("2025-02-14", {anna: 1, boris: 2})
    old = [tags(each.get_absolute_url())["image"] for each in (event, anna.player)]
    assert [has_magenta(picture(address)) for address in old] == [True, True]
    assert anna.username in repr(drawn)
    drawn.clear()

    closure.close(anna)

    assert [has_magenta(picture(address)) for address in old] == [False, False]
    assert anna.username not in repr(drawn)
    assert picture(old[1]) == picture("/app/preview.jpg")


def test_a_hand_is_pictured_only_once_anybody_may_see_its_cards(client, drawn):
    people = club.members(2)
    table = club.table_of(people, rotations=None)
    client.force_login(people[0])
    replay = f"{table.get_absolute_url()}hands/1/"
    picture(tags(table.get_absolute_url())["image"])
    assert Card.__name__ not in repr(drawn)
    assert client.get(f"{replay}preview.jpg").status_code == 404

    club.play_hand(table)
    club.alter(Table.objects.all(), shown_up_to=0)  # as in duplicate, until every table has played
    assert client.get(f"{replay}preview.jpg").status_code == 404

    club.alter(Table.objects.all(), shown_up_to=None)
    picture(tags(replay)["image"])
    hand, fan = table.hands.get(number=1), drawn[-1].art
    winner = hand.result["winner"]
    assert fan.holder.name == people[winner].username
    assert {each.card for each in fan.cards} == set(hand.record().deal.cards_of(winner))
    assert fan.trump[0].card.suit == hand.result["trump"]


def test_a_tables_invitation_shows_who_waits_and_keeps_the_guest_key_out():
    table = club.casual_table([club.member("Anna")], for_fun=True)
    found = tags(table.guest_link)
    assert found["description"] == "Invitation · Anna · 3 free seats"
    assert table.guest_key not in repr(found)
    assert "url" not in found  # a messenger would link to it, and lose the key


def test_a_members_only_club_shows_only_its_name_even_to_a_members_browser(client):
    anna, boris = club.members(2)
    table = club.table_of([anna, boris])
    club.play_hand(table)
    subjects = [past_event("2025-02-14", {anna: 1}), anna.player, table.hands.get(number=1), table]
    Club.objects.update(members_only=True)
    client.force_login(anna)
    plain = tags("/accounts/login/")
    assert (plain["title"], plain["description"]) == ("Горб", "This club is for members only.")
    picture(plain["image"])

    for path in (each.get_absolute_url() for each in subjects):
        assert tags(path) == plain
        assert tags(path, client).get("image", plain["image"]) == plain["image"]
        assert Client().get(f"{path}preview.jpg").status_code == 302


def test_a_preview_neither_spends_nor_repeats_a_one_time_link(organizer):
    Club.objects.update(members_only=True, joining=Club.Joining.INVITATION)
    invitation = invitations.invite("For Boris", 1, 7, organizer)
    group = invitations.invite_group(organizer)
    link = links.create(club.member("Anna"), organizer)
    unused = list(SignInLink.objects.values())

    invited = tags(invitation.path)
    signing_in = tags(link)

    assert invited["title"] == "Fancy a game of Gorb?"
    picture(invited["image"])
    assert tags(group.path) == invited
    assert signing_in == tags("/accounts/login/")
    assert not any(secret in repr(invited) for secret in (invitation.code, "Boris"))
    assert club.fresh(invitation).works
    assert list(SignInLink.objects.values()) == unused


@pytest.mark.parametrize(("rate", "next_door"), [("NETWORK_RATE", 200), ("CLUB_RATE", 429)])
def test_drawing_is_limited_but_a_kept_picture_is_not(monkeypatch, client, rate, next_door):
    monkeypatch.setattr(views, rate, (1, 60))
    picture("/app/preview.jpg")
    refused = client.get("/app/invitation.jpg")
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 60
    picture("/app/preview.jpg")
    assert client.get("/app/invitation.jpg", REMOTE_ADDR="192.0.2.7").status_code == next_door


def test_what_the_font_lacks_is_left_out():
    assert lettering.drawable("Кубок🏆杯 Ґүлнәр и\u0306 №1\u200d\ufe0f") == "Кубок Ґүлнәр й №1"


@pytest.mark.parametrize("text", ["Щ" * 80, "Открытый кубок " * 9, "а " * 200])
def test_a_long_name_is_cut_to_its_box(text):
    size, lines = lettering.fit(text, 300, range(40, 20, -4), lettering.BOLD, rows=2)
    assert len(lines) <= 2
    assert lines[-1].endswith("…")
    assert all(200 < lettering.font(size, lettering.BOLD).getlength(line) <= 300 for line in lines)


def test_only_a_finished_events_results_can_be_copied(client):
    anna, boris, vera = club.members(3)
    event = past_event("2025-02-14", {anna: 1, boris: 2, vera: 2}, name="Cup")
    button = parse(client.get(event.get_absolute_url())).select_one("[data-copies-text]")
    assert button["data-copies-text"].splitlines()[0] == (
        "A tournament's results: “Cup”, 14 February 2025."
    )
    assert sorted(button["data-copies-text"].splitlines()[1:]) == [
        f"1 — {anna.username}",
        *sorted(f"2 — {each.username}" for each in (boris, vera)),
        f"http://testserver{event.get_absolute_url()}",
    ]
    coming = parse(client.get(club.tournament_of([anna]).get_absolute_url()))
    assert coming.select("[data-shares]")
    assert not coming.select("[data-copies-text]")
