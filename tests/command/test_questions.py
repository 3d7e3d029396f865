"""What each profiler's own script answers, asked of the general commands."""

import json
import re
from collections import Counter

from harness import FIXTURES, Case, main

SHOP = FIXTURES / "shop.apd"
TRACE = """#Pprof [APD] v1.0.1
caller=/a.php

END_HEADER
! 1 /a.php
& 1 main 2
& 2 work 2
& 3 md5 1
& 4 sleep 1
+ 1 1 0
+ 2 1 3
+ 3 1 7
@ 1 7 10 0 10
- 3 1000
+ 3 1 7
@ 1 7 10 0 10
- 3 1100
+ 3 1 7
@ 1 7 10 1 11
- 3 1200
@ 1 8 20 0 20
- 2 9200
+ 4 1 4
@ 1 4 0 5 500
- 4 9000
"""


class CFEngine(Case):
    def test_promises_and_functions_by_total_with_kind_location_and_readable_times(self):
        options = "--kind", "promise", "--kind", "function", "--sort", "total", "--top", "5"
        text = self.run_tool("top", *options, stdin=(FIXTURES / "site.txt").read_bytes()).text
        rows = [re.split(r"\s{2,}", line.strip()) for line in text.splitlines()[3:]]
        self.assertEqual(
            [(row[2], row[5], row[6], row[7].rpartition("/")[2]) for row in rows[:4]],
            [
                ("1m32s", "packages promise", "promise", "web.cf:6"),
                ("2.58 s", "commands promise", "promise", "web.cf:9"),
                ("352.50 ms", "vars promise", "promise", "promises.cf:4"),
                ("340 ms", "datastate() function call", "function", "promises.cf:4"),
            ],
        )

    def test_a_kind_that_is_not_there_is_pointed_out(self):
        self.assert_fails("--kind java leaves nothing", "top", FIXTURES / "site.txt", "--kind=java")

    def test_namesakes_are_told_apart_by_their_place(self):
        site = FIXTURES / "site.txt"
        listed = r"matches \d functions.*\n +vars promise /\S+promises.cf:4\n"
        self.assert_fails(listed, site, "--sandwich", "vars promise")
        wanted = "vars promise /var/cfengine/inputs/promises.cf:4"
        labels = [frame.label for frame in self.picture("", site, "--sandwich", wanted).frames]
        self.assertIn("vars promise promises.cf:4", labels)


class Pprofp(Case):
    def first(self, *options):
        return self.top(TRACE, *options)["functions"][0]["name"]

    def test_every_sort_has_an_equivalent(self):
        for flag, options, name in (
            ("-z", "--metric cpu", "md5"),
            ("-r", "--metric wall", "sleep"),
            ("-u", "--metric user", "md5"),
            ("-s", "--metric system", "sleep"),
            ("-Z", "--metric cpu --sort total --hide ^main$", "work"),
            ("-R", "--metric wall --sort total", "main"),
            ("-U", "--metric user --sort total --hide ^main$", "work"),
            ("-S", "--metric system --sort total --hide ^main$", "sleep"),
            ("-l", "--sort calls", "md5"),
            ("-m", "--metric memory", "work"),
            ("-a", "--sort name", "main"),
            ("-v", "--metric cpu --sort average", "work"),
        ):
            with self.subTest(flag):
                self.assertEqual(self.first(*options.split()), name)

    def test_hidden_built_ins_give_their_time_to_the_caller_but_not_their_calls(self):
        rows = self.functions(TRACE, "--hide-kind", "builtin")
        figures = {name: (row["self"], row["calls"]) for name, row in rows.items()}
        self.assertEqual(figures, {"main": (500e3, 1), "work": (51e3, 1)})

    def test_all_metrics_side_by_side(self):
        md5 = self.functions(TRACE, "--all-metrics")["md5"]
        self.assertEqual((md5["user_self"], md5["cpu_total"], md5["calls"]), (30e3, 31e3, 3))
        self.assertEqual(self.functions(TRACE, "--all-metrics")["sleep"]["memory_self"], -200)

    def test_memory_is_for_tables_only(self):
        self.assert_fails("can be negative.*top", "--metric", "memory", stdin=TRACE)

    def test_sorting_by_calls_needs_them(self):
        self.assert_fails("does not count calls", "top", "--sort", "calls", stdin="a 1\n")

    def test_calls_in_order_with_repeats_joined(self):
        self.assertIn(
            "Start  Duration  Call          Kind     Location\n"
            " 0 ns    551 µs  main          app\n"
            " 0 ns     51 µs    work        app      /a.php\n"
            " 0 ns     31 µs      md5 (3x)  builtin\n"
            "51 µs    500 µs    sleep       builtin\n",
            self.run_tool("tree", "--calls", stdin=TRACE).text,
        )

    def calls(self, *options):
        calls = self.report("tree", TRACE, "--calls", *options)["calls"]
        return [(call["depth"], call["name"], call["start"] / 1e3) for call in calls]

    def test_calls_in_order_one_by_one(self):
        md5 = [(2, "md5", start) for start in (0, 10, 20)]
        expected = [(0, "main", 0), (1, "work", 0), *md5, (1, "sleep", 51)]
        self.assertEqual(self.calls("--no-join"), expected)

    def test_calls_follow_the_selection(self):
        self.assertEqual(self.calls("--hide-kind", "builtin"), [(0, "main", 0), (1, "work", 0)])
        self.assertEqual(self.calls("--root", "work"), [(0, "work", 0), (1, "md5", 0)])
        self.assertEqual(self.calls("--min-share", "50%"), [(0, "main", 0), (1, "sleep", 51)])

    def test_durations_leave_out_what_the_selection_removed(self):
        for options, expected in (
            (["--exclude", "md5"], [("main", 520), ("work", 20), ("sleep", 500)]),
            (["--focus", "md5"], [("main", 31), ("work", 31), ("md5", 31)]),
        ):
            calls = self.report("tree", TRACE, "--calls", *options)["calls"]
            self.assertEqual([(c["name"], c["duration"] / 1e3) for c in calls], expected)
        self.assert_fails("--fold-recursion", "tree", SHOP, "--calls", "--fold-recursion", status=2)

    def test_selecting_by_calls_adds_up(self):
        text = self.run_tool("top", "--metric", "calls", "--focus", "md5", stdin=TRACE).text
        self.assertIn("3 of 6 calls: 3 outside the focus", text)
        self.assert_fails("--hide 'md5' leaves nothing", "--root=md5", "--hide=md5", stdin=TRACE)
        weightless = "--metric", "user", "--focus", "sleep"
        self.assert_fails("weigh nothing in this metric", *weightless, stdin=TRACE)

    def test_a_sum_joins_what_every_input_has_and_keeps_the_rest(self):
        dtrace = self.file("f", "\n  a`md5\n  a`main\n    9\n"), "-", "--unit", "us"
        for inputs in dtrace, ("-", dtrace[0], *dtrace[2:]):
            metrics = self.report("info", TRACE, "-q", *inputs)["metrics"]
            totals = {"+".join(sorted(each["name"].split("+"))): each["total"] for each in metrics}
            self.assertEqual(totals["wall"], 560e3)
            self.assertLessEqual({"user", "system", "cpu", "memory"}, set(totals))
            self.assert_fails("order of calls", "tree", "--calls", *inputs, stdin=TRACE)

    def test_a_sum_with_a_signed_metric_is_signed(self):
        heap = self.file("h", '{"head":{"callFrame":{"functionName":"f"},"selfSize":8}}')
        self.assert_fails("can be negative", heap, SHOP, "--metric", "memory")

    def test_a_real_trace_has_its_reference_figures(self):
        rows = self.functions("", SHOP, "--sort", "total")
        totals = [(name, row["total"] / 1e3) for name, row in rows.items()]
        self.assertEqual(totals[:3], [("main", 699536), ("render", 503675), ("checksum", 256161)])
        self.assertEqual(sum(row["calls"] for row in rows.values()), 524)
        self.assertEqual(rows["fib"]["calls"], 287)

        for options in ["--no-join"], []:
            counts = Counter()
            for call in self.report("tree", "", SHOP, "--calls", *options)["calls"]:
                counts[call["name"]] += call["calls"]
            self.assertEqual(counts, {name: row["calls"] for name, row in rows.items()})

    def test_the_caveat_is_in_pictures_and_reports(self):
        self.assertIn("billed to the next", self.picture("", SHOP).words[-1])
        self.assertIn("billed to the next", self.run_tool("top", SHOP).text)


class V8(Case):
    LOG = FIXTURES / "app.v8.log"
    MAIN = "Module._load;(anonymous)"

    def test_a_tick_log_draws_merged_and_split(self):
        self.assertEqual(self.picture("", self.LOG).stacks()[f"{self.MAIN};fib"], "6")
        split = self.picture("", self.LOG, "--split-states").stacks()
        states = {path.split()[-1]: ticks for path, ticks in split.items() if ";fib " in path}
        self.assertEqual(states, {"[interpreted]": "1", "[baseline]": "2", "[optimized]": "3"})

    def test_hidden_core_frames_leave_their_ticks_to_the_app(self):
        stacks = self.picture("", self.LOG, "--hide-kind", "core").stacks()
        self.assertEqual(stacks[f"{self.MAIN};/usr/bin/node"], "1")
        self.assertNotIn("readFileSync", "".join(stacks))
        self.assertEqual(self.selves("", self.LOG, "--hide-kind", "core")["(anonymous)"], 2)

    def test_recursion_does_not_fold_across_states_that_are_split(self):
        rows = self.top("f_[0];f_[j];f_[j] 5\n", "--split-states", "--fold-recursion")["functions"]
        selves = {row["state"]: row["self"] for row in rows}
        self.assertEqual(selves, {"optimized": 5, "interpreted": 0})

    def cpuprofile(self, samples, **style):
        nodes = [{"id": 1, "callFrame": {"functionName": "(root)"}, "children": [2, 33]}]
        nodes += [{"id": i, "callFrame": {"functionName": f"f{i}"}} for i in (2, 33)]
        times = {"timeDeltas": [100] * len(samples), "endTime": 100 * len(samples) + 100}
        return json.dumps({"nodes": nodes, "samples": samples, "startTime": 0, **times}, **style)

    def test_a_cpuprofile_has_no_states_to_split(self):
        top = self.top(self.cpuprofile([2, 33]), "--split-states", warning="has no states")
        self.assertEqual(top["total"], 200e3)

    def test_its_calls_are_unbroken_runs_of_samples(self):
        calls = self.report("tree", self.cpuprofile([2, 2, 33, 2]), "--calls")["calls"]
        found = [(call["name"], call["start"], call["duration"]) for call in calls]
        self.assertEqual(found, [("f2", 0, 200e3), ("f33", 200e3, 100e3), ("f2", 300e3, 100e3)])

    def test_long_lists_of_numbers_read_alike_however_they_are_spaced(self):
        samples = [2, 33, 33, 2.0] * 50 + [2, 33, 33] * 5000 + [33.0, 2]
        for style in {}, {"separators": (",", ":")}, {"indent": 1}, {"separators": (" ,  ", ":")}:
            selves = self.selves(self.cpuprofile(samples, **style), "--metric", "samples")
            self.assertEqual(selves, {"f2": 5101, "f33": 10101})
        damaged = self.cpuprofile(samples).replace("33, 33.0", "33,, 33.0")
        self.assert_fails("JSON is damaged", stdin=damaged)


class Threads(Case):
    def speedscope(self, *names):
        events = '[{"type":"O","frame":0,"at":1},{"type":"C","frame":0,"at":2}'
        events += ',{"type":"O","frame":0,"at":4},{"type":"C","frame":0,"at":6}]'
        profiles = ",".join(
            f'{{"type":"evented","name":"{name}","unit":"nanoseconds","events":{events}}}'
            for name in names
        )
        return f'{{"shared":{{"frames":[{{"name":"f"}}]}},"profiles":[{profiles}]}}'

    def test_a_lone_thread_has_no_frame_unless_asked_for_but_can_be_named(self):
        one = self.speedscope("a")
        self.assertEqual(list(self.picture(one, "--thread", "^a$").stacks()), ["f"])
        self.assertEqual(list(self.picture(one, "--threads", "name").stacks()), ["a", "a;f"])
        self.assertEqual(self.report("info", one)["threads"], [{"name": "a", "total": 3}])

    def test_each_threads_calls_are_listed_under_it(self):
        calls = self.report("tree", self.speedscope("a", "b"), "--calls", "--thread", "b")["calls"]
        self.assertEqual([(c["name"], c["calls"]) for c in calls], [("b", 1), ("f", 2)])


if __name__ == "__main__":
    main()
