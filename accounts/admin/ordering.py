"""Admin lists whose names are in dictionary order, whichever column is clicked."""

from typing import Any

from django.contrib.admin.utils import get_fields_from_path
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import FieldDoesNotExist
from django.db.models import CharField, QuerySet
from django.http import HttpRequest

from accounts.alphabet import Alphabetical
from accounts.models import Member, Player

_NAMED_BY = {Player: "name", Member: "username"}


class AlphabeticalChangeList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        ordering: list[Any] = []
        for term in super().get_ordering(request, queryset):
            if isinstance(term, str) and (path := self._path_to_name(term.removeprefix("-"))):
                name = Alphabetical(path)
                ordering.append(name.desc() if term.startswith("-") else name.asc())
            ordering.append(term)
        return ordering

    def _path_to_name(self, path: str) -> str | None:
        try:
            field = get_fields_from_path(self.model, path)[-1]
        except FieldDoesNotExist:  # `pk`, or an annotation
            return None
        if field.related_model in _NAMED_BY:
            return f"{path}__{_NAMED_BY[field.related_model]}"
        return path if isinstance(field, CharField) and not field.choices else None


class AlphabeticalOrderMixin:
    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return AlphabeticalChangeList
