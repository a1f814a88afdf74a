from typing import Any

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import membership
from accounts.forms import ClubSetupForm
from accounts.models import Member
from accounts.signup import club_setup, newcomers
from accounts.visitors import member_of
from core.errors import Refusal


@never_cache
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not club_setup.is_valid(token):
        return render(request, "accounts/set_up_spent.html", status=404)
    form = ClubSetupForm(request.POST or None)
    if form.is_valid():
        data = form.cleaned_data
        organizer = Member(username=data["username"])
        organizer.set_password(data["password"])
        try:
            club_setup.set_up_club(organizer, data["club_name"], data["time_zone"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            login(request, organizer)
            return redirect("admin:index")
    return render(request, "accounts/set_up.html", {"form": form})


class LoginView(allauth_views.LoginView):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().get(request, *args, **kwargs)
        newcomers.remember_next_url(request, response)
        return response


class SignupView(allauth_views.SignupView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"way_in": newcomers.joining_rule(self.request)}


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    member, language = member_of(request), request.POST.get("language", "")
    if member and language in dict(settings.LANGUAGES):
        membership.choose_language(member, language)
    return i18n.set_language(request)


def reset_password(request: HttpRequest) -> HttpResponseBase:
    if settings.SENDS_MAIL:
        response: HttpResponseBase = allauth_views.password_reset(request)
        return response
    return render(request, "accounts/ask_an_organizer.html")
