"""A template tag for the desk's report on the latest nightly job."""

from typing import Any

from django import template

from gorbclub.models import NightlyRun
from gorbclub.ops.nightly import report

register = template.Library()


@register.simple_tag
def last_night() -> dict[str, Any]:
    night = NightlyRun.objects.first()
    if night is None:
        return {}
    return {
        "troubles": report.troubles(night),
        "summary": report.summary(night),
        "one_disk": report.one_disk_warning(night),
    }
