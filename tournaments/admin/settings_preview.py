"""Estimates rounds, prizes and dates from the settings on a form, before they are saved."""

from copy import copy
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tournaments.admin.forms import SettingsForm
from tournaments.admin.presets import USUAL_FIELD
from tournaments.models import TournamentSettings

SETTINGS = {field.name for field in TournamentSettings._meta.fields} - {"name", "description"}


@dataclass(frozen=True)
class Preview:
    settings: TournamentSettings
    players: int
    errors: list[tuple[str, str]]
    """The label and error of each invalid field. If there are any, nothing is estimated."""
    next_starts: list[datetime]

    @classmethod
    def of(cls, form: SettingsForm[Any]) -> "Preview":
        errors = [
            (str(form[name].label), str(reasons[0]))
            for name, reasons in form.errors.items()
            if name in SETTINGS | {"expected", "repeat", "last_date"}
        ]
        # Validating a bound form has already written its values into the instance.
        settings, values = copy(form.instance), form.cleaned_data if form.is_bound else form.initial
        for name in SETTINGS & values.keys():
            setattr(settings, name, values[name])
        players = values.get("expected") or USUAL_FIELD
        return cls(
            settings, min(players, settings.max_players or players), errors, form.next_starts()
        )

    @property
    def rounds(self) -> int:
        return self.settings.rounds_for(self.players)

    @property
    def pool(self) -> int:
        return self.settings.buy_in * self.players + self.settings.added_prize

    @property
    def prizes(self) -> list[int]:
        return self.settings.prizes(self.pool, self.players)
