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
def _give_the_connection_back(task: Any, **_signal: object) -> None:
    """As after a request. The pool checks it before the next task, so a dead one is replaced."""
    if not task.request.is_eager:
        close_old_connections()


@setup_logging.connect
def _keep_our_logging(**_signal: object) -> None:
    """With a receiver here, Celery does not put its own handlers in place of ours."""


@celeryd_init.connect
def _begin_a_worker(options: dict[str, Any], **_signal: object) -> None:
    _begin("sweep" if options.get("queues") == ["sweep"] else "worker")


@beat_init.connect
def _begin_beat(**_signal: object) -> None:
    _begin("beat")


def _begin(role: str) -> None:
    from gorbclub.server import startup  # only importable once Django is set up

    with environment.exit_if_misconfigured():
        startup.prepare_process(startup.Role(role))


@worker_process_init.connect
def _report_from_this_child(**_signal: object) -> None:
    from gorbclub.ops.monitoring import processes

    processes.start_reporting()


class Scheduler(beat.Scheduler):
    """Unlike the default it keeps no file, since deadlines are rows, and reads no wall clock."""

    def tick(self, *_arguments: Any, **_options: Any) -> float:
        """The stock one waits for a time of day, and so stops when the clock is set back."""
        began = time.monotonic()
        self.apply_entry(self.schedule["sweep"], producer=self.producer)
        return max(0, float(settings.SWEEP_SECONDS) - (time.monotonic() - began))
