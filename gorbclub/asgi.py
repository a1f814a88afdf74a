import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gorbclub.settings")
pages = get_asgi_application()

# These need the apps loaded.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from accounts.door import SocketDoor  # noqa: E402
from gorbclub.assets import serving_static  # noqa: E402
from gorbclub.urls import socket_patterns  # noqa: E402

sockets = AuthMiddlewareStack(SocketDoor(URLRouter(socket_patterns)))
application = ProtocolTypeRouter({"http": serving_static(pages), "websocket": sockets})
