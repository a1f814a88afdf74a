"""The admin's import: choose a list, look at the preview, confirm it."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import get_random_string
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.visitors import MemberRequest
from gorbclub.lists import importing, limits, roster
from realtime.refusals import Refusal

_PREVIEW_SECONDS = 3600
_PAGE = 100
_MOST_SHOWN = 100


class ListForm(forms.Form):
    file = forms.FileField(label=_("File"), required=False, help_text=_("xlsx, CSV or TSV."))
    rows = forms.CharField(
        label=_("Or paste the rows, with their headings"),
        required=False,
        strip=False,  # empty rows above are counted, and empty cells before the first heading
        widget=forms.Textarea({"rows": 7, "wrap": "off", "spellcheck": "false"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].widget.attrs |= {
            "data-most-bytes": limits.MAX_BYTES,
            "data-too-large": limits.too_large().message,
        }
        self.fields["rows"].widget.attrs |= {
            "placeholder": gettext("username, name, email, chips\nanna, Anna Lee, , 1500"),
            # With room for the other fields, and for the browser's longer line ends.
            "data-most-bytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 9 // 10,
            "data-too-large": gettext("This is too much to paste. Save it as a file."),
        }

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        file, rows = self.cleaned_data["file"], self.cleaned_data["rows"]
        if bool(file) == bool(rows.strip()):
            raise ValidationError(gettext("Either choose a file or paste rows."))
        try:
            found = roster.from_file(file) if file else roster.from_text(rows)
        except Refusal as refusal:
            raise ValidationError(str(refusal.message)) from None
        source = file.name if file else gettext("Pasted rows")
        return {"plan": importing.preview(found), "source": source}


class ConfirmForm(forms.Form):
    reason = forms.CharField(label=_("Note for the audit log"), max_length=200, required=False)


def choose(request: MemberRequest) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    problems = form.cleaned_data["plan"].problems if form.is_valid() else []
    if form.is_valid() and not problems:
        token = get_random_string(20)
        # One for each organizer, since a plan can be large.
        cache.set(_key(request), {"token": token, **form.cleaned_data}, _PREVIEW_SECONDS)
        return redirect("lists:preview", token)
    page = {
        "form": form,
        "problems": problems[:_MOST_SHOWN],
        "problem_count": len(problems),
        "most_members": limits.MAX_MEMBERS,
        "most_megabytes": limits.MAX_BYTES // limits.MEGABYTE,
    }
    return _render(request, "choose", page)


def preview(request: MemberRequest, token: str) -> HttpResponse:
    kept = cache.get(_key(request))
    if not kept or kept["token"] != token:
        messages.error(request, gettext("That preview has expired. Choose the list again."))
        return redirect("lists:import")
    plan: importing.Plan = kept["plan"]
    form = ConfirmForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _confirm(request, token, plan, kept["source"], form.cleaned_data["reason"])
    doubtful_first = sorted(plan.skipped, key=lambda each: not each.differs)
    page = {
        "form": form,
        "plan": plan,
        "source": kept["source"],
        "notes": plan.notes[:_MOST_SHOWN],
        "newcomers": Paginator(plan.newcomers, _PAGE).get_page(request.GET.get("new")),
        "skipped": Paginator(doubtful_first, _PAGE).get_page(request.GET.get("skipped")),
    }
    return _render(request, "preview", page)


def _confirm(
    request: MemberRequest, token: str, plan: importing.Plan, source: str, reason: str
) -> HttpResponse:
    try:
        importing.carry_out(plan, request.user, source, reason, token)
    except Refusal as refusal:
        messages.error(request, str(refusal.message))
        return redirect("lists:import")
    count = len(plan.newcomers)
    done = ngettext("%(count)d member was added.", "%(count)d members were added.", count)
    messages.success(request, done % {"count": count})
    return redirect("admin:accounts_member_changelist")


def _key(request: MemberRequest) -> str:
    return f"member-import:{request.user.pk}"


def _render(request: MemberRequest, template: str, page: dict[str, Any]) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": gettext("Import members")} | page
    return render(request, f"admin/lists/{template}.html", context)
