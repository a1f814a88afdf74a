"""The site: settings, routes, the `gorbclub` command, and the pages that draw on every app."""
