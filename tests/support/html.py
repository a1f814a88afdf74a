"""Reading a page as a browser would, so that a test depends on no spacing or attribute order."""

from bs4 import BeautifulSoup


def parse(page):
    """A response or its text. Search the result with `select` and `select_one`."""
    return BeautifulSoup(getattr(page, "text", page), "html.parser")


def words(element):
    """What a reader sees of it, with single spaces."""
    return " ".join(element.get_text().split())


def hidden_fields(form):
    """The names and values of the hidden inputs in a form, or a whole page."""
    return {each["name"]: each.get("value", "") for each in form.select("input[type=hidden][name]")}
