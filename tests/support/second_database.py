"""The pytest option `--postgresql`: every test that touches a database, on a PostgreSQL of its own.

A plugin and not a conftest, because the server must be known before Django reads its settings.
"""

import os
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest

from tests.support import engines

VARIABLE = "GORB_TEST_DATABASE_URL"

_numbers = count()


def pytest_addoption(parser):
    parser.addoption(
        "--postgresql", action="store_true", help="run the tests that use a database on PostgreSQL"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    if not early_config.known_args_namespace.postgresql or is_in_use():  # workers inherit it
        return
    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    try:
        os.environ[VARIABLE] = stack.enter_context(engines.postgresql())
    except pytest.skip.Exception as missing:
        raise pytest.UsageError(f"--postgresql {missing.msg}") from None


def pytest_collection_modifyitems(config, items):
    is_run = _is_run_again if config.getoption("--postgresql") else _is_run_first
    config.hook.pytest_deselected(items=[item for item in items if not is_run(item)])
    items[:] = filter(is_run, items)


def _is_run_first(item):
    return not item.get_closest_marker("postgresql_only")


def _is_run_again(item):
    fixtures = set(item.fixturenames)
    if item.get_closest_marker("sqlite_only"):
        return False
    if "browser" in fixtures:
        return bool(item.get_closest_marker("both_databases"))
    return bool(
        item.get_closest_marker("django_db") or fixtures & {"db", "transactional_db", "idle_server"}
    )


def is_in_use():
    return bool(os.environ.get(VARIABLE))


@contextmanager
def new_database(like=""):
    """The URL of an empty database, or of a copy of the one at `like`; on SQLite, nothing."""
    if not is_in_use():
        yield ""
        return
    import psycopg

    home, name = os.environ[VARIABLE], f"club_{os.getpid()}_{next(_numbers)}"
    with psycopg.connect(home, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2] or 'template0'}")
        try:
            yield f"{home.rpartition('/')[0]}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
