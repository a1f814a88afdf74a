from contextlib import nullcontext
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import AuditEntry
from chat import messages, moderation, mutes, rooms
from chat.models import Line, Report
from core.errors import Refusal
from games.chat_room import HEARD_AFTER_LEAVING, TableRoomPolicy
from games.lifecycle import casual, practice
from games.lifecycle.closing import close_now
from games.lifecycle.opening import open_table
from games.models import Table
from tests.support import club
from tests.support.api import Caller
from tournaments.chat_room import TournamentRoomPolicy

TABLE, EVENT = TableRoomPolicy(), TournamentRoomPolicy()
_ids = count()


def say(subject, member, text, policy=TABLE):
    messages.say(policy, subject.pk, member.player_id, f"c{next(_ids)}", text)
    return Line.objects.latest("pk")


def heard(subject, member, policy=TABLE):
    talk = rooms.transcript(policy, subject.pk)
    return [line["text"] for line in rooms.heard_by(talk, member and member.player_id)]


@pytest.fixture
def people(db):
    return club.members(3)


@pytest.fixture
def table(people):
    """The first two play, and the third watches."""
    return club.table_of(people[:2])


class TestWhoHears:
    def test_players_hear_spectators_only_once_the_table_has_closed(self, table, people):
        say(table, people[0], "good luck")
        say(table, people[2], "lead the ace")
        assert heard(table, people[1]) == ["good luck"]
        assert heard(table, people[2]) == heard(table, None) == ["good luck", "lead the ace"]
        close_now(table.pk)
        assert heard(table, people[1]) == ["good luck", "lead the ace"]
        assert not say(table, people[0], "good game").by_spectator
        assert say(table, people[2], "it was").by_spectator

    def test_sitting_out_does_not_make_a_spectator_but_leaving_does(self, clock, people):
        table = club.casual_table(people[:2])
        club.wait_for_deadline(table, clock)
        say(table, people[2], "psst")
        club.play_hand(table)
        casual.sit_out(table.pk, people[1].player_id)
        assert heard(table, people[1]) == []
        casual.leave(table.pk, people[1].player_id)
        assert heard(table, people[1]) == ["psst"]
        clock.shift(HEARD_AFTER_LEAVING)
        assert say(table, people[1], "now I watch").by_spectator

    def test_players_hear_the_goodbye_of_somebody_who_has_just_left(self, clock, people):
        table = club.casual_table(people)
        club.wait_for_deadline(table, clock)
        casual.leave(table.pk, people[2].player_id)
        club.play_hand(table)
        club.wait_for_deadline(table, clock)
        assert len(club.look(table).dealt_in) == 2
        say(table, people[2], "thanks, bye")
        assert heard(table, people[0]) == ["thanks, bye"]

    def test_players_hear_spectators_while_the_table_waits_for_a_deal(self, clock, people):
        table = club.casual_table(people[:2])
        say(table, people[2], "wait for me")
        club.wait_for_deadline(table, clock)
        say(table, people[2], "lead the ace")
        casual.leave(table.pk, people[1].player_id)
        club.play_hand(table)
        club.wait_for_deadline(table, clock)
        say(table, people[2], "one more game?")
        assert heard(table, people[0]) == ["wait for me", "one more game?"]

    @pytest.mark.parametrize("is_duplicate", [False, True])
    def test_good_luck_before_a_rounds_first_deal_is_heard_but_not_in_duplicate(
        self, people, is_duplicate
    ):
        unsaved = Table(ante=10, rotations=1, keeps_in_step=is_duplicate)
        table = open_table(unsaved, [each.player for each in people[:2]], stack=500)
        with pytest.raises(Refusal, match="chat_closed") if is_duplicate else nullcontext():
            say(table, people[2], "good luck")
        assert heard(table, people[0]) == ([] if is_duplicate else ["good luck"])

    def test_a_writer_is_told_what_the_players_cannot_see_yet(self, table, people):
        def withheld():
            lines = rooms.heard_by(rooms.transcript(TABLE, table.pk), people[2].player_id)
            return [line["withheld"] for line in lines]

        for _repeat in range(2):
            assert messages.say(TABLE, table.pk, people[0].player_id, "1", "hello") is False
            assert messages.say(TABLE, table.pk, people[2].player_id, "1", "psst") is True
        assert withheld() == [False, True]
        close_now(table.pk)
        assert messages.say(TABLE, table.pk, people[2].player_id, "2", "well played") is False
        assert withheld() == [False] * 3

    def test_a_crowd_neither_drowns_the_players_nor_adds_queries(self, table, people, monkeypatch):
        monkeypatch.setattr(messages, "RATES", ())
        say(table, people[0], "good luck")
        with CaptureQueriesContext(connection) as few:
            heard(table, None)
        for number in range(rooms.HISTORY_LENGTH + 1):
            say(table, people[2], str(number))
        with CaptureQueriesContext(connection) as many:
            assert heard(table, None)[:2] == ["good luck", "1"]
        assert len(many) == len(few)

    def test_an_events_chat_is_shut_to_those_in_mid_round(self, people, clock):
        tournament = club.tournament_of(people[:2])
        say(tournament, people[0], "hello", EVENT)
        club.start(tournament, clock)
        say(tournament, people[2], "spades are bad today", EVENT)
        assert heard(tournament, people[0], EVENT) == []
        assert list(EVENT.played_by(people[0].player_id)) == [tournament.pk]
        with pytest.raises(Refusal, match="chat_closed_in_play"):
            say(tournament, people[0], "what do I do?", EVENT)
        club.play_round(tournament, clock)
        assert heard(tournament, people[0], EVENT) == ["hello", "spades are bad today"]

    def test_a_practice_table_has_no_chat(self, table, people):
        alone = practice.start(people[2].player)
        assert (TABLE.find(alone.code), TABLE.find(table.code)) == (None, table.pk)


class TestReactions:
    def test_one_is_sent_in_place_of_a_text(self, table, people):
        anna, chat = Caller(people[0]), f"tables/{table.code}/chat/"
        anna.post(chat, text="wow")
        lines = anna.post(chat, reaction="wow")["lines"]
        assert [(each["text"], each["reaction"]) for each in lines] == [
            ("wow", None),
            ("Wow!", "wow"),
        ]
        for body in ({}, {"reaction": "boo"}, {"reaction": "wow", "text": "hi"}):
            assert anna.refusal(chat, **body) == "invalid"

    def test_it_is_kept_from_whoever_would_not_see_a_message(self, table, people):
        say(table, people[0], Line.Reaction.BRAVO)
        say(table, people[2], Line.Reaction.OOPS)
        assert heard(table, people[1]) == ["Bravo!"]
        mutes.mute(people[1].player_id, people[0].player_id)
        assert Caller(people[1]).get(f"tables/{table.code}/chat/")["lines"] == []

    def test_in_duplicate_it_stays_among_the_players(self, people):
        table = club.table_of(people[:2], keeps_in_step=True)
        say(table, people[0], Line.Reaction.WOW)
        assert (heard(table, people[1]), heard(table, people[2])) == (["Wow!"], [])
        with pytest.raises(Refusal, match="chat_closed"):
            say(table, people[2], Line.Reaction.WOW)

    def test_it_shares_the_rate_of_messages(self, clock, table, people):
        for _ in range(messages.RATES[0][0]):
            say(table, people[0], "ha")
        with pytest.raises(Refusal, match="too_fast"):
            say(table, people[0], Line.Reaction.WOW)


class TestLimits:
    def test_a_repeat_is_stored_once_and_costs_nothing(self, table, people):
        for _ in range(10):
            messages.say(TABLE, table.pk, people[0].player_id, "same", "hello")
        with pytest.raises(Refusal, match="id_reused"):
            messages.say(TABLE, table.pk, people[0].player_id, "same", "goodbye")
        messages.say(TABLE, table.pk, people[1].player_id, "same", "hi")
        assert heard(table, None) == ["hello", "hi"]

    def test_a_flood_is_refused_for_a_while(self, clock, table, people):
        most, seconds = messages.RATES[0]
        for _ in range(most):
            say(table, people[0], "ha")
        with pytest.raises(Refusal, match="too_fast"):
            say(table, people[0], "ha")
        say(table, people[1], "hush")
        clock.shift(seconds + 1)
        say(table, people[0], "sorry")
        assert heard(table, None) == ["ha"] * most + ["hush", "sorry"]

    def test_only_another_member_can_be_muted(self, people):
        for other in (people[0].player_id, 0, 10**30):
            with pytest.raises(Refusal, match="invalid"):
                mutes.mute(people[0].player_id, other)
            mutes.unmute(people[0].player_id, other)


class TestReports:
    def report(self, table, member, line):
        moderation.report(TABLE, table.pk, member.player_id, line.pk)
        return Report.objects.get(line=line, reporter=member.player)

    def test_only_what_one_hears_from_another_can_be_reported_and_once(self, table, people):
        own, hidden = say(table, people[0], "rude"), say(table, people[2], "psst")
        elsewhere = say(club.tournament_of([]), people[1], "far away", EVENT)
        for line in (own, hidden, elsewhere):
            with pytest.raises(Refusal, match="not_found"):
                self.report(table, people[0], line)
        assert self.report(table, people[1], own) == self.report(table, people[1], own)

    def test_removing_a_message_answers_all_its_reports(self, table, people, desk, organizer):
        line = say(table, people[0], "<i>rude</i>")
        first, _ = (self.report(table, each, line) for each in people[1:])
        remove = reverse("admin:report_remove", args=[first.pk])
        for path in ("/admin/chat/report/", f"/admin/chat/report/{first.pk}/change/", remove):
            page = desk.get(path).text
            assert "&lt;i&gt;rude" in page
            assert "<i>rude" not in page
            assert table.code not in page
        desk.post(remove, {"reason": "Rude"})
        assert heard(table, None) == []
        assert set(Report.objects.values_list("status", "organizer")) == {("removed", organizer.pk)}
        assert "already been decided" in desk.post(remove).text
        audited = AuditEntry.objects.values_list("action", "player", "reason")
        assert list(audited) == [("line_removed", first.line.author_id, "Rude")]

    def test_a_dismissed_report_leaves_the_message(self, table, people, desk):
        report = self.report(table, people[1], say(table, people[0], "fine"))
        desk.post(reverse("admin:report_dismiss", args=[report.pk]))
        assert (club.fresh(report).status, heard(table, None)) == ("dismissed", ["fine"])
        assert AuditEntry.objects.get().action == "report_dismissed"

    def test_the_desk_keeps_spectators_from_an_organizer_who_plays(self, people, desk, organizer):
        table = club.table_of([organizer, people[0]])
        hidden = self.report(table, people[1], say(table, people[2], "lead the ace"))
        self.report(table, people[1], say(table, people[0], "hurry up"))
        pages = ["", *(f"{hidden.pk}/{end}/" for end in ("change", "history", "remove", "dismiss"))]

        def pages_with(text):
            fetched = (desk.get(f"/admin/chat/report/{page}", follow=True) for page in pages)
            return sum(text in page.text for page in fetched)

        assert pages_with("lead the ace") == 0
        assert pages_with("hurry up") == 1
        close_now(table.pk)
        assert pages_with("lead the ace") == len(pages)

    def test_the_desk_keeps_a_duplicate_tables_talk_from_one_who_is_not_at_it(
        self, people, desk, organizer
    ):
        own = club.table_of([organizer, people[2]], keeps_in_step=True)
        other = club.table_of(people[:2], keeps_in_step=True)
        self.report(own, organizer, say(own, people[2], "hurry up"))
        self.report(other, people[1], say(other, people[0], "you had the ace"))
        page = desk.get("/admin/chat/report/").text
        assert ("hurry up" in page, "you had the ace" in page) == (True, False)
        close_now(other.pk)
        assert "you had the ace" in desk.get("/admin/chat/report/").text

    def test_nor_does_it_show_an_events_chat_during_a_duplicate_round(self, clock, people, desk):
        cup = club.tournament_of(people, format="duplicate", table_size=3)
        line = say(cup, people[0], "see you there", EVENT)
        moderation.report(EVENT, cup.pk, people[1].player_id, line.pk)
        assert "see you there" in desk.get("/admin/chat/report/").text
        club.start(cup, clock)
        assert "see you there" not in desk.get("/admin/chat/report/").text
