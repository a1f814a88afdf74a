"""The forms of the app's admin pages."""

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import club
from accounts.models import MAX_CHIPS, Club
from core.forms import OnceForm


class ClubForm(forms.ModelForm[Club]):
    def clean(self) -> None:
        """The service checks this too, but a form error keeps what was typed on the page."""
        super().clean()
        typed = self.cleaned_data
        is_opened = "joining" in self.changed_data and typed.get("joining") == Club.Joining.OPEN
        if is_opened and typed.get("members_only"):
            self.add_error("joining", club.NOT_OPEN)


class InvitationForm(forms.Form):
    note = forms.CharField(
        label=_("Who it is for"), max_length=80, help_text=_("Only organizers see this.")
    )
    max_uses = forms.IntegerField(
        label=_("How many people can use it"), min_value=1, max_value=1000, initial=1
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
