"""One-line summaries of finished hands, made from their stored results."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Hand, Seat
from games.rules.hand import Win


@dataclass(frozen=True)
class Summary:
    hand: Hand
    outcome: str
    changer: Player | None
    bank: int
    """The chips that were played for."""
    net: int | None
    """What the given player won or lost, or None if they were not dealt in."""


def summarize(hands: Sequence[Hand], player_id: int | None) -> list[Summary]:
    seat_ids = {seat_id for hand in hands for seat_id in hand.seat_ids}
    seats = Seat.objects.select_related("player").in_bulk(seat_ids)
    return [
        _summary(hand, [seats[seat_id].player for seat_id in hand.seat_ids], player_id)
        for hand in hands
    ]


def _summary(hand: Hand, players: list[Player], player_id: int | None) -> Summary:
    result = hand.result
    assert result is not None
    nets: dict[int | None, int] = {
        player.pk: net for player, net in zip(players, hand.nets().values(), strict=True)
    }
    winner, changer = (
        None if result[role] is None else players[result[role]] for role in ("winner", "changer")
    )
    bank = hand.carried + hand.ante * len(players)
    return Summary(hand, _outcome(winner, result["by"]), changer, bank, nets.get(player_id))


def _outcome(winner: Player | None, by: str | None) -> str:
    if winner is None or by is None:
        return _("Nobody takes three")
    words = {
        Win.TRICKS: _("%(name)s takes three tricks"),
        Win.GORB: _("%(name)s shows a gorb"),
        Win.MOST_TRICKS: _("%(name)s wins with the most tricks"),
    }
    return words[Win(by)] % {"name": winner.shown_name}
