"""The Celery application, its scheduler, and what its processes do as they start."""

import os
import time
from typing import Any

from celery import Celery, beat
from celery.signals import beat_init, celeryd_init, setup_logging, task_postrun, worker_process_init
from django.conf import settings
from django.db import close_old_connections

from gorbclub.config import environment

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gorbclub.settings")
with environment.exit_if_misconfigured():
    settings.INSTALLED_APPS  # noqa: B018  (the first read loads them)

app = Celery("gorbclub")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # for every thread, not only this one


@task_postrun.connect
def _release_connection(task: Any, **_signal: object) -> None:
    """Return the connection to the pool, which replaces it before the next task if it is dead."""
    if not task.request.is_eager:
        close_old_connections()


@setup_logging.connect
def _keep_our_logging(**_signal: object) -> None:
    """With a receiver here, Celery does not put its own handlers in place of ours."""


@celeryd_init.connect
def _prepare_worker(options: dict[str, Any], **_signal: object) -> None:
    _prepare("sweep" if options.get("queues") == ["sweep"] else "worker")


@beat_init.connect
def _prepare_beat(**_signal: object) -> None:
    _prepare("beat")


def _prepare(role: str) -> None:
    from gorbclub.server import startup  # only importable once Django is set up

    with environment.exit_if_misconfigured():
        startup.prepare_process(startup.Role(role))


@worker_process_init.connect
def _report_child_metrics(**_signal: object) -> None:
    from gorbclub.ops.monitoring import processes

    processes.start_reporting()


class Scheduler(beat.Scheduler):
    """Queues the sweep at a steady rate. It needs no file, since deadlines are in the database."""

    def tick(self, *_arguments: Any, **_options: Any) -> float:
        """Ignore the wall clock. Celery's method would stall when the clock is set back."""
        began = time.monotonic()
        self.apply_entry(self.schedule["sweep"], producer=self.producer)
        return max(0, float(settings.SWEEP_SECONDS) - (time.monotonic() - began))
