import os

from django.apps import apps
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connection
from django.dispatch import receiver

from gorbclub import refusing

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gorbclub.settings")
with refusing.without_traceback():
    is_bare = not apps.ready  # loaded by `daphne` itself, and not by one of our commands
    pages = get_asgi_application()
    from gorbclub import vigil
    from gorbclub.logs import access
    from gorbclub.server import startup

    if is_bare:
        startup.begin(startup.Role.WEB)
        access.redact_daphnes_lines()
        vigil.begin(f"process {os.getpid()}")

# These need the apps loaded.
from channels.routing import ProtocolTypeRouter, URLRouter

from accounts.door import SocketDoor
from gorbclub.assets import serving_static
from gorbclub.form_queue import FormQueue
from gorbclub.proxies import BehindProxies
from gorbclub.refresh_queue import RefreshQueue
from gorbclub.table_pages import TablePages
from gorbclub.urls import socket_patterns
from realtime.admission import Turnstile


@receiver(request_finished, sender=ASGIHandler)
def _close_the_connection(**_signal: object) -> None:
    """Other threads keep theirs to SQLite, but a request's thread ends with it."""
    connection.close()


sockets = Turnstile(SocketDoor(URLRouter(socket_patterns)))
http = serving_static(RefreshQueue(TablePages(FormQueue(pages))))
routes = ProtocolTypeRouter({"http": http, "websocket": sockets})
application = BehindProxies(access.Watched(routes), settings.TRUSTED_PROXIES)
