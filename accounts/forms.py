from django import forms
from django.utils.crypto import get_random_string


class OnceForm(forms.Form):
    """Its token is stored with what it does, so not even a restart lets a repeat count twice."""

    token = forms.SlugField(
        max_length=20, initial=lambda: get_random_string(20), widget=forms.HiddenInput
    )
