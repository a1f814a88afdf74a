"""What every long-running process does first, however it was started."""

import logging
import os
import signal
from enum import StrEnum
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from gorbclub.config import environment
from gorbclub.ops import backend_checks, database, logs
from gorbclub.ops.backups import automatic, keys
from gorbclub.ops.monitoring import processes

logger = logging.getLogger(__name__)


class Role(StrEnum):
    SERVE = "serve"
    WEB = "web"
    WORKER = "worker"
    SWEEP = "sweep"
    """A worker that takes only the sweep's queue."""
    BEAT = "beat"


_is_prepared = False


def restore_sigint_handler() -> None:
    """Let SIGINT stop this process. A shell starts a background job with it ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def prepare_process(role: Role) -> None:
    """Check the set-up and get the database ready. Only the first call in a process counts."""
    global _is_prepared
    if _is_prepared:
        return
    _is_prepared = True
    _check_settings(role)
    backend_checks.check_postgresql(will_migrate=role is Role.SERVE)
    # This comes before anything reads the key, which would create one, and before this process
    # counts as a running server.
    if role is Role.SERVE:
        database.check()
        if backend_checks.has_other_processes():
            database.check_needs_no_upgrade()
    else:
        database.prepare()
    _disconnect()  # since connections are about to be named after the key
    environment.check_secret("GORB_SECRET_KEY", str(settings.SECRET_KEY))
    backend_checks.check_other_processes()
    if role is Role.SERVE:
        database.prepare(to_serve=True)
    if settings.REDIS_URL:
        backend_checks.check_redis()
    keys.record()
    connection.close()
    if role in (Role.WORKER, Role.SWEEP, Role.BEAT):
        _disconnect()  # a worker's children must not inherit connections, and beat needs none
    logs.log_uncaught_errors()
    processes.start_reporting(role)
    logger.info(
        "Starting %s, version %s, as process %d, on %s%s",
        *(role, version("gorbclub"), os.getpid(), connection.display_name),
        " and Redis" if settings.REDIS_URL else "",
    )
    if role not in (Role.WEB, Role.BEAT):
        automatic.warn_if_unusable()


def _disconnect() -> None:
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def _check_settings(role: Role) -> None:
    if role is not Role.SERVE:
        has = {
            "GORB_DATABASE_URL": connection.vendor == "postgresql",
            "GORB_REDIS_URL": settings.REDIS_URL,
        }
        if missing := [name for name, is_set in has.items() if not is_set]:
            raise ImproperlyConfigured(
                f"Several processes need PostgreSQL and Redis. Set {' and '.join(missing)},"
                " or run the whole club in one process with `gorbclub serve`."
            )
    if connection.vendor == "sqlite" and connection.is_in_memory_db():  # type: ignore[attr-defined]
        raise ImproperlyConfigured("A club cannot live in memory. Unset GORB_DATABASE_URL.")
