import gc
import shutil
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from core import optional_cache, rate_limits
from core.db import writer
from gorbclub.web import featured
from tests.support import fixed_deals, second_database
from tests.support.channels import phones  # noqa: F401
from tests.support.club import drop_ledger_triggers, member
from tests.support.server import Server
from tests.support.staging import StagedServer

fixed_deals.install()
hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

SLOW = (
    "tests/tournaments/rounds/test_every_headcount.py",
    "tests/faults/",
    "tests/browser/",
    "tests/server/",
    "tests/released/",
)
"""Run only when they are named, or with --all."""
SLOWEST = (*SLOW, "tests/security/", "tests/games/", "tests/tournaments/")
"""Workers take files in this order and then the rest, so that no long one is left for the end."""


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run real servers and browsers too")
    parser.addoption("--no-skips", action="store_true", help="fail a test instead of skipping it")


def _is_a_quick_run(config):
    return not (config.getoption("--all") or config.getoption("file_or_dir"))


def pytest_terminal_summary(terminalreporter, config):
    if _is_a_quick_run(config):
        terminalreporter.write_line("Add --all for the slow tests, with real servers and browsers.")


def pytest_collection_modifyitems(config, items):
    if _is_a_quick_run(config):
        config.hook.pytest_deselected(items=[i for i in items if i.nodeid.startswith(SLOW)])
        items[:] = [item for item in items if not item.nodeid.startswith(SLOW)]
    items.sort(key=lambda item: [not item.nodeid.startswith(path) for path in SLOWEST])


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all that has been imported
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"not allowed here: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _clean_slate(monkeypatch):
    cache.clear()
    rate_limits.reset()
    monkeypatch.setattr(optional_cache, "_retry_at", 0.0)
    # Every test's clock starts at one moment, so it would go on showing an earlier test's table.
    monkeypatch.setattr(featured, "_featured_table", featured.FeaturedTable())
    translation.activate("en")


@pytest.fixture
def committing(monkeypatch, transactional_db):
    """A database that really commits, for tests with threads, sockets or pushes."""
    yield
    writer.stop()
    drop_ledger_triggers()  # so that it can be flushed, which puts them back
    connection.close()
    if connection.vendor == "postgresql":
        monkeypatch.setattr(connection.ops, "sql_flush", _deletions)


def _deletions(style, tables, **options):
    """PostgreSQL's TRUNCATE makes a new file for every table and index, which is slow."""
    return [f'DELETE FROM "{table}"' for table in tables]


@pytest.fixture
def clock():
    """Time stands still until `clock.shift(seconds)`."""
    with time_machine.travel(datetime(2030, 3, 1, 18, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def organizer(db):
    return member("Ольга", role="organizer")


@pytest.fixture
def desk(client, organizer):
    client.force_login(organizer)
    return client


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    with second_database.new_database() as url:
        server = Server(tmp_path_factory.mktemp("migrated"), GORB_DATABASE_URL=url)
        if url:
            server.run("migrate")
        # This collects the static files too, which spares every copy from doing so.
        server.run("shell", "--no-imports", "--command", "import gorbclub.asgi")
        yield server


@pytest.fixture
def idle_server(tmp_path, _migrated):
    """An empty club on the database under test, which nothing serves yet."""
    with second_database.new_database(like=_migrated.env["GORB_DATABASE_URL"]) as url:
        server = StagedServer(tmp_path, GORB_DATABASE_URL=url)
        shutil.copytree(_migrated.data_dir, server.data_dir)
        yield server


@pytest.fixture
def server(idle_server):
    """A real `gorbclub serve` with an empty club. It must log no error."""
    with idle_server.serving():
        yield idle_server
    assert idle_server.errors() == []
