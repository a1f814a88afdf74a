"""The members' admin, with the pages that draw on other apps: data, closing and the bot label."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import membership, names
from accounts.admin.members import MemberAdmin
from accounts.models import Member
from accounts.visitors import MemberRequest
from core.forms import EditForm
from gorbclub.desk.members import data_export, name_changes, on_behalf
from tournaments.entries import bot_label


class RequestForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=200,
        help_text=_("How and when they asked. It is kept in the audit log."),
    )


class LabelForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("The player will see it.")
    )


class NamesForm(EditForm, forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=names.MAX_LENGTH,
        help_text=_("Everybody sees it at the table. They sign in with it, so tell them."),
    )
    full_name = forms.CharField(
        label=_("Full name"),
        max_length=names.MAX_FULL_LENGTH,
        required=False,
        help_text=_("Only organizers see this."),
    )

    def clean_name(self) -> str:
        name = names.tidy(self.cleaned_data["name"])
        Member._meta.get_field("username").run_validators(name)
        return name

    def clean_full_name(self) -> str:
        name = " ".join(self.cleaned_data["full_name"].split())
        if not name.isprintable():
            raise ValidationError(_("The name has an invisible character in it. Type it afresh."))
        return name


class ClubMemberAdmin(MemberAdmin):
    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/rename/", guard(self.rename_page), name="member_rename"),
            path("<int:pk>/data/", guard(self.data_page), name="member_data"),
            path("<int:pk>/close/", guard(self.close_page), name="member_close"),
            path("<int:pk>/label/", guard(self.label_page), name="member_label"),
            path("<int:pk>/unlabel/", guard(self.unlabel_page), name="member_unlabel"),
            *super().get_urls(),
        ]

    @transaction.atomic
    def rename_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        member = membership.lock(get_object_or_404(self.get_queryset(request), pk=pk))
        stored = {"name": member.username, "full_name": member.full_name}
        form = NamesForm(request.POST if request.method == "POST" else None, initial=stored)

        def rename(_data: dict[str, Any]) -> str:
            name_changes.rename(member, by=request.user, **form.changes)
            return gettext("Done.")

        title = gettext("Rename")
        return self.confirm_action(
            request, member, title=title, form_class=lambda _: form, do=rename
        )

    def data_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        """For a suspended member, who cannot sign in. So is the next."""
        member = get_object_or_404(self.get_queryset(request), pk=pk)

        def fetch(data: dict[str, Any]) -> Any:
            return data_export.as_file(
                request, on_behalf.fetch(member, data["reason"], by=request.user)
            )

        title = gettext("Download their data")
        text = gettext("The file holds all that the club keeps about them. Give it to nobody else.")
        return self.confirm_action(
            request, member, title=title, text=text, form_class=RequestForm, do=fetch
        )

    def close_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        member = get_object_or_404(Member, pk=pk)  # another tab may have closed it already

        def close(data: dict[str, Any]) -> HttpResponse:
            on_behalf.close(member, data["reason"], by=request.user)
            messages.success(request, gettext("This account has been closed."))
            return redirect("admin:accounts_member_changelist")

        title = gettext("Close their account")
        text = gettext(
            "Only if they have asked for it. Their names, email and messages are erased, and their"
            " results and chips stay under a number. This cannot be undone."
        )
        return self.confirm_action(
            request, member, title=title, text=text, form_class=RequestForm, do=close
        )

    def label_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        text = gettext(
            "It is taken out of tournaments for people only, with a refund before their start, and"
            " earns no more rating or season points. Finished results stay."
        )
        return self._label_page(request, pk, gettext("Label as a bot"), text, is_program=True)

    def unlabel_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        text = gettext(
            "Only if a person will play it from now on. What it played as a bot stays out of"
            " ratings and seasons."
        )
        title = gettext("Take the bot label off")
        return self._label_page(request, pk, title, text, is_program=False)

    def _label_page(
        self, request: MemberRequest, pk: int, title: str, text: str, is_program: bool
    ) -> HttpResponse:
        member = get_object_or_404(self.get_queryset(request), pk=pk)

        def change(data: dict[str, Any]) -> str:
            bot_label.set_label(member, is_program, data["reason"], by=request.user)
            return gettext("Done.")

        return self.confirm_action(
            request, member, title=title, text=text, form_class=LabelForm, do=change
        )
