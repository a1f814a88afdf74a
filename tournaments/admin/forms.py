from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.house_bots import USUAL_LEVEL, level_choices
from tournaments.control_room.player_field import PlayerField
from tournaments.models import KeptApart, Tournament


class CancelForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("It is shown on the tournament's page.")
    )


class RemovalForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=200)


class BotsForm(forms.Form):
    count = forms.IntegerField(
        label=_("How many"),
        min_value=0,
        max_value=100,
        initial=3,
        help_text=_("Of this level in all. Zero withdraws them."),
    )
    level = forms.ChoiceField(label=_("Level"), choices=level_choices, initial=USUAL_LEVEL)


def _heading(player: Any) -> str:
    return gettext("In this tournament") if player.is_entered else gettext("Other members")


class KeptApartForm(forms.ModelForm[KeptApart]):
    members = Player.objects.filter(kind__in=Player.MEMBER_KINDS).order_by("sort_key", "pk")

    one = PlayerField(members, label=_("Player"))
    other = PlayerField(members, label=_("Other player"))
    tournament = forms.ModelChoiceField[Tournament](
        None,
        label=_("Tournament"),
        required=False,
        empty_label=_("Every tournament"),
        help_text=_("They still meet where there is no other way, as in a final."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        offered = Tournament.objects.filter(Q(ended_at=None) | Q(pk=self.instance.tournament_id))
        fields["tournament"].queryset = offered.order_by("starts_at")
        self._put_entrants_first(fields["one"], fields["other"])

    def _put_entrants_first(self, *fields: PlayerField) -> None:
        try:
            tournament = self.fields["tournament"].clean(self["tournament"].value())
        except ValidationError:
            tournament = None
        if tournament is None:
            return
        is_entered = Exists(tournament.entries.filter(player=OuterRef("pk")))
        members = self.members.annotate(is_entered=is_entered)
        for field in fields:
            field.queryset = members.order_by("-is_entered", "sort_key", "pk")
            field.group_of = _heading

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        both, tournament = (
            [self.cleaned_data["one"], self.cleaned_data["other"]],
            self.cleaned_data["tournament"],
        )
        same = KeptApart.objects.filter(one__in=both, other__in=both).exclude(pk=self.instance.pk)
        if same.filter(Q(tournament=None) | Q(tournament=tournament)).exists():
            self.add_error("other", _("These two are already kept apart."))
