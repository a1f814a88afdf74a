"""The members' admin, with the pages that draw on other apps: data, closing and the bot label."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from accounts import membership
from accounts.admin.members import MemberAdmin
from accounts.models import Member
from accounts.visitors import MemberRequest
from gorbclub.desk.claims import undoing
from gorbclub.desk.members import avatars, data_export, name_changes, on_behalf
from gorbclub.desk.members.forms import NamesForm, ReasonForm, RequestForm
from gorbclub.desk.merging import admin as merging
from tournaments.entries import bot_label


class ClubMemberAdmin(MemberAdmin):
    actions = [merging.merge_ticked]  # type: ignore[assignment]

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/rename/", guard(self.rename_page), name="member_rename"),
            path("<int:pk>/photo/", guard(self.photo_page), name="member_photo"),
            path("<int:pk>/data/", guard(self.data_page), name="member_data"),
            path("<int:pk>/close/", guard(self.close_page), name="member_close"),
            path("<int:pk>/label/", guard(self.label_page), name="member_label"),
            path("<int:pk>/unlabel/", guard(self.unlabel_page), name="member_unlabel"),
            path("<int:pk>/undo-claim/", guard(self.undo_claim_page), name="member_undo_claim"),
            *merging.urls(self.admin_site),
            *super().get_urls(),
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["may_undo_claim"] = bool(undoing.approved_at(context["original"]))
        return super().render_change_form(request, context, *args, **kwargs)

    def undo_claim_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        member = get_object_or_404(self.get_queryset(request), pk=pk)

        def undo(_data: dict[str, Any]) -> str:
            if undoing.undo(member, by=request.user):
                return _("Done. The name can be chosen again.")
            return _("Done. This account has played, so give the right person a sign-in link.")

        title = _("Wrong person approved")
        text = _(
            "Whoever came in under this name is signed out, and the account's password and email"
            " are forgotten. Its results, entries and chips stay."
        )
        return self.confirm_action(request, member, title=title, text=text, do=undo)

    @transaction.atomic
    def rename_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        member = membership.lock(get_object_or_404(self.get_queryset(request), pk=pk))
        stored = {"name": member.username, "full_name": member.full_name}
        form = NamesForm(request.POST if request.method == "POST" else None, initial=stored)

        def rename(_data: dict[str, Any]) -> str:
            name_changes.rename(member, by=request.user, **form.changes)
            return _("Done.")

        title = _("Rename")
        return self.confirm_action(
            request, member, title=title, form_class=lambda _data: form, do=rename
        )

    def photo_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        member = get_object_or_404(self.get_queryset(request), pk=pk)

        def remove(data: dict[str, Any]) -> str:
            avatars.remove_photo(member, data["reason"], by=request.user)
            return _("Done.")

        title = _("Remove the photo")
        return self.confirm_action(request, member, title=title, form_class=ReasonForm, do=remove)

    def data_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        """Download the data of a suspended member, who cannot sign in to do so."""
        member = get_object_or_404(self.get_queryset(request), pk=pk)

        def fetch(data: dict[str, Any]) -> Any:
            return data_export.as_file(
                request, on_behalf.fetch(member, data["reason"], by=request.user)
            )

        title = _("Download their data")
        text = _("The file holds all that the club keeps about them. Give it to nobody else.")
        return self.confirm_action(
            request, member, title=title, text=text, form_class=RequestForm, do=fetch
        )

    def close_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        """Close the account of a suspended member, who cannot sign in to do so."""
        member = get_object_or_404(Member, pk=pk)  # another tab may have closed it already

        def close(data: dict[str, Any]) -> HttpResponse:
            on_behalf.close(member, data["reason"], by=request.user)
            messages.success(request, _("This account has been closed."))
            return redirect("admin:accounts_member_changelist")

        title = _("Close their account")
        text = _(
            "Only if they have asked for it. Their names, email and messages are erased, and their"
            " results and chips stay under a number. This cannot be undone."
        )
        return self.confirm_action(
            request, member, title=title, text=text, form_class=RequestForm, do=close
        )

    def label_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        text = _(
            "It is taken out of tournaments for people only, with a refund before their start, and"
            " earns no more rating or season points. Finished results stay."
        )
        return self._label_page(request, pk, _("Label as a bot"), text, is_program=True)

    def unlabel_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        text = _(
            "Only if a person will play it from now on. What it played as a bot stays out of"
            " ratings and seasons."
        )
        title = _("Take the bot label off")
        return self._label_page(request, pk, title, text, is_program=False)

    def _label_page(
        self, request: MemberRequest, pk: int, title: str, text: str, is_program: bool
    ) -> HttpResponse:
        member = get_object_or_404(self.get_queryset(request), pk=pk)

        def change(data: dict[str, Any]) -> str:
            bot_label.set_label(member, is_program, data["reason"], by=request.user)
            return _("Done.")

        return self.confirm_action(
            request, member, title=title, text=text, form_class=ReasonForm, do=change
        )
