"""The Django project: settings, URLs, the `gorbclub` command, and features that span the apps.

- `web/`: members' pages and API routes, such as the lobby, the table's page and profiles.
- `desk/`: organizers' pages, such as check-in, spreadsheets and a member's data.
- `ops/`: backups, the sweep, the nightly job, logs, monitoring and `verify`.
- `server/`, `middleware/`, `config/`: serving requests, and reading the settings.
- `simulation/`: `gorbclub simulate`.

The only public Python is `gorbclub.asgi:application`, `gorbclub.celery`, `gorbclub.settings` and
`python -m gorbclub`. Every other module, here and in the apps, is internal (docs/interfaces.md).
"""
