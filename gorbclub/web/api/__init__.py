"""The REST API under /api/v1/: thin views over the services that the pages and sockets use."""
