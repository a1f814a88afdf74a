"""A final is called the final."""

import pytest

from accounts import notices
from tests.scenes.event_scenes import begin, decide_round, end_the_break, seeded
from tests.support.club import members, open_tables
from tests.support.table_pages import details
from tournaments.models import Match, Ruling
from tournaments.notices import TABLE_READY, missed_round
from tournaments.pages.progress import progress
from tournaments.pages.titles import match_title
from tournaments.rulings.descriptions import title

pytestmark = pytest.mark.usefixtures("db", "clock")


def titles(cup):
    """The names of each round's tables, as it is played to its end."""
    while not cup.ended_at:
        cup = end_the_break(decide_round(cup))
    matches = Match.objects.order_by("round__number", "number")
    return [match_title(match) for match in matches]


def test_a_knockout_names_its_last_rounds():
    cup = begin(seeded(members(4), format="knockout", table_size=2, third_place=True))
    assert progress(cup).text == "Semi-finals"
    semi_finals = ["Semi-final, table 1", "Semi-final, table 2"]
    assert titles(cup) == [*semi_finals, "Final", "Match for third"]


def test_a_double_knockout_names_its_two_brackets():
    cup = end_the_break(
        decide_round(begin(seeded(members(4), format="double-knockout", table_size=2)))
    )
    assert progress(cup).text == "Round 2 of 4"  # both brackets play in it
    assert sorted(titles(cup)[2:]) == ["Final", "Lower final", "Round 2, table 2", "Upper final"]


@pytest.mark.parametrize("key", ["swiss", "round-robin"])
def test_the_last_round_for_points_is_no_final(key):
    assert titles(begin(seeded(members(4), format=key, round_count=1))) == ["Round 1, table 1"]


def test_a_playoffs_final_is_named_from_the_break_before_it(client, monkeypatch):
    sent = []
    monkeypatch.setattr(notices, "send_each", lambda *args: sent.append(args))
    cup = decide_round(begin(seeded(members(4), format="swiss-playoff", round_count=1)))
    assert progress(cup).text == "Break. Final in"
    [table] = open_tables(end_the_break(cup))
    texts = details(table)["texts"]
    assert (texts["title"], texts["subtitle"]) == ("Final", "Final · Friday Cup")
    assert texts["at_stake"] == "Whoever wins this table wins the tournament."
    assert "Final · Friday Cup" in client.get(f"{table.get_absolute_url()}hands/").text
    assert "<p>Final</p>" in client.get(f"{cup.get_absolute_url()}projector/").text
    facts = [own for kind, own, *_ in sent if kind is TABLE_READY][-1]
    assert {each["stage"] for each in facts.values()} == {"final"}


def test_a_call_a_missed_game_and_a_ruling_name_the_final(client):
    anna, boris = members(2)
    cup = begin(seeded([anna, boris], format="knockout", table_size=2))
    client.force_login(anna)
    assert "your game (final)" in client.get(f"{cup.get_absolute_url()}call/").text
    match = Match.objects.get()
    missed_round(cup, match.round, [anna.player.entries.get().pk])
    assert "Friday Cup”: final." in client.get("/notices/").text
    ruling = Ruling(tournament=cup, kind=Ruling.Kind.VOID, match=match)
    assert title(ruling).endswith("(final)")
    assert title(Ruling(tournament=cup, reverses=ruling)) == f"Reversal: {title(ruling)}"
