"""One flaw does not lose a file: it is repaired and counted, and the rest is read."""

import itertools
import json
import random
import re
import subprocess

import test_apd as apd
import test_callgrind as callgrind
import test_cfengine as cfengine
import test_firefox as firefox
import test_trace as trace
import test_v8 as v8
from harness import BINARY, Case, main
from samples import JSON_SAMPLES
from test_speedscope import backwards, document, evented, sampled


class RepairCase(Case):
    def assert_repaired(self, text, repairs, expected, *arguments):
        with self.subTest(text):
            only = rf"\Aflamewright: warning: <stdin>: made {repairs} repairs? and read .*\n\Z"
            self.assertEqual(self.stacks(text, *arguments, warning=only), expected)
            self.assert_fails("repair", "--strict", *arguments, stdin=text)


class Speedscope(RepairCase):
    def test_events_out_of_order(self):
        for events, expected in (
            ("O0@0 O1@2 C0@5 C1@5 O2@5 C2@9", {"a": 2, "a;b": 3, "c": 4}),
            ("O1@0 O0@1 O1@2 C0@5 C1@5 C1@9", {"b": 5, "b;a": 1, "b;a;b": 3}),
            ("O0@0 O1@2 C0@5 O2@5 C2@9", {"a": 2, "a;b": 3, "c": 4}),
            ("O0@0 O1@2 C0@5 C1@6", {"a": 2, "a;b": 3}),
            ("O0@0 O1@5 C0@5 C1@9", {"a": 5, "b": 4}),
            ("O0@0 C1@2 O1@2 C0@9", {"a": 9}),
            ("O0@0 C1@2 O1@3 C1@4 C0@9", {"a": 8, "a;b": 1}),
            ("O0@0 O1@5 C1@4 C0@9", {"a": 9}),
            ("O0@0 X1@5 C0@9", {"a": 9}),
        ):
            for arguments in [], ["--from=0%"]:
                self.assert_repaired(document(evented(events)), 1, expected, *arguments)

    def test_a_call_that_is_moved_counts_once(self):
        text = document(evented("O0@0 O1@5 C0@5 C1@9"))
        self.assertEqual(self.functions(text, "-q")["b"]["calls"], 1)

    def test_flawed_samples(self):
        for samples, weights, expected in (
            ([[0], [1], [2]], [1, -2, 3], {"a": 1, "c": 3}),
            ([[0], [1], [2]], [1, None, 3], {"a": 1, "c": 3}),
            ([[0], [1]], [1, 2, 3], {"a": 1, "b": 2}),
            ([[0], [1], [2]], [1, 2], {"a": 1, "b": 2}),
            ([[0, 3, 1]], [4], {"a;[frame 3];b": 4}),
            ([[0, -1]], [4], {"a;[unknown]": 4}),
        ):
            text = document(sampled(samples, weights))
            self.assert_repaired(text, 1, expected)
            self.assert_repaired(backwards(text), 1, expected)

    def test_a_profile_in_an_unknown_unit_counts_samples(self):
        self.assert_repaired(document(sampled([[0]], [3], "furlongs")), 1, {"a": 3})

    def test_all_flaws_of_a_file_share_one_warning(self):
        text = document(
            evented("O0@0 O1@2 C0@5 C1@5 O2@4 C2@9"),
            sampled([[0], [1], [2]], [-1, -1, 7, 8], "nanoseconds"),
        )
        self.assert_repaired(text, 5, {"a": 2, "a;b": 3, "c": 11})
        self.top(text, warning=rf"as 0 \(2 times, first at byte {text.index('-1') + 2}\)")


class Firefox(RepairCase):
    def test_flawed_cells(self):
        for member, column, cells, expected in (
            ("samples", "stack", [1, 7], {"a;b": 1, "[no stack]": 1}),
            ("samples", "weight", [3], {"a;b": 3, "a": 1}),
            ("samples", "weight", [3, 1e300], {"a;b": 3, "a": 1}),
            ("stackTable", "prefix", [None, 1], {"b": 1, "a": 1}),
            ("stackTable", "frame", [0, 4e9], {"a;[unknown]": 1, "a": 1}),
            ("frameTable", "func", [0, None], {"a;[unknown]": 1, "a": 1}),
            ("funcTable", "name", [0, 2], {"a;[unknown]": 1, "a": 1}),
        ):
            profile = firefox.processed(firefox.thread(["a;b", "a"]))
            profile["threads"][0][member][column] = cells
            self.assert_repaired(json.dumps(profile), 1, expected)

    def test_a_thread_without_its_tables_is_left_out(self):
        profile = firefox.processed(firefox.thread(["a"]), firefox.thread(["b"], "other"))
        del profile["threads"][0]["funcTable"]
        self.assert_repaired(json.dumps(profile), 1, {"b": 1})

    def test_a_thread_whose_weights_mean_nothing_is_left_out(self):
        odd = firefox.thread(["a"], weightType="ells")
        profile = firefox.processed(odd, firefox.thread(["b"], "other"))
        self.assert_repaired(json.dumps(profile), 1, {"b": 1}, "--threads=merge")

    def test_a_column_without_a_position_is_left_out(self):
        profile = firefox.raw(["a;b"])
        profile["threads"][0]["frameTable"]["schema"]["category"] = -1
        self.assert_repaired(json.dumps(profile), 1, {"a;b": 1})


class TraceEvents(RepairCase):
    def test_a_span_with_a_bad_time_is_left_out(self):
        for ts, dur in ("soon", 1), (1, "long"), (1e300, 1):
            text = trace.trace(trace.span("a", 0, 5), trace.span("b", ts, dur))
            self.assert_repaired(text, 1, {"a": 5000})

    def test_a_span_whose_name_is_invalid_keeps_its_time(self):
        text = trace.trace(trace.span("BAD", 0, 5)).replace("BAD", r"C:\Users")
        self.assert_repaired(text, 1, {"(unnamed)": 5000})

    def test_a_bad_sample_is_left_out(self):
        for bad in trace.sample(1, weight=-1), trace.sample(1, "soon"):
            text = trace.trace(samples=[trace.sample(2), bad], stackFrames=trace.FRAMES)
            self.assert_repaired(text, 1, {"[root];h": 1})

    def test_a_chunk_with_a_bad_time_keeps_its_place(self):
        text = trace.trace(*trace.PROFILE[:2], {**trace.PROFILE[2], "ts": "soon"})
        self.assert_repaired(text, 1, {"f": 40e3, "f;g": 60e3})


class V8(RepairCase):
    def test_flawed_nodes(self):
        f, g = v8.node(1, "f", children=[2]), v8.node(2, "g")
        for nodes, stack in (
            ([f, g, v8.node(3, "h", children=[2])], "f;g"),
            ([f, g, v8.node(2, "h")], "f;g"),
            ([f, g, v8.node(-1, "h")], "f;g"),
            ([f, v8.node(2, "g", children=[1])], "f;g"),
            ([f, v8.node(2, "g", children=[9])], "f;g"),
            ([f, v8.node(2, "g", "", 1e30)], "f;g"),
            ([f, v8.node(2, "g", hitCount=-2)], "f;g"),
            ([f, {"id": 2}], "f;(unknown)"),
        ):
            text = v8.flat(nodes=nodes, samples=[2], timeDeltas=[0])
            self.assert_repaired(text, 1, {stack: 200e3})

    def test_a_sample_with_a_bad_time_comes_with_the_one_before(self):
        expected = {"f": 30e3, "f;g": 20e3, "(idle)": 50e3}
        for bad in None, 1e300:
            self.assert_repaired(v8.flat(timeDeltas=[100, bad, 20, 30]), 1, expected)
            text = v8.flat(timeDeltas=None, timestamps=[1100, bad, 1120, 1150])
            self.assert_repaired(text, 1, expected)

    def test_flawed_heap_nodes(self):
        a, b = v8.heap_node("a", 8), v8.heap_node("b", 16)
        for children, expected in (
            ([{**a, "id": 2}, {**b, "id": 2}], {"a": 8, "b": 16}),
            ([a, {**b, "selfSize": -1}], {"a": 8}),
            ([a, {"selfSize": 16}], {"a": 8, "(unknown)": 16}),
        ):
            text = json.dumps({"head": v8.heap_node("(root)", 0, *children)})
            self.assert_repaired(text, 1, expected)


class CFEngine(RepairCase):
    def test_an_event_without_a_time_keeps_what_is_nested_in_it(self):
        for bad in -1, 1e308, None:
            text = cfengine.trace((cfengine.VARS, 4), (cfengine.MAIN, bad))
            self.assert_repaired(text, 1, {"bundle agent default:main;vars promise": 4})

    def test_an_event_without_a_stack_is_left_out(self):
        text = cfengine.trace((cfengine.MAIN, 4), (None, 1))
        self.assert_repaired(text, 1, {"bundle agent default:main": 4})


class LastLine(Case):
    """It has no newline, and nothing after it says that the profile is whole."""

    def test_costs_count_if_they_have_all_their_columns(self):
        for head in callgrind.XDEBUG, callgrind.VALGRIND:
            start = f"{head}events: A B\nfl=/a.php\nfn=f\n1 5 0\n\nfn=g\n"
            for line, expected in ("1 700 0", {"f": 5, "g": 700}), ("1 70", {"f": 5}):
                self.assertEqual(self.selves(start + line, warning="truncated"), expected)

    def test_an_apd_time_counts_if_it_has_all_its_columns(self):
        for records, line, total in (
            ("@ 1 2 0 0 5", "@ 1 2 0 0 7", 12),
            ("@ 1 2 0 0 5", "@ 1 2 7", 5),
            ("@ 0 0 5", "@ 0 0 7", 12),
            ("+ 3 1 1", "@ 1 2 0 0 7", 7),
        ):
            top = self.top(apd.trace(records) + line, warning="truncated")
            self.assertEqual(top["total"], total * apd.US)

    def test_a_cfengine_event_counts_without_the_closing_bracket(self):
        text = cfengine.trace((cfengine.VARS, 4), (cfengine.MAIN, 9))[:-1]
        self.assertEqual(self.top(text, warning="truncated")["total"], 9)


class BadValues(RepairCase):
    """Python writes NaN, C writes -nan, and a tracer that uses printf escapes nothing."""

    WORDS = "NaN", "-Infinity", "-nan(ind)", "1.#INF", "undefined", "none"
    INVALID = *WORDS, '"a\tb"', r'"C:\Users"'

    def test_one_in_any_format_gives_what_null_gives(self):
        def result(text):
            done = subprocess.run([BINARY, "convert"], input=text.encode(), capture_output=True)
            return done.returncode, done.stdout

        values = itertools.cycle((*self.INVALID, "[[1]]", '{"a": {}}'))
        for name, text in JSON_SAMPLES.items():
            for found in re.finditer(r"(?<=[\[ ])[\d.]+(?=[,\]}])", text):
                start, bad, end = text[: found.start()], next(values), text[found.end() :]
                with self.subTest(name, after=start[-30:], bad=bad):
                    self.assertEqual(result(start + bad + end), result(start + "null" + end))

    def test_it_keeps_its_place_in_a_list(self):
        text = document(sampled([[0], [1], [2]], [1, "BAD", 3]))
        for bad in *self.INVALID, "true", "[2]", '"two"', "1e999":
            self.assert_repaired(text.replace('"BAD"', bad), 2, {"a": 1, "c": 3})

    def test_one_that_is_of_no_use_changes_nothing_wherever_a_read_ends(self):
        values = *self.INVALID, r'"\u12"', r'"\x \" \\"', '"\t' + "x" * 9000 + '"'
        args = '{"ph":"X","name":"a","ts":%d,"dur":1,"args":{"%s":%s,"list":[1,2,%s,%s]}}'
        dice = random.Random(1)
        events = (
            args % (time, "x" * dice.randrange(9), *dice.choices(values, [99] * 10 + [1], k=3))
            for time in range(20000)
        )
        self.assertEqual(self.stacks(f"[{','.join(events)}]"), {"a": 20000 * 1000})


class TrailingCommas(Case):
    PROFILES = (
        trace.trace(*trace.SPANS, otherData={"a": [1]}),
        trace.trace(*trace.PROFILE),
        v8.flat(samples=[70, 5, 3] * 2000, timeDeltas=[1, 20, 300] * 2000),
        v8.HEAP,
        document(evented("O0@1 O1@3 C1@7 C0@9")),
        json.dumps(firefox.raw(["a;b", "a"])),
        cfengine.trace((cfengine.VARS, 4), (cfengine.MAIN, 9)),
    )

    def test_they_change_nothing(self):
        dice = random.Random(1)
        commas = "", ",", ",\n", " ,\r\n\t", "," + " " * 5000
        for text in self.PROFILES:
            expected = self.top(text)
            for _ in range(4):
                changed = re.sub(r"(?<![\[{])(?=[\]}])", lambda _: dice.choice(commas), text)
                self.assertEqual(self.top(changed), expected)

    def test_one_may_follow_the_last_trace_event(self):
        text = '{"traceEvents":[{"ph":"X","name":"a,]","ts":0,"dur":5},\n]}'
        self.assertEqual(self.stacks(text), {"a,]": 5000})

    def test_other_bad_syntax_is_still_refused(self):
        commas = "[,]", "[1,,]", "[1,}", '{"a":1,]', '{"a",}', '[["a,]\n]'
        for value in *commas, '{"a":}', "[1 NaN]", "{NaN}":
            text = trace.trace(*trace.SPANS)[:-1] + f', "other": {value}}}'
            self.assert_fails("JSON is damaged", stdin=text)


if __name__ == "__main__":
    main()
