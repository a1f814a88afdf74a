"""Each of the club's ways to Redis, tried once."""

import json

from asgiref.sync import async_to_sync
from django.core.cache import cache

from core.sockets.push import channel_layer
from gorbclub.celery import app


def try_each_client():
    clients = {
        "celery": lambda: app.connection_for_write().ensure_connection(max_retries=0),
        "cache": lambda: cache.set("key", 1),
        "channel layer": lambda: async_to_sync(channel_layer().group_send)("all", {"type": "x"}),
    }
    return {name: _outcome(use) for name, use in clients.items()}


def _outcome(use):
    try:
        use()
    except Exception as error:
        return "refused" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error)
    return "works"


if __name__ == "__main__":
    print(json.dumps(try_each_client()))
