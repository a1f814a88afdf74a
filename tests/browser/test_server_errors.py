"""The table page, while the server cannot store a move."""

import json
import re

from playwright.sync_api import expect

from tests.scenes import club_scenes


def test_a_move_that_the_server_fails_to_store_is_sent_again_by_itself(server, visit):
    table = server.stage(club_scenes.table, names=["Anna", "Boris"])
    boris, sent = visit("/", table["sessions"]["Boris"]), []

    def relay(line):
        upstream = line.connect_to_server()

        def fail_twice(text):
            message = json.loads(text)
            if message["type"] == "move":
                sent.append(message)
            if message["type"] == "move" and len(sent) <= 2:
                failure = {"type": "refused", "code": "server_error", "message": "Try again."}
                line.send(json.dumps({"id": message["id"], **failure}))
            else:
                upstream.send(text)

        line.on_message(fail_twice)

    boris.route_web_socket(re.compile(r"/ws/tables/\w+/page/\?"), relay)
    boris.goto(table["path"])
    keep = boris.locator("[data-call=keep][data-legal]")
    expect(keep).to_be_visible()
    version = boris.locator("#table").get_attribute("data-version")
    keep.click()
    expect(boris.locator("#table")).not_to_have_attribute("data-version", version)
    expect(boris.get_by_text("Try again.")).to_have_count(0)
    assert sent == [sent[0]] * 3
    assert server.stage(club_scenes.logs) == [[["keep", "player"]]]
