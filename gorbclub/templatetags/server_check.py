"""Template tags for what the desk's home page says of the server."""

from django import template

from gorbclub.models import NightlyRun
from gorbclub.ops.nightly import report
from gorbclub.ops.server_check import views

register = template.Library()
register.simple_tag(views.problems, name="server_problems")


@register.simple_tag
def last_night() -> dict[str, str]:
    night = NightlyRun.objects.first()
    if night is None:
        return {}
    return {"summary": report.summary(night), "one_disk": report.one_disk_warning(night)}
