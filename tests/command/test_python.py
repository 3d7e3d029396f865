"""Python's profilers: pstats, pyinstrument and Austin. Figures of seeds are their own tools'."""

import json
import marshal
import pstats
import subprocess
import sys
from collections import Counter

from harness import ROOT, Case, main

SEEDS = ROOT / "tests/fuzz/seeds"
PROGRAM = """
import json, time
class Cart:
    def total(self): return sum(range(20000))
class Bill:
    def total(self): return Cart().total()
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def main():
    fib(15); Bill().total(); json.dumps([1] * 99); time.sleep(0.02)
main()
"""


class Pstats(Case):
    def record(self, module):
        script = self.file("shop.py", PROGRAM).name
        command = [sys.executable, "-m", module, "-o", "out", script]
        subprocess.run(command, cwd=self.folder, check=True)
        return (self.folder / "out").read_bytes()

    def test_every_function_has_the_figures_that_pstats_gives(self):
        rows = self.top(self.record("cProfile"))["functions"]
        times, calls = Counter(), Counter()
        for (_, line, name), entry in pstats.Stats(str(self.folder / "out")).stats.items():
            times[name, line] += round(entry[2] * 1e9)
            calls[name, line] += entry[1]
        for row in rows:
            times[row["name"], row.get("line", 0)] -= row["self"]
            calls[row["name"], row.get("line", 0)] -= row["calls"]
        self.assertEqual((set(times.values()), set(calls.values())), ({0}, {0}))
        self.assertCountEqual([row["line"] for row in rows if row["name"] == "total"], [4, 6])

    def test_the_script_is_under_exec_though_imports_call_that_too(self):
        paths = self.paths(self.record("cProfile"))
        self.assertIn(("<built-in method builtins.exec>", "<module>", "main", "fib"), paths)

    def test_sleep_is_idle(self):
        data, sleep = self.record("cProfile"), "<built-in method time.sleep>"
        self.assertIn(sleep, self.selves(data))
        self.assertNotIn(sleep, self.selves(data, "--no-idle"))

    def test_profile_has_a_code_object_among_its_keys(self):
        self.assertEqual(self.functions(self.record("profile"))["fib"]["calls"], 1973)

    def test_calls_from_outside_the_profile_are_not_given_to_a_caller(self):
        f, g = ("a.py", 1, "f"), ("a.py", 2, "g")
        data = marshal.dumps({f: (4, 4, 4.0, 4.0, {g: (1, 1, 1.0, 1.0)}), g: (1, 1, 0, 1.0, {})})
        self.assertEqual(self.stacks(data), {"f": 3e9, "g;f": 1e9})

    def test_python_2_yappi_and_the_sampler(self):
        for name, function, seconds in (
            ("cprofile-2.7.prof", "checksum", 0.04689),
            ("yappi-threads.pstat", "checksum", 0.055837665),
            ("sampled-3.15.pstats", "wait_for_stock", 0.186),
        ):
            selves = self.selves((SEEDS / "pstats" / name).read_bytes())
            self.assertAlmostEqual(selves[function], seconds * 1e9, delta=2)
        yappi = self.functions((SEEDS / "pstats/yappi-threads.pstat").read_bytes())
        self.assertEqual(yappi["fib"]["calls"], 3946)

    def test_yappis_pickle_and_a_bad_reference_are_refused(self):
        self.assert_fails('type="pstat"', stdin=b"\x80\x02cyappi\nYFuncStats\n")
        self.assert_fails("refers to a value", stdin=b"{)\x03z\x01ar\x09\0\0\0")


def session(*records):
    stacks = [[[f"{thread}\0<thread>\0{len(thread)}", *rest], s] for thread, *rest, s in records]
    return json.dumps({"frame_records": stacks})


def call(name, owner="", line=9):
    return f"{name}\0a.py\0{1}" + (f"\1c{owner}" if owner else "") + f"\1l{line}\1h1"


class Pyinstrument(Case):
    def test_a_class_names_a_method_only_if_it_is_always_the_same(self):
        calls = call("f", "A"), call("g", "A"), call("g", "B")
        data = session(*(("t", frame, 1) for frame in calls))
        self.assertEqual(self.selves(data), {"A.f": 1e9, "g": 2e9})

    def test_lines_threads_and_time(self):
        data = session(("t", call("f", line=3), 1), ("t", call("f"), 3), ("uu", call("g"), 2))
        self.assertEqual(self.stacks(data), {"t;f": 4e9, "uu;g": 2e9})
        self.assertEqual(self.selves(data, "--from=1.5s", "--to=3s"), {"f": 1.5e9, "g": 0.5e9})
        rows = self.top(data, "--lines", "--thread=t")["functions"]
        self.assertEqual({r["line"]: r["self"] for r in rows if r["self"]}, {3: 1e9, 9: 3e9})

    def test_a_report_gives_self_rows_to_their_parent_and_warns_of_what_it_lacks(self):
        own = {"function": "[self]", "time": 0.25, "children": []}
        root = {"function": "f", "time": 1, "children": [own, {"function": "g", "time": 0.5}]}
        data = json.dumps({"duration": 9, "root_frame": root})
        self.assertEqual(self.stacks(data, warning="lacks much"), {"f": 0.5e9, "f;g": 0.5e9})

    def test_real_files(self):
        for name, time in (("v4.0.pyisession", 56674904), ("tree.json", 923027000)):
            selves = self.selves((SEEDS / "pyinstrument" / name).read_bytes())
            self.assertAlmostEqual(selves["checksum"], time, delta=9)


class Austin(Case):
    FULL = (
        "# austin: 3.7.0\n# mode: full\n\n"
        "P5;T0:5;C:\\a.py:f:1;<frozen os>:g:2;:GC: 30,0,4096\n"
        "P5;T0:6;:INVALID: 20,1,0\nP5;T0:5 10,0,-1024\n# duration: 60\n"
    )

    def test_microseconds_are_not_taken_for_samples_and_no_metric_is_netted(self):
        self.assertEqual(
            self.stacks(self.FULL),
            {"MainThread;f;g;[gc]": 30e3, "Thread;[invalid]": 20e3, "MainThread": 10e3},
        )
        for metric, total in dict(cpu=40e3, growth=4096, release=1024, samples=3).items():
            self.assertEqual(self.top(self.FULL, "--metric", metric)["total"], total)
        self.assertEqual(self.functions(self.FULL)["f"]["file"], "C:\\a.py")

    def test_older_forms_without_a_header(self):
        for text in (
            "P5;T7f;a.py:f:1;a.py:g:2 9\n",
            "P5;T7f;a.py:f;L1;a.py:g;L2 9\n",
            "P5;T7f;f (a.py);L1;g (a.py);L2 9 64 0\n",
            "Thread 7f;f (a.py);L1;g (a.py);L2 9\n",
        ):
            self.assertEqual(self.stacks(text), {"f;g": 9e3}, text)

    def test_folded_stacks_with_such_names_stay_folded(self):
        self.assertEqual(self.top("P1;T2;work 9\n")["format"], "folded")

    def test_mojo_repeats_stacks_and_stops_at_an_unknown_event(self):
        data = (SEEDS / "austin/repeat-v4.mojo").read_bytes()
        self.assertEqual(self.selves(data)["load"], 187252e3)
        self.assertEqual(self.top(data + b"\x0e\1", warning="event 14")["total"], 730118e3)


if __name__ == "__main__":
    main()
