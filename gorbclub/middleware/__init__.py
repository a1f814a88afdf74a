"""The project's Django middleware. ASGI middleware is in `gorbclub.server.asgi_middleware`."""
