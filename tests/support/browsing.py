"""What browser tests share."""

import pytest

from tests.support.server import ROOT

# Not localhost, which browsers treat as secure: a club's Wi-Fi gets no such favour.
HOST = "club.test"

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def serious_faults(page):
    """What axe-core finds serious or critical on the page as it stands."""
    if not AXE.exists():
        pytest.skip("needs axe-core: run `npm install`")
    page.evaluate(AXE.read_text())
    return [
        (fault["id"], [node["html"][:120] for node in fault["nodes"]])
        for fault in page.evaluate("axe.run()")["violations"]
        if fault["impact"] in ("serious", "critical")
    ]
