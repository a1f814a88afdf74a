"""The REST API under /api/v1/: thin doors onto the services that the pages and sockets use."""
