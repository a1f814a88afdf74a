"""The standings and the settings name what really decides a place."""

import pytest

from gorbclub.desk.spreadsheets import exports
from tests.scenes.event_scenes import begin, decide_round, seeded
from tests.support import html
from tests.support.club import members, play_to_the_end, tournament_of
from tournaments.api.standings import TieBreaksSerializer
from tournaments.formats.ranking import TIE_BREAKS, Criterion
from tournaments.pages.standings_table import Reason

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ([None], "Finished above Борис at their last table"),
        ([{}, None], "Level at their last table; ahead of Борис by shoot-out"),
        ([{}, {}], "Level at their last table; ahead of Борис on seed"),
    ],
)
def test_a_title_says_how_it_was_decided(client, tables, reason):
    cup = begin(seeded(members(2), format="knockout", table_size=2))
    for nets in tables:
        decide_round(cup, nets)
    assert client.get(cup.get_absolute_url()).context["rows"][0].reason == reason


def test_every_tie_break_has_a_sentence_of_its_own_and_all_but_the_lot_an_api_field():
    sentences = {Reason(each, "Anna", 2, 1).sentence(has_points=True) for each in TIE_BREAKS}
    assert len(sentences) == len(TIE_BREAKS)
    assert {*TieBreaksSerializer().fields} == {*TIE_BREAKS} - {Criterion.LOT}


def test_a_tournaments_page_lists_points_and_then_every_tie_break(client):
    page = html.parse(client.get(tournament_of([]).get_absolute_url()))
    assert len(page.select("ol.summary > li")) == 1 + len(TIE_BREAKS)


def test_duplicate_speaks_of_chips_against_par_and_not_of_hands_won(client, clock):
    cup = tournament_of(members(2), format="duplicate", table_size=2, round_count=1)
    play_to_the_end(cup, clock)
    page = client.get(cup.get_absolute_url()).text.lower()
    for text in (page, " ".join(exports.standings(cup).headings).lower()):
        assert "chips against par" in text
        assert "net chips" not in text
        assert "hands won" not in text.replace("hands won do not count", "")
    reason = Reason(Criterion.NET, "Anna", 5, -5, is_against_par=True)
    assert reason.sentence(has_points=True).endswith("on chips against par, +5 to −5")


@pytest.mark.parametrize(
    ("seconds", "written"), [(0, "none"), (15, "15 s"), (90, "90 s"), (180, "3 min")]
)
def test_a_break_is_written_in_its_own_unit(client, seconds, written):
    page = client.get(tournament_of([], break_seconds=seconds).get_absolute_url())
    label = html.parse(page).find("dt", string="Break between rounds")
    assert html.words(label.find_next_sibling("dd")) == written
