"""Filling in the organizer's forms."""

from tests.support.html import parse

ADMIN = "/admin/tournaments/tournament"


def values_on(page):
    """What a browser would send if nothing were touched."""
    values = {}
    for field in parse(page).select("input[name], select[name], textarea[name]"):
        name = field["name"]
        if field.name == "textarea":
            values[name] = field.get_text().removeprefix("\n").replace("\n", "\r\n")
        elif field.name == "select":
            if selected := field.select("option[selected]"):
                values[name] = selected[-1]["value"]
        elif field["type"] not in ("radio", "checkbox"):
            values[name] = field.get("value", "")
        elif field.has_attr("checked"):
            values[name] = field.get("value", "on")
    return values


def form_values(desk, path):
    return values_on(desk.get(path))


def save(desk, path, **values):
    return desk.post(path, form_values(desk, path) | values, follow=True)


def add(desk, **values):
    return save(desk, f"{ADMIN}/add/", **{"name": "Cup", "starts_at": "2030-03-08T19:00"} | values)
