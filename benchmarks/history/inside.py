"""The jobs that need Django, which knows one club to a process: the one that `GORB_*` names."""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

import django


def build(scale: str) -> None:
    from django.db import connection

    from benchmarks.history import building
    from gorbclub.ops import database

    database.prepare()
    connection.close()  # a database can leave WAL mode only through its sole connection
    pragmas = ("journal_mode=MEMORY", "synchronous=OFF", "foreign_keys=OFF")
    connection.settings_dict["OPTIONS"]["init_command"] = ";".join(f"PRAGMA {p}" for p in pragmas)
    building.build(building.Size.at(float(scale)))


def pages(only: str = "", explain: str = "") -> None:
    from benchmarks.history.pages import measure

    print(json.dumps(measure(only, bool(explain))))


def download(path: str) -> None:
    from benchmarks.history.pages import organizer

    response: Any = organizer().get(path)
    assert response.status_code == 200, response
    sys.stdout.buffer.writelines(response.streaming_content)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.fixed_deals_settings"
    django.setup()
    job, *arguments = sys.argv[1:]
    jobs: dict[str, Callable[..., None]] = {"build": build, "pages": pages, "download": download}
    jobs[job](*arguments)
