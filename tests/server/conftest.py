import pytest


@pytest.fixture(params=[pytest.param("daphne", marks=pytest.mark.sqlite_only), "uvicorn"])
def either_server(idle_server, request):
    """Runs a test on both ASGI servers. On PostgreSQL, only on the one that its recipe uses."""
    idle_server.web_server = request.param
    return request.param
