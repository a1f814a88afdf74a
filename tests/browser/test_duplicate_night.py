"""Two members at different tables of a duplicate event, and somebody watching."""

from playwright.sync_api import expect

from tests.scenes import format_scenes
from tests.support.browsing import DESKTOP, PHONE, cards_on, play_a_turn
from tests.support.server import eventually


def test_tables_wait_for_each_other_and_a_spectator_sees_no_card(server, visit):
    settings = {"format": "duplicate", "table_size": 2, "round_count": 1}
    cup = server.stage(format_scenes.started, names=["Anna", "Boris"], **settings)
    anna = visit(cup["tables"]["Anna"], cup["sessions"]["Anna"], **PHONE)
    expect(anna.locator("#prompt")).to_contain_text("Waiting for the other tables")
    watcher = visit(cup["tables"]["Boris"], **DESKTOP)
    expect(watcher.locator("#prompt")).to_contain_text("Still to arrive: Boris")

    boris = visit(cup["tables"]["Boris"], cup["sessions"]["Boris"], **DESKTOP)
    expect(anna.locator("#hand button")).to_have_count(5)

    def is_waiting():
        play_a_turn(boris)
        return "Waiting for the other tables" in boris.locator("#prompt").inner_text()

    eventually(is_waiting, "Boris to finish the first deal")
    expect(watcher.locator("#prompt")).to_contain_text("Its cards stay hidden")
    assert cards_on(watcher) == []
    expect(boris.locator(".replay-link")).to_be_hidden()

    def is_over():
        for page in (anna, boris):
            play_a_turn(page)
        return anna.locator("#places").is_visible()

    eventually(is_over, "both deals to be played")
    expect(boris.locator("#places")).to_contain_text("comparing each deal")
    eventually(lambda: server.json(f"/api/v1{cup['path']}")["status"] == "finished")
    anna.goto(f"{cup['tables']['Anna']}hands/2/")
    expect(anna.locator("#fairness")).to_have_attribute("data-verdict", "verified")
    assert "All agree" in server.run("verify").stdout
