"""The members' admin: the list, chips, suspension and roles."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts import membership, names, wallets
from accounts.admin.base import ServiceAdmin
from accounts.admin.forms import ChipsForm, SuspensionForm
from accounts.emails import addresses, mail_server
from accounts.models import AuditEntry, Member
from accounts.visitors import MemberRequest


class EmailFilter(admin.SimpleListFilter):
    title = _("email")
    parameter_name = "address"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        choices = [
            ("confirmed", pgettext("an address", "Confirmed")),
            ("unconfirmed", pgettext("an address", "Not confirmed")),
        ]
        return choices if mail_server.is_on() else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Member]) -> QuerySet[Member]:
        if self.value() == "confirmed":
            return queryset.filter(addresses.CONFIRMED)
        if self.value() == "unconfirmed":
            confirmed = Member.objects.filter(addresses.CONFIRMED)
            return queryset.exclude(email="").exclude(pk__in=confirmed)
        return queryset


class UnclaimedFilter(admin.SimpleListFilter):
    title = _("first sign-in")
    parameter_name = "in"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("no", gettext("Not in yet"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Member]) -> QuerySet[Member]:
        return queryset & membership.unclaimed() if self.value() == "no" else queryset


class MemberAdmin(ServiceAdmin[Member]):
    """`gorbclub.desk.members.admin` extends this with the pages that need other apps."""

    list_display = ["labelled_name", "chips", "last_seen"]
    actions_on_top, actions_on_bottom = False, True
    list_filter = ["role", "is_active", UnclaimedFilter, EmailFilter]
    list_select_related = ["player__wallet"]
    ordering = ["player__sort_key", "pk"]
    search_fields = ["username"]
    fields = [
        "username",
        "full_name",
        "address",
        "chips",
        "role",
        "is_active",
        "joined_at",
        "last_login",
    ]

    @admin.display(description=_("name"), ordering="player__sort_key")
    def labelled_name(self, member: Member) -> str:
        return render_to_string("admin/accounts/member/name.html", {"member": member})

    @admin.display(description=_("signed in"), ordering="last_login")
    def last_seen(self, member: Member) -> str:
        at = member.last_login
        return date_format(timezone.localdate(at), "d.m.y") if at else gettext("never")

    @admin.display(description=_("email"))
    def address(self, member: Member) -> str:
        if mail_server.is_on() and member.email and not addresses.confirmed_address(member):
            return gettext("%(email)s (not confirmed)") % {"email": member.email}
        return member.email or self.get_empty_value_display()

    @admin.display(description=_("chips"), ordering="player__wallet__balance")
    def chips(self, member: Member) -> int:
        return member.player.wallet.balance

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        # Whoever could change an address could have a password link mailed to themselves.
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return super().get_queryset(request).filter(closed_at=None)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        actions = AuditEntry.objects.filter(player=context["original"].player_id)
        context["last_access_change"] = (
            actions.filter(action=AuditEntry.Action.ACCESS).order_by("pk").last()
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Member], search_term: str
    ) -> tuple[QuerySet[Member], bool]:
        if not search_term:
            return queryset, False
        return queryset.filter(names.matching(search_term)), False

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/chips/", guard(self.chips_page), name="member_chips"),
            path("<int:pk>/suspend/", guard(self.suspend_page), name="member_suspend"),
            path("<int:pk>/restore/", guard(self.restore_page), name="member_restore"),
            path("<int:pk>/promote/", guard(self.promote_page), name="member_promote"),
            path("<int:pk>/step-down/", guard(self.step_down_page), name="member_step_down"),
            *super().get_urls(),
        ]

    def chips_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        member = get_object_or_404(self.get_queryset(request), pk=pk)

        def adjust(data: dict[str, Any]) -> str:
            wallets.adjust(member.player, by=request.user, **data)
            return gettext("The wallet has been changed.")

        title = gettext("Give or take chips")
        return self.confirm_action(request, member, title=title, form_class=ChipsForm, do=adjust)

    def suspend_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        text = gettext(
            "They are signed out at once and not seated again. Their chips stay, and they are"
            " withdrawn from tournaments to come, with a refund."
        )
        return self._role_or_access_page(request, pk, gettext("Suspend"), text, is_active=False)

    def restore_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        text = gettext("They can sign in and play again.")
        return self._role_or_access_page(
            request, pk, gettext("Lift the suspension"), text, is_active=True
        )

    def promote_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        text = gettext(
            "They can then do all that you can, and you cannot undo it."
            " Check first that they can sign in with a password that only they know."
        )
        title = gettext("Make an organizer")
        return self._role_or_access_page(request, pk, title, text, role=Member.Role.ORGANIZER)

    def step_down_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        text = gettext("You stay a member. Only another organizer can give the role back.")
        return self._role_or_access_page(
            request, pk, gettext("Step down"), text, role=Member.Role.MEMBER
        )

    def _role_or_access_page(
        self,
        request: MemberRequest,
        pk: int,
        title: str,
        text: str,
        role: str | None = None,
        is_active: bool | None = None,
    ) -> HttpResponse:
        member = get_object_or_404(self.get_queryset(request), pk=pk)

        def change(data: dict[str, Any]) -> str | HttpResponse:
            membership.set_role_or_access(member, role, is_active, by=request.user, **data)
            return redirect("lobby") if member == request.user else gettext("Done.")

        form = SuspensionForm if is_active is False else Form
        return self.confirm_action(
            request, member, title=title, text=text, form_class=form, do=change
        )
