from playwright.sync_api import expect

from tests.scenes import chat_scenes, club_scenes
from tests.support.browsing import DESKTOP, PHONE, play_a_turn, serious_faults

MARKUP = "<img src=x onerror=alert(1)> & <b>luck</b>"


def box(page):
    return page.get_by_role("textbox", name="Message")


def write(page, text):
    box(page).fill(text)
    box(page).press("Enter")


def react(page, words):
    page.get_by_title("Quick reactions").click()
    page.get_by_role("button", name=words).click()


def lines(page):
    return page.locator(".chat-line bdi")


def test_chat_at_a_table_between_a_phone_and_a_desktop(server, visit):
    table = server.stage(chat_scenes.watched_table, players=["Anna", "Борис"], spectators=["Eva"])
    phone = visit(table["path"], table["sessions"]["Anna"], **PHONE)
    desktop = visit(table["path"], table["sessions"]["Борис"], **DESKTOP)
    spectator = visit(table["path"], table["sessions"]["Eva"], **DESKTOP)
    expect(phone.locator(".chat-playing")).not_to_have_attribute("hidden", "")

    write(spectator, "keep it")
    expect(spectator.locator(".chat-line")).to_contain_text("Eva spectator keep it")
    expect(spectator.get_by_text("The players will see this when")).to_be_visible()
    write(desktop, MARKUP)
    expect(phone.locator(".chat-unread b")).to_have_text("1")
    phone.locator("#chat-button").tap()
    expect(lines(phone)).to_have_text([MARKUP])
    expect(phone.get_by_role("link", name="Борис")).to_have_count(0)
    expect(spectator.locator("#chat").get_by_role("link", name="Борис")).to_be_visible()

    # It is the desktop's turn, and its keys belong to the text.
    expect(box(desktop)).to_have_value("")
    for key in ("a", "ArrowLeft", "b", "Enter"):
        desktop.keyboard.press(key)
    expect(lines(phone)).to_have_text([MARKUP, "ba"])
    expect(desktop.locator("#table")).to_have_attribute("data-my-turn", "")

    turn = phone.get_by_role("button", name="Your turn: back to the table")
    expect(turn).to_be_hidden()
    while not play_a_turn(desktop):
        pass
    expect(turn).to_be_visible()
    assert serious_faults(phone) == []
    turn.tap()
    expect(phone.locator("#chat")).to_be_hidden()

    # A reaction shows at its seat, and is read out once. It is not an unread message.
    expect(spectator.locator("#reactions")).to_be_hidden()
    for words in ("Bravo!", "Oops!"):
        react(desktop, words)
        expect(phone.locator(".far .speech")).to_have_text(words)
    expect(phone.locator("#commentary p", has_text="!")).to_have_text(["Борис: Bravo!"])
    expect(phone.locator(".chat-unread")).to_be_hidden()
    expect(lines(spectator).last).to_have_text("Oops!")

    desktop.get_by_role("button", name="Turn chat off").click()
    expect(desktop.locator("#reactions")).to_be_hidden()
    react(phone, "Thanks!")
    expect(lines(desktop).last).to_have_text("Thanks!")
    assert desktop.locator(".far .speech").count() == 0


def test_an_events_chat_keeps_text_and_can_be_muted_and_cleaned(server, visit):
    event = server.stage(chat_scenes.event, names=["Anna", "Борис"])
    anna = visit(event["path"], event["sessions"]["Anna"], **PHONE)
    boris = visit(event["path"], event["sessions"]["Борис"], **DESKTOP)

    write(boris, "x" * 5000)
    expect(boris.locator(".chat-status")).to_contain_text("too long")
    expect(box(boris)).to_have_value("x" * 5000)
    boris.context.set_offline(True)
    expect(boris.locator(".chat-status")).to_contain_text("Connection lost")
    write(boris, "rude")
    expect(box(boris)).to_have_value("rude")
    boris.context.set_offline(False)
    expect(box(boris)).to_have_value("")
    expect(lines(anna)).to_have_text(["rude"])

    for action in ("Report", "Mute"):
        anna.get_by_role("button", name="Mute or report").tap()
        assert serious_faults(anna) == []
        anna.get_by_role("button", name=action, exact=True).tap()
    expect(lines(anna)).to_have_count(0)
    box(anna).fill("half a thought")
    anna.reload()
    expect(box(anna)).to_have_value("half a thought")
    anna.get_by_text("Muted members").tap()
    expect(lines(anna)).to_have_count(0)
    anna.get_by_role("button", name="Unmute").tap()
    expect(lines(anna)).to_have_text(["rude"])

    organizer = server.stage(club_scenes.sessions, names=["Ольга"], role="organizer")["Ольга"]
    desk = visit("/admin/chat/report/", organizer, **DESKTOP)
    desk.get_by_role("link", name="rude").click()
    desk.get_by_role("link", name="Remove the message").click()
    desk.get_by_role("button", name="Confirm").click()
    expect(lines(anna)).to_have_count(0)

    anna.get_by_role("button", name="Turn chat off").tap()
    anna.reload()
    expect(anna.get_by_text("Chat is off on this device.")).to_be_visible()
    expect(anna.get_by_role("log")).to_be_hidden()
