"""A PostgreSQL and a Redis of the tests' own, on loopback, from the installed binaries."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.server import eventually, free_port, running


@contextmanager
def postgresql():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        pytest.skip("needs PostgreSQL's server installed")
    programs, port = Path(initdb).resolve().parent, free_port()
    with tempfile.TemporaryDirectory() as directory:
        options = {"cwd": directory}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(directory, "nobody")
            options["user"] = "nobody"
        data, log = Path(directory, "data"), Path(directory, "log")
        create = [initdb, data, "--username=club", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        subprocess.run([*create, "--no-sync"], check=True, capture_output=True, **options)
        serve = [
            programs / "postgres",
            "-D",
            data,
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            "",
            "-F",
        ]
        with running(serve, log, **options):
            eventually(lambda: "ready to accept connections" in log.read_text(), "PostgreSQL")
            yield f"postgresql://club@127.0.0.1:{port}/postgres"


@contextmanager
def redis():
    program, port = shutil.which("redis-server"), free_port()
    if not program:
        pytest.skip("needs redis-server on PATH")
    with tempfile.TemporaryDirectory() as directory:
        log = Path(directory, "log")
        serve = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        with running(serve, log, stop_with=signal.SIGTERM, cwd=directory):
            eventually(lambda: "Ready to accept connections" in log.read_text(), "Redis")
            yield f"redis://127.0.0.1:{port}/0"
