"""Filling in the organizer's forms."""

from html.parser import HTMLParser

ADMIN = "/admin/tournaments/tournament"


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._select = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self._select] = attrs["value"]
        elif tag == "input" and attrs["type"] in ("radio", "checkbox"):
            if "checked" in attrs:
                self.values[attrs["name"]] = attrs.get("value", "on")
        elif tag == "input":
            self.values[attrs["name"]] = attrs.get("value", "")


def form_values(desk, path):
    """What a browser would send if nothing were touched."""
    fields = _Fields()
    fields.feed(desk.get(path).text)
    return fields.values


def save(desk, path, **values):
    return desk.post(path, form_values(desk, path) | values, follow=True)


def add(desk, **values):
    return save(desk, f"{ADMIN}/add/", **{"name": "Cup", "starts_at": "2030-03-08T19:00"} | values)
