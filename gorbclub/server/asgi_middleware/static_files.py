"""Serves static files with ServeStatic. A web process runs `collectstatic` for the host."""

import shutil
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from servestatic import ServeStaticASGI

from gorbclub.config import data_dir

UNUSED = ["rest_framework", "redoc", "*.map", "swagger-ui-standalone-preset.js*"]
"""Libraries' files that no page links to. They would take seconds to compress."""


def with_static_files(application: Any) -> Any:
    """Wrap an ASGI application, so that a static file never costs a Django request."""
    url = settings.STATIC_URL
    if not settings.DEBUG:
        return ServeStaticASGI(application, _collect(), url, immutable_file_test=f"^{url}")
    server = ServeStaticASGI(application, autorefresh=True, max_age=0)
    for app in apps.get_app_configs():
        server.add_files(Path(app.path, "static"), url)
    return server


def _collect() -> Path:
    """Collect and compress the files once for each version, and return their directory."""
    root = Path(settings.STATIC_ROOT)
    is_complete = root.with_suffix(".complete")
    with data_dir.setup_lock(settings.DATA_DIR):
        if not (is_complete.exists() and root.exists()):
            shutil.rmtree(root.parent, ignore_errors=True)  # with the files of earlier versions
            call_command("collectstatic", ignore_patterns=UNUSED, interactive=False, verbosity=0)
            is_complete.touch()
    return root
