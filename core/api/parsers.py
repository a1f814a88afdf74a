"""Content negotiation and parsing: the API takes and returns only JSON."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer

from core.errors import Refusal

MAX_BODY_BYTES = 64 * 1024


def malformed() -> Refusal:
    message = _("The body must be one JSON object, of up to %(size)d KB.")
    return Refusal("malformed", message % {"size": MAX_BODY_BYTES // 1024})


class JsonOnlyNegotiation(DefaultContentNegotiation):
    """Ignores `?format=`, which is a filter here. DRF would take it for a renderer's name."""

    def filter_renderers(
        self, renderers: Iterable[BaseRenderer], _format: str
    ) -> list[BaseRenderer]:
        return list(renderers)


class BoundedJsonParser(JSONParser):
    """Accepts one JSON object of up to `MAX_BODY_BYTES`."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(MAX_BODY_BYTES + 1)
        try:
            content = json.loads(body)
            # Encoding rejects a lone surrogate, which could be neither stored nor echoed.
            json.dumps(content, ensure_ascii=False).encode()
        except (ValueError, RecursionError):
            raise malformed() from None
        if len(body) > MAX_BODY_BYTES or not isinstance(content, dict):
            raise malformed()
        return content
