import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.alphabet import alphabetical
from accounts.models import AuditEntry
from core.errors import Refusal
from games.models import Table
from tests.scenes.real_card_scenes import (
    agree,
    evening,
    in_play,
    order,
    play_to_the_end,
    seated_at,
    stacks,
)
from tests.support.club import chips, fresh, member, members, start_now, tournament_of
from tests.support.desk import ADMIN, add, save
from tests.support.html import parse, words
from tournaments import organizer_actions, verification
from tournaments.control_room.seating import redraw
from tournaments.entries import registration
from tournaments.in_person import room, scoring
from tournaments.in_person.figures import Figures, Line
from tournaments.models import Match, Rating, Round, Scorecard, Season, Tournament
from tournaments.pages.next_start import next_seating
from tournaments.results.standings import standings
from tournaments.rounds import progress
from tournaments.schedule import scheduling
from tournaments.seasons.leaderboards import leaderboard_of

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def cup():
    return evening(members(4))


@pytest.fixture
def match(cup):
    return in_play(cup)[0]


def phone(person):
    client = Client()
    client.force_login(person)
    return client


def refusal(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return refused.value.code


def result(match):
    return list(match.placings.values_list("place", "chips", "absent"))


def typed(way="stacks", **columns):
    cells = {
        f"{name}-{chair}": value
        for name, values in columns.items()
        for chair, value in enumerate(values, 1)
    }
    return {"way": way, **cells}


def test_a_swiss_evening_counts_for_prizes_ratings_and_the_season_with_no_live_table(clock):
    people = members(7)
    cup = evening(people, round_count=3)
    play_to_the_end(cup, clock)
    assert (cup.status, cup.round_number, Table.objects.count()) == ("finished", 3, 0)
    assert chips(standings(cup)[0].entry.player.member) == 900 + 350
    assert Rating.objects.count() == 7
    season = Season.objects.create(name="March", first_day="2030-03-01", last_day="2030-03-31")
    assert leaderboard_of(fresh(season))[0].player == standings(cup)[0].entry.player_id
    assert list(verification.problems()) == []


def test_a_tie_at_a_knockouts_cut_is_played_off_and_entered_the_same_way(clock):
    cup = evening(members(7), format="knockout")
    match = next(each for each in in_play(cup) if each.placings.count() == 4)
    first, *level, _ = seated_at(match)
    agree(match, stacks(600, 480, 480, 440))
    shootout = Match.objects.get(is_shootout=True)
    loser, winner = seated_at(shootout)
    assert {loser, winner} == set(level)
    assert f"/matches/{shootout.pk}/result/" in phone(winner).get(cup.get_absolute_url()).text
    agree(shootout, stacks(490, 510))
    play_to_the_end(cup, clock)
    finalists = set(seated_at(Match.objects.get(round__number=2)))
    assert finalists & {first, winner, loser} == {first, winner}
    assert list(verification.problems()) == []


def test_one_player_enters_a_result_on_the_events_page_and_another_confirms_it(cup, match):
    one, other = map(phone, seated_at(match)[:2])
    assert one.get(cup.get_absolute_url()).text.count("deals first") == 1
    form = typed(stack=[520, 480, 480, 500], tricks=["", 7, 9, ""], hands_won=[2]) | {"bank": 20}
    page = one.post(reverse("match_result", args=[match.pk]), form, follow=True)
    assert "Another player at the table must confirm it." in page.text
    assert fresh(match).finished_at is None
    confirm = reverse("match_confirm", args=[match.pk, Scorecard.objects.get().pk])
    assert confirm in other.get(cup.get_absolute_url()).text
    assert "The result is final" in other.post(confirm, follow=True).text
    assert result(match) == [(1, 20, False), (4, -20, False), (3, -20, False), (2, 0, False)]
    assert match.placings.first().hands_won == 2
    assert fresh(cup).is_on_break


@pytest.mark.parametrize(
    ("form", "complaint"),
    [
        (typed(stack=[500, 500, 500, 490]), "come to 1990, but 2000 were handed out"),
        (typed(stack=[1000, 500, 500, ""]), "a stack, even if it is 0"),
        (typed(stack=[1010, 500, 500, -10]), "greater than or equal to 0"),
        (typed(stack=[500, 500, 500, "lots"]), "Enter a whole number"),
        (typed(stack=[500, 500, 510, 490], tricks=[3]), "all the players with equal stacks"),
        (typed("places", place=[1, 2, 3]), "a place from 1 to 4"),
        (typed("places", place=[1, 2, 3, 5]), "valid choice"),
        ({}, "required"),
    ],
)
def test_an_impossible_result_is_refused_with_the_reason(match, form, complaint):
    page = phone(seated_at(match)[0]).post(reverse("match_result", args=[match.pk]), form)
    assert complaint in page.text
    assert not Scorecard.objects.exists()


def test_places_may_be_shared_and_the_absent_come_last():
    assert order(1, 1, 2, None).places == order(2, 2, 4, None).places == (1, 1, 3, 4)
    assert Figures((Line(600, absent=True), Line(400)), 0).places == (2, 1)


def test_somebody_who_never_came_keeps_their_stack_and_is_marked_away(cup, match):
    one, other, _, missing = seated_at(match)
    form = typed(stack=[600, 450, 450, ""]) | {"absent-4": "on"}
    for each in (one, other):  # the same figures from a second player are a confirmation
        phone(each).post(reverse("match_result", args=[match.pk]), form)
    assert result(match) == [(1, 100, False), (2, -50, False), (2, -50, False), (4, 0, True)]
    assert cup.entries.get(is_away=True).player == missing.player


def test_only_another_player_at_the_table_confirms_and_only_the_version_they_saw(match):
    one, other, *_ = (each.player_id for each in seated_at(match))
    stranger = member("Stranger").player_id
    seen = scoring.enter(match.pk, one, order(1, 2, 3, 4)).pk
    assert scoring.enter(match.pk, one, order(1, 2, 3, 4)).pk == seen
    assert refusal(scoring.confirm, match.pk, one, seen) == "own_result"
    assert refusal(scoring.confirm, match.pk, stranger, seen) == "not_seated"
    assert refusal(scoring.enter, match.pk, stranger, order(4, 3, 2, 1)) == "not_seated"
    scoring.enter(match.pk, one, order(1, 4, 3, 2))
    assert refusal(scoring.confirm, match.pk, other, seen) == "result_changed"
    assert fresh(match).finished_at is None


def test_a_dispute_shows_on_the_desk_and_is_not_outvoted(desk, cup, match):
    one, objector, friend, _ = (each.player_id for each in seated_at(match))
    seen = scoring.enter(match.pk, one, order(1, 2, 3, 4)).pk
    scoring.dispute(match.pk, objector, seen)
    page = parse(desk.get(f"{ADMIN}/{cup.pk}/change/"))
    assert words(page.select_one(".scorecards strong")) == "disputed"
    assert len(page.select(".scorecards a.penalty")) == cup.entries.count()
    [waiting] = parse(desk.get("/admin/")).select("#waiting a")
    assert waiting["href"] == reverse("admin:match_decide", args=[match.pk])
    assert refusal(scoring.confirm, match.pk, friend, seen) == "disputed"
    assert refusal(scoring.enter, match.pk, friend, order(1, 2, 3, 4)) == "disputed"
    scoring.confirm(match.pk, one, scoring.enter(match.pk, objector, order(2, 1, 3, 4)).pk)
    assert [place for place, *_ in result(match)] == [2, 1, 3, 4]


def test_an_organizer_runs_a_whole_event_alone_and_her_own_table_is_marked(desk, organizer):
    cup = evening([organizer, *members(5)], round_count=1, table_size=3)
    for match in in_play(cup):
        page = reverse("admin:match_decide", args=[match.pk])
        assert page in desk.get(reverse("admin:control", args=[cup.pk])).text
        for _ in range(2):
            desk.post(page, typed("places", place=[1, 2, 3]))
    assert fresh(cup).status == "finished"
    logged = AuditEntry.objects.filter(action="scorecard", organizer=organizer)
    assert sorted(logged.values_list("is_own_table", flat=True)) == [False, True]
    assert reverse("admin:match_correct", args=[match.pk]) in desk.get(page).text


def test_overruling_needs_a_reason_and_an_organizer(desk, match):
    player, page = seated_at(match)[0], reverse("admin:match_decide", args=[match.pk])
    scoring.enter(match.pk, player.player_id, order(1, 2, 3, 4))
    form = typed("places", place=[4, 3, 2, 1])
    phone(player).post(page, form | {"reason": "I say so"})
    assert "so give a reason" in desk.post(page, form).text
    desk.post(page, form | {"reason": "Read upside down"})
    assert [place for place, *_ in result(match)] == [4, 3, 2, 1]
    assert AuditEntry.objects.get(action="overrule").reason == "Read upside down"
    logged = AuditEntry.objects.get(action="overrule").changes.splitlines()
    assert logged[0] == f"{player}\tplace 1\tplace 4"


def test_a_final_result_is_changed_only_by_a_ruling(organizer, match):
    agree(match)
    other, player = order(4, 3, 2, 1), seated_at(match)[2].player_id
    assert refusal(scoring.enter, match.pk, player, other) == "result_is_final"
    assert refusal(scoring.decide, match.pk, other, "Why not", organizer) == "result_is_final"


def test_a_round_drawn_again_forgets_its_scorecards(organizer, cup, match):
    one, other, *_ = (each.player_id for each in seated_at(match))
    seen = scoring.enter(match.pk, one, order(1, 2, 3, 4)).pk
    redraw(match.round, "Wrong chairs", organizer)
    progress.advance(cup.pk)
    assert refusal(scoring.confirm, match.pk, other, seen) == "result_not_taken"
    agree(in_play(cup)[0])
    assert list(verification.problems()) == []


def test_a_cancelled_event_takes_no_result(organizer, cup, match):
    organizer_actions.cancel(cup.pk, "Fire alarm", organizer)
    assert refusal(agree, match) == "not_running"


@pytest.mark.parametrize("status", ["held", "void"])
def test_a_held_or_void_round_is_not_shown_or_printed_and_takes_no_result(organizer, status):
    people = members(4)
    cup = evening(people, previews_seating=True)
    Round.ever_drawn.update(status=status)
    match, player = Match.ever_drawn.get(), phone(people[0])
    for page in ("tournament", "projector", "print_tables", "print_names", "print_scores"):
        text = player.get(reverse(page, args=[cup.pk])).text
        assert "Table 1" not in text
        assert "Find your table" not in text
    assert player.get(reverse("match_result", args=[match.pk])).status_code == 404
    assert refusal(scoring.decide, match.pk, order(1, 2, 3, 4), "", organizer) == "result_not_taken"


def test_a_live_table_takes_no_written_result(organizer):
    cup = tournament_of(members(2))
    start_now(cup.pk, organizer)
    match = Match.objects.get()
    assert refusal(scoring.decide, match.pk, order(1, 2), "", organizer) == "result_not_taken"


def test_pages_are_told_when_a_round_is_seated_and_nobody_is_called_from_a_table(clock, cup, match):
    agree(match)
    assert next_seating(seated_at(match)[0]) is None
    before = fresh(cup).version
    clock.move_to(cup.next_round_at)
    progress.advance(cup.pk)
    assert (fresh(cup).round_number, cup.version) == (2, before + 1)


def test_duplicate_and_bots_cannot_be_played_in_person(desk):
    assert "same deals at every table" in add(desk, is_in_person="on", format="duplicate").text
    save(desk, f"{ADMIN}/add/?preset=real-cards")
    cup = Tournament.objects.get(is_in_person=True)
    assert refusal(registration.set_bots, cup.pk, "greedy", 2) == "no_bots"
    online = tournament_of([])
    registration.set_bots(online.pk, "greedy", 1)
    assert refusal(scheduling.amend, online.pk, {"is_in_person": True}) == "cannot_work"


def test_verify_notices_a_result_that_differs_from_its_scorecard(match):
    agree(match, stacks(510, 500, 500, 490))
    match.placings.filter(chair=0).update(chips=99)
    assert "differs from its scorecard" in "".join(verification.problems())


def test_the_score_sheet_starts_with_the_dealer_that_the_phones_name(client, cup):
    (table,) = room.room_tables(cup, room.latest_matches(cup))
    (dealer,) = (chair.player.name for chair in table.chairs if chair.deals_first)
    sheet = client.get(reverse("print_scores", args=[cup.pk])).text
    assert f"1. {dealer}" in map(words, parse(sheet).select("th[scope=row]"))
    assert "must add up to 2,000" in sheet


def test_names_are_listed_as_in_a_dictionary():
    names = ["anna", "Éva", "Fred", "Егор", "Ёжик", "елена", "Иван", "Ия", "Йося", "Яна"]
    assert sorted(set(names), key=alphabetical) == names


def test_more_tables_take_no_more_queries_to_print_or_project(client):
    def queries(people):
        cup = evening(people, table_size=2)
        for match in in_play(cup)[1:]:
            agree(match)
        with CaptureQueriesContext(connection) as made:
            for page in ("projector", "print_names", "print_scores"):
                client.get(reverse(page, args=[cup.pk]))
        return len(made)

    people = [member(f"Player {letter}") for letter in "ABCDEFGHJKMN"]
    assert queries(people[:4]) == queries(people[4:])
