"""A small disk in memory, which can be filled without harm to the machine's own."""

import errno
import subprocess
from contextlib import contextmanager

import pytest

from tests.support import cluster
from tests.support.server import eventually

MEGABYTES = 64


@contextmanager
def embedded_on_a_small_disk(directory):
    data = directory / "data"
    data.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m,mode=700", "tmpfs", data]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs, which root has on Linux")
    try:
        with cluster.embedded(directory) as club:
            yield club
    finally:
        # The server's children, such as a backup after the tournament, take a moment to die.
        umount = ["umount", data]
        eventually(lambda: not subprocess.run(umount, capture_output=True).returncode, "umount")


@contextmanager
def filled(directory):
    assert directory.is_mount(), "only the small disk is ever filled"
    ballast = directory / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file:
            for _ in range(MEGABYTES + 1):
                file.write(bytes(2**20))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    try:
        yield
    finally:
        ballast.unlink()
