"""The time and the peak memory of what reads a whole club, each in a process of its own."""

import os
import subprocess
import sys
import tempfile

_DOWNLOAD = "benchmarks.history.inside download /admin/lists"
_COMMANDS = {
    "export_members": "gorbclub export_members",
    "Standings as xlsx": f"{_DOWNLOAD}/standings/1/xlsx/",
    "Ledger as CSV": f"{_DOWNLOAD}/ledger/csv/",
    "export_hands": "gorbclub export_hands",
    "backup": "gorbclub backup {scratch}/club.gorb",
    "verify": "gorbclub verify",
}


def measure(club: dict[str, str], only: str) -> dict[str, str]:
    figures = {}
    # The copied hands have no proofs, which `verify` would otherwise report.
    club = club | {"DJANGO_SETTINGS_MODULE": "tests.support.fixed_deals_settings"}
    for name, command in _COMMANDS.items():
        if only in name:
            with tempfile.TemporaryDirectory(dir=club["GORB_DATA_DIR"]) as scratch:
                arguments = [word.format(scratch=scratch) for word in command.split()]
                figures[name] = _run([sys.executable, "-m", *arguments], club)
            print(f"{name}: {figures[name]}", file=sys.stderr)
    return figures


def _run(command: list[str], club: dict[str, str]) -> str:
    with subprocess.Popen(command, env=club, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{used.ru_utime + used.ru_stime:.0f} s, {megabytes:.0f} MB"
