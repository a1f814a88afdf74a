"""How a newcomer joins under the club's rule, and what their browser remembers meanwhile."""

from datetime import timedelta
from urllib.parse import quote

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts import membership
from accounts.models import Application, Club, Member
from accounts.signup import applications, invitations
from accounts.visitors import club_of

WELCOME = _("Welcome to the club! Your chips are shown at the top.")
INVITATION_KEY = "invitation"
"""The session key for the code of an invitation that the visitor has opened."""
APPLICATION_KEY = "application"
"""The session key for an applicant's name key, `proof_of` their password, and next URL."""
NEXT_URL_COOKIE = "wanted"
"""This is a cookie, since a session would leave a row for every crawler that is turned away."""
NEXT_URL_LIFETIME = timedelta(days=7)


def joining_rule(request: HttpRequest) -> str:
    """The `Club.Joining` rule for this visitor. A valid invitation makes the club open to them."""
    if invitations.find_valid(request.session.get(INVITATION_KEY, "")):
        return Club.Joining.OPEN
    return club_of(request).joining


def join(request: HttpRequest, newcomer: Member) -> Member | Application:
    rule, code = club_of(request).joining, request.session.pop(INVITATION_KEY, "")
    if rule == Club.Joining.INVITATION or invitations.find_valid(code):
        return invitations.accept(code, newcomer)
    if rule == Club.Joining.APPROVAL:
        return applications.apply(newcomer)
    return membership.enrol(newcomer)


def remember_next_url(request: HttpRequest, response: HttpResponseBase) -> None:
    """Remember the page that a visitor was refused, since an invitation's link will not name it."""
    if club_of(request).members_only and (next_url := get_next_redirect_url(request)):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            NEXT_URL_COOKIE,
            quote(next_url),
            NEXT_URL_LIFETIME,
            secure=secure,
            httponly=True,
            samesite="Lax",
        )


def redirect_to_application(request: HttpRequest, application: Application) -> HttpResponse:
    request.session.cycle_key()  # on approval this session is worth as much as a sign-in
    next_url = get_next_redirect_url(request) or reverse("lobby")
    request.session[APPLICATION_KEY] = [application.key, proof_of(application.password), next_url]
    return redirect("application")


def proof_of(password_hash: str) -> str:
    """A value that ties a session to one applicant, without holding their password's hash."""
    return salted_hmac("application", password_hash, algorithm="sha256").hexdigest()
