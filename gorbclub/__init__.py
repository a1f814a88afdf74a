"""The site: settings, routes, the `gorbclub` command, and the pages that draw on every app.

The only public Python is `gorbclub.asgi:application`, `gorbclub.celery`, `gorbclub.settings` and
`python -m gorbclub`; every other module, here and in the apps, is internal (docs/interfaces.md).
"""
