from decimal import Decimal
from fractions import Fraction

from django import template
from django.template.defaultfilters import floatformat

from tournaments.summons import next_seating

register = template.Library()


@register.filter
def points(value: Fraction | Decimal) -> str:
    return floatformat(float(value), 2).replace("-", "−")


@register.filter
def signed_points(value: Fraction | Decimal) -> str:
    return f"+{points(value)}" if value > 0 else points(value)


register.simple_tag(next_seating)
