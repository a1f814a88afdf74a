import gzip
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from django.contrib.staticfiles import finders

from gorbclub.server.asgi_middleware.static_files import with_static_files


@pytest.fixture(autouse=True)
def _directory(settings, tmp_path):
    settings.DATA_DIR, settings.STATIC_ROOT = tmp_path, tmp_path / "static/version"


@async_to_sync
async def get(application, url):
    request = HttpCommunicator(application, "GET", url, headers=[(b"accept-encoding", b"gzip")])
    response = await request.get_response(60)
    return dict(response["headers"]), response["body"]


def test_files_are_compressed_and_cacheable_for_good(settings):
    application = with_static_files(None)
    for name in (
        "bundles/site.js",
        "admin/css/base.css",
        "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js",
    ):
        headers, body = get(application, settings.STATIC_URL + name)
        assert gzip.decompress(body) == Path(finders.find(name)).read_bytes()
        assert b"immutable" in headers[b"cache-control"]


def test_an_interrupted_collection_is_done_again_and_a_finished_one_is_kept(settings):
    (script := settings.STATIC_ROOT / "bundles/site.js").parent.mkdir(parents=True)
    script.write_text("cut short")
    (earlier := settings.STATIC_ROOT.with_name("earlier")).mkdir()
    with_static_files(None)
    assert (script.read_text() == "cut short", earlier.exists()) == (False, False)
    script.write_text("kept")
    with_static_files(None)
    assert script.read_text() == "kept"


def test_in_debug_mode_files_come_from_the_source_and_are_not_cached(settings):
    settings.DEBUG = True
    headers, body = get(with_static_files(None), f"{settings.STATIC_URL}bundles/site.js")
    assert body == Path(finders.find("bundles/site.js")).read_bytes()
    assert b"max-age=0" in headers[b"cache-control"]
    assert not settings.STATIC_ROOT.exists()
