"""Locks and publishes rooms, and filters their lines for each viewer."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet

from chat.models import Line, Report, Room
from chat.policies import RoomPolicy
from chat.validation import MAX_LENGTH
from core.sockets.layer import Message
from core.sockets.push import publish_later

HISTORY_LENGTH = 50
_PUBLIC_KEYS = ("id", "player_id", "name", "bot", "text", "reaction", "spectator")


def topic(policy: RoomPolicy, subject: int) -> str:
    return f"chat.{policy.kind}.{subject}"


@contextmanager
def locked(policy: RoomPolicy, subject: int) -> Iterator[Room]:
    """Open a transaction and lock the room, creating it if necessary."""
    with transaction.atomic():
        rooms = Room.objects.select_for_update(no_key=True)
        yield rooms.get_or_create(kind=policy.kind, subject=subject)[0]


def save_and_publish(policy: RoomPolicy, room: Room) -> None:
    """Save a locked room under a new version, and push it."""
    room.version += 1
    room.save(update_fields=["version"])
    publish_later(topic(policy, room.subject), lambda: transcript(policy, room.subject))


def mark_changed(changed: QuerySet[Room]) -> None:
    """Raise the rooms' versions without a push. Viewers catch up at the next heartbeat."""
    changed.update(version=F("version") + 1)


def versions(policy: RoomPolicy, subjects: Collection[int]) -> dict[int, int]:
    stored = Room.objects.filter(kind=policy.kind, subject__in=subjects)
    return dict.fromkeys(subjects, 0) | dict(stored.values_list("subject", "version"))


def transcript(policy: RoomPolicy, subject: int) -> Message:
    """A room's recent lines, unfiltered. Show them to a viewer only through `heard_by`."""
    version = versions(policy, [subject])[subject]
    said = Line.objects.filter(room__kind=policy.kind, room__subject=subject, is_removed=False)
    recent = said.select_related("author").order_by("-pk")
    # Each side has its own limit, or spectators could push the players' lines out of view.
    lines = [
        line for side in (False, True) for line in recent.filter(by_spectator=side)[:HISTORY_LENGTH]
    ]
    reporters: dict[int, list[int]] = {line.pk: [] for line in lines}
    for line_id, player_id in Report.objects.filter(line__in=lines).values_list("line", "reporter"):
        reporters[line_id].append(player_id)
    return {
        "version": version,
        "lines": [
            {
                "id": line.pk,
                "player_id": line.author_id,
                "name": line.author.name,
                "bot": line.author.is_labelled_bot,
                "text": line.text,
                "reaction": line.reaction or None,
                "spectator": line.by_spectator,
                "reporters": reporters[line.pk],
            }
            for line in sorted(lines, key=lambda line: line.pk)
        ],
        # These are read last, so they include whoever sat down before any of the lines was written.
        "players": policy.players([subject])[subject],
        "hushed": policy.is_hushed(subject),
    }


def empty_transcript(players: list[int], is_hushed: bool) -> Message:
    """The transcript of a room at version 0, in which nothing has been written."""
    return {"version": 0, "lines": [], "players": players, "hushed": is_hushed}


def heard_by(
    full_transcript: Message, player_id: int | None, muted: Collection[int] = ()
) -> list[Message]:
    """The lines of a transcript that this viewer may see. No other code decides that."""
    is_playing = player_id in full_transcript["players"]
    if full_transcript["hushed"] and not is_playing:
        return []
    return [
        {key: line[key] for key in _PUBLIC_KEYS}
        | {
            "reported": player_id in line["reporters"],
            "withheld": line["spectator"] and bool(full_transcript["players"]),
        }
        for line in full_transcript["lines"]
        if not (is_playing and line["spectator"]) and line["player_id"] not in muted
    ]


def view_of(
    policy: RoomPolicy, full_transcript: Message, player_id: int | None, muted: list[Message]
) -> Message:
    """The room as it is sent to one viewer. `player_id` is None unless they are a member."""
    is_playing = player_id in full_transcript["players"]
    is_hushed = full_transcript["hushed"] and not is_playing
    is_open = policy.players_talk if is_playing else not is_hushed
    return {
        "lines": heard_by(full_transcript, player_id, {each["player_id"] for each in muted}),
        "player_id": player_id,
        "playing": is_playing,
        "hushed": is_hushed,
        "may_write": bool(player_id) and is_open,
        "muted": muted,
        "max_length": MAX_LENGTH,
    }
