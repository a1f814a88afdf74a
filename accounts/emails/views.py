"""The pages on which a member sets and confirms their email address. They replace allauth's."""

from collections.abc import Callable

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.emails import addresses, confirmation, mail_server
from accounts.emails.forms import AddressForm
from accounts.models import Member
from accounts.visitors import MemberRequest
from core.errors import Refusal


@never_cache
@login_required
# Without this, a borrowed phone could redirect password resets.
@reauthentication_required(allow_get=True, app="allauth.account")  # type: ignore[untyped-decorator]
def email_page(request: MemberRequest) -> HttpResponse:
    if not mail_server.is_on():
        return redirect("notice_choices")  # that page says that the club sends no email
    member = request.user
    form = AddressForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        address = form.cleaned_data["email"]
        return _send(request, lambda member: confirmation.change(member, address))
    context = {
        "form": form,
        "confirmed": addresses.confirmed_address(member),
        "unconfirmed": addresses.unconfirmed_address(member),
        "has_failed": confirmation.has_failed(member),
        "code": request.GET.get("code", ""),
    }
    return render(request, "notices/email.html", context)


@require_POST
@login_required
def send_code(request: MemberRequest) -> HttpResponse:
    return _send(request, confirmation.send_code)


@require_POST
@login_required
def confirm(request: MemberRequest) -> HttpResponse:
    try:
        confirmation.confirm(request.user, request.POST.get("code", ""))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("account_email")


@require_POST
@login_required
def discard(request: MemberRequest) -> HttpResponse:
    confirmation.discard(request.user)
    return redirect("account_email")


def _send(request: MemberRequest, action: Callable[[Member], None]) -> HttpResponse:
    try:
        action(request.user)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        if mail_server.is_on() and addresses.unconfirmed_address(request.user):
            messages.success(request, _("An email with a code is on its way."))
    return redirect("account_email")
