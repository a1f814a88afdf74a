"""The servers behind `gorbclub serve` and `gorbclub web`. Start at `startup` and `web`.

ASGI hides pings, fragments and buffers, so the limits on them are in subclasses of Daphne's and
uvicorn's own protocols.
"""
