"""What to tell a host whose club is not all there."""

from pathlib import Path

from django.conf import settings


def with_backup(command: str) -> str:
    """A sentence that ends in the command to type, with the latest backup as its argument."""
    from gorbclub.server import latest_backup  # only importable once Django is set up

    if backup := latest_backup.find():
        argument = f'"{backup}"' if " " in str(backup) else backup  # as every shell takes it
        return f"For the latest one, run:\n  gorbclub {command} {argument}"
    return (
        f"There is none in {settings.BACKUP_DIR}. For one from elsewhere, run:\n"
        f"  gorbclub {command} FILE"
    )


def restore() -> str:
    return f"Put the database back if you have it, or restore a backup. {with_backup('restore')}"


def lost_key(file: Path) -> str:
    return (
        f"The club's secret key is gone: {file} is missing, empty or damaged.\n"
        "If the club uses GORB_SECRET_KEY or another GORB_DATA_DIR, set that. Otherwise take the"
        f" key from a backup, which loses no play. {with_backup('secret_key --from-backup')}\n"
        "As a last resort, `gorbclub secret_key --new` makes another, and signs everybody out."
    )
