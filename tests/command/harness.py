"""Runs the command as a user would, in a scratch folder, and reads what it writes."""

import fcntl
import json
import os
import pty
import re
import resource
import struct
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

BINARY = os.environ["FLAMEWRIGHT"]
ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
EXAMPLES = ROOT / "docs" / "examples"
SANITIZED = "SANITIZED" in os.environ
INSTRUMENTED = "INSTRUMENTED" in os.environ  # that, or counting lines: many times as slow
FALLBACKS = "FALLBACKS" in os.environ  # built with -Dextensions=false
SVG = "{http://www.w3.org/2000/svg}"
OPTION = re.compile(r"^  (?:-\w, )?--([\w-]+)", re.M)  # in --help
ENV = {name: value for name, value in os.environ.items() if name != "COLUMNS"}

main = unittest.main


def files_up_to(size):
    """Options for `run_tool` under which no file can grow past `size`, as on a disk that fills."""
    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        # A build for coverage would leave its own files cut short.
        "env": {"GCOV_PREFIX": os.devnull, "GCOV_ERROR_FILE": os.devnull},
    }


class Result(NamedTuple):
    out: bytes
    err: str

    @property
    def text(self):
        return self.out.decode()


class Frame(NamedTuple):
    tooltip: str
    label: str
    x: float
    y: float
    width: float
    fill: str

    @property
    def name(self):
        return re.fullmatch(r"(.*) \([^(]*\)", self.tooltip)[1]


class Picture:
    def __init__(self, markup):
        self.root = ElementTree.fromstring(markup)
        self.frames = [
            Frame(
                title.text,
                text.text or "",
                *(float(rect.get(name)) for name in ("x", "y", "width")),
                rect.get("fill"),
            )
            for title, rect, text in self.by_id("frames")
        ]
        self.tooltips = [frame.tooltip for frame in self.frames]
        parts = map(self.part, ("header", "remarks", "footer"))
        self.words = [text.text for part in parts for text in part.iter(f"{SVG}text")]

    def by_id(self, name):
        return self.root.find(f".//*[@id='{name}']")

    def part(self, name):
        return self.root.find(f".//*[@class='fw-{name}']")

    @property
    def caption(self):
        return self.part("caption").text

    def frame(self, name):
        (found,) = (frame for frame in self.frames if frame.name == name)
        return found

    def stacks(self):
        """Each path of a flame graph with its tooltip's figure, recovered from geometry alone."""
        rows, result = {}, {}
        for frame in sorted(self.frames[1:], key=lambda frame: -frame.y):
            middle = frame.x + frame.width / 2
            below = rows.get(frame.y + 18, [])
            parent = next((path for f, path in below if f.x <= middle <= f.x + f.width), None)
            path = f"{parent};{frame.name}" if parent else frame.name
            rows.setdefault(frame.y, []).append((frame, path))
            result[path] = re.search(r" \(([^(]*?)( samples)?, [\d.]+%\)$", frame.tooltip)[1]
        return result


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def hide_library(self, name):
        """The variables under which an empty library is found in its place."""
        subprocess.run(["cc", "-shared", "-xc", "/dev/null", "-o", self.folder / name], check=True)
        return {"LD_LIBRARY_PATH": str(self.folder)}

    def run_tool(self, *arguments, stdin=b"", status=0, env=None, **options):
        done = subprocess.run(
            [BINARY, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            cwd=self.folder,
            env={**ENV, **(env or {})},
            timeout=300,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        self.assertEqual(done.returncode, status, done.stderr.decode(errors="replace"))
        return Result(done.stdout, done.stderr.decode())

    def run_on_terminal(self, *arguments, columns=80):
        """What the terminal shows, with the command's input and outputs all attached to it."""
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        shown = b""
        with subprocess.Popen([BINARY, *arguments], cwd=self.folder, env=ENV, **streams) as process:
            os.close(theirs)
            try:
                while chunk := os.read(ours, 65536):
                    shown += chunk
            except OSError:  # how Linux reports that the other end has closed
                pass
        os.close(ours)
        self.assertEqual(process.returncode, 0, shown)
        return shown.decode().replace("\r\n", "\n")

    def commands(self):
        """Those that --help lists."""
        return re.findall(r"^  (\w+)  +\w", self.run_tool("--help").text, re.M)

    def report(self, command, stdin, *arguments, warning=None):
        """The JSON of a report. Anything said on the way must match `warning`."""
        result = self.run_tool(command, "--format", "json", *arguments, stdin=stdin)
        if warning:
            self.assertRegex(result.err, warning)
        else:
            self.assertEqual(result.err, "")
        return json.loads(result.out)

    def top(self, stdin, *arguments, **expected):
        return self.report("top", stdin, *arguments, **expected)

    def selves(self, stdin, *arguments, **expected):
        functions = self.top(stdin, *arguments, **expected)["functions"]
        return {row["name"]: row["self"] for row in functions if row["self"]}

    def functions(self, stdin, *arguments, **expected):
        return {row["name"]: row for row in self.top(stdin, *arguments, **expected)["functions"]}

    def nodes(self, stdin, *arguments, **expected):
        """Every node of the call tree: its names from the outermost on, and its self weight."""
        path = []
        for node in self.report("tree", stdin, *arguments, **expected)["nodes"]:
            path[node["depth"] :] = [node["name"]]
            yield tuple(path), node["self"]

    def paths(self, stdin, *arguments, **expected):
        """Each stack that has weight of its own, as a tuple of names."""
        nodes = self.nodes(stdin, *arguments, **expected)
        return {path: weight for path, weight in nodes if weight}

    def stacks(self, stdin, *arguments, **expected):
        """The same, with ";" between the names."""
        paths = self.paths(stdin, *arguments, **expected)
        return {";".join(path): weight for path, weight in paths.items()}

    def picture(self, stdin, *arguments):
        return Picture(self.run_tool(*arguments, stdin=stdin).out)

    def assert_fails(self, pattern, *arguments, stdin=b"", status=1, **options):
        result = self.run_tool(*arguments, stdin=stdin, status=status, **options)
        self.assertRegex(result.err, pattern)
        self.assertFalse(result.out)
