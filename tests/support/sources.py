"""One script of an `assets/` folder, for a browser test: the club serves only whole bundles."""

import subprocess

import pytest

from tests.support.server import ROOT

ESBUILD = ROOT / "node_modules/.bin/esbuild"


def exports_of(page, module):
    """A handle on what `module` exports, once it has run on the page."""
    if not ESBUILD.exists():
        pytest.skip("needs esbuild: run `npm install`")
    command = [ESBUILD, module, "--bundle", "--global-name=exported", "--log-level=error"]
    code = subprocess.check_output(command, cwd=ROOT, text=True)
    return page.evaluate_handle(f"() => {{ {code}; return exported; }}")
