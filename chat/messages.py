"""Sending a chat message."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import membership
from chat import rooms, validation
from chat.models import Line
from chat.policies import RoomPolicy
from core import rate_limits
from core.errors import Refusal

RATES = ((5, 10), (60, 600))
"""A member may send 5 messages in 10 seconds and 60 in 10 minutes, in all rooms together."""


@transaction.atomic
def say(
    policy: RoomPolicy, subject: int, player_id: int, command_id: str, said: str | Line.Reaction
) -> bool:
    """Add a line to a room, and return whether it is hidden from somebody who is in play.

    A repeat of `command_id` is stored once, and does not count against the rates.
    """
    if isinstance(said, Line.Reaction):
        text, reaction = said.label, said.value
    else:
        text, reaction = validation.clean_text(said), ""
    membership.lock_player(player_id)
    with rooms.locked(policy, subject) as room:
        if earlier := room.lines.filter(author=player_id, command_id=command_id).first():
            if (earlier.text, earlier.reaction) != (text, reaction):
                raise Refusal("id_reused", _("That id belongs to a different message."))
            return _is_withheld(policy, subject, earlier)
        is_spectator = policy.is_spectator(subject, player_id)
        if is_spectator and policy.is_hushed(subject):
            raise Refusal(
                "chat_closed", _("This chat is closed while the tables play the same deals.")
            )
        if not (is_spectator or policy.players_talk):
            raise Refusal(
                "chat_closed_in_play", _("This chat opens again when your table has finished.")
            )
        too_often = _("You are writing too often. Wait a little and send again.")
        rate_limits.enforce(f"say:{player_id}", *RATES, message=too_often)
        line = room.lines.create(
            author_id=player_id,
            command_id=command_id,
            text=text,
            reaction=reaction,
            by_spectator=is_spectator,
        )
        rooms.save_and_publish(policy, room)
        return _is_withheld(policy, subject, line)


def _is_withheld(policy: RoomPolicy, subject: int, line: Line) -> bool:
    return line.by_spectator and bool(policy.players([subject])[subject])
