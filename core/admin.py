"""Base classes for the admin's pages."""

from typing import TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

M = TypeVar("M", bound=Model)


class StrictAdmin(admin.ModelAdmin[M]):
    """A `ModelAdmin` whose list can be filtered only by the filters that it offers."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default any column can be filtered on. That would let somebody read a password hash one
        # character at a time, and a huge id would cause a server error.
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup.removesuffix("__exact") in offered


class ReadOnlyAdmin(StrictAdmin[M]):
    """Lists the rows of a history, newest first, with no way to add, edit or delete one."""

    actions = None
    list_display_links = None
    ordering = ["-pk"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False
