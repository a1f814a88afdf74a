"""A restore without its files: going back to the backup is a rollback."""

from contextlib import contextmanager
from types import SimpleNamespace

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from gorbclub.ops import verification
from gorbclub.ops.backups import archive, rows
from gorbclub.ops.backups.restore import reconciliation
from gorbclub.ops.backups.restore.previous_club import PreviousClub


def header(is_final=False):
    sections = [rows.section_of(model) for model in apps.get_models() if not model._meta.proxy]
    key = str(settings.SECRET_KEY)
    return archive.Header("1", timezone.now(), [], sections, key, is_final=is_final)


@contextmanager
def lost(*, is_readable=True, is_final=False):
    """What happens inside comes after a backup, which is then restored."""
    backup, restore = header(is_final), SimpleNamespace()
    with transaction.atomic():
        yield restore
        replaced = PreviousClub.read(backup) if is_readable else None
        transaction.set_rollback(True)
    restore.outcome = reconciliation.reconcile(backup, replaced, is_damaged=not is_readable)
    restore.said = "\n".join(restore.outcome.lines())
    assert list(verification.problems()) == []
