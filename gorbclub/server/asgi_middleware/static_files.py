"""Static files need no collect step: a web process lays them out as it starts."""

import gzip
import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from servestatic import ServeStaticASGI

from gorbclub.config import data_dir

LIBRARIES = ("rest_framework", "drf_spectacular_sidecar")
USED_OF_LIBRARIES = ("swagger-ui-bundle.js", "swagger-ui.css")
"""The rest is ten megabytes, which would take seconds to compress."""


def serving_static(application: Any) -> Any:
    """Wrap an ASGI application, so that a static file never costs a Django request."""
    server = ServeStaticASGI(
        application,
        autorefresh=settings.DEBUG,
        max_age=0,
        immutable_file_test=None if settings.DEBUG else f"^{settings.STATIC_URL}",
    )
    sources = [Path(storage.path("")) for storage in AppDirectoriesFinder().storages.values()]
    for folder in sources if settings.DEBUG else [_compressed_copy(sources)]:
        server.add_files(folder, settings.STATIC_URL)
    return server


def _compressed_copy(sources: list[Path]) -> Path:
    """Each file beside its gzip, in the data directory. Made once for each version."""
    home: Path = settings.DATA_DIR / "static"
    copy: Path = home / settings.ASSETS_VERSION
    with data_dir.setup_lock(settings.DATA_DIR):
        if not copy.exists():
            shutil.rmtree(home, ignore_errors=True)
            draft = home / "draft"
            for source in sources:
                for file in source.rglob("*.*"):
                    if source.parent.name in LIBRARIES and file.name not in USED_OF_LIBRARIES:
                        continue
                    target, content = draft / file.relative_to(source), file.read_bytes()
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(content)
                    target.with_name(f"{file.name}.gz").write_bytes(gzip.compress(content))
            draft.rename(copy)
    return copy
