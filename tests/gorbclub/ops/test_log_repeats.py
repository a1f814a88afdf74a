import logging
import sys

from gorbclub.ops.logs import repeats


def record(raiser=None):
    trouble = None
    if raiser:
        try:
            raiser()
        except ValueError:
            trouble = sys.exc_info()
    return logging.LogRecord("club", logging.ERROR, "here.py", 1, "Table %s failed", (7,), trouble)


def test_a_repeated_trouble_is_logged_a_few_times_and_then_counted(monkeypatch):
    few = repeats.FewRepeats()
    assert sum(few.filter(record()) for _ in range(100)) == 3
    monkeypatch.setattr(repeats, "SECONDS", 0)
    assert few.filter(later := record())
    assert later.getMessage() == "Table 7 failed [97 more like this were left out]"


def test_a_flood_of_one_error_does_not_hide_another():
    few = repeats.FewRepeats()
    assert sum(few.filter(record(lambda: int("x"))) for _ in range(100)) == 3
    assert few.filter(record(lambda: float("x")))
