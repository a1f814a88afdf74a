"""House rules, from the club's settings to its tables, tournaments, pages and records."""

from datetime import timedelta

import pytest

from accounts.models import AuditEntry, Club
from games.engine import clocks
from games.house_rules import rules_of
from games.lifecycle import casual, closing, practice
from games.models import Hand, Table
from games.rules.cards import Call
from games.rules.house import DEFAULT_RULES, HouseRules
from games.rules.record import Record
from gorbclub.ops import verification
from gorbclub.web.lobby import lobby_content, lobby_version
from gorbclub.web.tables.details import PageViewer, details_for
from tests.support import club
from tests.support.api import Caller
from tests.support.desk import ADMIN, add, form_values
from tests.support.html import parse, words
from tournaments.models import Series, Tournament
from tournaments.schedule import recurring

pytestmark = pytest.mark.django_db

SETTINGS = "/admin/accounts/club/1/change/"
MOST_TRICKS, WHOLE, EARLY = (HouseRules.named([name]) for name in HouseRules._fields)
# With each player's first legal move, these series begin with the hands that they are named for.
TWO_ONE_ONE_ONE, GORB_OF_THREE, CHANGERS_GORB_OF_THREE = "000a", "009e", "014e"


def set_clubs(rules, **fields):
    Club.objects.filter(pk=Club.get().pk).update(**rules._asdict(), **fields)


def choose_at_desk(desk, rules):
    Club.get()
    values = {k: v for k, v in form_values(desk, SETTINGS).items() if k not in rules._fields}
    assert desk.post(SETTINGS, values | dict.fromkeys(rules.names, "on")).status_code == 302


def stored(row):
    return rules_of(club.fresh(row))


def test_the_most_tricks_win_at_a_table_and_in_all_that_is_told_of_it(client):
    people = club.members(4)
    table = club.table_of(people, deal_series=TWO_ONE_ONE_ONE, most_tricks_win=True)
    club.play_hand(table)
    api, path = Caller(people[0]), f"tables/{table.code}/"
    view = api.get(path)["table"]
    assert view["rules"] == MOST_TRICKS.to_json()
    assert (view["hand"]["result"]["by"], view["seats"][0]["stack"]) == ("most_tricks", 530)
    totals = table.seats.values_list("hands_won", "tricks", "gorbs")
    assert totals.get(chair=0) == (1, 2, 0)
    record = api.get(f"{path}hands/1/record/")
    assert record["format"] == "gorb-hand/2"
    assert Record.from_json(record).verdict() == record["result"]
    assert api.get(f"{path}hands/1/replay/")["rules"] == record["rules"]
    assert "Anna wins with the most tricks" in client.get(f"/{path}hands/").text
    assert list(verification.problems()) == []


def test_a_changers_gorb_is_paid_the_whole_bank():
    table = club.table_of(club.members(3), deal_series=CHANGERS_GORB_OF_THREE, gorb_takes_all=True)
    club.play(table, Call.CHANGE)
    view = club.public_view(club.look(table))
    assert ([seat["stack"] for seat in view["seats"]], view["bank"]) == ([490, 520, 490], 0)
    assert list(verification.problems()) == []


def test_an_early_gorb_shows_only_its_three_cards_and_play_goes_on_after_a_pause(clock):
    table = club.table_of(club.members(3), deal_series=GORB_OF_THREE, early_gorb=True)
    live = club.look(table)
    hand = club.public_view(live)["hand"]
    assert (hand["result"]["payout"], hand["kept"], hand["to_ask"]) == (30, [], [])
    held = {str(card) for cards in live.state.cards for card in cards}
    sent = repr(club.public_view(live))
    assert {card for card in held if f"'{card}'" in sent} == set(hand["result"]["shown"])
    pause = timedelta(milliseconds=clocks.CONTRIBUTION_WAIT_MS)
    assert live.table.due_at == live.hand.dealt_at + pause
    assert [(seat.decisions, seat.was_absent) for seat in live.seated] == [(0, False)] * 3
    assert sorted((seat.gorbs, seat.tricks) for seat in live.seated) == [(0, 0), (0, 0), (1, 3)]
    club.play_out(table, clock)
    assert table.hands.count() >= 3
    assert list(verification.problems()) == []


def test_verify_notices_rules_that_were_altered(clock):
    cup = club.start(club.tournament_of(club.members(2), early_gorb=True), clock)
    [table] = club.open_tables(cup)
    club.wait_for_deadline(table, clock)
    assert list(verification.problems()) == []
    Table.objects.update(early_gorb=False)
    found = " ".join(verification.problems())
    assert "its house rules differ from its table's" in found
    assert "has other house rules" in found


def test_a_new_table_starts_from_the_clubs_rules(client):
    set_clubs(MOST_TRICKS)
    anna, boris, clara = club.members(3)
    client.force_login(anna)
    assert not parse(client.get("/tables/new/")).select("form details[open]")
    client.post("/tables/new/", form_values(client, "/tables/new/"))
    assert rules_of(Table.objects.get()) == MOST_TRICKS
    opened = Caller(boris).post("tables/", rules={"early_gorb": True})
    assert opened["table"]["rules"] == HouseRules(True, False, True).to_json()
    assert rules_of(practice.start(clara.player)) == MOST_TRICKS
    listed = Caller().get("tables/")["results"]
    assert [each["rules"]["early_gorb"] for each in listed] == [True, False]
    assert Caller().get("club/")["rules"] == MOST_TRICKS.to_json()


@pytest.mark.parametrize("rules", [{"early_gorb": 1}, {"no_winner": "split"}, {"x": 1}, [], None])
def test_the_api_refuses_rules_that_it_does_not_know(rules):
    answer = Caller(club.member("Anna")).ask("post", "tables/", {"rules": rules})
    assert (answer.status_code, list(answer.json()["fields"])) == (400, ["rules"])
    assert not Table.objects.exists()


def test_a_rematch_keeps_its_tables_rules():
    people = club.members(2)
    table = club.casual_table(people, gorb_takes_all=True)
    closing.close_now(table.pk)
    assert rules_of(casual.rematch(table.pk, people[0].player_id).table) == WHOLE


def test_a_new_tournament_and_its_series_start_from_the_clubs_rules(clock, desk):
    set_clubs(EARLY)
    assert "early_gorb" in form_values(desk, f"{ADMIN}/add/?preset=friday")
    add(desk, repeat="weekly")
    rows = [*Tournament.objects.all(), Series.objects.get()]
    assert [rules_of(row) for row in rows] == [EARLY] * 3
    assert Caller().get(f"tournaments/{rows[0].pk}/")["rules"] == EARLY.to_json()


def test_the_clubs_new_rules_reach_only_what_is_scheduled_under_its_old_ones(clock, desk):
    running = club.start(club.tournament_of(club.members(2)), clock)
    [table] = club.open_tables(running)
    club.wait_for_deadline(table, clock)
    following, own = club.tournament_of([]), club.tournament_of([], early_gorb=True)
    series = recurring.make_recurring(following.pk, "weekly")

    choose_at_desk(desk, MOST_TRICKS)
    assert "The most tricks win" in AuditEntry.objects.get().changes
    assert {stored(row) for row in (series, *series.events.all())} == {MOST_TRICKS}
    assert stored(own) == EARLY
    club.play_to_the_end(running, clock)
    assert {rules_of(each) for each in Table.objects.all()} == {DEFAULT_RULES}
    assert {hand.export()["format"] for hand in Hand.objects.all()} == {"gorb-hand/1"}


def test_a_table_and_a_tournament_say_only_where_they_differ_from_the_club(client):
    set_clubs(HouseRules(True, True))
    own = {"gorb_takes_all": True, "early_gorb": True}
    table, cup = club.casual_table(club.members(1), **own), club.tournament_of([], **own)
    viewer, said = (
        PageViewer(table.pk, None, "en"),
        "Only three tricks win; a gorb wins at the deal.",
    )

    def texts():
        pages = [client.get(path).text for path in ("/", cup.get_absolute_url())]
        return [*pages, details_for([viewer])[viewer].message["texts"]["own_rules"]]

    assert all(said in text for text in texts())
    explained = client.get(details_for([viewer])[viewer].message["links"]["rules"]).text
    assert said in explained
    assert "is shown at the deal" in explained
    version = lobby_version(lobby_content())
    set_clubs(HouseRules(**own))
    assert not any("at the deal" in text for text in texts())
    assert lobby_version(lobby_content()) != version


def test_players_with_real_cards_are_reminded_of_the_clubs_rules_too(clock, desk):
    set_clubs(WHOLE)
    people = club.members(2)
    cup = club.start(club.tournament_of(people, is_in_person=True, gorb_takes_all=True), clock)
    said, page = "A changer's gorb takes the whole bank.", cup.get_absolute_url()
    assert said in words(parse(desk.get(f"{page}print/scores/")))
    desk.force_login(people[0])
    assert said in words(parse(desk.get(page)).select_one("#own-table"))


@pytest.mark.parametrize(
    ("rules", "said", "no_longer"),
    [
        (MOST_TRICKS, "the player with the most tricks wins", "nearly half of all hands"),
        (WHOLE, "by a gorb takes the whole bank", "by a gorb also takes only half"),
        (EARLY, "is shown at the deal", "must be in the final trump"),
    ],
)
def test_the_rules_page_states_the_clubs_rules_in_place(client, rules, said, no_longer):
    before = client.get("/rules/").text
    set_clubs(rules)
    after = client.get("/rules/").text
    assert (said in before, no_longer in before) == (False, True)
    assert (said in after, no_longer in after) == (True, False)


def test_the_clubs_paragraph_stays_text_but_for_its_links(client):
    set_clubs(DEFAULT_RULES, rules_text="<b>No talk</b> https://example.org/manners")
    paragraph = parse(client.get("/rules/")).select_one("main p.notice")
    assert words(paragraph).startswith("<b>No talk</b>")
    assert paragraph.a["href"] == "https://example.org/manners"
