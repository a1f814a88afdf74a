"""Finds what is wrong with the table's layout at the page's present size."""

from itertools import combinations

SCREENS = [(360, 640), (390, 844), (640, 360), (844, 390), (1440, 900)]
SMALLEST_TEXT_PX = 12
TOLERANCE_PX = 2
"""A rotated card's box is a little larger than the card."""

# Each part belongs to a group. Parts of one group, such as the cards of a trick, may overlap.
_PARTS = """() => {
  const parts = `.seat-plate, .seat-face, .seat-tag, .clock, .open-cards, .trump > *, .bank > *,
    .play, #reactions > summary, #remark, .table-bar .tool, #prompt, #calls, #ready,
    #hand gorb-card`;
  return [...document.querySelectorAll(parts)].flatMap((part) => {
    const group = part.closest(".seat, .trump, .bank, .middle, #hand") ?? part;
    const box = part.getBoundingClientRect().toJSON();
    const name = group.dataset.chair ?? (group.id || group.className);
    return box.width && box.height ? [{ group: name, name: part.className, ...box }] : [];
  });
}"""

# The ranks on cards are left out: they are drawings, which are scaled with the card.
_TEXTS = """() => [...document.querySelectorAll("body :not(svg *, .unseen, .unseen *)")]
  .filter((each) => each.getClientRects().length)
  .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .map((each) => [each.textContent, parseFloat(getComputedStyle(each).fontSize)])"""

# The letters of each name that are not cut off or hidden by the ellipsis.
_NAMES_AS_SHOWN = """() => [...document.querySelectorAll(".seat:not(.vacant) .seat-name")].map(
  (name) => [...name.children].map((part) => {
    const [text, range] = [part.firstChild, document.createRange()];
    const isCut = part.scrollWidth > part.clientWidth;
    const ellipsis = isCut ? parseFloat(getComputedStyle(part).fontSize) : -1;
    const edge = part.getBoundingClientRect().right - ellipsis;
    range.selectNodeContents(text);
    while (range.endOffset && range.getBoundingClientRect().right > edge) {
      range.setEnd(text, range.endOffset - 1);
    }
    return range.toString();
  }).join("…"))"""


def _overlap(one, other):
    return all(
        min(one[high], other[high]) - max(one[low], other[low]) > TOLERANCE_PX
        for low, high in (("left", "right"), ("top", "bottom"))
    )


def layout_faults(page):
    # The board measures itself in the frame after a resize.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    parts, names = page.evaluate(_PARTS), page.evaluate(_NAMES_AS_SHOWN)
    assert len(parts) > len(names) > 1
    width, height = page.viewport_size["width"], page.viewport_size["height"]
    overlaps = [
        f"{one['name']} of {one['group']} overlaps {other['name']} of {other['group']}"
        for one, other in combinations(parts, 2)
        if one["group"] != other["group"] and _overlap(one, other)
    ]
    outside = [
        f"{part['name']} of {part['group']} is off the screen"
        for part in parts
        # The feet of one's own cards may run off the screen.
        if min(part["left"], part["top"], width - part["right"]) < -TOLERANCE_PX
        or (part["group"] != "hand" and part["bottom"] > height + TOLERANCE_PX)
    ]
    small = [f"{text} is {px} px" for text, px in page.evaluate(_TEXTS) if px < SMALLEST_TEXT_PX]
    alike = [f"two names read {one}" for one, other in combinations(names, 2) if one == other]
    return overlaps + outside + small + alike
