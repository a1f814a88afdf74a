"""The API's description in OpenAPI 3, and what drf-spectacular cannot work out for it."""

from http import HTTPStatus
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS

from accounts.api import idempotency
from accounts.sign_in.bearer import BearerAuthentication
from core.api.fields import one_of, several, text
from core.api.refusal_codes import STATUS_BY_CODE
from core.api.serializers import Serializer

ANY_REFUSAL = {
    HTTPStatus.BAD_REQUEST: "The body or a filter is wrong.",
    HTTPStatus.UNAUTHORIZED: "It takes a member, or the token is wrong or was revoked.",
    HTTPStatus.FORBIDDEN: "A cookie came with no CSRF token, or the account is suspended.",
    HTTPStatus.NOT_FOUND: "There is no such thing or page, or it may not be shown yet.",
    HTTPStatus.NOT_ACCEPTABLE: "`Accept` leaves out JSON.",
    HTTPStatus.TOO_MANY_REQUESTS: "Too many requests.",
    HTTPStatus.INTERNAL_SERVER_ERROR: "It may or may not have been done. Send it again.",
}
WRITES_REFUSAL = {
    HTTPStatus.CONFLICT: "It cannot be done as things stand. `code` says why.",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "The body is more than the server will receive.",
    HTTPStatus.UNSUPPORTED_MEDIA_TYPE: "The body is not JSON.",
}
RETRY_AFTER = OpenApiParameter(
    "Retry-After", int, "header", True, "Seconds to wait.", response=[HTTPStatus.TOO_MANY_REQUESTS]
)
KEY = OpenApiParameter(
    idempotency.HEADER,
    {"type": "string", "minLength": 1, "maxLength": idempotency.MAX_LENGTH},
    "header",
    description="Yours, and new for each write. A write sent again under it is done once.",
)


class ErrorSerializer(Serializer):
    code = one_of(STATUS_BY_CODE, "Stable, for programs.")
    message = text("For people.")
    fields: Any = serializers.DictField(
        child=several(text()), required=False, help_text="With `invalid`: the faults, by field."
    )


class ClubSchema(AutoSchema):
    """Adds what holds for every operation. A docstring's first line is the summary."""

    def get_summary(self) -> str:
        return self._about()[0].rstrip(".")

    def get_description(self) -> str:  # type: ignore[override]
        return self._about()[2].strip()

    def _about(self) -> tuple[str, str, str]:
        return (getattr(self.view, "about", "") or super().get_description()).partition("\n")

    def get_override_parameters(self) -> list[Any]:
        return [RETRY_AFTER] if self.method in SAFE_METHODS else [RETRY_AFTER, KEY]

    def get_auth(self) -> Any:
        view: Any = self.view
        ways = [way for way in super().get_auth() if way]
        return ways if view.needs_a_member(self.method) else [*ways, {}]

    def _map_serializer_field(
        self, field: Any, direction: Any, bypass_extensions: bool = False
    ) -> Any:
        """An answer's choices are no `enum`, or a generated client would fail at a new one."""
        describe: Any = super()._map_serializer_field
        described = describe(field, direction, bypass_extensions)
        if described and "enum" in described:
            described.pop("x-spec-enum-id", None)
            if direction == "response":
                described["x-extensible-enum"] = values = described.pop("enum")
                listed = ", ".join(f"`{each}`" for each in values if each)
                about = described.get("description", "")
                described["description"] = f"{about} So far one of: {listed}.".lstrip()
        return described

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        describe: Any = super()._map_basic_serializer
        closed = {"additionalProperties": False} if direction == "request" else {}
        return describe(serializer, direction) | closed

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        describe: Any = self._get_response_for_code
        meanings = ANY_REFUSAL if self.method in SAFE_METHODS else ANY_REFUSAL | WRITES_REFUSAL
        refusals = {
            str(status.value): describe(
                OpenApiResponse(ErrorSerializer, meaning), str(status.value)
            )
            for status, meaning in meanings.items()
        }
        return dict(sorted((refusals | super()._get_response_bodies(direction)).items()))


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        description = "A personal token, from “API tokens” in a member's menu."
        return {"type": "http", "scheme": "bearer", "description": description}
