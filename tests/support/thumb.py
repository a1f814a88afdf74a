"""Real touches that carry their own times, so that a slow machine cannot stretch a double tap."""

import math
import time


class Thumb:
    def __init__(self, page):
        self.page, self.at = page, time.time()
        self.device = page.context.new_cdp_session(page)

    def tap(self, target, after_ms=1000):
        self.point = _left_side(target)
        self.tap_again(after_ms)

    def tap_again(self, after_ms):
        self.at += after_ms / 1000
        point = dict(zip("xy", self.point, strict=True))
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": self.at}
            self.device.send("Input.dispatchTouchEvent", touch)
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def is_over(self, selector):
        under = "([x, y, selector]) => Boolean(document.elementFromPoint(x, y).closest(selector))"
        return self.page.evaluate(under, [*self.point, selector])

    def distance_to(self, target):
        return math.dist(self.point, _left_side(target))


def _left_side(target):
    """The cards of a fan overlap, so only their left side is sure to be in reach."""
    box = target.bounding_box()
    return box["x"] + 40, box["y"] + box["height"] / 2
