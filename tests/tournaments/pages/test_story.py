"""What a finished tournament's story tells, and what it leaves out."""

import pytest

from games.models import Hand, Seat
from gorbclub.simulation import without_faults
from tests.scenes.event_scenes import begin, decide_round, end_the_break, seeded
from tests.scenes.season_scenes import finish, finished, written_down
from tests.support.club import fresh, member, members, rule
from tests.support.html import parse, words
from tests.support.past import past_event
from tournaments.pages.public_state import PublicState
from tournaments.pages.story import story_of
from tournaments.results.standings import standings

pytestmark = pytest.mark.usefixtures("db", "clock")


def told(cup, kind):
    return [each for each in story_of(PublicState(fresh(cup))).moments if each.kind == kind]


def taken(hand):
    """What the winner took, by the rules and not by the stacks."""
    bank = hand.carried + hand.ante * len(hand.seat_ids)
    winner = hand.result["winner"]
    return 0 if winner is None else bank // 2 if winner == hand.result["changer"] else bank


def test_the_biggest_bank_and_a_gorb_lead_to_their_hands_until_the_table_is_voided(
    client, organizer
):
    cup = without_faults.play(8, 1, round_count=2, rotations=1)
    # The cards depend on ids, which PostgreSQL does not reset, so any gorb dealt is struck out.
    for hand in Hand.objects.all():
        if hand.result["by"] == "gorb":
            Hand.objects.filter(pk=hand.pk).update(result=hand.result | {"by": "tricks"})
    Seat.objects.update(gorbs=0)
    biggest = max(Hand.objects.order_by("pk"), key=taken)
    seat = Seat.objects.get(pk=biggest.seat_ids[biggest.result["winner"]])
    assert told(cup, "gorb") == []
    # No seed is sure to deal a gorb, so this hand is recorded as one.
    Hand.objects.filter(pk=biggest.pk).update(result=biggest.result | {"by": "gorb"})
    Seat.objects.filter(pk=seat.pk).update(gorbs=1)

    for kind in ("biggest_bank", "gorb"):
        [moment] = told(cup, kind)
        assert (moment.player, moment.chips) == (seat.player, taken(biggest))
    link = parse(client.get(cup.get_absolute_url())).select_one(".story a")
    assert link["href"] == biggest.get_absolute_url()
    assert client.get(link["href"]).status_code == 200
    story = client.get(f"/api/v1/tournaments/{cup.pk}/story/").json()
    assert [each["place"] for each in story["podium"]] == [1, 2, 3]
    first = story["moments"][0]
    assert (first["type"], first["table"], first["hand"]) == (
        "biggest_bank",
        seat.table.code,
        biggest.number,
    )
    assert story["gorbs"] == 1

    rule(organizer, cup, "void", match=biggest.table.match)
    assert told(cup, "gorb") == []
    assert all(each.table != seat.table.code for each in told(cup, "biggest_bank"))


def test_the_climb_is_from_the_place_that_the_standings_showed_half_way():
    a, b, c, d, e, f = people = [member(f"Player {number}") for number in range(6)]
    early, late = [[a, b, c, d, e, f]], [[f, b, a, c, d, e]]
    half_way = {row.entry.player: row.place for row in standings(written_down(early))}
    [climb] = told(finish(written_down(early, late)), "climb")
    assert (climb.player, climb.round) == (people[-1].player, 1)
    assert (climb.from_place, climb.to_place) == (half_way[f.player], 3)


def test_a_latecomer_has_not_climbed():
    a, b, c, d, e, f = (member(f"Player {number}") for number in range(6))
    assert told(finish(written_down([[a, b, c, d, e]], [[f, b, a, c, d, e]])), "climb") == []


def test_in_a_knockout_the_climb_is_from_the_seed():
    people = members(4)
    nets = {people[-1].username: 50, people[1].username: 10}
    cup = begin(seeded(people, format="knockout", table_size=2))
    assert told(cup, "climb") == []
    [climb] = told(decide_round(end_the_break(decide_round(cup, nets)), nets), "climb")
    assert (climb.round, climb.from_place, climb.to_place) == (0, 4, 1)


def test_a_sweep_needs_first_place_at_every_table():
    a, b = members(2)
    [sweep] = told(finish(written_down(*[[[a, b]]] * 3)), "sweep")
    assert (sweep.player, sweep.tables_won) == (a.player, 3)
    assert told(finish(written_down([[a, b]], [[b, a]], [[a, b]])), "sweep") == []


def test_with_nothing_to_tell_there_is_only_the_podium_and_the_list_names_the_winner(client):
    a, b = members(2)
    for cup in finished(a, b), past_event("2025-02-14", {a: 1, b: 2}):
        page = parse(client.get(cup.get_absolute_url()))
        assert [*map(words, page.select(".podium .name"))] == [a.username, b.username]
        assert "Highlights" not in words(page)
        assert client.get(f"/api/v1/tournaments/{cup.pk}/story/").json()["moments"] == []
    cards = parse(client.get("/tournaments/")).select(".won-by .person")
    assert [*map(words, cards)] == [a.username] * 2


def test_a_crowded_step_shows_three_and_counts_the_rest(client):
    people = [member(f"Player {number}") for number in range(5)]
    cup = past_event("2025-02-14", dict.fromkeys(people, 1))
    [step] = parse(client.get(cup.get_absolute_url())).select(".podium li")
    assert (len(step.select(".name")), words(step.small)) == (3, "and 2 more")
