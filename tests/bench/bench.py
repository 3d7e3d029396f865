#!/usr/bin/env python3
"""Measure file to SVG: time as a multiple of a baseline, peak memory and output size.

The baseline runs in turn with the command, so that both meet the same machine.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Case(NamedTuple):
    workload: str
    cpu: float  # the most that it may cost, as a multiple of `wc -l` on the plain file
    elapsed: float
    scale: float = 1  # from the unit of totals.json to the base unit


class Times(NamedTuple):
    cpu: float
    elapsed: float


LARGE = (
    Case("large-sorted.folded", 7, 5),
    Case("large-unsorted.folded", 9, 6),
    Case("large.perf", 6, 4.5),
    Case("large.cpuprofile", 22, 22, scale=1e3),
)
GZIPPED = Case("large.perf.gz", 11, 7)
SMALL = Case("small.folded", 4, 4)
MOST_MIB = 60
MOST_SVG_MB = 3
DIFF_RATIO = 1.5  # of drawing each side
MOST_WITH_THREADS = 0.9  # of the elapsed time without


def parse_arguments(about: str, runs: int) -> argparse.Namespace:
    """The command line that every benchmark has."""
    parser = argparse.ArgumentParser(description=about.splitlines()[0])
    parser.add_argument("binary", type=Path)
    parser.add_argument("workloads", type=Path, help="a folder; filled if it is empty")
    parser.add_argument("--runs", type=int, default=runs, help="the median is reported")
    return parser.parse_args()


def time_once(command: Command, output: Path) -> Times:
    with output.open("wb") as out:
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=out) as process:
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise SystemExit(f"bench: {command} exited with {process.returncode}")
    return Times(usage.ru_utime + usage.ru_stime, elapsed)


def cpu_seconds(command: Command, output: Path) -> float:
    return time_once(command, output).cpu


def median_times(commands: Sequence[Command], output: Path, runs: int) -> list[Times]:
    """One for each command. They run in turn, and the last one's output stays."""
    rounds = [[time_once(command, output) for command in commands] for _ in range(runs)]
    return [Times(*map(statistics.median, zip(*times))) for times in zip(*rounds)]


def medians(commands: Sequence[Command], output: Path, runs: int) -> list[float]:
    return [times.cpu for times in median_times(commands, output, runs)]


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
    plain = folder / case.workload.removesuffix(".gz")
    base, ours = median_times([["wc", "-l", plain], [binary, path]], svg, runs)
    cpu, elapsed = ours.cpu / base.cpu, ours.elapsed / base.elapsed
    memory = peak_mib([binary, path])
    size = svg.stat().st_size / 1e6
    met = cpu <= case.cpu and elapsed <= case.elapsed and memory <= MOST_MIB and size <= MOST_SVG_MB
    print(
        f"{case.workload:22} {ours.cpu * 1e3:6.1f} ms {cpu:5.1f}x {elapsed:6.1f}x "
        f"{memory:5.1f} MiB {size:5.2f} MB   {'meets' if met else 'MISSES'} "
        f"{case.cpu:g}x, {case.elapsed:g}x, {MOST_MIB} MiB, {MOST_SVG_MB} MB"
    )
    return met


def run_threads(name: str, command: Command, output: Path, runs: int) -> bool:
    one, two = median_times([[*command, "--jobs", jobs] for jobs in "12"], output, runs)
    met = two.elapsed / one.elapsed <= MOST_WITH_THREADS
    print(
        f"{name:22} {two.cpu * 1e3:6.1f} ms {two.cpu / one.cpu:5.2f}x "
        f"{two.elapsed / one.elapsed:6.2f}x   {'meets' if met else 'MISSES'} {MOST_WITH_THREADS}x"
    )
    return met


def run_diff(binary: Path, folder: Path, runs: int) -> bool:
    paths, svg = [folder / case.workload for case in LARGE[:2]], folder / "output.svg"
    command: Command = [binary, "diff", "--format", "svg", *paths]
    *sides, seconds = medians([*([binary, path] for path in paths), command], svg, runs)
    base = sum(sides)
    met = seconds / base <= DIFF_RATIO
    print(
        f"{'diff of the first two':22} {seconds * 1e3:6.1f} ms {seconds / base:5.2f}x of both "
        f"{peak_mib(command):5.1f} MiB {svg.stat().st_size / 1e6:5.2f} MB"
        f"   {'meets' if met else 'MISSES'} {DIFF_RATIO:g}x"
    )
    return met


def main() -> int:
    args = parse_arguments(__doc__, runs=9)

    binary, folder = args.binary, args.workloads
    totals = fill(folder, 1)
    gzipped = folder / GZIPPED.workload
    if not gzipped.exists():
        subprocess.run(["gzip", "--keep", gzipped.with_suffix("")], check=True)

    print(f"{'input':22} {'CPU time':>9} {'CPU':>6} {'elapsed':>7} {'memory':>9} {'SVG':>8}")
    met = True
    for case in *LARGE, GZIPPED, SMALL:
        expected = totals[case.workload.removesuffix(".gz")] * case.scale
        check_total(binary, [folder / case.workload], expected)
        met &= run_case(case, binary, folder, args.runs * (10 if case is SMALL else 1))
    met &= run_diff(binary, folder, args.runs)

    print("\nWith two threads, as a multiple of one:")
    output = folder / "output.svg"
    met &= run_threads(gzipped.name, [binary, gzipped], output, args.runs)
    met &= run_threads("four large.perf", [binary, *[folder / "large.perf"] * 4], output, args.runs)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
