"""ASGI middleware, which runs before Django's. `gorbclub.asgi` stacks it."""
