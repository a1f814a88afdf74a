"""The base of every serializer, and those that many routes share."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Player
from core.api.fields import flag, moment, one_of, text, whole

MAX_ECHOED_LENGTH = 60


class Serializer(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        """A misspelt field would otherwise get its default, and a buy-in be paid on those terms."""
        if isinstance(data, Mapping) and (unknown := [k for k in data if k not in self.fields]):
            raise serializers.ValidationError(
                {unknown[0][:MAX_ECHOED_LENGTH]: [self._no_such_field()]}
            )
        return super().to_internal_value(data)

    def _no_such_field(self) -> str:
        if not self.fields:
            return _("This route takes no fields.")
        fault = _("There is no such field. The fields are: %(fields)s.")
        return fault % {"fields": ", ".join(self.fields)}


class PlayerSerializer(Serializer):
    id = whole()
    name = text()
    kind = one_of(Player.Kind, "`program` is a member's own bot, and `bot` the club's.")
    bot = flag("Of either kind.", source="is_labelled_bot")


class TournamentSummarySerializer(Serializer):
    id = whole()
    name = text()
    starts_at = moment()
