import time
from typing import Any

from celery import beat
from django.conf import settings


class Scheduler(beat.Scheduler):
    """Unlike the default it keeps no file, since deadlines are rows, and reads no wall clock."""

    def tick(self, *_arguments: Any, **_options: Any) -> float:
        """The stock one waits for a time of day, and so stops when the clock is set back."""
        began = time.monotonic()
        self.apply_entry(self.schedule["sweep"], producer=self.producer)
        return max(0, float(settings.SWEEP_SECONDS) - (time.monotonic() - began))
