"""The base of admin pages that write through services."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.admin.ordering import SortsAlphabetically
from banks.admin_base import StrictAdmin
from realtime.refusals import Refusal

M = TypeVar("M", bound=Model)


def deed_page(
    request: HttpRequest,
    subject: object,
    *,
    title: str,
    text: str = "",
    form_class: Callable[..., forms.Form] = forms.Form,
    do: Callable[[dict[str, Any]], str | HttpResponse],
    back: str,
) -> HttpResponse:
    """Ask before doing something to `subject`. `do` returns what to tell the organizer."""
    form = form_class(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            done = do(form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            if not isinstance(done, str):
                return done
            messages.info(request, done)
            return redirect(back)
    page = {"title": title, "text": text, "form": form, "subject": subject, "back": back}
    return render(request, "admin/deed.html", admin.site.each_context(request) | page)


class ServiceAdmin(SortsAlphabetically, StrictAdmin[M]):
    """Shows a service's refusal as a message, and deletes nothing."""

    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)

    def deed_page(
        self,
        request: HttpRequest,
        subject: M,
        *,
        title: str,
        text: str = "",
        form_class: Callable[..., forms.Form] = forms.Form,
        do: Callable[[dict[str, Any]], str | HttpResponse],
        back: str = "",
    ) -> HttpResponse:
        """The function of that name, which by default goes back to the subject's own page."""
        meta = self.opts
        back = back or reverse(
            f"admin:{meta.app_label}_{meta.model_name}_change", args=[subject.pk]
        )
        return deed_page(
            request, subject, title=title, text=text, form_class=form_class, do=do, back=back
        )
