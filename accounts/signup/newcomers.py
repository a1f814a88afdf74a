"""A newcomer's way in, by the club's rule, and what their browser remembers of it."""

from datetime import timedelta
from urllib.parse import quote, unquote

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import membership
from accounts.models import Application, Club, Member
from accounts.sign_in import second_factor
from accounts.signup import applications, invitations
from accounts.visitors import club_of

WELCOME = _("Welcome to the club! Your chips are shown at the top.")
_INVITATION, _APPLICATION = "invitation", "application"
_WANTED, _WANTED_FOR = "wanted", timedelta(days=7)
"""A cookie, and not the session, or every crawler that is turned away would leave a row."""


def joining_rule(request: HttpRequest) -> str:
    """The club's rule, which an invitation waives."""
    if invitations.find_valid(request.session.get(_INVITATION, "")):
        return Club.Joining.OPEN
    return club_of(request).joining


def join(request: HttpRequest, newcomer: Member) -> Member | Application:
    rule, code = club_of(request).joining, request.session.pop(_INVITATION, "")
    if rule == Club.Joining.INVITATION or invitations.find_valid(code):
        return invitations.accept(code, newcomer)
    if rule == Club.Joining.APPROVAL:
        return applications.apply(newcomer)
    return membership.enrol(newcomer)


def remember_next_url(request: HttpRequest, response: HttpResponseBase) -> None:
    """The page that a visitor was turned away from, since their invitation will not name it."""
    if club_of(request).members_only and (wanted := get_next_redirect_url(request)):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            _WANTED, quote(wanted), _WANTED_FOR, secure=secure, httponly=True, samesite="Lax"
        )


def redirect_to_application(request: HttpRequest, application: Application) -> HttpResponse:
    request.session.cycle_key()  # on approval this session is worth as much as a sign-in
    wanted = get_next_redirect_url(request) or reverse("lobby")
    request.session[_APPLICATION] = [application.key, _proof(application.password), wanted]
    return redirect("application")


@never_cache
def invitation_page(request: HttpRequest, code: str) -> HttpResponse:
    """Only signing up uses an invitation, so a messenger's preview costs nothing."""
    if request.user.is_authenticated:
        return redirect("lobby")
    if not invitations.find_valid(code):
        context = {"why": invitations.SPENT}
        return render(request, "accounts/link_refused.html", context, status=404)
    request.session[_INVITATION] = code
    wanted = unquote(request.COOKIES.get(_WANTED, ""))  # which the sign-up page checks
    return redirect(reverse("account_signup", query={"next": wanted} if wanted else None))


@never_cache
def application_page(request: HttpRequest) -> HttpResponse:
    if _APPLICATION not in request.session:
        return redirect("account_login")
    key, proof, wanted = request.session[_APPLICATION]
    # The proof tells this applicant from somebody who took the name after they were declined.
    application = Application.objects.filter(key=key).first()
    if application and _proof(application.password) == proof:
        return render(request, "accounts/application.html", {"application": application})
    del request.session[_APPLICATION]
    member = Member.objects.filter(player__key=key, is_active=True).first()
    if member and _proof(member.password) == proof:
        if second_factor.is_on(member):  # set up since, on another device
            return redirect_to_login(wanted)
        login(request, member)
        messages.success(request, WELCOME)
        return HttpResponseRedirect(wanted)
    return render(request, "accounts/application.html")


def _proof(password_hash: str) -> str:
    return salted_hmac("application", password_hash, algorithm="sha256").hexdigest()
