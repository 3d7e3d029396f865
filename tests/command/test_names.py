"""A function has one name, whichever profiler spelled it."""

import json
import resource
import shutil
import subprocess
import unittest

from harness import SANITIZED, Case, main

SIGNATURES = {
    "run(int)::{lambda()#1}::operator()() const": "run::{lambda()#1}::operator()",
    "load(char const*)::Parser::next()": "load::Parser::next",
    "decltype (f()) call<F>(F)": "call<F>",
    "void (*handler<int>(int))(char)": "handler<int>",
    "Box::operator void (*)(int)() const": "Box::operator void (*)(int)",
    "int (anonymous namespace)::tax<int>(int)": "(anonymous namespace)::tax<int>",
}


def firefox(symbol):
    thread = {
        "name": "",
        "stringTable": [f"{symbol} (in app)"],
        "frameTable": {"schema": {"location": 0}, "data": [[0]]},
        "stackTable": {"schema": {"prefix": 0, "frame": 1}, "data": [[None, 0]]},
        "samples": {"schema": {"stack": 0, "time": 1}, "data": [[0, 0]]},
    }
    return json.dumps({"meta": {"version": 27, "interval": 1}, "libs": [], "threads": [thread]})


def ticks(symbol):
    code = {"name": symbol, "type": "CPP"}
    return json.dumps({"code": [code], "ticks": [{"tm": 1, "s": [0, 0]}]})


def perf(symbol, module="/app"):
    return f"app 10 1.0: 1 cycles:\n\t401000 {symbol}+0x1 ({module})\n\n"


def bpftrace(symbol):
    return f"@[\n    {symbol}+12\n]: 1\n"


READERS = {
    "perf": perf,
    "bpftrace": bpftrace,
    "firefox": firefox,
    "v8-ticks": ticks,
    "callgrind": "events: Ir\nfl=a.cc\nfn={}\n1 1\n".format,
    "dtrace": "\n              app`{}+0x1\n                1\n".format,
    "gdb": '#0  0x0000555555555131 in {} (text=0x1 "a)::b(") at a.cc:3\n'.format,
    "macos-sample": "Call graph:\n    1 Thread_1\n      1 {}  (in app) + 4  [0x1]\n\n".format,
}


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (128 << 10, 128 << 10))


class Cxx(Case):
    def test_only_the_last_argument_list_ends_a_name_in_every_format(self):
        for format_name, profile in READERS.items():
            for signature, name in SIGNATURES.items():
                with self.subTest(format_name, signature=signature):
                    found = self.selves(profile(signature), "--input-format", format_name)
                    self.assertEqual([key.removeprefix("app`") for key in found], [name])

    @unittest.skipUnless(shutil.which("c++filt") and shutil.which("g++"), "needs binutils and g++")
    def test_the_standard_library_has_the_names_that_binutils_gives(self):
        def output(*command, text=None):
            return subprocess.run(command, input=text, capture_output=True, text=True).stdout

        library = output("g++", "-print-file-name=libstdc++.so").strip()
        rows = map(str.split, output("nm", "-D", "--defined-only", library).splitlines())
        # For thunks and clones, `c++filt -p` leaves the arguments in.
        symbols = "".join(
            row[2].partition("@")[0] + "\n"
            for row in rows
            if row[1] in "TW" and row[2].startswith(("_ZN", "_ZS"))
        )
        signatures = output("c++filt", text=symbols).splitlines()
        self.assertGreater(len(signatures), 1000)
        found = self.selves("".join(map(perf, signatures)))
        self.assertEqual(set(found), set(output("c++filt", "-p", text=symbols).splitlines()))


class Mangled(Case):
    def setUp(self):
        super().setUp()
        if self.selves("_Z1fv 1\n") != {"f": 1}:
            self.skipTest("built without demangling")

    def names_on_a_small_stack(self, symbol):
        limit = {} if SANITIZED else {"preexec_fn": small_stack}
        self.run_tool(stdin=f"main;{symbol} 1\n", **limit)
        return self.run_tool("convert", stdin=f"{symbol} 1\n", **limit).text[: -len(" 1\n")]

    def test_a_lambda_has_the_name_that_it_has_when_demangled_by_the_profiler(self):
        self.assertEqual(
            self.selves("_ZZ3runiENKUlvE_clEv 1\n"), {"run::{lambda()#1}::operator()": 1}
        )

    def test_long_and_deep_symbols_are_demangled_on_a_small_stack(self):
        for symbol, name in (
            ("_ZN" + "9namespace" * 300 + "1fEv", "namespace::" * 300 + "f"),
            ("_Z1fI" + "i" * 900 + "E" + "3abc" * 5000, "f<" + ", ".join(["int"] * 900) + ">"),
            ("_Z1fI" + "P" * 900 + "iEvv", "f<int" + "*" * 900 + ">"),
            ("_R" + "Nv" * 900 + "C1a" + "1b" * 900, "a" + "::b" * 900),
            ("_RINvC1a1f" + "R" * 900 + "hE", "a::f::<" + "&" * 900 + "u8>"),
        ):
            with self.subTest(symbol[:20]):
                self.assertEqual(self.names_on_a_small_stack(symbol), name)

    def test_what_is_too_deep_to_print_stays_mangled(self):
        for symbol in (
            "_Z1fI" + "P" * 60000 + "iEvv",
            "_Z1fI" + "J" * 60000,
            "_Z" + "Z" * 60000,
            "_Z1fIX" + "ng" * 30000,
            "_Z1fI" + "F" * 60000,
            "_Z1fI" + "1aIRT_E" * 9000 + "Evv",
            "_R" + "Nv" * 9000 + "C1a" + "1b" * 9000,
            "_RNvB_1a",
        ):
            with self.subTest(symbol[:20]):
                self.assertEqual(self.names_on_a_small_stack(symbol), symbol)


class Node(Case):
    """The markers are those that Node 26 writes, and that its own tick processor accepts."""

    STATES = {"~": "interpreted", "^": "baseline"} | {
        osr + tier + specialized: "optimized"
        for osr in ("", "o")
        for tier in "+*"
        for specialized in ("", "'")
    }

    def function(self, text):
        (row,) = (row for row in self.top(text, "--split-states")["functions"] if row["self"])
        return row["name"], row.get("state"), row["kind"]

    def test_a_marker_gives_the_state_and_leaves_the_name(self):
        for marker, state in self.STATES.items():
            symbol = f"JS:{marker}open /app/(shop)/a.js:1:13"
            log = "v8-version,14,6,0,0,0\nprofiler,begin,1000\n"
            log += f"code-creation,JS,13,1,0x10,16,open /app/a.js:1:13,0x99,{marker}\n"
            log += "tick,0x11,5,0,0x0,0\n"
            for text in perf(symbol, "/tmp/perf-1.map"), bpftrace(symbol), log, f"{symbol} 1\n":
                with self.subTest(text):
                    self.assertEqual(self.function(text), ("open", state, "app"))

    def test_a_name_that_starts_like_a_marker_or_a_tag_is_whole(self):
        for name in "open", "o":
            text = perf(f"JS:{name} /app/a.js:1:13", "/tmp/perf-1.map")
            self.assertEqual(self.selves(text), {name: 1})
        for name in "JS::Call", "Function::New", "Script:run":
            self.assertEqual(self.selves(perf(name)), {name: 1})
            self.assertEqual(self.selves(f"main;{name} 1\n"), {name: 1})

    def test_raw_names_keep_the_marker_and_read_back(self):
        text = "node;JS:*'fib /app/a.js:1:13 2\n"
        self.assertEqual(self.stacks(text), {"node;fib": 2})
        written = self.run_tool("convert", "--raw-names", stdin=text).out
        self.assertEqual(self.stacks(written), {"node;JS:*'fib /app/a.js:1:13": 2})


if __name__ == "__main__":
    main()
