import json
from decimal import Decimal

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import membership, notices, wallets
from accounts.models import AuditEntry, Club, Member
from accounts.signup import invitations
from chat import messages, mutes
from chat.models import Line
from games.lifecycle import practice
from games.models import Hand, Table
from gorbclub.desk.check_in import arrivals, links
from gorbclub.desk.check_in.notices import LINK_USED
from gorbclub.desk.members import closure, data_export
from gorbclub.ops import verification
from tests.accounts.sign_in.test_signing_in import sign_in, sign_up
from tests.support import club
from tests.support.club import PASSWORD, chips, fresh, member, members, tournament_of
from tournaments.chat_room import TOURNAMENT_ROOM_POLICY
from tournaments.models import Announcement, Ruling

CLOSE = "/accounts/close/"


def downloaded(client):
    return read_json(client.get("/accounts/data/"))


def read_json(response):
    return json.loads(response.getvalue())


def say(cup, person, text):
    messages.say(TOURNAMENT_ROOM_POLICY, cup.pk, person.player_id, "c1", text)


@pytest.fixture
def zoya(clock, client, db):
    zoya = member("Зоя Ёлкина", email="zoya@club.test", full_name="Zoe Firtree")
    zoya.set_password(PASSWORD)  # a hash of her own: the tests' other members share one
    zoya.save()
    sign_in(client, "Зоя Ёлкина")
    return fresh(zoya)


@pytest.fixture
def cup(zoya, organizer, clock):
    """A finished knockout, in and around which Zoya has left traces."""
    anna, boris = member("Anna", email="anna@club.test"), member("Борис")
    cup = tournament_of([zoya, anna, boris], format="knockout", buy_in=50)
    say(cup, zoya, "I live on Pine Street")
    messages.say(TOURNAMENT_ROOM_POLICY, cup.pk, zoya.player_id, "c2", Line.Reaction.GOOD_LUCK)
    say(cup, anna, "Привет, зоя елкина!")
    mutes.mute(anna.player_id, zoya.player_id)
    wallets.adjust(zoya.player, 5, "Зоя Ёлкина brought tea", organizer, "t")
    wallets.adjust(anna.player, 5, "For driving ЗОЯ ЁЛКИНА (zoya@club.test)", organizer, "t")
    invitations.invite("Friends of Зоя Ёлкина", 1, 1, organizer)
    Announcement.objects.create(tournament=cup, text="Зоя Ёлкина, Zoe Firtree: table 1")
    notices.send(LINK_USED, [zoya.player_id, anna.player_id], "k", "/", organizer="Зоя Ёлкина")
    club.play_to_the_end(cup, clock)
    Table.objects.update(announcement="Зоя Ёлкина has the prize")
    for person in (zoya, anna):
        Ruling.objects.create(
            tournament=cup,
            kind="points",
            entry=cup.entries.get(player=person.player),
            points=Decimal(0),
            reason=f"{person} was warned",
            organizer=organizer,
            token=str(person.pk),
        )
    return fresh(cup)


class TestTheDownload:
    def test_holds_what_is_theirs_and_nothing_of_others(self, client, zoya, cup, monkeypatch):
        monkeypatch.setattr(data_export, "BATCH", 2)
        data = downloaded(client)
        assert data["account"]["email"] == "zoya@club.test"
        assert sum(line["change"] for line in data["statement"]) == chips(zoya)
        assert data["tournaments"][0]["place"] == cup.entries.get(player=zoya.player).place
        assert len(data["results"]) == zoya.player.placings.count() > 0
        assert len(data["ratings"]) == 1
        assert [each["reason"] for each in data["rulings"]] == ["Зоя Ёлкина was warned"]
        assert [each["text"] for each in data["chat"]] == ["I live on Pine Street", "Good luck!"]
        assert any("sign-in link" in each["text"] for each in data["notices"])
        assert len(data["hands"]) == sum(seat.hands for seat in zoya.player.seats.all()) > 2
        for secret in ("anna@club.test", "For driving", zoya.password, Table.objects.first().code):
            assert secret not in str(data)

    def test_names_its_format_and_keeps_to_its_keys(self, client, zoya, cup):
        data = downloaded(client)
        assert (data.pop("format"), data["rulings"][0]["points"]) == ("gorb-member/1", 0)
        del data["account"]
        assert {name: " ".join(rows[0]) for name, rows in data.items() if rows} == {
            "statement": "at reason change balance tournament note",
            "tournaments": "name starts_at status imported joined_at paid left_at place prize",
            "results": "tournament round table_number shootout chair place absent net tricks"
            " hands_won",
            "ratings": "tournament at rating_before rating uncertainty tables_played",
            "rulings": "id at tournament round table_number kind points results reason reverses_id",
            "account_history": "at action detail changes reason",
            "chat": "at room text removed",
            "notices": "at text read",
            "hands": "at your_seat record",
        }

    @pytest.mark.parametrize("path", ["/accounts/data/", "/api/v1/me/data/"])
    def test_is_sent_as_it_is_read_and_by_the_clubs_clock(self, async_client, zoya, path):
        Club.objects.update(time_zone="Europe/Moscow")
        async_client.force_login(zoya)
        response = async_to_sync(async_client.get)(path)

        async def body():
            return b"".join([piece async for piece in response.streaming_content])

        account = json.loads(async_to_sync(body)())["account"]
        assert account["downloaded_at"] == "2030-03-01T21:00:00+03:00"

    def test_has_no_hand_in_play_or_yet_to_be_shown(self, client, zoya):
        table = club.table_of([zoya, member("Anna")], shown_up_to=0)
        assert downloaded(client)["hands"] == []
        club.play_hand(table)
        assert downloaded(client)["hands"] == []
        Table.objects.update(shown_up_to=1)
        assert [each["record"] for each in downloaded(client)["hands"]] == [
            Hand.objects.get().export()
        ]

    def test_takes_no_more_queries_for_a_longer_statement(self, zoya, organizer):
        counts = set()
        for token in "abc":
            wallets.adjust(zoya.player, 5, "Tea", organizer, token)
            with CaptureQueriesContext(connection) as queries:
                list(data_export.json_chunks(zoya))
            counts.add(len(queries))
        assert len(counts) == 1

    def test_needs_a_sign_in(self, db):
        assert Client().get("/accounts/data/").url.startswith("/accounts/login/")


class TestClosing:
    def test_leaves_no_trace_of_the_person_and_the_books_whole(self, client, zoya, cup, organizer):
        laptop = Client()
        sign_in(laptop, "Зоя Ёлкина")
        links.create(zoya, organizer)
        results = list(cup.entries.order_by("pk").values())
        assert "account is closed" in client.post(CLOSE, {"password": PASSWORD}, follow=True).text

        rows = [list(model.objects.values()) for model in apps.get_models()]
        everything = str([rows, [each.get_decoded() for each in Session.objects.all()]]).lower()
        for trace in ("зоя", "лкина", "zoya@", "firtree", "pine street", zoya.password.lower()):
            assert trace not in everything
        assert not Line.objects.exclude(reaction="").exists()
        alias = fresh(zoya).username
        assert Line.objects.get(is_removed=False).text == f"Привет, {alias}!"
        assert laptop.get("/statement/").status_code == 302
        assert list(verification.problems()) == []
        assert list(cup.entries.order_by("pk").values()) == results
        for page in (cup, Hand.objects.first(), zoya.player):
            assert alias in client.get(page.get_absolute_url()).text
        assert sign_up(Client(), "Зоя Ёлкина").url == "/"

    def test_spares_longer_words_and_other_peoples_names(self, clock, organizer):
        anna, _ = member("Anna"), member("Anna K")
        wallets.adjust(anna.player, 5, "Anna, Anna K and Annabel", organizer, "a")
        wallets.adjust(anna.player, 5, "anna " + "x" * 195, organizer, "b")
        closure.close(anna)
        reasons = AuditEntry.objects.filter(action="chips").order_by("pk")
        assert [each.reason for each in reasons] == [
            f"{fresh(anna)}, Anna K and Annabel",
            "… " + "x" * 195,
        ]

    def test_by_a_passer_by_rewrites_nothing_of_others(self, clock, organizer):
        anna, passer_by = member("Anna"), member("Friday")
        cup = tournament_of([anna], description="Friday at the library")
        wallets.adjust(anna.player, 5, "Prize for Friday", organizer, "a")
        closure.close(passer_by)
        assert fresh(cup).description == "Friday at the library"
        assert AuditEntry.objects.get(action="chips").reason == "Prize for Friday"

    def test_is_refused_to_a_substitute_who_is_about_to_be_dealt_in(self, client, zoya):
        club.table_of(members(2)).seats.filter(chair=0).update(replaced_by=zoya.player)
        assert "seat at a table" in client.post(CLOSE, {"password": PASSWORD}).text

    def test_ends_their_notices_for_good(self, zoya):
        closure.close(zoya)
        notices.send(LINK_USED, [zoya.player_id], "k", "/", organizer="Ольга")
        assert not zoya.notices.exists()

    def test_needs_the_password(self, client, zoya):
        assert "not your password" in client.post(CLOSE, {"password": "a guess"}).text
        assert fresh(zoya).is_active

    def test_needs_the_name_where_there_is_no_password(self, client, organizer):
        vera = arrivals.add_walk_in("Вера", organizer)
        client.force_login(vera)
        assert "not your name" in client.post(CLOSE, {"name": "Anna"}).text
        client.post(CLOSE, {"name": "вера"})
        assert fresh(vera).closed_at

    def test_gives_up_places_to_come_and_a_practice_game(self, client, zoya):
        people = members(3)
        cup = tournament_of([zoya, *people], max_players=3, buy_in=50)
        table = practice.start(zoya.player)
        assert "withdrawn from “Friday Cup”" in client.get(CLOSE).text
        client.post(CLOSE, {"password": PASSWORD})
        assert {each.player for each in cup.entries.all()} == {each.player for each in people}
        assert (chips(zoya), bool(fresh(table).closed_at)) == (1000, True)

    @pytest.mark.parametrize("why", ["seat at a table", "is playing now", "only organizer"])
    def test_is_refused_with_the_reason(self, client, zoya, clock, why):
        later = tournament_of([zoya], name="Later")
        match why:
            case "seat at a table":
                club.casual_table([zoya])
            case "is playing now":
                club.play_round(club.start(tournament_of([zoya, *members(2)]), clock), clock)
            case "only organizer":
                membership.set_role_or_access(zoya, "organizer", None, by=None)
        assert why in client.post(CLOSE, {"password": PASSWORD}).text
        assert (fresh(zoya).is_active, later.entries.count()) == (True, 1)

    def test_cannot_be_undone_by_an_organizer(self, organizer, desk):
        anna = member("Anna")
        closure.close(anna)
        assert desk.post(f"/admin/accounts/member/{anna.pk}/restore/").status_code == 404
        assert "closed" in desk.post(f"/admin/door/{anna.pk}/link/", follow=True).text
        assert not Member.objects.get(pk=anna.pk).is_active


class TestForASuspendedMember:
    @pytest.fixture
    def anna(self, organizer):
        anna = member("Anna", email="anna@club.test")
        membership.set_role_or_access(anna, None, False, organizer, "Rude")
        return anna

    def ask(self, desk, person, action, reason="Anna wrote to ask"):
        return desk.post(f"/admin/accounts/member/{person.pk}/{action}/", {"reason": reason})

    def test_an_organizer_downloads_their_data(self, desk, anna, organizer):
        assert read_json(self.ask(desk, anna, "data"))["account"]["email"] == "anna@club.test"
        logged = AuditEntry.objects.get(action="data_export")
        assert (logged.organizer, logged.player) == (organizer, anna.player)

    def test_an_organizer_closes_their_account_once(self, desk, anna, organizer):
        for _ in range(2):
            assert self.ask(desk, anna, "close").url == "/admin/accounts/member/"
        logged = AuditEntry.objects.get(action__startswith="closed")
        assert (logged.organizer, logged.reason) == (organizer, f"{fresh(anna)} wrote to ask")
        assert (bool(anna.closed_at), anna.email) == (True, "")

    def test_closing_waits_for_their_table(self, desk, anna):
        club.table_of([anna, member("Борис")])
        assert "They are still at a table" in self.ask(desk, anna, "close").text

    @pytest.mark.parametrize("action", ["data", "close"])
    def test_it_needs_a_reason_and_is_for_nobody_else(self, desk, anna, action):
        rival = member("Rival", role="organizer", is_active=False)
        assert "required" in self.ask(desk, anna, action, reason=" ").text
        assert "do that themselves" in self.ask(desk, member("Борис"), action).text
        assert "another organizer" in self.ask(desk, rival, action).text
        assert [each.action for each in AuditEntry.objects.all()] == ["access"]
