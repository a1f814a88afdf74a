"""A form field for a player: a list if there are few, and a search by name if there are many."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Player
from tournaments.control_room.search import players_matching

MAX_LISTED = 100
MAX_FOUND = 20
_UNDECIDED = "?"
"""Prefixes the typed name in the value of the placeholder option above several matches."""


class _Typed(str):
    """A name that was typed into the search box, as opposed to an id chosen from the list."""


class _Offer(NamedTuple):
    choices: list[Any]
    selected: Any
    is_whole: bool
    """Whether the choices include every player, so that no search box is needed."""


class _PlayerSelect(forms.Select):
    template_name = "admin/player_select.html"

    offer: Callable[[Any], _Offer]

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        chosen, typed = data.get(name), data.get(f"{name}_search", "")
        if not typed.strip() and str(chosen).startswith(_UNDECIDED):
            typed = str(chosen).removeprefix(_UNDECIDED)
        typed = names.tidy(typed.replace("\0", "")[:100])
        return _Typed(typed) if typed else chosen

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return name not in data and f"{name}_search" not in data

    def use_required_attribute(self, initial: Any) -> bool:
        return False  # a typed name can stand in for a choice

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        self.choices, selected, is_whole = self.offer(value)
        context = super().get_context(name, selected, attrs)
        context["widget"] |= {
            "search_name": "" if is_whole else f"{name}_search",
            "has_select": is_whole or bool(self.choices),
        }
        return context


class PlayerField(forms.ModelChoiceField[Player]):
    """A whole name selects its player. Part of a name shows the form again, with the matches."""

    widget = _PlayerSelect

    def __init__(self, players: QuerySet[Player], empty_label: Any = "—", **options: Any) -> None:
        super().__init__(players, empty_label=empty_label, **options)
        self.group_of: Callable[[Player], str] | None = None
        """If set, gives the heading under which a player is listed, in the queryset's order."""

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        self.widget.offer = self._offer  # set here, since each form copies the field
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
        return self._players.filter(players_matching(text))

    def _offer(self, value: Any) -> _Offer:
        nobody = ("", self.empty_label)
        if len(first := list(self._players[: MAX_LISTED + 1])) <= MAX_LISTED:
            return _Offer([nobody, *self._choices(first)], value, is_whole=True)
        try:
            found = [chosen] if (chosen := self.to_python(value)) else []
        except ValidationError:
            found = list(self._found(value)[:MAX_FOUND]) if isinstance(value, _Typed) else []
        choices, selected = self._choices(found), str(found[0].pk) if found else None
        if len(found) > 1:  # or sending the form again would choose the first match unseen
            selected = f"{_UNDECIDED}{value}"
            choices.insert(0, (selected, f"{value}…"))
        return _Offer(choices if self.required else [*choices, nobody], selected, is_whole=False)

    def _choices(self, players: list[Player]) -> list[Any]:
        if self.group_of is None:
            return [(each.pk, self.label_from_instance(each)) for each in players]
        groups: dict[str, list[tuple[int, str]]] = {}
        for each in players:
            choice = each.pk, self.label_from_instance(each)
            groups.setdefault(self.group_of(each), []).append(choice)
        return list(groups.items())
