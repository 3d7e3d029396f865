import gzip
import json
import random
from collections import Counter

from harness import FIXTURES, Case, main

US = 1000


def event(phase, name=None, ts=None, **members):
    whole = {"pid": 1, "tid": 1, "ph": phase, "name": name, "ts": ts, **members}
    return {key: value for key, value in whole.items() if value is not None}


def span(name, ts, dur, **members):
    return event("X", name, ts, dur=dur, **members)


def named(subject, name, **ids):
    return event("M", f"{subject}_name", args={"name": name}, **ids)


def trace(*events, **members):
    return json.dumps({"traceEvents": events, **members})


def node(number, name, parent=None, **function):
    return {"id": number, "parent": parent, "callFrame": {"functionName": name, **function}}


def chunk(ts, samples, deltas, nodes=None, pid=1, **data):
    data = {"cpuProfile": {"nodes": nodes, "samples": samples}, "timeDeltas": deltas, **data}
    return event("P", "ProfileChunk", ts, pid=pid, tid=99, id="0x1", args={"data": data})


def opening(start, **ids):
    return event("P", "Profile", start, id="0x1", args={"data": {"startTime": start}}, **ids)


def sample(leaf, ts=0, **members):
    return {"pid": 1, "tid": "1", "ts": str(ts), "sf": leaf, **members}


SPANS = span("a", 0, 10), span("b", 1, 3), event("B", "b", 4), event("E", ts=6), span("c", 20, 1)
NODES = [node(1, "(root)"), node(2, "f", 1, url="file:///app/a.js", lineNumber=4)]
# Samples at 1100, 1110, 1130 and 1160 µs: f lasts 10 + 30, and g 20 + 40.
PROFILE = (
    opening(1000),
    chunk(1120, [2, 3], [100, 10], NODES),
    chunk(1200, [2, 3], [20, 30], [node(3, "g", 2)], endTime=1200),
)
FRAMES = {"1": {"name": "[root]"}, "2": {"name": "h", "parent": 1}}
TABLES = {"samples": [sample(2, 10), sample(1, 20), sample(2, 30)], "stackFrames": FRAMES}
CLANG = (
    span("ParseClass", 2, 3, args={"detail": "Box<int>"}),
    event("b", "Source", 2, id=0, args={"detail": "inner.h"}),
    event("e", "Source", 5, id=0),
    event("b", "Source", 1, id=0, args={"detail": "C:\\src/outer.h"}),
    event("e", "Source", 7, id=0),
    span("ExecuteCompiler", 0, 10),
    span("Total Source", 0, 6, tid=2),
)


class TraceCase(Case):
    def stacks(self, text, *arguments, scale=US, **expected):
        """Each path with its self weight, by default in microseconds."""
        nodes = self.nodes(text, *arguments, **expected)
        return {";".join(path): weight / scale for path, weight in nodes}

    def calls(self, text, *arguments):
        rows = self.report("tree", text, "--calls", "--no-join", *arguments)["calls"]
        return [(row["name"], row["start"] / US, row["duration"] / US) for row in rows]

    def metrics(self, text, *arguments):
        rows = self.report("info", text, *arguments)["metrics"]
        return [(row["name"], row["total"]) for row in rows]


class Spans(TraceCase):
    def test_nesting_in_time_is_the_tree_and_gaps_are_nobodys(self):
        for events in SPANS, SPANS[::-1]:
            self.assertEqual(self.stacks(trace(*events)), {"a": 5, "a;b": 5, "c": 1})
        self.assertEqual(self.top(trace(*SPANS))["format"], "trace-event")
        self.assertEqual(self.metrics(trace(*SPANS)), [("wall", 11 * US), ("calls", 4)])
        self.assertEqual(self.functions(trace(*SPANS), "--metric", "span time")["b"]["calls"], 2)

    def test_calls_in_a_row_stay_apart(self):
        expected = [("a", 0, 10), ("b", 1, 3), ("b", 4, 2), ("c", 20, 1)]
        self.assertEqual(self.calls(trace(*SPANS)), expected)

    def test_a_shuffled_tree_is_recovered(self):
        rng = random.Random(1)
        events, expected, stack = [], Counter(), []
        for now in range(3000):
            if stack and (rng.random() < 0.55 or now > 2900):
                name, start = stack.pop()
                pair = event("B", name, start), event("E", name, now)
                events += rng.choice([pair, [span(name, start, now - start)]])
            elif now <= 2900:
                stack.append((rng.choice("abc"), now))
            if stack:
                expected[";".join(name for name, _ in stack)] += 1
        rng.shuffle(events)
        self.assertEqual(self.stacks(trace(*events)), expected)

    def test_of_spans_with_one_start_the_longer_or_else_the_first_is_the_caller(self):
        text = trace(span("c", 0, 1), event("B", "a", 0), span("b", 0, 2), event("E", ts=2))
        self.assertEqual(self.stacks(text), {"a": 0, "a;b": 1, "a;b;c": 1})

    def test_a_named_end_closes_what_is_inside_and_a_stray_one_nothing(self):
        begins = event("B", "a", 1), event("B", "b", 2), event("B", "c", 3)
        ends = event("E", ts=0), event("E", "z", 4), event("E", "b", 6), event("E", "c", 7)
        text = trace(*begins, *ends, event("E", "a", 9))
        self.assertEqual(self.stacks(text), {"a": 4, "a;b": 1, "a;b;c": 3})

    def test_an_open_span_ends_at_its_threads_latest_time(self):
        text = trace(event("B", "a", 0), span("b", 2, 3), span("c", 0, 50, tid=2))
        self.assertEqual(self.stacks(text, "--threads", "merge"), {"a": 2, "a;b": 3, "c": 50})

    def test_a_span_is_cut_at_its_callers_end(self):
        text = trace(span("a", 0, 10), span("b", 6, 10))
        self.assertEqual(self.stacks(text, "--strict", warning="are cut"), {"a": 6, "a;b": 4})

    def test_members_may_be_absent_or_strings(self):
        text = json.dumps([{"ph": "X", "dur": "4"}, {"ph": "X", "ts": "1", "tdur": 2, "name": 7}])
        self.assertEqual(self.stacks(text), {"(unnamed)": 2, "(unnamed);7": 2})

    def test_neighbours_with_fractions_do_not_nest(self):
        for first, length, second, expected in (
            ("0.1", "0.2", "0.3", 200),
            ("0.6666", "0.6666", "1.3332", 666),
            ("1700000000000000.2", "0.1", "1700000000000000.3", 100),
            ("-1.5", "25e-1", "1E0", 2500),
        ):
            with self.subTest(first):
                text = trace(span("a", "A", "L"), span("b", "B", 1))
                text = text.replace('"A"', first).replace('"L"', length).replace('"B"', second)
                self.assertEqual(self.stacks(text, scale=1), {"a": expected, "b": 1000})

    def test_other_events_and_whatever_arguments_hold_are_ignored(self):
        junk = [1, "x", None, [{}], {"nodes": [1, {"id": -1}], "samples": "many"}]
        members = "cpuProfile", "timeDeltas", "startTime", "endTime"
        values = *junk, *(dict.fromkeys(members, value) for value in junk)
        arguments = *junk, *(dict.fromkeys(("data", "name", "detail"), value) for value in values)
        events = [{"args": args, **span("a", at, 1)} for at, args in enumerate(arguments)]
        others = [event(phase, "Source", "soon", dur=[]) for phase in "nSTFiIRCsPM"]
        pair = event("b", "Source", 0, id=0), event("e", "Source", 50, id=0)
        text = trace(*events, *others, *pair, {}, None, samples=3, stackFrames=[])
        self.assertEqual(self.stacks(text), {"a": 15})

    def test_bad_times_are_reported(self):
        for time in "soon", 1e300, 10**18, "NaN":
            self.assert_fails(r"'ts' or 'dur' is not .* byte \d+", stdin=trace(span("a", time, 1)))
        text = trace(span("a", 0, 5), span("b", 1, -1))
        self.assertEqual(self.stacks(text, warning="negative 'dur'"), {"a": 5, "a;b": 0})

    def test_a_trace_without_stacks_says_what_it_lacks(self):
        for text in trace(), trace(event("i", "a", 0), event("E", "a", 1)):
            self.assert_fails("no samples and no spans", stdin=text)


class Threads(TraceCase):
    def test_a_thread_is_its_process_and_its_id(self):
        text = trace(span("a", 0, 4), span("b", 1, 1, pid="1", tid=1.0), span("c", 1, 2, pid=2))
        expected = {"tid=1/1": 0, "tid=1/1;a": 3, "tid=1/1;a;b": 1, "tid=2/1": 0, "tid=2/1;c": 2}
        self.assertEqual(self.stacks(text), expected)

    def test_names_may_come_last_and_namesakes_merge_unless_parted(self):
        spans = (span("a", 0, tid, tid=tid) for tid in (1, 2, 4))
        names = named("thread", "pool"), named("thread", "pool", tid=2), named("process", "app")
        text = trace(*spans, *names)
        self.assertEqual(self.stacks(text), {"pool": 0, "pool;a": 3, "app": 0, "app;a": 4})
        self.assertEqual(self.stacks(text, "--threads", "id")["pool tid=2;a"], 2)

    def test_several_processes_are_named_with_their_threads(self):
        events = []
        for pid, name in (1, "server"), (2, "client"):
            events += named("process", name, pid=pid), named("thread", "main", pid=pid)
            events.append(span("a", 0, pid, pid=pid))
        stacks = self.stacks(trace(*events))
        self.assertEqual((stacks["server: main;a"], stacks["client: main;a"]), (1, 2))


class Clang(TraceCase):
    def test_headers_are_spans_callers_come_last_and_totals_are_left_out(self):
        expected = {
            "ExecuteCompiler": 4,
            "ExecuteCompiler;Source": 3,
            "ExecuteCompiler;Source;Source": 0,
            "ExecuteCompiler;Source;Source;ParseClass": 3,
        }
        stacks = self.stacks(trace(*CLANG), "--strict", warning="--event-details")
        self.assertEqual(stacks, expected)

    def test_details_are_appended_on_request(self):
        expected = {"ExecuteCompiler": 4e3, "Source outer.h": 3e3, "ParseClass Box<int>": 3e3}
        self.assertEqual(self.selves(trace(*CLANG), "--event-details"), expected)
        header = self.functions(trace(*CLANG), "--event-details")["Source outer.h"]
        self.assertEqual(header["file"], "C:\\src/outer.h")
        begin = event("B", "Opt", 0, args={"detail": "_ZN4shop3sumEv"})
        text = trace(begin, event("E", "Opt", 1), span("b", 5, 1))
        self.assertEqual(self.stacks(text, "--event-details"), {"Opt shop::sum": 1, "b": 1})

    def test_only_clangs_totals_are_left_out(self):
        events = span("Total cost", 0, 5), span("a", 9, 1)
        self.assertEqual(self.stacks(trace(*events)), {"Total cost": 5, "a": 1})
        self.assertEqual(self.stacks(trace(*events, beginningOfTime=1)), {"a": 1})


class Ties(TraceCase):
    def assert_stacks(self, events, expected):
        """The word Ba@5 begins `a` at 5."""
        parts = [(word[0], *word[1:].split("@")) for word in events.split()]
        text = trace(*(event(phase, name or None, int(ts)) for phase, name, ts in parts))
        self.assertEqual(self.stacks(text), expected)

    def test_an_end_before_its_beginning_makes_a_span_of_no_length(self):
        expected = {"main": 100, "main;tick": 0}
        self.assert_stacks("Bmain@0 Etick@10 Btick@10 Emain@100", expected)
        self.assert_stacks("Bmain@0 Etick@10 Btick@10 Etick@30 Btick@30 Emain@100", expected)
        text = trace(span("main", 0, 100), event("E", ts=10), event("B", "tick", 10))
        self.assertEqual(self.stacks(text), expected)

    def test_a_span_may_begin_as_one_from_before_the_recording_ends(self):
        self.assert_stacks("Ea@10 Ba@10 Ea@20 Ba@20 Ea@25", {"a": 15})
        self.assert_stacks("E@10 Ba@10 E@20", {"a": 10})

    def test_the_next_span_may_begin_before_the_last_ends(self):
        self.assert_stacks("Ba@0 Bb@10 Ea@10 Eb@30", {"a": 10, "b": 20})

    def test_a_callee_may_begin_before_its_caller(self):
        self.assert_stacks("Bb@0 Ba@0 Eb@4 Ea@10", {"a": 6, "a;b": 4})

    def test_a_caller_may_end_before_its_callee(self):
        expected = {"b": 11, "b;a": 1, "b;a;b": 8}
        self.assert_stacks("Bb@0 Ba@1 Bb@2 Ea@10 Eb@10 Eb@20", expected)


class SeveralProfilesOfAThread(TraceCase):
    @staticmethod
    def profile(name, source, start=0, tid=1):
        """`name` runs for 10 µs."""
        ids = {"id": name, "tid": tid}
        head = event("P", "Profile", start, args={"data": {"startTime": start, "source": source}})
        body = chunk(start + 10, [1, 1], [0, 10], [node(1, name)])
        return {**head, **ids}, {**body, "id": name}

    def test_the_source_that_devtools_prefers_is_kept(self):
        for sources in ("Internal", "Inspector"), ("Inspector", "SelfProfiling"):
            kept, other = self.profile("a", sources[0], 2), self.profile("b", sources[1])
            for events in kept + other, other + kept:
                self.assertEqual(self.stacks(trace(*events), warning="1 is left out"), {"a": 10})

    def test_those_of_one_source_count_unless_they_overlap(self):
        events = self.profile("a", None) + self.profile("b", None, 5) + self.profile("c", None, 10)
        self.assertEqual(self.stacks(trace(*events), warning="1 is left out"), {"a": 10, "c": 10})

    def test_each_thread_has_its_own_choice(self):
        events = self.profile("a", "Internal") + self.profile("b", "Inspector", tid=2)
        self.assertEqual(self.stacks(trace(*events), "--threads=merge"), {"a": 10, "b": 10})

    def test_a_profile_without_samples_displaces_none(self):
        events = self.profile("a", "Internal")[0], *self.profile("b", "Inspector")
        self.assertEqual(self.stacks(trace(*events)), {"b": 10})

    def test_a_second_of_node_26_counts_as_one(self):
        recording = (FIXTURES / "node26-two-profiles.json.gz").read_bytes()
        spin = self.functions(recording, "--strict", warning="1 is left out")["spin"]
        self.assertEqual(spin["self"], 974_254 * US)  # a sum over the Internal profile's JSON


class CpuProfiles(TraceCase):
    def test_chunks_are_joined_in_order_of_time(self):
        for events in PROFILE, PROFILE[::-1]:
            self.assertEqual(self.stacks(trace(*events)), {"f": 40, "f;g": 60})
        row = self.functions(trace(*PROFILE), "--metric", "cpu time")["f"]
        self.assertEqual((row["file"], row["line"], row["kind"]), ("/app/a.js", 5, "app"))
        self.assertEqual(self.picture(trace(*PROFILE)).caption, "100 µs in 4 samples · cpu")

    def test_without_an_end_the_last_sample_takes_no_time(self):
        empty = event("P", "ProfileChunk", 1, id="0x1")
        text = trace(opening(0), empty, chunk(9, [2, 2], [1, 7], NODES))
        self.assertEqual(self.stacks(text), {"f": 7})

    def test_a_profile_belongs_to_the_thread_that_opened_it_on_the_files_clock(self):
        other = opening(1500, pid=2, tid=5), chunk(1600, [2, 2], [1, 7], NODES, pid=2)
        text = trace(*other, *PROFILE, named("thread", "main"))
        expected = [("main", 0, 100), ("f", 0, 100), ("g", 10, 20), ("g", 60, 40)]
        self.assertCountEqual(self.calls(text), [*expected, ("tid=2/5", 401, 7), ("f", 401, 7)])

    def test_an_id_that_is_opened_again_is_another_profile(self):
        later = opening(2000), chunk(2100, [2], [10], NODES, endTime=2015)
        self.assertEqual(self.stacks(trace(*PROFILE, *later)), {"f": 45, "f;g": 60})

    def test_an_old_trace_has_a_whole_profile_in_one_event(self):
        profile = {"nodes": NODES, "samples": [2], "timeDeltas": [3], "startTime": 0, "endTime": 8}
        text = trace(event("I", "CpuProfile", 9, args={"data": {"cpuProfile": profile}}))
        self.assertEqual(self.stacks(text), {"f": 5})

    def test_nodes_that_never_came_are_reported(self):
        text = trace(opening(0), chunk(9, [3, 2, 2], [1, 2, 4], NODES))
        self.assertEqual(self.stacks(text, warning="1 repair"), {"[no stack]": 2, "f": 4})
        text = trace(chunk(9, [2], [1]), span("a", 0, 1))
        self.assertEqual(self.stacks(text, warning="lost its CPU profile's nodes"), {"a": 1})

    def test_a_damaged_chunk_is_repaired_at_its_place(self):
        text = trace(opening(0), chunk(9, [2, -77], [1, 1], NODES))
        place = f"node id is ignored .at byte {text.index('-77') + 3}"
        self.assertEqual(self.stacks(text, warning=place)["f"], 1)


class Samples(TraceCase):
    def test_a_sample_weighs_one_or_its_weight(self):
        self.assertEqual(self.stacks(trace(**TABLES), scale=1), {"[root]": 1, "[root];h": 2})
        text = trace(samples=[sample("x", weight="2.5")], stackFrames={"x": {"name": "h"}})
        self.assertEqual(self.selves(text), {"h": 2.5})

    def test_threads_share_frames_but_not_stacks(self):
        text = trace(samples=[sample(2), sample(2, tid=2), sample(2)], stackFrames=FRAMES)
        stacks = self.stacks(text, scale=1)
        self.assertEqual((stacks["tid=1;[root];h"], stacks["tid=2;[root];h"]), (2, 1))

    def test_calls_follow_the_times_of_samples(self):
        expected = [("[root]", 0, 30), ("h", 0, 10), ("h", 20, 10)]
        self.assertEqual(self.calls(trace(**TABLES)), expected)

    def test_a_name_is_parted_from_its_place_and_the_functions_own_line_wins(self):
        frames = {
            "1": {"name": "f(/app/(tabs)/a.js:12:3)", "funcLine": "10", "funcColumn": "1"},
            "2": {"name": "f(/app/(tabs)/a.js:14:9)", "funcLine": "10", "funcColumn": "1"},
            "3": {"name": "(http://host:8081/b.js:7:2)"},
            "4": {"name": "[Native] map", "category": "Native"},
        }
        rows = self.top(trace(samples=list(map(sample, frames)), stackFrames=frames))["functions"]
        self.assertCountEqual(
            [tuple(map(row.get, ("name", "self", "file", "line", "kind"))) for row in rows],
            [
                ("f", 2, "/app/(tabs)/a.js", 10, "app"),
                ("(anonymous)", 1, "http://host:8081/b.js", 7, "app"),
                ("[Native] map", 1, None, None, "native"),
            ],
        )

    def test_bad_tables_are_reported(self):
        text = trace(samples=[sample(2), sample(9)], stackFrames=FRAMES)
        self.assertEqual(self.selves(text, warning="missing frame"), {"h": 1, "[no stack]": 1})
        self.assert_fails("weight", stdin=trace(samples=[sample(1, weight=-1)], stackFrames=FRAMES))
        self.assert_fails("no 'stackFrames'", stdin=trace(samples=[sample(1)]))


class Files(TraceCase):
    EVERYTHING = trace(*SPANS, *PROFILE, named("thread", "main"), **TABLES)

    def test_long_metadata_before_the_events_and_gzip_change_nothing(self):
        text = self.EVERYTHING
        expected = self.run_tool("top", "--all-metrics", stdin=text).out
        late = json.dumps({"metadata": ["x" * 99] * 2000, **json.loads(text)})
        for variant in late, gzip.compress(text.encode()):
            self.assertEqual(self.run_tool("top", "--all-metrics", stdin=variant), (expected, ""))

    def test_the_three_kinds_of_data_are_never_added(self):
        expected = [("cpu", 100 * US), ("samples", 4), ("stack-samples", 3), ("wall", 11 * US)]
        self.assertEqual(self.metrics(self.EVERYTHING), expected)
        self.assertEqual(self.top(self.EVERYTHING)["metric"], "cpu")
        self.assertEqual(self.top(trace(*SPANS, **TABLES))["metric"], "samples")
        self.assertEqual(self.top(trace(*SPANS, opening(0)))["metric"], "wall")

    def test_only_the_spans_have_calls(self):
        for metric, calls in ("cpu", {"f": None, "g": None}), ("wall", {"a": 1, "b": 2, "c": 1}):
            rows = self.functions(self.EVERYTHING, "--metric", metric)
            self.assertEqual({name: row.get("calls") for name, row in rows.items()}, calls)
        self.assertEqual(self.top(self.EVERYTHING, "--metric", "calls")["total"], 4)

    def test_each_metric_has_only_its_own_calls_in_time(self):
        for metric, names in ("cpu", "f g"), ("wall", "a b c"), ("stack-samples", "[root] h"):
            calls = self.calls(self.EVERYTHING, "--metric", metric)
            self.assertEqual({name for name, _, _ in calls}, set(names.split()))

    def test_an_array_need_not_be_finished(self):
        for ending in "]", "", "\n", ",", ",\r\n", ",\n]\n", ",{}]":
            with self.subTest(ending):
                text = json.dumps(SPANS)[:-1] + ending
                self.assertEqual(self.stacks(text, "--strict"), {"a": 5, "a;b": 5, "c": 1})
        self.assert_fails("JSON is damaged", stdin=json.dumps(SPANS)[:-1] + ",,{}]")

    def test_a_cut_event_is_left_out_with_a_warning(self):
        for text in json.dumps(SPANS), trace(*SPANS):
            for size in range(text.rindex("{") + 1, text.rindex("}]") + 1, 6):
                with self.subTest(text[:size]):
                    stacks = self.stacks(text[:size], warning="truncated")
                    self.assertEqual(stacks, {"a": 5, "a;b": 5})
        self.assert_fails("truncated", "--strict", stdin=trace(*SPANS)[:-2])


if __name__ == "__main__":
    main()
