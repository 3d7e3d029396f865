#!/usr/bin/env python3
"""Record the programs in programs/ many times, in turns, while the machine's load comes and goes.

A series is a folder of same-01 to same-20, the unchanged program, and big-01 to big-10, in which
checksum() gains about a tenth of the total. A program whose tools are missing is left out.
"""

import random
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

PROGRAMS = Path(__file__).resolve().parent / "programs"
PAIRS = 10
MOST_NEIGHBOURS = 4


class Program(NamedTuple):
    """Shell commands, which run in a scratch folder. `record` writes the file `out`."""

    tools: list[str]
    build: str
    record: str
    more_effort: int  # in percent


SERIES = {
    "node": Program(
        ["node"],
        'cp "$programs/orders.js" .',
        "node --cpu-prof --cpu-prof-name=out orders.js $effort",
        175,
    ),
    "perf": Program(
        ["cc", "perf"],
        'cc -O1 -g -fno-omit-frame-pointer "$programs/words.c" -o words',
        "perf record -q -F 999 -g -o data ./words $effort && perf script -i data > out",
        185,
    ),
    "go": Program(["go"], 'CGO_ENABLED=0 go build "$programs/logs.go"', "./logs $effort out", 165),
    "java": Program(
        ["javac", "java"],
        'javac -d . "$programs/Stock.java"',
        "java -XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints "
        "-XX:StartFlightRecording=filename=out,settings=profile Stock $effort",
        200,
    ),
}


@contextmanager
def uneven_load() -> Iterator[None]:
    """Keeps a changing number of busy processes beside whatever runs inside."""
    done = threading.Event()

    def vary() -> None:
        chance = random.Random(1)
        while not done.is_set():
            spin = ["sh", "-c", "while :; do :; done"]
            busy = [subprocess.Popen(spin) for _ in range(chance.randint(0, MOST_NEIGHBOURS))]
            done.wait(chance.uniform(0.5, 6))
            for process in busy:
                process.kill()
                process.wait()

    thread = threading.Thread(target=vary)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def run(command: str, folder: Path, effort: int = 100) -> bool:
    script = f"programs=$1 effort=$2; {command}"
    arguments = ["sh", "-c", script, "sh", str(PROGRAMS), str(effort)]
    return subprocess.run(arguments, cwd=folder, stdout=subprocess.DEVNULL).returncode == 0


def record(program: Program, series: Path) -> bool:
    """The folder appears only once it is complete."""
    scratch = series.with_suffix(".partial")
    shutil.rmtree(scratch, ignore_errors=True)
    (scratch / "runs").mkdir(parents=True)
    turns = [
        turn
        for pair in range(1, PAIRS + 1)
        for turn in (
            (f"same-{2 * pair - 1:02}", 100),
            (f"same-{2 * pair:02}", 100),
            (f"big-{pair:02}", program.more_effort),
        )
    ]
    if not run(program.build, scratch):
        return False
    with uneven_load():
        for name, effort in turns:
            if not run(program.record, scratch, effort):
                return False
            (scratch / "out").rename(scratch / "runs" / name)
    (scratch / "runs").rename(series)
    shutil.rmtree(scratch)
    return True


def record_all(folder: Path) -> list[Path]:
    """Returns the series in `folder`, after recording those that it lacks."""
    for name, program in SERIES.items():
        if (folder / name).is_dir():
            continue
        if not (all(map(shutil.which, program.tools)) and record(program, folder / name)):
            print(f"{name}: left out, since {' or '.join(program.tools)} is missing or failed")
    return [folder / name for name in SERIES if (folder / name).is_dir()]


if __name__ == "__main__":
    record_all(Path(sys.argv[1]).resolve())
