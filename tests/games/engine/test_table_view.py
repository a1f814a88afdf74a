import json
import re

import pytest

from games.engine.table_view import frame_for, view_for, views_of
from games.models import hands
from games.rules.cards import Call
from tests.support.club import look, members, play, table_of

pytestmark = pytest.mark.django_db


def cards_in(frame):
    return set(re.findall(r'"((?:10|[6-9JQKA])[SHDC])"', frame))


def test_a_viewer_is_sent_only_the_cards_that_they_may_see(clock):
    table = table_of(members(4))
    while (live := look(table)).to_move:
        state, views = live.state, views_of(live)
        plays = state.trick + (state.taken[-1].plays if state.taken else ())
        face_up = {str(card) for card in (*state.turned, *(play.card for play in plays))}
        assert cards_in(frame_for(views, None)) == face_up
        for seat, held in zip(live.dealt_in, state.cards, strict=True):
            frame = frame_for(views, seat.player_id)
            assert cards_in(frame) == face_up | set(map(str, held))
            assert bool(json.loads(frame)["you"]["legal"]) == (seat == live.to_move)
            assert live.hand.seed not in frame
        play(table)


def test_changing_the_hidden_cards_changes_no_byte_for_other_viewers(clock, monkeypatch):
    people = members(3)
    table = table_of(people)
    play(table, Call.CHANGE)

    def frames():
        views = views_of(look(table))
        return [frame_for(views, viewer) for viewer in (None, *(p.player_id for p in people))]

    before, deck = frames(), list(look(table).state.deal.deck)
    for dealt_to_chair_1 in range(0, 15, 3):
        stock = -1 - dealt_to_chair_1
        deck[dealt_to_chair_1], deck[stock] = deck[stock], deck[dealt_to_chair_1]
    monkeypatch.setattr(hands, "shuffled", lambda seed: tuple(deck))
    assert [old == new for old, new in zip(before, frames(), strict=True)] == [
        True,
        True,
        False,
        True,
    ]


def test_the_view_tells_time_left_and_never_a_date(clock):
    table = table_of(members(2))
    clock.shift(4)
    frame = frame_for(views_of(look(table)), None)
    assert json.loads(frame)["table"]["clock"] == {"turn_ms": 11_000, "time_bank_ms": 60_000}
    assert "2030" not in frame


@pytest.mark.parametrize("is_veiled", [False, True])
def test_one_viewers_view_is_what_their_socket_is_sent(clock, is_veiled):
    *people, watcher = members(3)
    live = look(table_of(people))
    live.table.keeps_in_step = is_veiled
    spectators = (None, watcher.player_id)
    for viewer in (*spectators, *(each.player_id for each in people)):
        alone = json.loads(json.dumps({"type": "view", **view_for(live, viewer)}))
        assert alone == json.loads(frame_for(views_of(live), viewer))
        assert (alone["table"]["status"] == "veiled") == (is_veiled and viewer in spectators)
