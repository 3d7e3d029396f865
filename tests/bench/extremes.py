#!/usr/bin/env python3
"""Measure a long recording, many names and many builds, whose outputs must stay cheap."""

import math
import random
import statistics
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bench import check_total, cpu_seconds, parse_arguments, peak_mib

sys.path.append(str(Path(__file__).parents[1] / "command"))
import extreme_profiles as made  # noqa: E402

SAMPLES, NAMES = 600_000, 200_000


class Workload(NamedTuple):
    write: Callable[[], str]
    total: float


WORKLOADS = {
    "long.cpuprofile": Workload(lambda: made.cpuprofile(made.shuffled(SAMPLES)), SAMPLES * 1e6),
    "wide-old.folded": Workload(lambda: made.wide(NAMES, shift=0), NAMES * 4.5),
    "wide-new.folded": Workload(lambda: made.wide(NAMES, shift=3), NAMES * 4.5),
}


class Job(NamedTuple):
    words: str
    memory: float  # MiB
    seconds: float = math.inf


JOBS = (
    Job("long.cpuprofile -o output.html", 150, 1),
    Job("long.cpuprofile --view chart -o output.svg", 150, 1),
    Job("report long.cpuprofile -o output-long", 150, 1),
    Job("trend output-history -o output.json", 200, 2),
    Job("trend output-history -o output.html", 200, 2),
    Job("report wide-new.folded --baseline wide-old.folded -o output-wide", 300),
)


def write_history(folder: Path) -> None:
    """200 builds of 10,000 samples over 3,000 stacks. The heaviest doubles at the 120th."""
    chance = random.Random(1)
    stacks = [
        ";".join(f"f{depth}_{chance.randrange(1 + depth * 3)}" for depth in range(20))
        for _ in range(3000)
    ]
    folder.mkdir(exist_ok=True)
    for build in range(200):
        weights = [(1 + (build >= 120 and rank == 0)) / (rank + 1) for rank in range(3000)]
        counts = Counter(chance.choices(stacks, weights, k=10_000))
        (folder / f"{build}.folded").write_text("".join(f"{s} {n}\n" for s, n in counts.items()))


def run_job(job: Job, binary: Path, folder: Path, runs: int) -> bool:
    words = [
        folder / word if word in WORKLOADS or word.startswith("output") else word
        for word in job.words.split()
    ]
    command = [binary, *words, "--quiet"]
    seconds = statistics.median(cpu_seconds(command, folder / "output") for _ in range(runs))
    memory = peak_mib(command)
    met = seconds <= job.seconds and memory <= job.memory
    target = f"{job.memory:g} MiB" + (f", {job.seconds:g} s" if job.seconds < math.inf else "")
    print(
        f"{job.words:65} {seconds:5.2f} s {memory:4.0f} MiB   "
        f"{'meets' if met else 'MISSES'} {target}"
    )
    return met


def main() -> int:
    args = parse_arguments(__doc__, runs=5)

    args.workloads.mkdir(parents=True, exist_ok=True)
    for name, workload in WORKLOADS.items():
        (args.workloads / name).write_text(workload.write())
        check_total(args.binary, [args.workloads / name], workload.total)
    write_history(args.workloads / "output-history")
    met = [run_job(job, args.binary, args.workloads, args.runs) for job in JOBS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
