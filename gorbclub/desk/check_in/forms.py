"""The forms for adding a walk-in and for using a sign-in link."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names


class WalkInForm(forms.Form):
    """The name comes from the search box, so the browser cannot enforce its length."""

    name = forms.CharField(
        max_length=names.MAX_LENGTH,
        error_messages={"max_length": _("A name can have up to %(limit_value)d characters.")},
    )

    def clean_name(self) -> str:
        return get_adapter().clean_username(self.cleaned_data["name"])


class WelcomeForm(forms.Form):
    """Asks whether the account's email address is the member's own.

    An organizer may have chosen the address, and whoever reads it can reset the password. An
    emailed link asks too, since the organizer may have received it there and passed it on.
    """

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
