"""What has been released must stay, and what is added must be recorded beside this file."""

import itertools
import json
import re
import subprocess
from pathlib import Path

from harness import BINARY, EXAMPLES, FALLBACKS, FIXTURES, OPTION, ROOT, Case, main

HEADER = ROOT / "render/include/flamewright.h"
LIBRARY = Path(BINARY).parents[1] / "render/libflamewright.so.1"
SEEDS = ROOT / "tests/fuzz/seeds"


def record(name):
    lines = (Path(__file__).parent / name).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


class Library(Case):
    def test_each_declaration_and_value_is_as_released(self):
        lines = [
            f'_Static_assert({line}, "");' if "==" in line else line
            for line in record("library.txt")
        ]
        source = self.file("record.c", "\n".join([f'#include "{HEADER}"', *lines, ""]))
        done = subprocess.run(["cc", "-fsyntax-only", source], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_the_shared_library_exports_the_recorded_functions_and_no_others(self):
        functions = [line for line in record("library.txt") if not line.startswith("typedef")]
        listing = subprocess.check_output(["nm", "-D", "--defined-only", LIBRARY], text=True)
        # Without the version script, some mangled names of the JSON parser are exported too.
        unless, version = ("(?!_Z)", "") if FALLBACKS else ("", "@@FLAMEWRIGHT_1.0")
        self.assertCountEqual(
            re.findall(rf"^\w+ [^A] {unless}(\S+)", listing, re.M),
            [name + version for name in re.findall(r"(\w+)\(", "\n".join(functions))],
        )

    def test_the_header_has_no_name_that_is_not_recorded(self):
        code = re.sub(r"/\*.*?\*/", "", HEADER.read_text(), flags=re.S)
        names = re.compile(r"\b(?:fw|FW)_\w+")
        recorded = names.findall("\n".join(record("library.txt")))
        self.assertEqual(set(names.findall(code)) - {"FW_API"}, set(recorded))

    def test_the_header_has_a_comment_on_each_function(self):
        bare = re.findall(r"(?<!\*/)\nFW_API .*", HEADER.read_text())
        self.assertEqual(bare, [])


class Options(Case):
    def rows(self):
        """Each command, spelling and values."""
        for line in record("options.txt"):
            if line.startswith("["):
                commands = line.strip("[]").split()
                continue
            flags, _, values = line.partition(" ")
            for command, flag in itertools.product(commands, flags.split(",")):
                yield command, flag, values.split()

    def test_each_command_takes_its_options_and_their_values(self):
        self.file("empty", "")
        self.file("config.json", "{}")
        for command in {command for command, _, _ in self.rows()}:
            words = []
            for owner, flag, values in self.rows():
                if owner == command:
                    words += [word for value in values for word in (flag, value)] or [flag]
            with self.subTest(command):
                self.assertRegex(self.run_tool(command, *words).text, r"^flamewright \d")

    def test_no_command_or_option_is_missing_from_the_record(self):
        recorded = {(command, flag) for command, flag, _ in self.rows() if flag.startswith("--")}
        present = {
            (command, f"--{name}")
            for command in self.commands()
            for name in OPTION.findall(self.run_tool(command, "--help-all").text)
        }
        self.assertEqual(present, recorded)


def keys_of(value, path):
    """Lines such as "top.functions[].name string"."""
    if isinstance(value, dict):
        return {key for name, inner in value.items() for key in keys_of(inner, f"{path}.{name}")}
    if isinstance(value, list):
        return {key for inner in value for key in keys_of(inner, f"{path}[]")}
    if value is None:  # in place of a number that is recorded
        return set()
    kind = {bool: "boolean", str: "string", int: "number", float: "number"}[type(value)]
    return {f"{path} {kind}"}


class Json(Case):
    def runs(self):
        """Between them, these bring out every key."""
        inputs = [
            [EXAMPLES / "shop.perf.txt"],
            [EXAMPLES / "board.collapsed", "--split-states"],
            [FIXTURES / "shop.apd"],
            [SEEDS / "pprof/cpu.pb"],
            [SEEDS / "callgrind/valgrind.out"],
        ]
        for words in inputs:
            yield from ([name, *words] for name in ("top", "tree", "info", "report"))
            yield ["summary", *words, "--bucket=all=."]
            yield from ([name, words[0], *words] for name in ("diff", "check"))
        yield from (["tree", "--calls", *words] for words in inputs[:3])
        yield ["top", "--all-metrics", *inputs[0]]
        for before, after in (
            [EXAMPLES / "site-old.cpuprofile.gz", EXAMPLES / "site-new.cpuprofile.gz"],
            [self.file("old", "a 1000\n"), self.file("new", "a 3000\nb 1000\n")],
        ):
            yield ["check", "--budget=.=1%", before, after]
            yield ["report", "--budget=.=1%", "--baseline", before, after]
        few = [self.file("few", "a 9\nb 30\nc 5\n"), self.file("more", "a 12\nb 29\nc 8\n")]
        yield ["diff", "--ignore=c", *few]
        yield ["diff", before, after]
        yield ["check", "--ignore=c", *few]
        yield ["report", "--ignore=c", "--baseline", *few]
        (self.folder / "history").mkdir()
        for number in range(4):
            self.file(f"history/{number}", "f (a.py:1) 1000\n")
        later = self.file("later", "f (a.py:1) 3000\n")
        yield ["trend", *sorted((self.folder / "history").iterdir()), later]
        yield ["report", "--history=history", later]

    def keys(self, command, *words):
        output = "folder" if command == "report" else "out.json"
        run = [BINARY, command, "-q", "-o", output, *words]
        done = subprocess.run(run, cwd=self.folder, stdout=subprocess.PIPE)
        self.assertIn(done.returncode, (0, 3))
        path = self.folder / ("folder/summary.json" if command == "report" else output)
        return keys_of(json.loads(path.read_text()), command)

    def test_the_keys_and_their_types_are_those_recorded(self):
        present = set().union(*(self.keys(*words) for words in self.runs()))
        self.assertEqual(present, set(record("json.txt")))


if __name__ == "__main__":
    main()
