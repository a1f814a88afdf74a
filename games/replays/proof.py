"""What the replay page needs to check a deal. The verdict is the browser's, never the server's."""

from games.engine.table_view import Json
from games.models import Contribution, Hand, Seat


def dealt(hand: Hand, viewer_id: int | None) -> Json:
    """`hand` must come from `Hand.objects.shown()`."""
    proof, seats = hand.proof(), Seat.objects.in_bulk(hand.seat_ids)
    sent = Contribution.objects.filter(commitment=hand.commitment_id or "").select_related("player")
    return {
        "table": hand.table.code,
        "number": hand.number,
        "restored_at": hand.restored_at,
        "deck": [str(card) for card in hand.record().deal.deck],
        "dealer": hand.dealer,
        "chairs": [seats[seat_id].chair for seat_id in hand.seat_ids],
        "proof": proof and proof.to_json(),
        "senders": [
            {"name": each.player.labelled_name, "randomness": each.randomness} for each in sent
        ],
        "own": next((each.randomness for each in sent if each.player_id == viewer_id), None),
    }
