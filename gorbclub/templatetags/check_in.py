"""A template filter for the desk's list of applications."""

from django import template

from accounts.signup import applications

register = template.Library()
register.filter(applications.free_name)
