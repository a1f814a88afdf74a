"""The browser's part in a fair deal, over plain HTTP."""

import json

from playwright.sync_api import expect

from tests.scenes import fair_scenes
from tests.support.browsing import PHONE, play_a_turn, serious_faults
from tests.support.fair_deals import VECTOR, forgeries
from tests.support.server import eventually

# What the server said of the deal is replaced once, after parsing and before any module runs.
FORGING = """document.addEventListener("readystatechange", () => {
  if (sessionStorage.forged) document.getElementById("dealt").textContent = sessionStorage.forged;
  sessionStorage.clear();
}, { once: true })"""


def said(page):
    """The names of the headline and the sentences that the check has chosen."""
    expect(page.locator("#fairness[data-verdict]")).to_be_visible()
    shown = page.locator("#fairness [data-if]:not([hidden])")
    return set(shown.evaluate_all("all => all.map((each) => each.dataset.if)"))


def test_the_page_on_fair_deals_is_served_where_browsers_offer_no_crypto(visit):
    page = visit("/fair-deals/", **PHONE)
    expect(page.locator("main")).to_contain_text("could still read the cards")
    assert page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
    assert serious_faults(page) == []


def test_a_player_takes_part_in_the_first_deal_and_catches_every_lie_about_it(server, visit):
    table = server.stage(fair_scenes.undealt_table)
    page = visit(table["path"], table["session"], **PHONE)
    page.get_by_title("Settings").tap()
    expect(page.locator("#commitment code")).to_have_text(table["commitment"])
    eventually(lambda: "accepted" in page.evaluate("localStorage.deals"), "the acknowledgement")
    page.reload()  # which must not forget it
    server.stage(fair_scenes.deal)

    def is_over():
        play_a_turn(page)
        return page.locator(".replay-link").is_visible()

    eventually(is_over, "the hand to end")
    replay = f"{table['path']}hands/1/"
    page.goto(replay)
    assert said(page) == {"verified", "yours"}
    page.get_by_text("has checked the shuffle").tap()
    expect(page.locator("#fairness")).to_contain_text(table["commitment"])
    expect(page.locator(".senders b")).to_have_text(["Anna"])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_faults(page) == []
    assert said(visit(replay, table["session"])) == {"consistent", "no_memory", "elsewhere"}

    page.add_init_script(FORGING)

    def said_of(forged):
        page.evaluate("(text) => { sessionStorage.forged = text; }", json.dumps(forged))
        page.reload()
        return said(page)

    dealt = json.loads(page.locator("#dealt").text_content())
    for forged, flaw in forgeries(dealt):
        assert said_of(forged) == {"failed", flaw}
    assert said_of(dealt | {"proof": None}) == {"failed", "withheld"}
    another_deal = {"deck": VECTOR["deck"], "proof": VECTOR["proof"]}
    assert said_of(dealt | another_deal) == {"failed", "other_cards"}

    # A server whose story holds together is caught only by what the browser remembers.
    key = f"{dealt['table']}/1"
    noted = json.loads(page.evaluate("localStorage.deals"))[key]
    of_the_round = {"commitment": "0" * 64, "before": 1}
    restored = f"{dealt['table']}@2030-03-01T18:00:00+00:00/1"
    seen, undealt = noted["seen"], dealt["deck"][-1]
    assert len(set(seen["chairs"].values())) == len(dealt["chairs"]) or not seen["chairs"]  # a горб
    for notes, expected in [
        ({key: noted | {"seen": seen | {"chairs": {undealt: 0}}}}, {"failed", "not_as_held"}),
        ({key: noted | {"seen": seen | {"turned": [undealt]}}}, {"failed", "not_as_held"}),
        ({key: noted | {"commitment": "0" * 64}}, {"failed", "swapped"}),
        ({key: noted, f"{dealt['table']}/round": of_the_round}, {"failed", "swapped"}),
        ({key: noted, restored: noted | of_the_round}, {"verified", "yours", "restored"}),
        ({restored: noted | of_the_round}, {"replaced", "restored"}),
        ({key: noted | {"accepted": "0" * 64}}, {"failed", "dropped"}),
        ({key: noted | {"sent": "0" * 64}}, {"verified", "yours"}),  # another tab's, refused
        ({key: noted | {"sent": "0" * 64, "accepted": None}}, {"doubtful", "left_out"}),
        ({key: noted | {"sent": None, "accepted": None}}, {"consistent", "seen"}),
        (
            {key: noted | {"held": noted["held"] | {"cards": dealt["deck"][-5:]}}},
            {"failed", "not_as_held"},
        ),
    ]:
        page.evaluate("(notes) => { localStorage.deals = notes; }", json.dumps(notes))
        page.reload()
        assert said(page) - {"elsewhere"} == expected
