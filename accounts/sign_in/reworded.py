"""Django's own sentences that our catalogue says more briefly. Named here so that it keeps them."""

from django.utils.translation import gettext_lazy, ngettext_lazy

REWORDED = (
    gettext_lazy("This password is too common."),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
)
