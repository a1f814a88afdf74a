"""What drf-spectacular cannot work out for the API's OpenAPI schema by itself."""

from http import HTTPStatus
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import SAFE_METHODS

from accounts.api import idempotency
from accounts.sign_in.bearer import BearerAuthentication
from core.api.serializers import ErrorSerializer

REFUSALS = {
    HTTPStatus.BAD_REQUEST: "The body or a filter is wrong.",
    HTTPStatus.UNAUTHORIZED: "The route needs a token, or the token is wrong or was revoked.",
    HTTPStatus.FORBIDDEN: "The CSRF check failed, or the account may not do this now.",
    HTTPStatus.NOT_FOUND: "The object or page does not exist, or may not be shown yet.",
    HTTPStatus.NOT_ACCEPTABLE: "`Accept` leaves out JSON.",
    HTTPStatus.TOO_MANY_REQUESTS: "Too many requests.",
    HTTPStatus.INTERNAL_SERVER_ERROR: "The request may or may not have been done. Send it again.",
}
WRITE_REFUSALS = {
    HTTPStatus.CONFLICT: "The request cannot be done now. `code` says why.",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "The body is larger than the server accepts.",
    HTTPStatus.UNSUPPORTED_MEDIA_TYPE: "The body is not JSON.",
}
IDEMPOTENCY_KEY = OpenApiParameter(
    idempotency.HEADER,
    {"type": "string", "minLength": 1, "maxLength": idempotency.MAX_LENGTH},
    "header",
    description="A key of your choice, new for each write. A repeat is done only once.",
)


RETRY_AFTER = {
    "Retry-After": {
        "schema": {"type": "integer"},
        "description": "Seconds to wait.",
        "required": True,
    }
}


class ClubSchema(AutoSchema):
    """Adds what is true of every operation: its refusals, its headers and who may use it.

    The first line of a handler's docstring, or else of its view's, is the summary.
    """

    def get_summary(self) -> str:
        return super().get_description().partition("\n")[0].rstrip(".")

    def get_description(self) -> str:  # type: ignore[override]
        return super().get_description().partition("\n")[2].strip()

    def get_override_parameters(self) -> list[Any]:
        return [] if self.method in SAFE_METHODS else [IDEMPOTENCY_KEY]

    def get_auth(self) -> Any:
        """In OpenAPI, an empty scheme means that visitors may use the operation too."""
        view: Any = self.view
        schemes = [scheme for scheme in super().get_auth() if scheme]
        return schemes if view.requires_member(self.method) else [*schemes, {}]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if operation := super().get_operation(*args, **kwargs):
            operation["responses"] = dict(
                sorted((self._refusals() | operation["responses"]).items())
            )
        return operation

    def _refusals(self) -> dict[str, Any]:
        error = self.resolve_serializer(ErrorSerializer(), "response")
        refusals = REFUSALS if self.method in SAFE_METHODS else REFUSALS | WRITE_REFUSALS
        return {
            str(status.value): {
                **({"headers": RETRY_AFTER} if status == HTTPStatus.TOO_MANY_REQUESTS else {}),
                "content": {"application/json": {"schema": error.ref}},
                "description": description,
            }
            for status, description in refusals.items()
        }


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        description = "A personal token, from “API tokens” in a member's settings."
        return {"type": "http", "scheme": "bearer", "description": description}


def close_requests_and_open_responses(result: dict[str, Any], **_kwargs: Any) -> dict[str, Any]:
    """A postprocessing hook, listed in `SPECTACULAR_SETTINGS`.

    A request may have no unknown field. A response's choices are not an `enum`, because a generated
    client would fail on a value that a later release adds.
    """
    for name, component in result["components"]["schemas"].items():
        is_request = name.endswith("Request")
        if is_request:
            component["additionalProperties"] = False
        for field in component["properties"].values():
            schema = field.get("items", field)
            if "enum" in schema and not is_request:
                schema["x-extensible-enum"] = values = schema.pop("enum")
                listed = ", ".join(f"`{each}`" for each in values if each)
                description = schema.get("description", "")
                schema["description"] = f"{description} So far one of: {listed}.".lstrip()
    return result
