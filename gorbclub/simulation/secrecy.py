"""Nobody is sent a card that is not theirs to see. Worked out from the deck, not from a sight."""

import json
import re
from typing import Any

from games.models import Hand, Seat, Table
from games.rules.cards import DECK, parse_action
from games.rules.hand import Hand as HandState
from games.rules.hand import Win, gorb_of
from games.table_view import frame_for
from gorbclub.simulation.promises import Broken
from realtime.layer import Message

_CARD = re.compile('"({})"'.format("|".join(re.escape(str(card)) for card in DECK)))


def check(table_id: int, views: Message) -> None:
    """Of every seated player's frame, and a spectator's."""
    hands = Hand.objects.filter(table=table_id, first_version__lte=views["version"])
    hand = hands.order_by("number").last()
    if hand is None:
        return
    made = [move for move in hand.moves if move.version <= views["version"]]
    state = HandState.replay(hand.record().deal, [parse_action(move.action) for move in made])
    face_up = {move.action for move in made} | _names(state.turned)
    if state.outcome and state.outcome.by is Win.GORB:
        face_up |= _names(gorb_of(state.trump))
    players = dict(Seat.objects.filter(pk__in=hand.seat_ids).values_list("pk", "player"))
    own = {players[seat]: _names(state.cards[at]) for at, seat in enumerate(hand.seat_ids)}

    for viewer in (None, *map(int, views["private"])):
        frame = frame_for(views, viewer)
        hidden = set(_CARD.findall(frame)) - face_up - own.get(viewer, set())
        if hidden or hand.seed in frame:
            raise Broken(f"viewer {viewer} of table {table_id} was sent {sorted(hidden)}")
    if json.loads(views["public"])["hand"]:
        _check_played_everywhere(hand)


def _check_played_everywhere(hand: Hand) -> None:
    """Spectators see a shared deal only once every table that shares it is done with it."""
    sharing = Table.objects.filter(deal_series=hand.table.deal_series, closed_at=None)
    done = Hand.objects.filter(number=hand.number, finished_at__isnull=False).values("table")
    if hand.table.deal_series and sharing.exclude(pk__in=done).exists():
        raise Broken(f"deal {hand.number} was shown at table {hand.table_id} too soon")


def _names(cards: Any) -> set[str]:
    return {str(card) for card in cards}
