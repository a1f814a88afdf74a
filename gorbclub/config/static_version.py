"""The version in the URLs of static files, which lets browsers cache them for good."""

import hashlib
from importlib import metadata
from pathlib import Path

import django


def digest_of(root: Path, packages: tuple[str, ...]) -> str:
    """Digest our static files and translations, and the versions of libraries that have some."""
    digest = hashlib.sha256(django.__version__.encode())
    digest.update(metadata.version("drf-spectacular-sidecar").encode())
    for folder in ("gorbclub/locale", *(f"{app}/static" for app in packages)):
        for file in sorted((root / folder).rglob("*.*")):
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]
