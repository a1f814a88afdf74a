from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.emails import confirmation
from accounts.models import MAX_CHIPS, Club, Member, time_zones
from accounts.sign_in import password_reset
from accounts.visitors import MemberRequest
from core import rate_limits

PASSWORD_HELP = _("At least 8 characters, and not a common password.")
MAX_CONFIRMATIONS = (20, 60)
"""In so many seconds. Right passwords count too, since each costs a slow hash."""


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        widget = forms.EmailInput({"autocomplete": "email"})
        super().__init__(max_length=254, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class SignupForm(allauth_forms.SignupForm):
    # Not `email`, or allauth would look for it among the members, and the answer would tell.
    address = AddressField(
        label=_("Email (optional)"),
        required=False,
        help_text=_("For resetting your password, and for notices that you can turn off."),
    )
    field_order = ["username", "address", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = _("Everybody sees it at the table.")
        if not settings.SENDS_MAIL:
            del self.fields["address"]
        self.fields["password1"].help_text = PASSWORD_HELP
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def signup(self, request: HttpRequest, user: Member) -> None:
        confirmation.welcome(user)


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class ClubSetupForm(forms.Form):
    club_name = Club._meta.get_field("name").formfield(initial="")
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zones,
        help_text=_("Tournaments are scheduled by this clock."),
    )
    username = forms.CharField(
        label=_("Your name"),
        max_length=names.MAX_LENGTH,
        help_text=_("Everybody sees it at the table."),
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=PASSWORD_HELP,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        return get_adapter().clean_username(self.cleaned_data["username"])


class NameForm(forms.Form):
    name = forms.CharField(max_length=names.MAX_LENGTH)

    def clean_name(self) -> str:
        return get_adapter().clean_username(self.cleaned_data["name"])


class SetPasswordForm(allauth_forms.SetPasswordForm):
    """Typed once, as at sign-up: the page offers to show it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("password2", None)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password1"].widget.attrs.pop("placeholder", None)


class ResetPasswordForm(forms.Form):
    """Its answer is the same whether or not the address is anybody's."""

    email = AddressField(label=_("Email address"))

    def save(self, request: HttpRequest) -> None:
        password_reset.request(self.cleaned_data["email"])


class ConfirmIdentityForm(forms.Form):
    """Asks for the password, or for the name where there is none."""

    password = forms.CharField(
        label=_("Your password, to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    name = forms.CharField(
        label=_("Your name, to confirm"), widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, request: MemberRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        del self.fields["name" if request.user.has_usable_password() else "password"]

    def clean_password(self) -> None:
        if rate_limits.hit(f"confirm:{self.request.user.pk}", MAX_CONFIRMATIONS):
            raise ValidationError(_("Wait a minute, then try again."))
        # Through the adapter, which limits guessing as it does at sign-in.
        typed = {"username": self.request.user.username, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self.request, **typed) != self.request.user:
            raise ValidationError(_("That is not your password."))

    def clean_name(self) -> None:
        if names.name_key(self.cleaned_data["name"]) != self.request.user.player.key:
            raise ValidationError(_("That is not your name."))


class InvitationForm(forms.Form):
    note = forms.CharField(
        label=_("Whom it is for"), max_length=80, help_text=_("Only organizers see this.")
    )
    max_uses = forms.IntegerField(
        label=_("How many people can join by it"), min_value=1, max_value=1000, initial=1
    )
    days = forms.IntegerField(
        label=_("How many days it works"), min_value=1, max_value=365, initial=7
    )


class SuspensionForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=200,
        help_text=_("It is kept in the audit log and in the member's own data."),
    )


class OnceForm(forms.Form):
    """Its token is stored with what it does, so not even a restart lets a repeat count twice."""

    token = forms.SlugField(
        max_length=20, initial=lambda: get_random_string(20), widget=forms.HiddenInput
    )


class ChipsForm(OnceForm):
    amount = forms.IntegerField(
        label=_("Chips"),
        min_value=-MAX_CHIPS,
        max_value=MAX_CHIPS,
        help_text=_("A negative number takes chips away."),
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("The member sees it in their statement.")
    )

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise ValidationError(_("Enter a number other than zero."))
        return amount
