"""Runs scenes in forks of a process that has already imported the libraries.

A scene needs a process of its own, because Django reads a club's settings only once. Most of a
fresh process's time would go in imports, and the tests stage hundreds of scenes.
"""

import json
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

import django
from django.db import connections

from tests.support.server import TIMEOUT, Server

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    # None of these reads the settings.
    [
        "autobahn.exception",
        "celery.app.base",
        "celery.beat",
        "celery.worker",
        "django.contrib.admin",
        "django.db.migrations.executor",
        "django.test",
        "limits",
        "PIL.Image",
        "prometheus_client",
        "psycopg",
        "pytest",
        "redis",
        "tournaments.formats",
        __name__,
    ]
)


class StagedServer(Server):
    def stage(self, scene, **arguments):
        place = self.env, self.directory, scene.__module__, scene.__name__
        with ProcessPoolExecutor(1, _forks) as fork:
            return json.loads(fork.submit(_run, *place, arguments).result(3 * TIMEOUT))


def _run(env, directory, module, name, arguments):
    os.environ.clear()
    os.environ.update({"DJANGO_SETTINGS_MODULE": "gorbclub.settings"} | env)
    sys.path += filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    os.chdir(directory)
    django.setup()
    try:
        return json.dumps(getattr(import_module(module), name)(**arguments))
    finally:
        connections.close_all()
