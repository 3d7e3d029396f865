#!/usr/bin/env python3
"""Measure file to SVG: CPU time as a multiple of a baseline, peak memory and output size.

The baseline runs in turn with the command, so that both meet the same machine.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Case(NamedTuple):
    workload: str
    ratio: float  # the most that it may cost, as a multiple of its baseline
    memory: float = 50  # MiB
    svg: float = 3  # MB
    against_startup: bool = False  # compare with `--version`, and not with `wc -l`
    scale: float = 1  # from the unit of totals.json to the base unit


CASES = (
    Case("large-sorted.folded", 9),
    Case("large-unsorted.folded", 13),
    Case("large.perf", 9),
    Case("large.cpuprofile", 45, memory=60, scale=1e3),
    Case("small.folded", 2, against_startup=True),
)
DIFF_RATIO = 1.5  # of drawing each side


def parse_arguments(about: str, runs: int) -> argparse.Namespace:
    """The command line that every benchmark has."""
    parser = argparse.ArgumentParser(description=about.splitlines()[0])
    parser.add_argument("binary", type=Path)
    parser.add_argument("workloads", type=Path, help="a folder; filled if it is empty")
    parser.add_argument("--runs", type=int, default=runs, help="the median is reported")
    return parser.parse_args()


def cpu_seconds(command: Command, output: Path) -> float:
    with output.open("wb") as out, subprocess.Popen(command, stdout=out) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise SystemExit(f"bench: {command} exited with {process.returncode}")
    return usage.ru_utime + usage.ru_stime


def medians(commands: Sequence[Command], output: Path, runs: int) -> list[float]:
    """The CPU time of each command. They run in turn, and the last one's output stays."""
    rounds = [[cpu_seconds(command, output) for command in commands] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]


def fill(folder: Path, scale: float) -> dict[str, float]:
    """Write the workloads unless they are there, and return their true totals."""
    totals_file = folder / "totals.json"
    if not totals_file.exists():
        maker = Path(__file__).with_name("make_workloads.py")
        subprocess.run([sys.executable, maker, folder, "--scale", str(scale)], check=True)
    return {name: facts["total"] for name, facts in json.loads(totals_file.read_text()).items()}


def peak_mib(command: Command) -> float:
    """Through GNU time, since a child of ours starts out as large as Python."""
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=True)
    return int(done.stderr.splitlines()[-1]) / 1024


def check_total(binary: Path, paths: Sequence[Path], expected: float) -> None:
    """A fast wrong answer is worth nothing."""
    top = subprocess.check_output([binary, "top", "--format", "json", "--top", "1", *paths])
    total = json.loads(top)["total"]
    if not math.isclose(total, expected, rel_tol=1e-12):
        raise SystemExit(f"bench: {paths[0]} totals {total}, not {expected}")


def run_case(case: Case, binary: Path, folder: Path, runs: int) -> bool:
    path, svg = folder / case.workload, folder / "output.svg"
    baseline: Command = [binary, "--version"] if case.against_startup else ["wc", "-l", path]
    base, seconds = medians(
        [baseline, [binary, path]], svg, runs * (10 if case.against_startup else 1)
    )
    memory = peak_mib([binary, path])
    size = svg.stat().st_size / 1e6

    met = seconds / base <= case.ratio and memory <= case.memory and size <= case.svg
    print(
        f"{case.workload:22} {seconds * 1e3:6.1f} ms {seconds / base:5.1f}x "
        f"{'--version' if case.against_startup else 'wc -l':9} {memory:5.1f} MiB {size:5.2f} MB"
        f"   {'meets' if met else 'MISSES'} {case.ratio:g}x, {case.memory:g} MiB, {case.svg:g} MB"
    )
    return met


def run_diff(binary: Path, folder: Path, runs: int) -> bool:
    paths, svg = [folder / case.workload for case in CASES[:2]], folder / "output.svg"
    command: Command = [binary, "diff", "--format", "svg", *paths]
    *sides, seconds = medians([*([binary, path] for path in paths), command], svg, runs)
    base = sum(sides)
    met = seconds / base <= DIFF_RATIO
    print(
        f"{'diff of the first two':22} {seconds * 1e3:6.1f} ms {seconds / base:5.2f}x {'both':9} "
        f"{peak_mib(command):5.1f} MiB {svg.stat().st_size / 1e6:5.2f} MB"
        f"   {'meets' if met else 'MISSES'} {DIFF_RATIO:g}x"
    )
    return met


def main() -> int:
    args = parse_arguments(__doc__, runs=9)

    totals = fill(args.workloads, 1)
    print(f"{'input':22} {'CPU time':>9} {'ratio':>6} {'to':9} {'memory':>9} {'SVG':>8}")
    met = True
    for case in CASES:
        expected = totals[case.workload] * case.scale
        check_total(args.binary, [args.workloads / case.workload], expected)
        met &= run_case(case, args.binary, args.workloads, args.runs)
    met &= run_diff(args.binary, args.workloads, args.runs)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
