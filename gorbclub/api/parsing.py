"""Reading a request's body, which may be anything."""

import io
import json
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.parsers import FormParser, JSONParser

from realtime.messages import encode, malformed

MOST_BYTES = 64 * 1024


class BoundedJsonParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(MOST_BYTES + 1)
        try:
            content = json.loads(body)
            encode(content).encode()  # a lone surrogate could be neither stored nor echoed
        except (ValueError, RecursionError):
            raise malformed() from None
        if len(body) > MOST_BYTES or not isinstance(content, dict):
            raise malformed()
        return content


class BoundedFormParser(FormParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        if len(body := stream.read(MOST_BYTES + 1)) > MOST_BYTES:
            raise malformed()
        return super().parse(io.BytesIO(body), media_type, parser_context)
