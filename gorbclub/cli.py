"""The `gorbclub` command. `manage.py` runs it too."""

import atexit
import gc
import io
import os
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import OperationalError

from core.db import locks
from gorbclub.config import data_dir

USAGE = """\
Usage: gorbclub COMMAND [options]

  serve          run the whole club in one process
  web            run one of several web processes, on PostgreSQL and Redis
  setup_link     print the link that makes a new club's first organizer
  migrate        create or upgrade the tables; on SQLite every command does it unasked
  check          review the settings; add --deploy for a public club
  verify         recompute every balance and replay every hand
  backup         write the whole club to one file, even while tables play
  restore        replace the club with a backup, keeping what it replaces
  secret_key     put back a secret key that has been lost
  nightly        tidy up, verify and back up now, as the club does every night
  export_hands   print the finished hands as hand records
  referee        give verdicts on a file of hand records
  check_deals    check that the decks in a file of hand records follow from their proofs
  seating        plan rounds in which everybody meets as many others as possible
  simulate       play a tournament of bots on a throwaway database
  duel           measure one bot's edge over another
  import_members add members from a spreadsheet or a CSV file
  export_members print the members as CSV
  import_results add past results from a spreadsheet or a CSV file
  export_results print the places in every finished tournament as CSV
  member         change a member's role or access, or make a password link

`gorbclub COMMAND --help` describes one. `gorbclub help` lists Django's commands too."""

# These commands of Django's need the database prepared. Ours prepare it themselves.
_NEED_DATABASE = {"dbshell", "dumpdata", "shell", "showmigrations"}
# These commands of Django's would bypass the services and the audit log.
_REPLACEMENTS = {
    "changepassword": "member NAME --password-link",
    "clearsessions": "nightly",
    "createsuperuser": "setup_link",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gorbclub.settings")
    gc.set_threshold(50_000)  # loading and migrating make many objects, and little garbage
    atexit.register(gc.freeze)  # or tidying them up at exit takes a third of a short command
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # names are Cyrillic, whatever the locale
    command, *arguments = sys.argv[1:] or ["--help"]
    if command in ("--help", "-h"):
        print(USAGE)
    elif command in ("--version", "version"):
        print(version("gorbclub"))
    else:
        try:
            _run(command, arguments)
        except (CommandError, ImproperlyConfigured) as error:
            sys.exit(f"gorbclub: {error}")
        except OperationalError as error:
            if not locks.is_timeout(error):
                raise
            sys.exit(
                "gorbclub: Another program holds a row that this needs. Try again in a minute."
            )
        except BrokenPipeError:  # as in `gorbclub export_hands | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)


def _run(command: str, arguments: list[str]) -> None:
    if command in _REPLACEMENTS:
        raise CommandError(f"Use `gorbclub {_REPLACEMENTS[command]}` instead.")
    if command == "serve" and "--demo" in arguments:
        if not os.environ.get("GORB_DATA_DIR"):
            os.environ["GORB_DATA_DIR"] = str(data_dir.default(data_dir.DEMO))
        # The demo's backups must not displace a real club's. It still takes one before an upgrade,
        # because only the migrated tables can show that this directory is not a real club's.
        os.environ.pop("GORB_BACKUP_DIR", None)
    if command == "simulate":  # whatever club the environment names, it must not be touched
        os.environ.update(GORB_DATABASE_URL="sqlite://:memory:", GORB_REDIS_URL="")
        os.environ.setdefault("GORB_SECRET_KEY", "nothing is signed")
        os.environ.setdefault("GORB_LOG_LEVEL", "WARNING")
    django.setup()
    from gorbclub.ops import (
        backend_checks,
        database,  # only importable once Django is set up
    )

    if command == "migrate":
        backend_checks.check_postgresql(will_migrate=True)
        database.check()
        if not {"--check", "--plan"} & {*arguments} and database.is_served():
            database.check_needs_no_upgrade()
    elif command in _NEED_DATABASE:
        database.prepare()
    if command == "dumpdata":  # or held and void rounds would be left out
        arguments = ["--all", *arguments]
    execute_from_command_line(["gorbclub", command, *arguments])
