import os

from django.apps import apps
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connection
from django.dispatch import receiver

from gorbclub.config import errors

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gorbclub.settings")
with errors.without_traceback():
    is_bare = not apps.ready  # loaded by `daphne` itself, and not by one of our commands
    pages = get_asgi_application()
    from gorbclub.ops.deadlines import watchdog
    from gorbclub.ops.logs import access
    from gorbclub.server import startup

    if is_bare:
        startup.begin(startup.Role.WEB)
        access.redact_daphnes_lines()
        watchdog.begin(f"process {os.getpid()}")

# These need the apps loaded.
from channels.routing import ProtocolTypeRouter, URLRouter

from accounts.members_only import SocketSignIn
from core.sockets.admission import ConnectionLimitMiddleware
from gorbclub.middleware.body_limit import BodyLimit
from gorbclub.middleware.cancellation import ShieldRequests
from gorbclub.middleware.form_queue import FormQueue
from gorbclub.middleware.liveness import Liveness
from gorbclub.middleware.page_threads import PageThreads
from gorbclub.middleware.proxies import BehindProxies
from gorbclub.middleware.slow_readers import BufferResponses
from gorbclub.middleware.static_files import serving_static
from gorbclub.urls import socket_patterns


@receiver(request_finished, sender=ASGIHandler)
def _close_the_connection(**_signal: object) -> None:
    """Other threads keep theirs to SQLite, but a request's thread ends with it."""
    connection.close()


sockets = ConnectionLimitMiddleware(SocketSignIn(URLRouter(socket_patterns)))
http = serving_static(BufferResponses(PageThreads(FormQueue(ShieldRequests(pages)))))
routes = ProtocolTypeRouter({"http": BodyLimit(http), "websocket": sockets})
application = Liveness(BehindProxies(access.Watched(routes), settings.TRUSTED_PROXIES))
