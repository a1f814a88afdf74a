"""The base of every serializer, and the shape of a refusal."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.fields import CharField, DictField, ListField

from core.api.fields import ChoiceField
from core.api.refusal_codes import STATUS_BY_CODE

MAX_ECHOED_LENGTH = 60


class Serializer(serializers.Serializer[Any]):
    # No docstring: the schema would show it on every component that has none of its own.

    def to_internal_value(self, data: Any) -> Any:
        """Reject unknown fields, or a misspelt `buy_in` would silently get its default."""
        if isinstance(data, Mapping) and (unknown := [k for k in data if k not in self.fields]):
            raise serializers.ValidationError(
                {unknown[0][:MAX_ECHOED_LENGTH]: [self._unknown_field_message()]}
            )
        return super().to_internal_value(data)

    def _unknown_field_message(self) -> str:
        if not self.fields:
            return _("This route takes no fields.")
        message = _("There is no such field. The fields are: %(fields)s.")
        return message % {"fields": ", ".join(self.fields)}


class ErrorSerializer(Serializer):
    code = ChoiceField(STATUS_BY_CODE, help_text="A stable code, for programs.")
    message = CharField(help_text="An explanation, for people.")
    fields: Any = DictField(
        child=ListField(child=CharField()),
        required=False,
        help_text="With `invalid`: the errors, by field.",
    )
