"""Applications and invitations on the organizer's desk."""

from typing import Any, cast

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import public_url
from accounts.admin.base import ServiceAdmin, confirm_action
from accounts.admin.forms import InvitationForm
from accounts.models import Application, Invitation, Member
from accounts.sign_in import link_codes
from accounts.signup import applications, invitations
from accounts.visitors import MemberRequest
from core.errors import Refusal


@admin.register(Application)
class ApplicationAdmin(ServiceAdmin[Application]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Application | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.list_page), name="accounts_application_changelist"),
            path("<int:pk>/decide/", guard(require_POST(self.decide)), name="application_decide"),
        ]

    def list_page(self, request: HttpRequest) -> HttpResponse:
        page = {"title": gettext("Applications"), "applications": applications.queue()}
        context = self.admin_site.each_context(request) | page
        return render(request, "admin/accounts/application/list.html", context)

    def decide(self, request: MemberRequest, pk: int) -> HttpResponse:
        try:
            if "approve" in request.POST:
                name = applications.approve(pk, by=request.user).username
                messages.success(request, gettext("%(name)s is now a member.") % {"name": name})
            elif "decline" in request.POST:
                name = applications.decline(pk, by=request.user).name
                messages.success(request, gettext("Declined: %(name)s.") % {"name": name})
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect(
            "admin:accounts_application_changelist" if "list" in request.POST else "admin:index"
        )


@admin.register(Invitation)
class InvitationAdmin(ServiceAdmin[Invitation]):
    list_display = ["note", "used", "works", "expires_at"]

    @admin.display(description=_("used"))
    def used(self, invitation: Invitation) -> str:
        return f"{invitation.uses} / {invitation.max_uses}"

    @admin.display(description=_("works"))
    def works(self, invitation: Invitation) -> str:
        return gettext("Yes") if invitation.works else gettext("No")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return super().get_queryset(request).filter(is_for_group=False)  # that has its own page

    def has_change_permission(self, request: HttpRequest, obj: Invitation | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(self.revoke_page)
        return [path("<int:pk>/revoke/", page, name="invitation_revoke"), *super().get_urls()]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        def invite(data: dict[str, Any]) -> HttpResponse:
            invitation = invitations.invite(**data, by=cast(Member, request.user))
            return redirect("admin:accounts_invitation_change", invitation.pk)

        return confirm_action(
            request,
            gettext("Invitations"),
            title=gettext("Make an invitation"),
            form_class=InvitationForm,
            do=invite,
            back=reverse("admin:accounts_invitation_changelist"),
        )

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if (invitation := self.get_object(request, object_id)) is None:
            raise Http404
        page = {
            "title": invitation.note,
            "invitation": invitation,
            "code": link_codes.code_of(invitation.path),
        }
        context = self.admin_site.each_context(request) | public_url.qr_context(
            request, invitation.path
        )
        return render(request, "admin/accounts/invitation/page.html", context | page)

    def revoke_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        invitation = get_object_or_404(Invitation, pk=pk)

        def revoke(_data: dict[str, Any]) -> str:
            invitations.revoke(invitation, by=request.user)
            return gettext("The invitation has been revoked.")

        title = gettext("Revoke the invitation")
        text = gettext("Those who have already joined by it stay.")
        return self.confirm_action(request, invitation, title=title, text=text, do=revoke)
