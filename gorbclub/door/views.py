"""The page that a sign-in link opens on the member's phone."""

from typing import Any

from django import forms
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.visitors import member_of
from games.summons import current_seat
from gorbclub.door import links
from realtime.refusals import Refusal


class WelcomeForm(forms.Form):
    """An organizer may have chosen the address, and whoever reads it can reset the password."""

    keeps_email = forms.TypedChoiceField(
        choices=[("yes", _("Yes, it is mine")), ("no", _("No, remove it"))],
        coerce="yes".__eq__,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, email: str) -> None:
        super().__init__(data)
        if email:
            question = gettext("Is %(email)s your address?")
            self.fields["keeps_email"].label = question % {"email": email}
        else:
            del self.fields["keeps_email"]


@never_cache
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, since cameras and messengers fetch what they are shown."""
    visitor = member_of(request)
    try:
        member = links.look_up(token).member
        if visitor and visitor.is_organizer:
            message = _("An organizer is signed in here. Open the link on the member's own phone.")
            raise Refusal("own_phone", message)
        form = WelcomeForm(request.POST if request.method == "POST" else None, member.email)
        if not form.is_valid():
            return render(request, "accounts/sign_in_link.html", {"member": member, "form": form})
        member = links.spend(token, **form.cleaned_data)
    except Refusal as refusal:
        is_spent = refusal.code == "link_spent"
        context = {"why": refusal.message, "may_work_yet": not is_spent}
        return render(
            request, "accounts/link_refused.html", context, status=404 if is_spent else 403
        )
    if visitor:
        logout(request)
    login(request, member)
    # The lobby goes on asking for a password, and a table's clock will not wait for one.
    seat = current_seat(member.player_id)
    return redirect(seat.table if seat else "account_set_password")
