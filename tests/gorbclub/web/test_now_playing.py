import json
from collections import Counter
from dataclasses import replace

import pytest
from django.utils import timezone

from core.sockets import presence
from games.engine import changes
from games.house_bots import house_bots
from games.models import Hand, Seat, Table
from gorbclub.web.featured import CLEAR_LEAD, Candidate, FeaturedTable, candidates, choose
from tests.scenes import club_scenes, watching_scenes
from tests.support import club
from tests.support.sockets import hear, open_socket, say
from tournaments.pages.consumers import MAX_MINIATURES
from tournaments.rounds import progress

PLAIN = Candidate(1, people=2)


def bot_table(**policy):
    return club.table_of(house_bots("greedy", 2), **policy)


def surveyed():
    return {each.table_id: each for each in candidates(timezone.now())}


def test_one_person_clearly_outranks_the_best_that_bots_can_offer():
    bots = Candidate(1, spectators=999, carried_antes=999, is_last_round=True, is_top_table=True)
    assert choose([bots, Candidate(2, people=1)], shown_id=1, may_leave=True) == 2


@pytest.mark.parametrize(
    "more",
    [
        {"people": 3},
        {"spectators": 1},
        {"carried_antes": 1},
        {"is_last_round": True},
        {"is_top_table": True},
    ],
)
def test_each_attraction_decides_between_tables_that_are_otherwise_alike(more):
    assert choose([PLAIN, replace(PLAIN, table_id=2)], None, may_leave=False) == 1
    assert choose([PLAIN, replace(PLAIN, table_id=2, **more)], None, may_leave=False) == 2


def test_only_a_clear_lead_takes_the_viewers_away():
    close, clear = Candidate(2, people=3), Candidate(2, people=4)
    assert close.interest < PLAIN.interest + CLEAR_LEAD <= clear.interest
    assert choose([PLAIN, close], 1, may_leave=True) == 1
    assert choose([PLAIN, clear], 1, may_leave=True) == 2


def test_a_stalled_table_is_left_at_once_but_only_for_one_that_is_moving():
    stalled = replace(PLAIN, is_stalled=True)
    assert choose([stalled, Candidate(2)], 1, may_leave=False) == 2
    assert choose([stalled, Candidate(2, people=7, is_stalled=True)], 1, may_leave=False) == 1


def test_only_public_tables_in_play_are_featured(db, clock):
    bot_table(is_listed=False)
    bot_table(kind=Table.Kind.PRACTICE)
    club.play_out(bot_table(), clock)
    club.casual_table([club.member("Anna")])
    assert FeaturedTable().table_id() is None
    assert [bot_table().pk] == list(surveyed())


def test_the_survey_reads_people_spectators_the_bank_and_a_stall(db, clock):
    anna, boris, clara = club.members(3)
    table = club.table_of([anna, boris, *house_bots("greedy", 1)], turn_seconds=120)
    Seat.objects.filter(player=boris.player).update(timeouts_in_a_row=Seat.TIMEOUTS_UNTIL_AWAY)
    Hand.objects.update(carried=65)
    sockets = Counter([anna.player_id, clara.player_id, presence.ANONYMOUS])
    presence.report({changes.topic(table.pk): sockets})
    assert surveyed()[table.pk] == Candidate(table.pk, people=1, spectators=2, carried_antes=6)
    clock.shift(60)
    assert surveyed()[table.pk].is_stalled


@pytest.mark.parametrize("stopped", ["paused_at", "deserted_at"])
def test_a_table_whose_clocks_have_stopped_is_stalled(db, clock, stopped):
    table = bot_table()
    assert [each.is_stalled for each in candidates(timezone.now())] == [False]
    Table.objects.filter(pk=table.pk).update(**{stopped: timezone.now()})
    assert [each.is_stalled for each in candidates(timezone.now())] == [True]


def test_the_top_table_of_the_last_round_is_featured(db, clock):
    cup = club.start(club.tournament_of(club.members(4), table_size=2, break_seconds=0), clock)
    for table in club.open_tables(cup):
        club.wait_for_deadline(table, clock)
    assert {(c.is_last_round, c.is_top_table) for c in surveyed().values()} == {(False, False)}
    club.play_round(cup, clock)
    progress.advance(cup.pk)
    top, other = sorted(club.open_tables(cup), key=lambda table: table.match.number)
    for table in (top, other):
        club.wait_for_deadline(table, clock)
    marks = {pk: (c.is_last_round, c.is_top_table) for pk, c in surveyed().items()}
    assert marks == {top.pk: (True, True), other.pk: (True, False)}


def test_a_better_table_waits_for_the_end_of_the_hand(db, clock):
    spotlight, bots = FeaturedTable(), bot_table(turn_seconds=600)
    assert spotlight.table_id() == bots.pk
    people = club.table_of(club.members(3), turn_seconds=600)
    for _ in range(3):
        clock.shift(25)
        club.play(bots)
        club.play(people)
        assert spotlight.table_id() == bots.pk
    club.play_hand(bots)
    clock.shift(4)
    assert spotlight.table_id() == people.pk


def test_a_table_just_come_to_is_not_left_even_between_hands(db, clock):
    spotlight, bots = FeaturedTable(), bot_table()
    assert spotlight.table_id() == bots.pk
    club.table_of(club.members(2))
    club.play_hand(bots)
    clock.shift(4)
    assert spotlight.table_id() == bots.pk


def test_the_choice_costs_the_same_for_any_number_of_tables_and_viewers(
    db, clock, django_assert_num_queries
):
    for _ in range(2):
        for _ in range(4):
            bot_table()
        spotlight = FeaturedTable()
        with django_assert_num_queries(3):
            assert len({spotlight.table_id() for _ in range(20)}) == 1


def test_onlookers_get_no_cards_and_only_now_playing_counts_them(server):
    event = server.stage(watching_scenes.event, names=["Anna", "Boris"])
    anna = event["sessions"]["Anna"]
    with open_socket(server, "/watch/", anna) as watching:
        assert event["path"] == f"/tournaments/{hear(watching, 'interval')['tournament']['id']}/"
        [code] = server.stage(watching_scenes.begin)
        hear(watching, "beat", lambda beat: beat["featured"] == code)
        say(watching, type="next", id="1")
        assert hear(watching, "about")["featured"] == code
        view = hear(watching, "view")
        assert view.keys() == {"type", "featured", "version", "table", "seated"}
        assert (view["featured"], view["seated"]) == (code, True)

        with open_socket(server, f"{event['path']}tables/", anna) as miniatures:
            say(miniatures, type="show", id="1", tables=[code])
            small = hear(miniatures, "miniature")
            assert small.keys() == {"type", "code", "version", "table"}
            with open_socket(server, f"/tables/{code}/", event["sessions"]["Boris"]) as boris:
                assert hear(boris, "beat")["watching"] == 1
            # Neither of Anna's sockets is at the table, so Boris was the last one there.
            hear(miniatures, "miniature", lambda each: each["table"]["deserted_for_ms"])
            hear(watching, "view", lambda each: each["table"]["deserted_for_ms"])


def test_miniatures_follow_the_tables_named_and_make_up_for_a_lost_push(server):
    event = server.stage(watching_scenes.event, names=["A1", "B2", "C3", "D4"], table_size=2)
    first, second = server.stage(watching_scenes.begin)
    private = server.stage(club_scenes.table, names=["Eva"], bots=1, is_listed=False)["path"].split(
        "/"
    )[2]

    with open_socket(server, f"{event['path']}tables/") as socket:

        def show(tables):
            """The codes of the views that come before the answer, and the answer."""
            say(socket, type="show", id="1", tables=tables)
            codes = []
            while "id" not in (message := json.loads(socket.recv(60))):
                codes += [message["code"]] if message["type"] == "miniature" else []
            return codes, message.get("code", "ack")

        assert show([first, private]) == ([first], "ack")
        assert show([first, second]) == ([second], "ack")
        for wrong in (None, first, [7], ["\x00"], [first] * (MAX_MINIATURES + 1)):
            assert show(wrong) == ([], "invalid")

        assert show([second]) == ([], "ack")
        server.stage(watching_scenes.move, code=first)
        version = server.stage(watching_scenes.move, code=second)
        healed = hear(socket, "miniature")
        assert (healed["code"], healed["version"]) == (second, version)
