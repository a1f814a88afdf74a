"""`rediss://` against a real Redis: everything that uses it checks its certificate."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.programs import Program
from tests.support.server import ROOT, TIMEOUT, Server, free_port


def certificate(directory, name, subject):
    crt, key = directory / f"{name}.crt", directory / f"{name}.key"
    make = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName={subject}"]
    files = ["-nodes", "-out", crt, "-keyout", key]
    subprocess.run([*make, *names, *files], check=True, capture_output=True)
    return crt, key


@pytest.mark.parametrize(
    ("subject", "trusted_by", "outcome"),
    [
        ("IP:127.0.0.1", "the system", "works"),
        ("IP:127.0.0.1", "the address", "works"),
        ("IP:127.0.0.1", "nobody", "refused"),
        ("DNS:other.example", "the system", "refused"),
    ],
)
def test_celery_the_cache_and_the_channel_layer_take_only_a_right_certificate(
    subject, trusted_by, outcome, tmp_path
):
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server on PATH")
    (crt, key), port = certificate(tmp_path, "redis", subject), free_port()
    serve = ["redis-server", "--bind", "127.0.0.1", "--save", "", "--port", "0"]
    serve += ["--tls-port", str(port), "--tls-auth-clients", "no"]
    serve += ["--tls-cert-file", crt, "--tls-key-file", key]
    query = f"?ssl_ca_certs={crt}" if trusted_by == "the address" else ""
    club = Server(tmp_path, GORB_REDIS_URL=f"rediss://127.0.0.1:{port}/0{query}")
    if trusted_by == "the system":
        club.env["SSL_CERT_FILE"] = str(crt)
    with Program(serve, tmp_path / "redis.log", "Ready", signal.SIGTERM, cwd=tmp_path) as redis:
        redis.start()
        # Not through `shell`, which would first make a database.
        command = [sys.executable, "-m", "tests.scenes.redis_scenes"]
        found = subprocess.check_output(command, env=club.env, cwd=ROOT, timeout=TIMEOUT)
    assert json.loads(found) == dict.fromkeys(["celery", "cache", "channel layer"], outcome)
