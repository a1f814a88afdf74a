"""Tournaments in which players who are level share the place and the prize."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import notices
from gorbclub.ops import verification
from tests.scenes.real_card_scenes import agree, evening, in_play, order, play_to_the_end, seated_at
from tests.scenes.season_scenes import finish, written_down
from tests.support.club import chips, fresh, member, members, rule, tournament_of
from tests.support.html import parse, words
from tournaments.formats.prizes import growing_shares, share_prizes, split_prizes
from tournaments.models import Entry, Season
from tournaments.results.standings import standings
from tournaments.rounds import progress
from tournaments.seasons.leaderboards import leaderboard_of

pytestmark = pytest.mark.usefixtures("clock")


def results(cup):
    return list(cup.entries.order_by("place", "-prize").values_list("place", "prize"))


def one_table(people, *places, **settings):
    """Return the finished tournament, and its players in the order of `places`."""
    cup = evening(people, **{"round_count": 1, "shares_ties": True, "break_seconds": 0} | settings)
    [match] = in_play(cup)
    agree(match, order(*places))
    progress.advance(cup.pk)
    assert fresh(cup).is_finished
    return cup, seated_at(match)


@given(st.integers(0, 10**6), st.lists(st.integers(0, 4), min_size=1, max_size=30))
def test_sharing_moves_chips_only_among_those_who_are_level(pool, scores):
    places = sorted(1 + sum(other > own for other in scores) for own in scores)
    prizes = split_prizes(pool, growing_shares(len(places)), len(places))
    won = share_prizes(prizes, places)
    assert sum(won) == pool
    assert won == sorted(won, reverse=True)
    for place in set(places):
        covered = slice(place - 1, place - 1 + places.count(place))
        assert sum(won[covered]) == sum(prizes[covered])
        assert max(won[covered]) - min(won[covered]) <= 1


def test_by_default_the_lot_decides(db):
    cup, _ = one_table(members(4), 1, 1, 3, 3, shares_ties=False)
    assert results(cup) == [(1, 200), (2, 120), (3, 80), (4, 0)]


def test_every_page_agrees_on_a_shared_place(db, client):
    cup, (first, second, *_) = one_table(members(4), 1, 1, 3, 3, added_prize=1)
    assert results(cup) == [(1, 161), (1, 160), (3, 40), (3, 40)]
    assert list(verification.problems()) == []

    client.force_login(second)
    page = parse(client.get(cup.get_absolute_url()))
    assert [words(row.td) for row in page.select(".standings tbody tr")] == ["=1", "=1", "=3", "=3"]
    assert "Your place: 1 of 4. It is shared." in words(page)
    assert "by lot" not in words(page)
    steps = page.select(".podium li")
    assert [(step["data-place"], len(step.select(".name"))) for step in steps] == [
        ("1", 2),
        ("3", 2),
    ]
    podium = parse(client.get(f"{cup.get_absolute_url()}projector/")).select(".medalist i")
    assert [*map(words, podium)] == ["=1", "=1", "=3", "=3"]
    for winner in first, second:
        assert "Your place: 1 of 4. It is shared." in notices.text_of(winner.notices.latest("pk"))
        assert "=1 of 4" in words(parse(client.get(winner.player.get_absolute_url())))
    assert first.player.rating.mu == second.player.rating.mu

    path = f"/api/v1/tournaments/{cup.pk}/"
    assert client.get(path).json()["prizes"] == [161, 160, 40, 40]
    rows = client.get(f"{path}standings/").json()
    assert [(row["place"], row["shared"], row["ahead_on"]) for row in rows[:2]] == [
        (1, True, None),
        (1, True, "points"),
    ]
    days = {"first_day": date(2030, 3, 1), "last_day": date(2030, 3, 31)}
    season = Season.objects.create(name="March", place_points="10-6-3-1", **days)
    assert [row.points for row in leaderboard_of(season)] == [8, 8, 2, 2]


def test_tie_breaks_do_not_separate_players_level_on_points(db):
    a, b, c, d = members(4)
    rounds = [[a, b], [c, d]], [[a, c], [d, b]]  # c has met a stronger field than d has
    separated, shared = (finish(written_down(*rounds, shares_ties=each)) for each in (False, True))
    assert standings(separated)[1].ahead_on == "opponents"
    assert [row.place for row in standings(shared)] == [1, 2, 2, 4]


def test_a_ruling_after_the_finish_makes_and_breaks_a_share(organizer):
    cup, people = one_table(members(3), 1, 2, 3)
    before = [*map(chips, people)]
    bonus = rule(organizer, cup, entry=people[1].player.entries.get(), points=Decimal("0.5"))
    assert results(cup) == [(1, 120), (1, 120), (3, 60)]
    assert [chips(person) - had for person, had in zip(people, before, strict=True)] == [-30, 30, 0]
    assert list(verification.problems()) == []
    rule(organizer, cup, "reversal", reverses=bonus)
    assert (results(cup), [*map(chips, people)]) == ([(1, 150), (2, 90), (3, 60)], before)


def test_somebody_who_never_played_shares_nothing(db):
    anna, boris, clara = members(3)
    cup = written_down([[anna, boris]], shares_ties=True, added_prize=80)
    Entry.objects.create(tournament=cup, player=clara.player, paid=0, lot=10**9)
    finish(cup)
    assert results(cup) == [(1, 50), (2, 30), (3, 0)]
    assert clara.player.entries.get().place == 3


def test_in_a_cup_those_beaten_at_one_stage_share(db, clock, client):
    cup = evening(members(4), format="knockout", table_size=2, shares_ties=True)
    play_to_the_end(cup, clock)
    assert results(cup) == [(1, 200), (2, 120), (3, 40), (3, 40)]
    stages = parse(client.get(cup.get_absolute_url())).select(".standings td.stage")
    assert [*map(words, stages)].count("Winner") == 1


@pytest.mark.parametrize("key", ["swiss", "round-robin", "swiss-playoff", "double-knockout"])
def test_every_format_pays_out_its_pool(key, db, clock):
    people = [member(f"Player {number}") for number in range(6)]
    settings = {"table_size": 2, "round_count": 1, "buy_in": 33, "shares_ties": True}
    cup = evening(people, format=key, **settings)
    play_to_the_end(cup, clock)
    places, prizes = zip(*results(cup), strict=True)
    assert sum(prizes) == 6 * 33
    assert len(set(places)) < 6
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert list(verification.problems()) == []


def test_nobody_shares_before_the_start(db):
    cup = tournament_of(members(3), shares_ties=True)
    assert not any(row.is_shared for row in standings(cup))
