"""Why the server closed a socket. `core/assets/socket.js` and docs/programs/sockets.md have the same list."""

SIGNED_OUT = 4001
"""Ask for a sign-in, and do not reconnect."""
DISPLACED = 4008
"""The member has opened too many others since."""
TOO_FAST = 4029
CROWDED = 4030
"""The address has too many sockets, or opens them too fast."""
