from typing import Any

from django import template

from accounts.models import Application, Member
from chat import reporting
from chat.models import Report
from gorbclub.chat_rooms import HOSTS

register = template.Library()


@register.simple_tag
def waiting_for(organizer: Member) -> dict[str, Any]:
    """The people and reports that wait for an organizer's decision."""
    reports = reporting.readable_by(organizer, HOSTS.values())
    return {
        "applicants": Application.objects.count(),
        "first_applications": Application.objects.all()[:5],
        "reports": reports.filter(status=Report.Status.OPEN).count(),
    }
