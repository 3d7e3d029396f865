"""Usage: fuzz.py BUILD [SECONDS] [TARGET...]

Runs libFuzzer targets, one to a processor. Each keeps its corpus, log and findings in
BUILD/runs/TARGET, and goes on from that corpus the next time.
"""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGETS = sorted(folder.name for folder in (HERE / "seeds").iterdir()) + ["source-map"]
# The entropic schedule spends more time on its own accounts than on inputs, for a short run.
FLAGS = ["-timeout=20", "-rss_limit_mb=2048", "-max_len=8192", "-len_control=100", "-entropic=0"]
# Leaks are looked for at the end alone, since a thread of Pango's that is just ending seems one.
FLAGS += ["-detect_leaks=0"]
ENV = {
    **os.environ,
    "G_DEBUG": "fatal-warnings",
    "G_SLICE": "always-malloc",
    "LSAN_OPTIONS": f"print_suppressions=0:suppressions='{HERE.parent / 'leaks.supp'}'",
    "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
}
FIXTURES = {
    "apd": "*.apd",
    "cfengine": "site.txt",
    "detect": "*",
    "folded": "*.folded",
    "pprof": "*.pb.gz",
    "v8-log": "*.v8.log",
}


def seeds(target):
    folder = "*" if target == "detect" else target
    yield from HERE.glob(f"seeds/{folder}/*")
    yield from HERE.glob(f"found/{folder}/*")
    if target == "source-map":
        yield from HERE.glob("maps/*")
    if target in FIXTURES:
        yield from filter(Path.is_file, HERE.parent.glob(f"fixtures/{FIXTURES[target]}"))


def run(build, target, seconds):
    """Prints how it went, and returns whether nothing was found."""
    folder = build / "runs" / target
    corpus, log = folder / "corpus", folder / "log"
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in seeds(target):
        (corpus / f"{seed.parent.name}-{seed.name}").write_bytes(seed.read_bytes())

    command = [build / "tests" / "fuzz" / f"fuzz-{target}", corpus, *FLAGS]
    command += [f"-max_total_time={seconds}", f"-artifact_prefix={folder}/", "-print_final_stats=1"]
    start = time.monotonic()
    with log.open("wb") as output:
        status = subprocess.run(command, env=ENV, stdout=output, stderr=output).returncode
    elapsed = time.monotonic() - start

    count = re.search(rb"number_of_executed_units: (\d+)", log.read_bytes())
    inputs = int(count[1]) if count else 0
    verdict = f"FAILED, see {log}" if status else "clean"
    print(f"{target:16}{elapsed:6.0f} s{inputs:12,} inputs  {verdict}", flush=True)
    return status == 0


def main(build, *targets):
    seconds = 180
    if targets and targets[0].isdecimal():
        seconds, targets = max(1, int(targets[0])), targets[1:]
    for target in targets:
        if target not in TARGETS:
            sys.exit(f"fuzz: the targets are {', '.join(TARGETS)}, not '{target}'")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda name: run(Path(build), name, seconds), targets or TARGETS))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
