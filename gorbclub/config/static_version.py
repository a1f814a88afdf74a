import hashlib
from importlib import metadata
from pathlib import Path

import django

from gorbclub.ops import logs


def digest_of(root: Path) -> str:
    """A digest of our files. It goes into their URLs, so browsers can keep them for good."""
    digest = hashlib.sha256(django.__version__.encode())
    digest.update(metadata.version("drf-spectacular-sidecar").encode())
    for folder in ("gorbclub/locale", *(f"{app}/static" for app in logs.PACKAGES)):
        for file in sorted((root / folder).rglob("*.*")):
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]
