import os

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
    is_bare = not apps.ready  # loaded by `daphne` itself, and not by one of our commands
    pages = get_asgi_application()
    from gorbclub.ops.deadlines import watchdog
    from gorbclub.server import startup
    from gorbclub.server.asgi_middleware import monitoring

    if is_bare:
        startup.prepare_process(startup.Role.WEB)
        monitoring.redact_daphnes_lines()
        watchdog.start(f"process {os.getpid()}")

# These need the apps loaded.
from channels.routing import ProtocolTypeRouter, URLRouter

from accounts.sign_in.sockets import SocketAuthMiddleware
from core.sockets.admission import ConnectionLimitMiddleware
from gorbclub.server.asgi_middleware.body_limit import BodyLimitMiddleware
from gorbclub.server.asgi_middleware.form_queue import FormQueueMiddleware
from gorbclub.server.asgi_middleware.monitoring import LivenessMiddleware
from gorbclub.server.asgi_middleware.page_threads import PageThreadsMiddleware
from gorbclub.server.asgi_middleware.proxies import TrustedProxyMiddleware
from gorbclub.server.asgi_middleware.request_cleanup import (
    BufferResponsesMiddleware,
    ShieldRequestsMiddleware,
)
from gorbclub.server.asgi_middleware.static_files import serving_static
from gorbclub.urls import socket_patterns


@receiver(request_finished, sender=ASGIHandler)
def _close_the_connection(**_signal: object) -> None:
    """Other threads keep theirs to SQLite, but a request's thread ends with it."""
    connection.close()


sockets = ConnectionLimitMiddleware(SocketAuthMiddleware(URLRouter(socket_patterns)))
http = serving_static(
    BufferResponsesMiddleware(
        PageThreadsMiddleware(FormQueueMiddleware(ShieldRequestsMiddleware(pages)))
    )
)
routes = ProtocolTypeRouter({"http": BodyLimitMiddleware(http), "websocket": sockets})
application = LivenessMiddleware(
    TrustedProxyMiddleware(monitoring.AccessLogMiddleware(routes), settings.TRUSTED_PROXIES)
)
