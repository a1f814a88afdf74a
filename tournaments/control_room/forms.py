from typing import Any

from django import forms
from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.forms import OnceForm
from games.house_bots import DEFAULT_LEVEL, level_choices
from tournaments.control_room import seating, substitutes
from tournaments.control_room.player_field import PlayerField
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
    one = PlayerField(Player.objects.none(), label=_("Player"))
    other = PlayerField(Player.objects.none(), label=_("Other player"))

    def __init__(self, data: Any, round_: Round) -> None:
        super().__init__(data)
        seated = seating.swappable(round_)
        number = Subquery(seated.filter(player=OuterRef("pk")).values("match__number"))
        players = Player.objects.filter(pk__in=seated.values("player")).annotate(number=number)
        label = gettext("%(name)s, table %(number)d")
        fields: dict[str, Any] = self.fields
        for field in fields["one"], fields["other"]:
            field.queryset = players.order_by("sort_key")
            field.label_from_instance = lambda each: (
                label % {"name": each.labelled_name, "number": each.number}
            )


class SubstituteForm(forms.Form):
    substitute = PlayerField(
        Player.objects.none(), label=_("Substitute"), required=False, empty_label=_("A bot")
    )
    level = forms.ChoiceField(
        label=_("Level, if a bot"), choices=level_choices, initial=DEFAULT_LEVEL, required=False
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("The player will see it.")
    )

    def __init__(self, data: Any, match: Match, chosen_id: int | None) -> None:
        """`chosen_id` is the current substitute, who stays valid if the form is sent twice."""
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        offered = substitutes.free_members(match) | Player.objects.filter(pk=chosen_id or 0)
        fields["substitute"].queryset = offered.order_by("sort_key")
