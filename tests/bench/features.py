#!/usr/bin/env python3
"""Measure what selection, a sandwich and `top` add, and compare with flamegraph.pl.

Each command runs in turn with its baseline, so that both meet the same machine.
"""

import shlex
import sys
from pathlib import Path

from bench import LARGE, Command, fill, medians, parse_arguments, peak_mib

ORIGINAL = "/usr/share/perl5/Devel/NYTProf/flamegraph.pl"  # Debian's libdevel-nytprof-perl
MOST_ADDED = 1.5  # as a multiple of drawing the whole file
MOST_OF_ORIGINAL = 0.25
FEATURES = {
    "--focus": ["--focus", "parse"],
    "--exclude": ["--exclude", "parse"],
    "--hide": ["--hide", "parse"],
    "sandwich": ["--view", "sandwich"],
    "top": ["top"],
}
CONVERSIONS = {"png": "--zoom 2", "pdf": "--format pdf"}


def measure_features(binary: Path, path: Path, runs: int) -> bool:
    commands: list[Command] = [[binary, *flags, path] for flags in [[], *FEATURES.values()]]
    plain, *others = medians(commands, path.with_name("output"), runs)
    met = max(others) <= MOST_ADDED * plain
    ratios = "".join(f"{seconds / plain:9.2f}x" for seconds in others)
    print(f"{path.name:22}{ratios}   {'meets' if met else 'MISSES'} {MOST_ADDED:g}x")
    return met


def measure_conversion(binary: Path, path: Path, name: str, runs: int) -> bool:
    pipeline = f"perl {ORIGINAL} {shlex.quote(str(path))} | rsvg-convert {CONVERSIONS[name]}"
    commands: list[Command] = [[binary, "--format", name, path], ["sh", "-c", pipeline]]
    ours, theirs = medians(commands, path.with_name("output"), runs)
    met = ours <= MOST_OF_ORIGINAL * theirs
    print(
        f"{path.name + ' to ' + name:28} {ours * 1e3:7.1f} ms against {theirs * 1e3:8.1f} ms "
        f"{ours / theirs:6.3f}x   {'meets' if met else 'MISSES'} {MOST_OF_ORIGINAL:g}x"
    )
    return met


def measure_original(binary: Path, path: Path) -> None:
    """Only once, since it is slow."""
    commands: list[Command] = [[binary, path], ["perl", ORIGINAL, path]]
    ours, theirs = medians(commands, path.with_name("output"), 1)
    print(
        f"{path.name + ' to svg':28} {ours * 1e3:7.1f} ms against {theirs * 1e3:8.1f} ms "
        f"{ours / theirs:6.3f}x   {peak_mib(commands[0]):.0f} MiB against "
        f"{peak_mib(commands[1]):.0f} MiB"
    )


def main() -> int:
    args = parse_arguments(__doc__, runs=5)

    fill(args.workloads, 1)
    met = True
    print(f"{'':22}{''.join(f'{name:>10}' for name in FEATURES)}")
    for case in LARGE:
        met &= measure_features(args.binary, args.workloads / case.workload, args.runs)

    print("\nAgainst flamegraph.pl, with rsvg-convert for PNG and PDF:")
    for name in CONVERSIONS:
        met &= measure_conversion(args.binary, args.workloads / "small.folded", name, args.runs)
    measure_original(args.binary, args.workloads / LARGE[0].workload)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
