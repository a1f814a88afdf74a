"""The API's description in OpenAPI 3, and what drf-spectacular cannot work out for it."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

from accounts.bearer import BearerAuthentication

REFUSALS = {
    "401": "`bad_token`: the token is wrong or was revoked.",
    "403": "`members_only`: the club shows nothing to visitors.",
    "404": "`not_found`: there is no such thing, or no such page of a list.",
}


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable, for programs.")
    message = serializers.CharField(help_text="For people.")


class ClubSchema(AutoSchema):
    """Adds to every operation the refusals that any can meet."""

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        describe: Any = self._get_response_for_code
        refusals = {
            status: describe(OpenApiResponse(ErrorSerializer, meaning), status)
            for status, meaning in REFUSALS.items()
        }
        return dict(sorted((refusals | super()._get_response_bodies(direction)).items()))


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        description = "A personal token, from “API tokens” in a member's menu."
        return {"type": "http", "scheme": "bearer", "description": description}
