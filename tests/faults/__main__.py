"""Plays tournaments through real faults, and compares what was acknowledged and stored."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import tests.support.django_setup  # noqa: F401
from tests.faults import evening, scenarios, storage_scenarios

SCENARIOS = scenarios.SCENARIOS | storage_scenarios.SCENARIOS
ROW = "{:<13}{:>7}{:>7}{:>8}{:>10}{:>8}{:>7}  {}"


def main():
    parser = argparse.ArgumentParser(
        "scripts/faults",
        description=__doc__,
        epilog="\n".join(f"{name:<14}{each.inject.__doc__}" for name, each in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="all by default")
    parser.add_argument("--seed", type=int, default=1, help="of the faults' moments and the play")
    parser.add_argument("--jobs", type=int, default=1, help="scenarios to run side by side")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - SCENARIOS.keys():
        parser.error(f"no scenario {', '.join(sorted(unknown))}; there are {', '.join(SCENARIOS)}")
    print(ROW.format("scenario", "faults", "moves", "resent", "back in", "logged", "took", ""))
    # Alone, a scenario runs in the main thread, where Ctrl-C reaches it.
    with ThreadPoolExecutor(max(1, options.jobs)) as pool:
        each = pool.map if options.jobs > 1 else map
        passed = list(each(partial(run, seed=options.seed), options.scenarios or SCENARIOS))
    sys.exit(not all(passed))


def run(name, seed):
    scenario, began = SCENARIOS[name], time.monotonic()
    directory = Path(tempfile.mkdtemp(prefix=f"gorbclub-{name}-"))
    try:
        with scenario.club(directory) as club:
            report = evening.play(club, scenario.inject, seed)
    except pytest.skip.Exception as missing:
        print(f"{name:<13}NOT RUN: {missing.msg}", flush=True)
        shutil.rmtree(directory)
        return False
    except (AssertionError, subprocess.SubprocessError) as error:
        report = evening.Report(problems=[f"broken: {error}"])
    figures = report.faults, report.acknowledged, report.resent, f"{report.slowest_return:.1f} s"
    took, verdict = f"{time.monotonic() - began:.0f} s", "FAILED" if report.problems else "ok"
    print(ROW.format(name, *figures, report.log_records, took, verdict), flush=True)
    if report.problems:
        print(*report.problems[:20], f"The logs are in {directory}", sep="\n", flush=True)
    else:
        shutil.rmtree(directory)
    return not report.problems


main()
