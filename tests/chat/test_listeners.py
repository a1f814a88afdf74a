"""What one viewer hears of a room's pushes."""

import asyncio
import json

from chat.listeners import RoomListener
from core.sockets.hub import hub
from core.sockets.push import publish_now
from games.chat_room import TABLE_ROOM_POLICY

ANNA = 1
HINT = {
    "id": 1,
    "player_id": 2,
    "name": "Boris",
    "bot": False,
    "text": "She has the ace",
    "reaction": None,
    "spectator": True,
    "reporters": [],
}


async def test_a_late_push_does_not_take_a_player_for_the_spectator_that_they_were():
    frames = asyncio.Queue()
    listener = RoomListener(TABLE_ROOM_POLICY, 1, ANNA, frames.put)
    topic = listener.topics[0]
    talk = {"version": 1, "lines": [HINT], "players": [ANNA], "hushed": False}
    listener.update(talk)
    await hub().join(topic, listener)

    built_before_she_sat = talk | {"players": []}
    greeting = HINT | {"id": 2, "player_id": 3, "text": "Good luck", "spectator": False}
    following = talk | {"version": 2, "lines": [HINT, greeting]}
    publish_now([each | {"topic": topic} for each in (built_before_she_sat, following)])

    heard = json.loads(await frames.get())
    await hub().leave(topic, listener)
    assert [line["text"] for line in heard["lines"]] == ["Good luck"]
