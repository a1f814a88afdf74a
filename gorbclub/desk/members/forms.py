"""The forms that change a member's account. Those named `Own` are the member's."""

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.avatars.faces import Face
from accounts.pictures import PictureField
from core import pictures
from core.forms import EditForm


class RequestForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=200,
        help_text=_("How and when they asked. It is kept in the audit log."),
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("The player will see it.")
    )


class OwnNameForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=names.MAX_LENGTH,
        help_text=_("Everybody sees it at the table, and you sign in with it."),
    )

    def clean_name(self) -> str:
        return names.cleaned(self.cleaned_data["name"])


class OwnPictureForm(forms.Form):
    face = forms.ChoiceField(choices=Face.choices, required=False)
    photo = PictureField(pictures.as_avatar, required=False, widget=forms.FileInput)

    def clean(self) -> None:
        if not (self.errors or any(self.cleaned_data.values())):
            raise ValidationError(_("Choose a face or a photo."))


class NamesForm(EditForm, forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=names.MAX_LENGTH,
        help_text=_("Everybody sees it at the table. They sign in with it, so tell them."),
    )
    full_name = forms.CharField(
        label=_("Full name"),
        max_length=names.MAX_FULL_LENGTH,
        required=False,
        help_text=_("Only organizers see this."),
    )

    def clean_name(self) -> str:
        return names.cleaned(self.cleaned_data["name"])

    def clean_full_name(self) -> str:
        name = " ".join(self.cleaned_data["full_name"].split())
        if not name.isprintable():
            raise ValidationError(_("The name has an invisible character in it. Type it afresh."))
        return name
