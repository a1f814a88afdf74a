"""The codes with which the server closes a socket.

The browser's `socket.js` and docs/programs/sockets.md list the same codes.
"""

SIGNED_OUT = 4001
"""The session or token has ended. The client should ask for a sign-in, and not reconnect."""
DISPLACED = 4008
"""The member has too many sockets, and a newer one has taken this one's place."""
TOO_FAST = 4029
"""The client has sent too many messages."""
CROWDED = 4030
"""The address has too many sockets, or opens them too fast."""
