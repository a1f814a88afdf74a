"""The base of admin pages that write through services."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.admin.ordering import AlphabeticalOrderMixin
from core.admin import StrictAdmin
from core.errors import Refusal
from core.forms import SNAPSHOT_FIELD, EditForm

M = TypeVar("M", bound=Model)


def confirm_action(
    request: HttpRequest,
    subject: object,
    *,
    title: str,
    text: str = "",
    form_class: Callable[..., forms.Form] = forms.Form,
    do: Callable[[dict[str, Any]], str | HttpResponse],
    back: str,
    can_confirm: bool = True,
) -> HttpResponse:
    """Show a form that confirms an action on `subject`, and call `do` with its cleaned data.

    `do` returns a message for the organizer, or a response. A `Refusal` is shown on the form.
    """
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
    page["can_confirm"] = can_confirm
    return render(request, "admin/confirm_action.html", admin.site.each_context(request) | page)


class ServiceAdmin(AlphabeticalOrderMixin, StrictAdmin[M]):
    """Edits through an `EditForm`, shows a service's refusal as a message, and deletes nothing."""

    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def get_form(
        self, request: HttpRequest, obj: M | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[M]]:
        if obj:
            # Django drops declared fields that are read-only, but not from a form that it is given.
            fixed = self.form.declared_fields.keys() & self.get_readonly_fields(request, obj)
            kwargs["form"] = type(self.form.__name__, (EditForm, self.form), dict.fromkeys(fixed))
        return super().get_form(request, obj, change, **kwargs)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> M | None:
        found = super().get_object(request, object_id, from_field)
        if found and SNAPSHOT_FIELD in request.POST:
            # The lock lasts until the save commits, so the form is checked against current values.
            self.lock(found)
            return super().get_object(request, object_id, from_field)
        return found

    def lock(self, obj: M) -> None:
        self.model._default_manager.select_for_update(no_key=True).filter(pk=obj.pk).first()

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        except PermissionDenied:
            if SNAPSHOT_FIELD not in request.POST:
                raise
            messages.error(request, _("Nothing was saved, since this can no longer be changed."))
        return redirect(request.path)

    # Django's own messages put a model's name into a sentence, in the wrong gender for Russian.

    def response_add(self, request: HttpRequest, obj: M, *args: Any, **kwargs: Any) -> HttpResponse:
        self.message_user(request, _("Saved."))
        return self.response_post_save_add(request, obj)

    def response_change(self, request: HttpRequest, obj: M) -> HttpResponse:
        self.message_user(request, _("Saved."))
        return self.response_post_save_change(request, obj)

    def confirm_action(
        self, request: HttpRequest, subject: M, *, back: str = "", **page: Any
    ) -> HttpResponse:
        """Call the module's `confirm_action`, going back to the subject's own page by default."""
        meta = self.opts
        back = back or reverse(
            f"admin:{meta.app_label}_{meta.model_name}_change", args=[subject.pk]
        )
        return confirm_action(request, subject, back=back, **page)
