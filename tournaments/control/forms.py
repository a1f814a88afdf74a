from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.alphabet import Alphabetical
from accounts.forms import OnceForm
from accounts.models import Player
from games.house_bots import USUAL_LEVEL, level_choices
from tournaments.control import seating, substitutes
from tournaments.models import Match, Round


class MinutesForm(OnceForm):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=120, initial=5)


class AnnouncementForm(OnceForm):
    text = forms.CharField(
        label=_("Announcement"), max_length=300, widget=forms.Textarea({"rows": 3})
    )


class RedrawForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=200)


class SwapForm(OnceForm):
    one = forms.TypedChoiceField(label=_("Player"), coerce=int)
    other = forms.TypedChoiceField(label=_("Other player"), coerce=int)

    def __init__(self, data: Any, round_: Round) -> None:
        super().__init__(data)
        label = gettext("%(name)s, table %(number)d")
        players = [
            (
                each.player_id,
                label % {"name": each.player.labelled_name, "number": each.match.number},
            )
            for each in seating.swappable(round_).order_by(Alphabetical("player__name"))
        ]
        fields: dict[str, Any] = self.fields
        fields["one"].choices = fields["other"].choices = [("", "—"), *players]


class SubstituteForm(forms.Form):
    substitute = forms.ModelChoiceField(
        Player.objects.none(), label=_("Substitute"), required=False, empty_label=_("A bot")
    )
    level = forms.ChoiceField(
        label=_("Level, if a bot"), choices=level_choices, initial=USUAL_LEVEL, required=False
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("The player will see it.")
    )

    def __init__(self, data: Any, match: Match, chosen_id: int | None) -> None:
        """`chosen_id` has the chair already, and stays valid for a second tap."""
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        offered = substitutes.free_members(match) | Player.objects.filter(pk=chosen_id or 0)
        fields["substitute"].queryset = offered.order_by(Alphabetical("name"))
        fields["substitute"].label_from_instance = lambda player: player.labelled_name
