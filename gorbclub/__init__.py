"""The Django project: settings, URLs, the `gorbclub` command, and features that span the apps.

The only public Python is `gorbclub.asgi:application`, `gorbclub.celery`, `gorbclub.settings` and
`python -m gorbclub`. Every other module, here and in the apps, is internal (docs/interfaces.md).
"""
