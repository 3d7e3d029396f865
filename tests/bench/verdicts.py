#!/usr/bin/env python3
"""How often `check` is right about real recordings, with its default options.

Usage: verdicts.py BINARY FOLDER [SERIES...]

Series are recorded into FOLDER unless they are there; each SERIES is a further one. The unchanged
runs are split into odd and even. Each window of k runs of one half is compared with the same window
of the other half, where a failure is a false alarm, and with that of the slower runs, where
`checksum` must be named. Windows overlap, so the trials are not independent.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from record_series import record_all

Runs = list[Path]

# For each number of runs a side: the most false alarms, and the fewest regressions found.
TARGETS = {1: (0.05, 0.60), 3: (0.02, 0.85), 5: (0.02, 0.95)}


def check(binary: str, before: Runs, after: Runs) -> dict[str, Any]:
    command = [binary, "check", "-q", "--format=json", "--before", *before, "--after", *after]
    report: dict[str, Any] = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    return report


def windows(series: Path, size: int) -> Iterator[tuple[Runs, Runs, Runs]]:
    """Some unchanged runs, the other unchanged runs of that time, and the slower ones."""
    same, slower = sorted(series.glob("same-*")), sorted(series.glob("big-*"))
    odd, even = same[0::2], same[1::2]
    for start in range(len(slower) - size + 1):
        window = slice(start, start + size)
        yield odd[window], even[window], slower[window]
        yield even[window], odd[window], slower[window]


def names_checksum(report: dict[str, Any]) -> bool:
    return any("checksum" in failure["name"] for failure in report["failures"])


def measure(binary: str, series: Path, size: int) -> bool:
    """Prints one row, and returns whether it meets its targets."""
    trials = list(windows(series, size))
    unchanged = [check(binary, before, same)["verdict"] for before, same, _ in trials]
    slowed = [check(binary, before, slower) for before, _, slower in trials]
    alarms, found = unchanged.count("fail"), sum(map(names_checksum, slowed))
    missed = sum(report["verdict"] == "pass" for report in slowed)

    most_alarms, fewest_found = TARGETS[size]
    is_met = alarms <= most_alarms * len(trials) and found >= fewest_found * len(trials)
    figures = (size, len(trials), alarms, unchanged.count("pass"), found, missed)
    print(f"{series.name:10}", *(f"{n:12}" for n in figures), "" if is_met else "off target")
    return is_met


def main() -> int:
    binary, folder, *others = sys.argv[1:]
    headings = ("runs a side", "trials", "false alarms", "plain passes", "found", "wrong passes")
    all_series = [*record_all(Path(folder).resolve()), *map(Path, others)]
    print(f"{'series':10}", *(f"{heading:>12}" for heading in headings))
    results = [measure(binary, series, size) for series in all_series for size in TARGETS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
