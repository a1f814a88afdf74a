from typing import Any, cast

import segno
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import address, membership, names, wallets
from accounts.admin_pages import ServiceAdmin
from accounts.forms import ChipsForm
from accounts.models import AuditEntry, Club, Member
from accounts.visitors import MemberRequest
from banks.admin import ReadOnlyAdmin
from realtime.consumer import close_sockets


@admin.register(Member)
class MemberAdmin(ServiceAdmin[Member]):
    list_display = ["username", "role", "chips", "is_active", "joined_at"]
    list_filter = ["role", "is_active"]
    list_select_related = ["player__wallet"]
    ordering = ["username"]
    search_fields = ["username"]
    fields = ["username", "email", "chips", "role", "is_active", "joined_at", "last_login"]
    # Whoever can change an address can have a password link mailed to themselves.
    readonly_fields = ["username", "email", "chips", "joined_at", "last_login"]

    @admin.display(description=_("chips"), ordering="player__wallet__balance")
    def chips(self, member: Member) -> int:
        return member.player.wallet.balance

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        return obj is None or membership.may_manage(cast(Member, request.user), obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Any column can be filtered on by default, and a password hash read letter by letter.
        return lookup.partition("__")[0] in self.list_filter

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Member], search_term: str
    ) -> tuple[QuerySet[Member], bool]:
        return queryset.filter(player__key__contains=names.name_key(search_term)), False

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        if form.has_changed():
            membership.set_standing(obj, obj.role, obj.is_active, by=cast(Member, request.user))

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/chips/", guard(self.chips_page), name="member_chips"),
            path("<int:pk>/reset-link/", guard(self.reset_link_page), name="member_reset_link"),
            *super().get_urls(),
        ]

    def chips_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        member = get_object_or_404(Member, pk=pk)

        def adjust(data: dict[str, Any]) -> str:
            wallets.adjust(member.player, by=request.user, **data)
            return gettext("The wallet has been changed.")

        title = gettext("Give or take chips")
        return self.deed_page(request, member, title=title, form_class=ChipsForm, do=adjust)

    def reset_link_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        member = get_object_or_404(Member, pk=pk)
        title = gettext("Make a password link")

        def show_link(_data: dict[str, Any]) -> HttpResponse:
            link = address.for_others(request, membership.reset_link(member, by=request.user))
            page = {
                "title": title,
                "member": member,
                "link": link,
                "qr": segno.make(link).svg_data_uri(light="white"),
            }
            context = self.admin_site.each_context(request) | page
            return render(request, "admin/accounts/member/reset_link.html", context)

        text = gettext("Whoever opens the link can set a new password for this member.")
        return self.deed_page(request, member, title=title, text=text, do=show_link)


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        obj.save()
        if obj.members_only:
            close_sockets(None)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:accounts_club_change", Club.get().pk)


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin[AuditEntry]):
    list_display = ["at", "organizer", "deed", "player", "detail", "reason"]
    list_filter = ["deed"]
    list_select_related = ["organizer", "player"]
