from collections.abc import Mapping
from typing import Any, ClassVar, cast

from django import forms
from django.contrib import admin
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ServiceAdmin
from accounts.models import Member
from accounts.visitors import MemberRequest
from chat import moderation
from chat.models import Report
from chat.policies import RoomPolicy


class DecisionForm(forms.Form):
    reason = forms.CharField(label=_("Reason (optional)"), max_length=200, required=False)


class ReportAdmin(ServiceAdmin[Report]):
    """Lets organizers decide reports.

    The project registers it and supplies `policies`, since chat cannot import the apps with rooms.
    """

    policies: ClassVar[Mapping[str, RoomPolicy]]

    list_display = ["text", "status", "author", "reporter", "at"]
    list_filter = ["status"]
    fields = ["text", "author", "place", "reporter", "at", "status", "organizer"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        reports = moderation.readable_by(cast(Member, request.user), self.policies.values())
        return reports.select_related("line__author", "line__room", "reporter")

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return [Case(When(status=Report.Status.OPEN, then=0), default=1).asc(), "-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        return False

    @admin.display(description=_("Message"))
    def text(self, report: Report) -> str:
        return report.line.text

    @admin.display(description=_("author"))
    def author(self, report: Report) -> str:
        return report.line.author.name

    @admin.display(description=_("Chat"))
    def place(self, report: Report) -> str:
        # There is no link, since a table may be open only to those who have its address.
        return str(self._policy_of(report).label)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/remove/", guard(self.remove_view), name="report_remove"),
            path("<int:pk>/dismiss/", guard(self.dismiss_view), name="report_dismiss"),
            *super().get_urls(),
        ]

    def remove_view(self, request: MemberRequest, pk: int) -> HttpResponse:
        report = get_object_or_404(self.get_queryset(request), pk=pk)

        def remove(data: dict[str, Any]) -> str:
            moderation.remove(self._policy_of(report), report.line, by=request.user, **data)
            return gettext("Message removed")

        title, text = gettext("Remove the message"), gettext("It disappears for everybody at once.")
        return self.confirm_action(
            request, report, title=title, text=text, form_class=DecisionForm, do=remove
        )

    def dismiss_view(self, request: MemberRequest, pk: int) -> HttpResponse:
        report = get_object_or_404(self.get_queryset(request), pk=pk)

        def dismiss(data: dict[str, Any]) -> str:
            moderation.dismiss(report.line, by=request.user, **data)
            return gettext("Report dismissed")

        title, text = gettext("Dismiss the report"), gettext("The message stays in the chat.")
        return self.confirm_action(
            request, report, title=title, text=text, form_class=DecisionForm, do=dismiss
        )

    def _policy_of(self, report: Report) -> RoomPolicy:
        return self.policies[report.line.room.kind]
