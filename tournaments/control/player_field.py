"""Choosing a player: from a list if they are few, and by typing a name if they are many."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Member, Player

MOST_LISTED = 100
MOST_FOUND = 20


class _Typed(str):
    """A name to look for, where the list sends an id."""


class _PlayerSelect(forms.Select):
    template_name = "admin/player_select.html"

    offer: Callable[[Any], tuple[list[Any], bool]]

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        typed = names.tidy(data.get(f"{name}_search", "").replace("\0", "")[:100])
        return _Typed(typed) if typed else data.get(name)

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return name not in data and f"{name}_search" not in data

    def use_required_attribute(self, initial: Any) -> bool:
        return False  # a typed name does in place of a choice

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        self.choices, is_whole = self.offer(value)
        context = super().get_context(name, None if isinstance(value, _Typed) else value, attrs)
        context["widget"] |= {
            "search_name": "" if is_whole else f"{name}_search",
            "has_select": is_whole or bool(self.choices),
        }
        return context


class PlayerField(forms.ModelChoiceField[Player]):
    """A whole name chooses at once. Part of one shows the form again, with those that it finds."""

    widget = _PlayerSelect

    def __init__(self, players: QuerySet[Player], empty_label: Any = "—", **options: Any) -> None:
        super().__init__(players, empty_label=empty_label, **options)
        self.group_of: Callable[[Player], str] | None = None
        """Puts them under headings, in the order of the queryset."""

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        self.widget.offer = self._offer  # here, since each form has its own copy of the field
        return super().get_bound_field(form, field_name)

    def label_from_instance(self, player: Player) -> str:
        return player.labelled_name

    def to_python(self, value: Any) -> Player | None:
        if not isinstance(value, _Typed):
            return super().to_python(value)
        if named := self._named(value):
            return named
        if self._found(value).exists():
            raise ValidationError(_("Choose one of those found."), "ambiguous")
        message = _("Nobody who can be chosen here is called “%(name)s”.")
        raise ValidationError(message, "not_found", {"name": value})

    @property
    def _players(self) -> QuerySet[Player]:
        assert self.queryset is not None
        return self.queryset

    def _named(self, name: str) -> Player | None:
        return self._players.filter(key=names.name_key(name)).first()

    def _found(self, text: str) -> QuerySet[Player]:
        members = Member.objects.filter(names.matching(text)).values("player")
        return self._players.filter(Q(key__contains=names.name_key(text)) | Q(pk__in=members))

    def _offer(self, value: Any) -> tuple[list[Any], bool]:
        """The list's choices, and whether they are all that there are."""
        nobody = ("", self.empty_label)
        if len(first := list(self._players[: MOST_LISTED + 1])) <= MOST_LISTED:
            return [nobody, *self._choices(first)], True
        try:
            found = [chosen] if (chosen := self.to_python(value)) else []
        except ValidationError:
            found = list(self._found(value)[:MOST_FOUND]) if isinstance(value, _Typed) else []
        choices = self._choices(found)
        if len(found) != 1:  # or the first of several would be chosen unseen
            return [nobody, *choices] if found or not self.required else [], False
        return choices if self.required else [*choices, nobody], False

    def _choices(self, players: list[Player]) -> list[Any]:
        if self.group_of is None:
            return [(each.pk, self.label_from_instance(each)) for each in players]
        groups: dict[str, list[tuple[int, str]]] = {}
        for each in players:
            choice = each.pk, self.label_from_instance(each)
            groups.setdefault(self.group_of(each), []).append(choice)
        return list(groups.items())
