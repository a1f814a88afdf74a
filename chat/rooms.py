"""The one way to change a room, and the one filter that decides who hears what."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet

from chat.models import Line, Report, Room
from chat.policies import RoomPolicy
from chat.validation import MAX_LENGTH
from core.sockets.layer import Message
from core.sockets.push import publish_later

HISTORY = 50


def topic(policy: RoomPolicy, subject: int) -> str:
    return f"chat.{policy.kind}.{subject}"


@contextmanager
def locked(policy: RoomPolicy, subject: int) -> Iterator[Room]:
    with transaction.atomic():
        rooms = Room.objects.select_for_update(no_key=True)
        yield rooms.get_or_create(kind=policy.kind, subject=subject)[0]


def save_and_publish(policy: RoomPolicy, room: Room) -> None:
    """Save a locked room under a new version, and push it."""
    room.version += 1
    room.save(update_fields=["version"])
    publish_later(topic(policy, room.subject), lambda: transcript(policy, room.subject))


def mark_changed(changed: QuerySet[Room]) -> None:
    """With no push: whoever still has one open catches up at the next heartbeat."""
    changed.update(version=F("version") + 1)


def versions(policy: RoomPolicy, subjects: Collection[int]) -> dict[int, int]:
    stored = Room.objects.filter(kind=policy.kind, subject__in=subjects)
    return dict.fromkeys(subjects, 0) | dict(stored.values_list("subject", "version"))


def transcript(policy: RoomPolicy, subject: int) -> Message:
    """A push: all that anybody may hear. It reaches a viewer only through `heard_by`."""
    version = versions(policy, [subject])[subject]
    said = Line.objects.filter(room__kind=policy.kind, room__subject=subject, is_removed=False)
    recent = said.select_related("author").order_by("-pk")
    # Counted apart, or a crowd could push the players' own talk out of their sight.
    lines = [line for side in (False, True) for line in recent.filter(by_spectator=side)[:HISTORY]]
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
                "spectator": line.by_spectator,
                "reporters": reporters[line.pk],
            }
            for line in sorted(lines, key=lambda line: line.pk)
        ],
        # Read last: whoever sat down before one of these lines was said is then sure to be here.
        "players": policy.players([subject])[subject],
        "hushed": policy.is_hushed(subject),
    }


def silence(players: list[int], is_hushed: bool) -> Message:
    """The transcript of a room at version 0, in which nothing has been said."""
    return {"version": 0, "lines": [], "players": players, "hushed": is_hushed}


def heard_by(talk: Message, player_id: int | None, muted: Collection[int] = ()) -> list[Message]:
    is_playing = player_id in talk["players"]
    if talk["hushed"] and not is_playing:
        return []
    return [
        {key: line[key] for key in ("id", "player_id", "name", "bot", "text", "spectator")}
        | {
            "reported": player_id in line["reporters"],
            "withheld": line["spectator"] and bool(talk["players"]),
        }
        for line in talk["lines"]
        if not (is_playing and line["spectator"]) and line["player_id"] not in muted
    ]


def view_of(
    policy: RoomPolicy, talk: Message, player_id: int | None, muted: list[Message]
) -> Message:
    """What a member, or else a visitor, is shown of a transcript."""
    is_playing = player_id in talk["players"]
    is_hushed = talk["hushed"] and not is_playing
    is_open = policy.players_talk if is_playing else not is_hushed
    return {
        "lines": heard_by(talk, player_id, {each["player_id"] for each in muted}),
        "player_id": player_id,
        "playing": is_playing,
        "hushed": is_hushed,
        "may_write": bool(player_id) and is_open,
        "muted": muted,
        "max_length": MAX_LENGTH,
    }
