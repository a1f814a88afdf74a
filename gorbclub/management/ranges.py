from django.core.management import CommandError


def require(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise CommandError(f"{name} must be from {least} to {most}, not {value}.", returncode=2)
