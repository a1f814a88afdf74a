"""Fits django-allauth to the club's names and wallets."""

from typing import Any
from urllib.parse import urljoin, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import membership, names
from accounts.models import Club, Member
from realtime.refusals import Refusal


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("Wrong name or password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = names.tidy(username)
        # Checked again after tidying, which can turn one character into several.
        Member._meta.get_field("username").run_validators(username)
        if membership.is_taken(username):
            raise ValidationError(membership.NAME_TAKEN, code="name_taken")
        return username

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # Every spelling of a name signs in.
        key = names.name_key(credentials.get("username", ""))
        stored = Member.objects.filter(player__key=key).values_list("username", flat=True).first()
        return super().authenticate(request, **{**credentials, "username": stored or key})

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # The stock key includes the Host header, which a guesser can vary at will.
        return names.name_key(credentials.get("username") or credentials.get("email", ""))

    def save_user(
        self, request: HttpRequest, user: Any, form: BaseForm, commit: bool = True
    ) -> Member:
        super().save_user(request, user, form, commit=False)
        try:
            member = membership.enrol(user)
        except Refusal as refusal:  # somebody took the name since the form was checked
            messages.error(request, refusal.message)
            raise ImmediateHttpResponse(redirect(request.get_full_path())) from None
        messages.success(request, _("Welcome to the club! Your chips are shown at the top."))
        return member

    def is_safe_url(self, url: str) -> bool:
        # The stock check trusts ALLOWED_HOSTS, which at a club on its own Wi-Fi allows any host.
        return url_has_allowed_host_and_scheme(url, {context.request.get_host()})

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = urlsplit(super().get_reset_password_from_key_url(key)).path
        return urljoin(settings.PUBLIC_URL, path)

    def format_email_subject(self, subject: str) -> str:
        return f"{Club.get().name}: {subject}"
