"""The field and the form for a member's email address."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        widget = forms.EmailInput({"autocomplete": "email"})
        super().__init__(max_length=254, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class AddressForm(forms.Form):
    email = AddressField(label=_("New address"))
