"""Static files are served from the packages as they are: there is no build or collect step."""

import hashlib
from pathlib import Path
from typing import Any

import django


def version(root: Path) -> str:
    """A digest of our files. It goes into their URLs, so browsers can keep them for good."""
    digest = hashlib.sha256(django.__version__.encode())
    for folder in ("gorbclub/static", "gorbclub/locale", "games/static", "chat/static"):
        for file in sorted((root / folder).rglob("*.*")):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


def serving_static(application: Any) -> Any:
    """Wrap an ASGI application, so that a static file never costs a Django request."""
    from django.conf import settings
    from django.contrib.staticfiles.finders import AppDirectoriesFinder
    from servestatic import ServeStaticASGI

    server = ServeStaticASGI(
        application,
        autorefresh=settings.DEBUG,
        max_age=0,
        immutable_file_test=None if settings.DEBUG else f"^{settings.STATIC_URL}",
    )
    for storage in AppDirectoriesFinder().storages.values():
        for prefix in (settings.STATIC_URL, "/static/"):
            server.add_files(storage.path(""), prefix)
    return server
