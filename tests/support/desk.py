"""Filling in the organizer's forms."""

from html.parser import HTMLParser

ADMIN = "/admin/tournaments/tournament"


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._select, self._area = {}, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "textarea":
            self._area = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self._select] = attrs["value"]
        elif tag == "input" and attrs["type"] in ("radio", "checkbox"):
            if "checked" in attrs:
                self.values[attrs["name"]] = attrs.get("value", "on")
        elif tag == "input":
            self.values[attrs["name"]] = attrs.get("value", "")

    def handle_data(self, data):
        if self._area:
            self.values[self._area] = data.removeprefix("\n").replace("\n", "\r\n")
            self._area = None


def values_on(page):
    """What a browser would send if nothing were touched."""
    fields = _Fields()
    fields.feed(page.text)
    return fields.values


def form_values(desk, path):
    return values_on(desk.get(path))


def save(desk, path, **values):
    return desk.post(path, form_values(desk, path) | values, follow=True)


def add(desk, **values):
    return save(desk, f"{ADMIN}/add/", **{"name": "Cup", "starts_at": "2030-03-08T19:00"} | values)
