import subprocess
import sys
from pathlib import Path

import accounts

DECLARE_LAST = """
import django
from django.urls import resolve

django.setup()
from accounts import notices

notices.declare("won", "You won.")
view = resolve("/api/v1/me/notices/").func.view_class
assert view.filterset_class({"kind": "won"}, view.queryset).is_valid()
"""


def test_the_api_knows_the_kind_that_is_declared_last_at_start_up():
    root = Path(accounts.__file__).parent.parent
    subprocess.run([sys.executable, "-c", DECLARE_LAST], cwd=root, check=True)
