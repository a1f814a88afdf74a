"""Checks that nobody is sent a card that they may not see.

It works this out from the deck, and not with `games.rules.sight`, which is what it checks.
"""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from core.sockets.layer import Message
from games.engine.table_view import frame_for
from games.models import Hand
from games.rules.cards import DECK, Card, parse_action
from games.rules.hand import Deal, HandState, Win, gorb_of
from gorbclub.simulation import queries
from gorbclub.simulation.errors import InvariantError

_CARD = re.compile('"({})"'.format("|".join(re.escape(str(card)) for card in DECK)))


class _HandSecrets(NamedTuple):
    deal: Deal
    players: list[int]
    seeds: list[str]
    shared: str | None
    """The hand's commitment, if other tables deal from it too."""


class SecrecyCheck:
    def __init__(self) -> None:
        self._dealt: dict[int, _HandSecrets] = {}

    def check(self, table_id: int, views: Message) -> None:
        """Check the frame of every seated player, and a spectator's."""
        hands = [each for each in queries.hands(table_id) if each.first_version <= views["version"]]
        if not hands:
            return
        hand, dealt = hands[-1], self._as_dealt(hands[-1].pk)
        made = [move.action for move in hand.moves if move.version <= views["version"]]
        state = HandState.replay(dealt.deal, map(parse_action, made))
        face_up = {*made, *_names(state.turned)}
        if state.outcome and state.outcome.by is Win.GORB:
            face_up |= _names(gorb_of(state.trump))
        own: dict[int | None, set[str]] = dict(
            zip(dealt.players, map(_names, state.cards), strict=True)
        )

        for viewer in (None, *map(int, views["private"])):
            frame = frame_for(views, viewer)
            hidden = set(_CARD.findall(frame)) - face_up - own.get(viewer, set())
            if hidden or any(seed in frame for seed in dealt.seeds):
                sent = " ".join(sorted(hidden)) or "the seed"
                raise InvariantError(f"viewer {viewer} of table {table_id} was sent {sent}")
        is_shown = json.loads(views["public"])["hand"]
        if dealt.shared and is_shown and queries.has_yet_to_finish(dealt.shared, hand.number):
            raise InvariantError(
                f"table {table_id} showed deal {hand.number} before all had played it"
            )

    def _as_dealt(self, hand_id: int) -> _HandSecrets:
        if hand_id not in self._dealt:
            hand = Hand.objects.select_related("table", "commitment").get(pk=hand_id)
            players = [queries.player_in(seat_id) for seat_id in hand.seat_ids]
            seeds = [hand.seed]
            if commitment := hand.commitment:
                seeds += [commitment.secret, commitment.server_seed(hand.number)]
            shared = hand.commitment_id if hand.table.keeps_in_step else None
            self._dealt[hand_id] = _HandSecrets(hand.record().deal, players, seeds, shared)
        return self._dealt[hand_id]


def _names(cards: Iterable[Card]) -> set[str]:
    return {str(card) for card in cards}
