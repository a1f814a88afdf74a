"""A suspended member cannot sign in, so an organizer fetches their data or closes the account."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin_pages import ServiceAdmin
from accounts.models import Member
from accounts.visitors import MemberRequest
from gorbclub.own_data import on_behalf
from gorbclub.own_data.views import data_file


class RequestForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=200,
        help_text=_("How and when they asked. It is kept in the audit log."),
    )


def urls(site: admin.AdminSite) -> list[URLPattern]:
    return [
        path("accounts/member/<int:pk>/data/", site.admin_view(data_page), name="member_data"),
        path("accounts/member/<int:pk>/close/", site.admin_view(close_page), name="member_close"),
    ]


def data_page(request: MemberRequest, pk: int) -> HttpResponseBase:
    member = get_object_or_404(Member, pk=pk, closed_at=None)

    def fetch(data: dict[str, Any]) -> HttpResponseBase:
        return data_file(on_behalf.fetch(member, data["reason"], by=request.user))

    title = gettext("Download their data")
    text = gettext("The file holds all that the club keeps about them. Give it to nobody else.")
    return _ask(request, member, title=title, text=text, do=fetch)


def close_page(request: MemberRequest, pk: int) -> HttpResponseBase:
    member = get_object_or_404(Member, pk=pk)

    def close(data: dict[str, Any]) -> HttpResponseBase:
        on_behalf.close(member, data["reason"], by=request.user)
        messages.success(request, gettext("This account has been closed."))
        return redirect("admin:accounts_member_changelist")

    text = gettext(
        "Only if they have asked for it. Their names, email and messages are erased, and their"
        " results and chips stay under a number. This cannot be undone."
    )
    return _ask(request, member, title=gettext("Close their account"), text=text, do=close)


def _ask(request: MemberRequest, member: Member, **page: Any) -> HttpResponseBase:
    members = cast(ServiceAdmin[Member], admin.site.get_model_admin(Member))
    return members.deed_page(request, member, form_class=RequestForm, **page)
