"""Template filters that format a number of chips."""

from django import template
from django.utils.formats import number_format

register = template.Library()


@register.filter
def chips(amount: int) -> str:
    return number_format(amount, use_l10n=True, force_grouping=True).replace("-", "−")


@register.filter
def signed_chips(amount: int) -> str:
    return f"+{chips(amount)}" if amount > 0 else chips(amount)
