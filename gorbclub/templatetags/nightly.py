from typing import Any

from django import template

from gorbclub.models import NightlyRun
from gorbclub.nightly import report

register = template.Library()


@register.simple_tag
def last_night() -> dict[str, Any]:
    night = NightlyRun.objects.first()
    return {"troubles": report.troubles(night), "summary": report.summary(night)} if night else {}
