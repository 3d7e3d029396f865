"""Draw the scenes of golden/scenes.txt and hold them against their references."""

import argparse
import difflib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GOLDEN = ROOT / "golden"
RASTERISERS = "rsvg-convert", "pdftocairo"


def scenes():
    for line in (GOLDEN / "scenes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            name, *arguments = shlex.split(line)
            yield name, arguments


def is_vector(name):
    return name.endswith((".static.png", ".pdf.png"))


def draw(name, arguments, path):
    """Vector output is rasterised from outlines, so that no renderer's font settings show."""

    def run(*command):
        subprocess.run(command, check=True, cwd=ROOT)

    command = os.environ["FLAMEWRIGHT"], *arguments
    svg, pdf = path.with_name("vector.svg"), path.with_name("vector.pdf")
    if name.endswith(".pdf.png"):
        run(*command, "-o", pdf)
        run("pdftocairo", "-svg", pdf, svg)
    elif name.endswith(".static.png"):
        run(*command, "--static", "-o", svg)
    else:
        run(command[0], "--scale", "1", *arguments, "-o", path)
    if is_vector(name):
        run("rsvg-convert", "--width", "800", "-b", "white", "-o", path, svg)


def difference(compare, name, actual, failures):
    """What is wrong with `actual`, or None. A failure leaves all three files in `failures`."""
    expected = GOLDEN / name
    if not expected.exists():
        return "no reference; run ./dev golden"
    failures.mkdir(exist_ok=True)
    if name.endswith(".svg"):
        lines = (path.read_text().splitlines(keepends=True) for path in (expected, actual))
        changes = list(difflib.unified_diff(*lines, "expected", "actual"))
        if not changes:
            return None
        (failures / f"{name}.difference.txt").write_text("".join(changes))
        verdict = "the markup differs"
    else:
        command = compare, expected, actual, failures / f"{name}.difference.png"
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode == 0:
            return None
        verdict = done.stdout.strip()
    shutil.copy(expected, failures / f"{name}.expected{expected.suffix}")
    shutil.copy(actual, failures / f"{name}.actual{expected.suffix}")
    return f"{verdict}; see {failures / name}.*"


def misses_a_wrong_letter(compare, name, arguments, scratch):
    """The comparison is itself under test: `parse` becomes `parso` in one small label."""
    profile = ROOT / arguments[0]
    typo = scratch / profile.name
    typo.write_text(profile.read_text().replace("Codec.parse", "Codec.parso"))
    draw(name, [typo, *arguments[1:]], scratch / name)
    failures = scratch / f"{name}.failures"
    return not difference(compare, name, scratch / name, failures) or len(os.listdir(failures)) != 3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compare", type=Path, help="the compare-png program")
    parser.add_argument("failures", type=Path, help="where a failure leaves its images")
    parser.add_argument("--renew", action="store_true", help="replace references that differ")
    args = parser.parse_args()
    shutil.rmtree(args.failures, ignore_errors=True)

    results = {"passed": 0, "failed": 0, "skipped": 0}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for name, arguments in scenes():
            if is_vector(name) and not all(map(shutil.which, RASTERISERS)):
                print(f"{name}: skipped; it needs {' and '.join(RASTERISERS)}")
                results["skipped"] += 1
                continue
            draw(name, arguments, scratch / name)
            fault = difference(args.compare, name, scratch / name, args.failures)
            if fault and args.renew:
                shutil.copy(scratch / name, GOLDEN / name)
                print(f"{name}: renewed; look at it")
                fault = None
            if not fault and name.startswith("flame-light."):
                if misses_a_wrong_letter(args.compare, name, arguments, scratch):
                    fault = "a wrong letter went unnoticed"
            if fault:
                print(f"{name}: {fault}")
            results["failed" if fault else "passed"] += 1
    print("golden:", ", ".join(f"{count} {word}" for word, count in results.items()))
    return 1 if results["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
