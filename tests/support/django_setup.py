"""A script imports this first, so that it can import scenes. It touches no real club."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
