"""The costs of lines, from each format that has them, and --lines."""

import json

from harness import EXAMPLES, FIXTURES, Case, Picture, main
from test_diff import cpuprofile
from test_trace import NODES, chunk, node, opening, trace
from dumps import java_thread

LINES = FIXTURES / "lines"
PY_SPY = "main (app.py:9);work (lib/job.py:3) 7\nmain (app.py:9);work (lib/job.py:4) 3\n"
CALLGRIND = """# callgrind format
events: Ir
fl=a.c
fn=main
3 5
cfn=work
calls=1 10
4 30
cfn=work
calls=1 10
6 90
fn=work
11 100
fi=inline.h
2 20
"""


def with_ticks(*ticks):
    """A V8 profile of one function, sampled once a millisecond for each of its ticks."""
    profile = json.loads(cpuprofile(("spin", "/app/a.js", 0, 13)))
    count = sum(n for _, n in ticks)
    profile["nodes"][1]["positionTicks"] = [{"line": line, "ticks": n} for line, n in ticks]
    profile.update(samples=[2] * count, timeDeltas=[0] + [1000] * (count - 1), endTime=1000 * count)
    return json.dumps(profile)


class Lines(Case):
    def lines(self, stdin, *arguments):
        rows = self.top(stdin, "--lines", "-q", *arguments)["functions"]
        return {
            (row["name"], row["file"].split("/")[-1], row["line"]): (row["self"], row["total"])
            for row in rows
            if "line" in row
        }

    def by_line(self, stdin, *arguments):
        found = self.lines(stdin, *arguments)
        return {line: own for (_, _, line), (own, _) in found.items() if own}


class Formats(Lines):
    def test_recordings_have_the_figures_of_their_profilers_own_tools(self):
        for name, options, place, part, expected in (
            ("idx-srcline.perf.gz", ["--metric=samples"], ("histogram", "idx.cpp", 30), 0, 450),
            ("idx.callgrind.gz", [], ("histogram", "idx.cpp", 30), 0, 9_443_328),
            ("idx.callgrind.gz", [], ("histogram", "idx.cpp", 31), 0, 6_291_456),
            ("orders.jfr.gz", [], ("Orders.valid", "Orders.java", 8), 1, 145),
            ("orders.jfr.gz", [], ("java.util.regex.Pattern.clazz", "Pattern.java", 2717), 0, 40),
            ("logs.speedscope.json", [], ("summarise", "logs.py", 15), 0, 1.2e9),
            ("logs.folded", [], ("summarise", "logs.py", 15), 0, 253),
        ):
            with self.subTest(name):
                self.assertEqual(self.lines(b"", LINES / name, *options)[place][part], expected)

    def test_callgrind_has_inlined_lines_and_shares_a_callee_out_among_its_call_sites(self):
        self.assertEqual(
            self.lines(CALLGRIND),
            {
                ("main", "a.c", 3): (5, 5),
                ("main", "a.c", 4): (0, 30),
                ("main", "a.c", 6): (0, 90),
                ("work", "a.c", 11): (100, 100),
                ("work", "inline.h", 2): (20, 20),
            },
        )

    def test_v8s_ticks_share_out_time_also_within_a_range(self):
        for options, scale in ([], 1e6), (["--to=50%"], 0.5e6):
            found = self.lines(with_ticks((2, 30), (5, 10)), *options)
            self.assertEqual([self_ / scale for self_, _ in found.values()], [30, 10])

    def test_lines_without_time_are_called_estimates_within_a_range(self):
        profile = with_ticks((2, 30), (5, 10))
        self.assertIn("Lines are estimated", self.top(profile, "--lines", "--to=50%")["caveat"])
        self.assertNotIn("caveat", self.top(profile, "--lines"))
        self.assertNotIn("caveat", self.top(profile, "--to=50%"))

    def test_a_trace_has_the_line_of_each_sample(self):
        # The samples last 10, 20, 30, 40 and 50 µs. The last chunk has no lines, and g no file.
        first = chunk(1120, [2, 2], [100, 10], [*NODES, node(3, "g", 2)], lines=[6, 7])
        second = chunk(1180, [2, 3], [20, 30], lines=[6, 8])
        last = chunk(1250, [2], [40], endTime=1250)
        for chunks in (first, second, last), (last, second, first):
            text = trace(opening(1000), *chunks)
            self.assertEqual(self.by_line(text), {6: 40e3, 7: 20e3})
            self.assertEqual(self.by_line(text, "--to=30us"), {6: 10e3, 7: 20e3})
            self.assertEqual(self.by_line(text, "--from=30us"), {6: 30e3})
            self.assertEqual(self.top(text, "--source=.")["functions"], self.top(text)["functions"])

    def test_a_traces_lines_must_match_its_samples(self):
        for lines in [6], [6, 7, 8]:
            damaged = chunk(1120, [2, 2], [100, 10], NODES, lines=lines)
            text = trace(opening(1000), damaged, chunk(1200, [2], [20], lines=[9], endTime=1200))
            self.top(text, "--lines", warning="lines that does not match")
            self.assertEqual(self.by_line(text), {9: 70e3})

    def test_a_stack_dump_has_lines_and_no_table_takes_one_for_the_definition(self):
        dump = java_thread("main", "1", "RUNNABLE", "demo.Till.sum(Till.java:9)")
        self.assertEqual(self.lines(dump), {("demo.Till.sum", "Till.java", 9): (1, 1)})
        for stdin in dump, CALLGRIND, PY_SPY, (LINES / "logs.speedscope.json").read_bytes():
            rows = self.top(stdin, "--lines=false", "-q")["functions"]
            self.assertEqual([row for row in rows if "line" in row], [])

    def test_keeping_lines_changes_no_function_and_pprof_carries_them(self):
        for name in "idx-srcline.perf.gz", "idx.callgrind.gz", "orders.jfr.gz":
            with self.subTest(name):
                plain = self.top(b"", LINES / name)["functions"]
                self.assertEqual(self.top(b"", LINES / name, "--source=.")["functions"], plain)
                self.run_tool("convert", LINES / name, "-o", "out.pb.gz")
                self.assertEqual(self.lines(b"", "out.pb.gz"), self.lines(b"", LINES / name))

    def test_a_profile_without_lines_says_how_to_get_them(self):
        self.top("a;b 1\n", "--lines", warning="no lines.*srcline")

    def test_perf_is_asked_for_lines_only_when_they_are_wanted(self):
        script = '#!/bin/sh\necho "$@" >asked\nprintf "a 1 1.0: c:\\n\\t1 f (a)\\n  a.c:3\\n"\n'
        self.file("perf", script).chmod(0o755)
        self.file("perf.data", "PERFILE2")
        asking = "top --lines", "source", "convert -o a.pb.gz --keep-lines"
        for command in *asking, "top", "convert -o a.pb.gz":
            self.run_tool(*command.split(), "perf.data", env={"PATH": f"{self.folder}:/bin"})
            self.assertEqual("+srcline" in (self.folder / "asked").read_text(), command in asking)


class Selection(Lines):
    def test_recursion_counts_once_in_a_lines_total(self):
        found = self.lines("f (a.py:2);f (a.py:2);f (a.py:3) 5\n")
        self.assertEqual(found, {("f", "a.py", 2): (0, 5), ("f", "a.py", 3): (5, 5)})

    def test_a_hidden_callees_weight_goes_to_the_line_that_called_it(self):
        self.assertEqual(self.lines(CALLGRIND, "--hide=work")[("main", "a.c", 6)], (90, 90))

    def test_renaming_and_adding_keep_lines(self):
        self.file("one", CALLGRIND)
        found = self.lines(b"", "one", "one", "--rename=work=job")
        self.assertEqual(found[("job", "inline.h", 2)], (40, 40))

    def test_keeping_lines_changes_no_match_between_builds(self):
        sites = EXAMPLES / "site-old.cpuprofile.gz", EXAMPLES / "site-new.cpuprofile.gz"
        command = "diff", *sites, "--format=svg"
        drawn = [self.run_tool(*command, *more).out for more in ([], ["--source=."])]
        self.assertEqual(Picture(drawn[0]).frames, Picture(drawn[1]).frames)

    def test_a_picture_and_a_diff_have_a_frame_for_each_line(self):
        self.assertIn("work (a.c:11)", [f.name for f in self.picture(CALLGRIND, "--lines").frames])
        files = self.file("old", PY_SPY), self.file("new", PY_SPY.replace(" 3\n", " 900\n"))
        first = self.report("diff", b"", *files, "--lines")["functions"][0]
        self.assertEqual((first["name"], first["line"], first["after"]["self"]), ("work", 4, 900))


class PySpy(Lines):
    def test_lines_stay_in_names_unless_they_are_joined(self):
        self.assertEqual(self.selves(PY_SPY), {"work (lib/job.py:3)": 7, "work (lib/job.py:4)": 3})
        self.assertEqual(self.selves(PY_SPY, "--lines=false"), {"work": 10})

    def test_a_sandwich_takes_all_lines_of_a_function_or_the_one_that_is_named(self):
        for name, weight in ("work", "10 samples"), ("work (lib/job.py:4)", "3 samples"):
            picture = Picture(self.run_tool("--sandwich", name, stdin=PY_SPY).out)
            self.assertIn(weight, picture.frame(name).tooltip)

    def test_frames_are_python_and_coloured_by_package(self):
        self.assertEqual({row["kind"] for row in self.top(PY_SPY)["functions"]}, {"python"})
        for options in [], ["--lines"], ["--lines=false"]:
            self.assertEqual(self.picture(PY_SPY, *options).words[2:-1], ["lib", "100%", "app"])


if __name__ == "__main__":
    main()
