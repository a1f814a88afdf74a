"""A newcomer's way in, by the club's rule, and what their browser remembers of it."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import applications, invitations, membership, second_factor
from accounts.door_models import Application
from accounts.models import Club, Member
from accounts.visitors import club_of

WELCOME = _("Welcome to the club! Your chips are shown at the top.")
_INVITATION, _APPLICATION = "invitation", "application"


def way_in(request: HttpRequest) -> str:
    """The club's rule, which an invitation waives."""
    if invitations.working(request.session.get(_INVITATION, "")):
        return Club.Joining.OPEN
    return club_of(request).joining


def join(request: HttpRequest, newcomer: Member) -> Member | Application:
    rule, code = club_of(request).joining, request.session.pop(_INVITATION, "")
    if rule == Club.Joining.INVITATION or invitations.working(code):
        return invitations.accept(code, newcomer)
    if rule == Club.Joining.APPROVAL:
        return applications.apply(newcomer)
    return membership.enrol(newcomer)


def keep_waiting(request: HttpRequest, application: Application) -> HttpResponse:
    request.session.cycle_key()  # on approval this session is worth as much as a sign-in
    request.session[_APPLICATION] = [application.key, _proof(application.password)]
    return redirect("application")


@never_cache
def invitation_page(request: HttpRequest, code: str) -> HttpResponse:
    """Only signing up uses an invitation, so a messenger's preview costs nothing."""
    if request.user.is_authenticated:
        return redirect("lobby")
    if not invitations.working(code):
        context = {"why": invitations.SPENT}
        return render(request, "accounts/link_refused.html", context, status=404)
    request.session[_INVITATION] = code
    return redirect("account_signup")


@never_cache
def application_page(request: HttpRequest) -> HttpResponse:
    if _APPLICATION not in request.session:
        return redirect("account_login")
    key, proof = request.session[_APPLICATION]
    # The proof tells this applicant from somebody who took the name after they were declined.
    application = Application.objects.filter(key=key).first()
    if application and _proof(application.password) == proof:
        return render(request, "accounts/application.html", {"application": application})
    del request.session[_APPLICATION]
    member = Member.objects.filter(player__key=key, is_active=True).first()
    if member and _proof(member.password) == proof:
        if second_factor.is_on(member):  # set up since, on another device
            return redirect("account_login")
        login(request, member)
        messages.success(request, WELCOME)
        return redirect("lobby")
    return render(request, "accounts/application.html")


def _proof(password_hash: str) -> str:
    return salted_hmac("application", password_hash, algorithm="sha256").hexdigest()
