"""The ASGI application: Django and the sockets, inside our ASGI middleware."""

import os
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connection
from django.dispatch import receiver

from gorbclub.config import environment

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gorbclub.settings")
with environment.exit_if_misconfigured():
    is_standalone = not apps.ready  # loaded by a bare server, and not by one of our commands
    pages = get_asgi_application()
    from gorbclub.ops import redaction
    from gorbclub.ops.deadlines import watchdog
    from gorbclub.server import startup

    if is_standalone:
        startup.prepare_process(startup.Role.WEB)
        redaction.redact_daphne_access_log()
        watchdog.start(f"process {os.getpid()}")

# These need the apps loaded.
from channels.routing import ProtocolTypeRouter, URLRouter

from accounts.sign_in.sockets import SocketAuthMiddleware
from core.sockets.admission import ConnectionLimitMiddleware
from gorbclub.server.asgi_middleware.body_limit import BodyLimitMiddleware
from gorbclub.server.asgi_middleware.form_queue import FormQueueMiddleware
from gorbclub.server.asgi_middleware.monitoring import AccessLogMiddleware, LivenessMiddleware
from gorbclub.server.asgi_middleware.page_threads import PageThreadsMiddleware
from gorbclub.server.asgi_middleware.proxies import TrustedProxyMiddleware
from gorbclub.server.asgi_middleware.request_cleanup import (
    BufferResponsesMiddleware,
    ShieldRequestsMiddleware,
)
from gorbclub.server.asgi_middleware.static_files import with_static_files
from gorbclub.urls import socket_patterns


@receiver(request_finished, sender=ASGIHandler)
def _close_the_connection(**_signal: object) -> None:
    """Close the request's connection. SQLite's are persistent, but its thread ends with it."""
    connection.close()


# Each line wraps the one before it, so a request meets them from the bottom up.
http: Any = ShieldRequestsMiddleware(pages)
http = FormQueueMiddleware(http)
http = PageThreadsMiddleware(http)
http = BufferResponsesMiddleware(http)
http = with_static_files(http)
http = BodyLimitMiddleware(http)

sockets = ConnectionLimitMiddleware(SocketAuthMiddleware(URLRouter(socket_patterns)))

application: Any = ProtocolTypeRouter({"http": http, "websocket": sockets})
application = AccessLogMiddleware(application)
application = TrustedProxyMiddleware(application, settings.TRUSTED_PROXIES)
application = LivenessMiddleware(application)
