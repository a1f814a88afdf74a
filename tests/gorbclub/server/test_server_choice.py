import sys

import pytest
from django.core.management import CommandError, call_command

from gorbclub.server import startup


@pytest.mark.parametrize("command", ["serve", "web"])
def test_uvicorn_without_its_extra_is_refused_with_the_remedy(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    monkeypatch.setattr(
        startup, "restore_sigint_handler", lambda: None
    )  # pytest keeps its own handler
    with pytest.raises(CommandError, match=r'pip install "\.\[scale\]"'):
        call_command(command, "--server", "uvicorn")
