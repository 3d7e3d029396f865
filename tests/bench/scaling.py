#!/usr/bin/env python3
"""Measure how time and memory grow: each workload at a tenth of its size, and whole.

In the first three, both sizes draw on the same stacks, so only the input grows and not the tree.
"""

import itertools
import json
import statistics
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import make_workloads as made
from bench import check_total, cpu_seconds, parse_arguments, peak_mib

sys.path.append(str(Path(__file__).parents[1] / "command"))
import jfr_writer  # noqa: E402
import protobuf  # noqa: E402
import writers  # noqa: E402

Stacks = list[list[str]]
MOST_TIME_PER_BYTE = 1.25  # of the whole workload, as a multiple of its tenth's


def write_trace(folder: Path, stacks: Stacks, tenths: int) -> float:
    """Each stack is a nest of spans, of which the outer ones are 2 us longer."""
    clock = total = 0
    with (folder / "trace.json").open("w") as out:
        out.write('{"traceEvents":[')
        for burst in range(3_000 * tenths):
            stack, tid = made.pick(stacks), burst % 8
            for depth, name in reversed(list(enumerate(stack))):
                out.write(
                    f'{{"pid":1,"tid":{tid},"ts":{clock + depth},"ph":"X","cat":"app",'
                    f'"name":"{name}","dur":{2 * (len(stack) - depth)},"args":{{}}}},\n'
                )
            clock += 2 * len(stack) + 5
            total += 2 * len(stack)
        out.write('{"ph":"M","pid":1,"tid":0,"name":"thread_name","args":{"name":"main"}}]}\n')
    return total * 1e3


def write_jfr(folder: Path, stacks: Stacks, tenths: int) -> float:
    count = 1_000_000 * tenths
    java = [[f"com.example.Service.{name}" for name in stack] for stack in stacks]
    samples = [made.pick(range(len(stacks)), 2) for _ in range(100_000)]
    with (folder / "recording.jfr").open("wb") as out:
        jfr_writer.write_samples(out, java, itertools.islice(itertools.cycle(samples), count))
    return count


def write_fleet(folder: Path, stacks: Stacks, tenths: int) -> float:
    """Every host's profile has a fifth of the stacks."""
    profile = protobuf.Pprof(("samples", "count"), ("cpu", "nanoseconds"))
    for stack in stacks:
        profile.add(";".join(stack), 1, made.PERIOD)
    samples, share = profile.samples, len(stacks) // 5
    for host in range(100 * tenths):
        profile.samples = [made.pick(samples) for _ in range(share)]
        (folder / f"host{host}.pb").write_bytes(bytes(profile))
    return 100 * tenths * share * made.PERIOD


def written_by(writer: writers.Writer) -> Callable[[Path, Stacks, int], float]:
    """These formats list each stack once, so a tenth is a tenth of the stacks."""

    def write(folder: Path, stacks: Stacks, tenths: int) -> float:
        weights = {
            tuple(f"f{zlib.crc32(n.encode()) % 500}_{d}_{copy}" for d, n in enumerate(stack)): 1
            for copy in range(2 * tenths)
            for stack in stacks
        }
        (folder / "profile").write_bytes(writer.write(weights))
        return len(weights) * writer.scale

    return write


class Workload(NamedTuple):
    name: str
    write: Callable[[Path, Stacks, int], float]  # fills a folder, and returns the true total
    command: tuple[str, ...] = ()
    most_memory: float | None = None  # as a multiple of the tenth's


WORKLOADS = (
    Workload("trace-event", write_trace),
    Workload("jfr", write_jfr, most_memory=1.25),
    Workload("merge", write_fleet, ("convert", "--format", "pprof"), most_memory=1.25),
    *(Workload(name, written_by(w), ("top", "-q"), 10) for name, w in writers.WRITERS.items()),
)


class Reading(NamedTuple):
    files: int
    megabytes: float
    seconds: float
    memory: float


def prepare(workload: Workload, tenths: int, parent: Path) -> tuple[list[Path], float]:
    folder = parent / f"{workload.name}-{tenths}"
    total_file = folder.with_suffix(".total")
    if not total_file.exists():
        made.rng.seed(1)
        graph = [made.make_function() for _ in range(made.FUNCTIONS)]
        stacks = [[graph[f].name for f in stack] for stack in made.make_stacks(graph, 1_000, 8)]
        folder.mkdir(parents=True, exist_ok=True)
        total_file.write_text(json.dumps(workload.write(folder, stacks, tenths)))
    return sorted(folder.iterdir()), json.loads(total_file.read_text())


def measure(workload: Workload, tenths: int, binary: Path, folder: Path, runs: int) -> Reading:
    paths, total = prepare(workload, tenths, folder)
    check_total(binary, paths, total)
    command = [binary, *workload.command, *paths]
    seconds = statistics.median(cpu_seconds(command, folder / "output") for _ in range(runs))
    size = sum(path.stat().st_size for path in paths) / 1e6
    return Reading(len(paths), size, seconds, peak_mib(command))


def main() -> int:
    args = parse_arguments(__doc__, runs=5)

    all_met = True
    for workload in WORKLOADS:
        tenth, whole = (
            measure(workload, n, args.binary, args.workloads, args.runs) for n in (1, 10)
        )
        for r in tenth, whole:
            print(
                f"{workload.name:12} {r.files:5} files {r.megabytes:6.1f} MB "
                f"{r.seconds * 1e3:7.1f} ms {r.megabytes / r.seconds:6.1f} MB/s {r.memory:6.1f} MiB"
            )
        time = whole.seconds / whole.megabytes / (tenth.seconds / tenth.megabytes)
        memory = whole.memory / tenth.memory
        met = time <= MOST_TIME_PER_BYTE and memory <= (workload.most_memory or memory)
        all_met &= met
        verdict = "meets" if met else "MISSES"
        print(f"{'':12} time per byte {time:.2f}x, memory {memory:.2f}x: {verdict}")
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
