from typing import Any, cast

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import club
from accounts.admin.base import ServiceAdmin
from accounts.admin.forms import ClubForm
from accounts.models import Club, Member


@admin.register(Club)
class ClubAdmin(ServiceAdmin[Club]):
    form = ClubForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        chosen = obj.joining
        club.change(obj, form.changed_data, by=cast(Member, request.user))
        if obj.joining != chosen:
            self.message_user(request, _("Newcomers now need an organizer's approval."))

    def response_change(self, request: HttpRequest, obj: Club) -> HttpResponse:
        self.message_user(request, _("The settings are saved."))
        return redirect("admin:accounts_club_change", obj.pk)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:accounts_club_change", Club.get().pk)
