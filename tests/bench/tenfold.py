#!/usr/bin/env python3
"""Measure the large workloads at ten times their size: time per byte, and memory per stack."""

import json
import subprocess
import sys
from pathlib import Path

from bench import LARGE, Case, check_total, fill, medians, parse_arguments, peak_mib

MOST_GROWTH = 1.5  # of both


def count_stacks(binary: Path, path: Path) -> int:
    return int(
        json.loads(subprocess.check_output([binary, "info", "--format=json", path]))["stacks"]
    )


def run_case(case: Case, binary: Path, folders: list[Path], runs: int) -> bool:
    small, large = paths = [folder / case.workload for folder in folders]
    before, after = medians([[binary, path] for path in paths], large.with_name("output"), runs)
    time = after / large.stat().st_size / (before / small.stat().st_size)
    stacks = [count_stacks(binary, path) for path in paths]
    peaks = [peak_mib([binary, path]) for path in paths]
    memory = peaks[1] / stacks[1] / (peaks[0] / stacks[0])
    met = max(time, memory) <= MOST_GROWTH
    print(
        f"{case.workload:22} {large.stat().st_size / 1e6:5.0f} MB {stacks[1]:11,} stacks "
        f"{after:5.2f} s {peaks[1]:4.0f} MiB   time per byte {time:.2f}x, memory per stack "
        f"{memory:.2f}x   {'meets' if met else 'MISSES'} {MOST_GROWTH:g}x"
    )
    return met


def main() -> int:
    args = parse_arguments(__doc__, runs=3)

    folders = [args.workloads, args.workloads / "tenfold"]
    fill(folders[0], 1)
    totals = fill(folders[1], 10)
    met = True
    for case in LARGE:
        check_total(args.binary, [folders[1] / case.workload], totals[case.workload] * case.scale)
        met &= run_case(case, args.binary, folders, args.runs)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
