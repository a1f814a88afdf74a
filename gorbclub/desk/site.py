"""The admin site, which organizers know as the desk.

This module is imported before models are loaded, so it imports them inside its methods.
"""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

OUR_APPS = ["tournaments", "accounts", "chat", "banks"]


class ClubAdminSite(admin.AdminSite):
    site_title = site_header = _("Organizer's desk")
    index_title = _("Organizer's desk")
    enable_nav_sidebar = False

    # The admin's own sign-in and password forms are never used. They would bypass the second
    # factor, the limits on guessing, and the revocations that follow a change of password.

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        from allauth.account.decorators import secure_admin_login  # which imports models

        response: HttpResponse = secure_admin_login(lambda _: redirect("admin:index"))(request)
        return response

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    password_change_done = password_change

    def index(self, request: Any, extra_context: Any = None) -> TemplateResponse:
        from gorbclub.desk import home  # which imports models

        return super().index(request, home.context(request))

    def app_index(
        self, request: HttpRequest, app_label: str, extra_context: Any = None
    ) -> TemplateResponse:
        """Organizers know nothing of apps, and the home has the only menu."""
        return self.index(request)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        from gorbclub.desk import first_steps
        from gorbclub.desk.check_in import admin as desk  # which imports models
        from gorbclub.desk.claims import admin as claims
        from gorbclub.desk.group_chats import views as group_chats
        from gorbclub.desk.mail import views as mail

        hide = self.admin_view(require_POST(first_steps.hide))
        return [
            path("first-steps/hide/", hide, name="hide_first_steps"),
            *desk.urls(self),
            *claims.urls(self),
            *mail.urls(self),
            *group_chats.urls(self),
            *super().get_urls(),
        ]

    def register(self, model_or_iterable: Any, *args: Any, **options: Any) -> None:
        # Libraries register raw rows, such as groups and addresses, that no organizer should edit.
        models = model_or_iterable if isinstance(model_or_iterable, tuple) else [model_or_iterable]
        ours = [model for model in models if model._meta.app_label in OUR_APPS]
        super().register(ours, *args, **options)
