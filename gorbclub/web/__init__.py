"""The members' pages, sockets and API routes that draw on several apps."""
