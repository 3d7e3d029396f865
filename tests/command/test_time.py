"""--from and --to, and the order of time that they rest on."""

import json
import math
import random
from collections import Counter
from typing import NamedTuple

from harness import EXAMPLES, FIXTURES, Case, main
from jfr_writer import Chunk
from test_callgrind import block, xdebug
from test_firefox import processed, thread

US, MS = 10**3, 10**6
FOLDED = "m;a 10\nm;b 20\nm;b 5\nm;a 5\n"
DTRACE = "\n  libc.so.1`read\n  app`main\n    3\n"


class Call(NamedTuple):
    stack: tuple
    start: int  # microseconds
    end: int
    callees: list

    @property
    def own(self):
        return self.end - self.start - sum(callee.end - callee.start for callee in self.callees)

    def edges(self):
        yield True, self.start, self
        for callee in self.callees:
            yield from callee.edges()
        yield False, self.end, self

    def returns(self):
        return [call for opens, _, call in self.edges() if not opens]

    def within(self, start, end):
        return max(min(self.end, end) - max(self.start, start), 0)


def random_call(rng, longest_gap, stack=("main",), start=0):
    now, callees = start, []
    for _ in range(rng.randint(len(stack) == 1, 3) if len(stack) < 4 else 0):
        now += rng.randint(0, longest_gap)
        callees.append(random_call(rng, longest_gap, (*stack, rng.choice("abc")), now))
        now = callees[-1].end
    return Call(stack, start, now + rng.randint(1, 9), callees)


def as_trace(root):
    spans = [
        {"ph": "X", "name": call.stack[-1], "ts": 500 + call.start, "dur": call.end - call.start}
        for call in root.returns()
    ]
    return json.dumps(spans)


def speedscope(names, *profiles):
    return json.dumps({"shared": {"frames": [{"name": n} for n in names]}, "profiles": profiles})


def as_evented(root):
    names = ["main", *"abc"]
    events = [
        {"type": "CO"[opens], "frame": names.index(call.stack[-1]), "at": 70 + time}
        for opens, time, call in root.edges()
    ]
    return speedscope(names, {"unit": "microseconds", "events": events})


def as_apd(root):
    ids = {"main": 1, "a": 2, "b": 3, "c": 4}
    lines = ["#Pprof [APD] v1.0.1", "END_HEADER", "! 1 /a.php"]
    lines += [f"& {number} {name} 2" for name, number in ids.items()]
    now = 0
    for opens, time, call in root.edges():
        lines += [f"@ 1 1 {time - now} 0 {time - now}"] * (time > now)
        lines.append(f"+ {ids[call.stack[-1]]} 1 1" if opens else f"- {ids[call.stack[-1]]}")
        now = time
    return "\n".join(lines) + "\n"


def as_xdebug(root):
    calls = root.returns()
    return xdebug(
        *(block(c.stack[-1], c.own * 100, [each.stack[-1] for each in c.callees]) for c in calls)
    )


def cfengine(*events):
    return json.dumps([{"callstack": stack, "elapsed": elapsed} for stack, elapsed in events])


def as_cfengine(root):
    return cfengine(*((";".join(c.stack), (c.end - c.start) * US) for c in root.returns()))


def perf(*samples):
    """Each is a thread, milliseconds and a function, and stands for 1 ms."""
    return "".join(
        f"{name} {ord(name[0])} {100 + time / 1000:.6f}: {MS} cpu-clock:\n\t1 {leaf} (/app)\n\n"
        for name, time, leaf in samples
    )


def as_perf(leaves):
    return perf(*(("app", time, leaf) for time, leaf in enumerate(leaves)))


def as_cpuprofile(leaves):
    nodes = [{"id": 1, "callFrame": {"functionName": "(root)"}, "children": [97, 98, 99]}]
    nodes += [{"id": ord(name), "callFrame": {"functionName": name}} for name in "abc"]
    times = {
        "startTime": 0,
        "timeDeltas": [1000] * len(leaves),
        "endTime": 1000 * len(leaves) + 1000,
    }
    return json.dumps({"nodes": nodes, "samples": list(map(ord, leaves)), **times})


def as_sampled(leaves):
    samples = [["abc".index(leaf)] for leaf in leaves]
    weights = [0.001] * len(leaves)
    return speedscope("abc", {"unit": "seconds", "samples": samples, "weights": weights})


def as_jfr(leaves):
    chunk = Chunk(rate=1000).setting("jdk.ExecutionSample", "period", "1 ms")
    for time, leaf in reversed(list(enumerate(leaves))):
        chunk.sample([f"A.{leaf}"], startTime=40 + time)
    return bytes(chunk)


def as_firefox(leaves):
    times = [7 + time for time in range(len(leaves))]
    return json.dumps(processed(thread(list(leaves), time=times), interval=1))


def as_folded(leaves):
    return "".join(f"{leaf} 1\n" for leaf in leaves)


class TimeCase(Case):
    def calls(self, text, *arguments):
        rows = self.report("tree", text, "--calls", "--no-join", *arguments)["calls"]
        return [(row["name"], row["start"], row["duration"]) for row in rows]

    def header(self, text, *arguments):
        return self.run_tool("top", *arguments, stdin=text).text.splitlines()[0]


class Splitting(TimeCase):
    def test_spans_are_cut_in_proportion_and_calls_count_where_they_start(self):
        writers = {as_trace: 5, as_evented: 5, as_apd: 5, as_xdebug: 0, as_cfengine: 0}
        for write, longest_gap in writers.items():
            for seed in range(6):
                rng = random.Random(seed)
                root = random_call(rng, longest_gap)
                edge = rng.choice([time for _, time, _ in root.edges() if 0 < time < root.end])
                first, second = sorted((edge, rng.randrange(root.end) + 0.5))
                for start, end in (0, first), (first, second), (second, root.end):
                    with self.subTest(write.__name__, seed=seed, start=start, end=end):
                        self.check_spans(write(root), root, start, end)

    def check_spans(self, text, root, start, end):
        selves, counts = Counter(), Counter()
        for call in root.returns():
            if call.within(start, end) > 0:
                nested = sum(callee.within(start, end) for callee in call.callees)
                selves[call.stack[-1]] += (call.within(start, end) - nested) * US
                counts[call.stack[-1]] += call.start >= start
        limits = "--from", f"{start}us", "--to", f"{end}us"
        rows = self.functions(text, *limits)
        self.assertEqual(
            {name: (row["self"], row["calls"]) for name, row in rows.items()},
            {name: (selves[name], counts[name]) for name in selves},
        )
        self.assertEqual(
            self.calls(text, *limits),
            [
                (call.stack[-1], max(call.start, start) * US, call.within(start, end) * US)
                for opens, _, call in root.edges()
                if opens and call.within(start, end) > 0
            ],
        )

    def test_samples_go_whole_to_the_part_in_which_they_start(self):
        weights = {as_perf: MS, as_cpuprofile: MS, as_sampled: MS}
        for write in *weights, as_jfr, as_firefox, as_folded:
            for seed in range(6):
                rng = random.Random(seed)
                leaves = rng.choices("abc", k=40)
                cut = rng.randrange(1, 78) / 2
                unit = "" if write is as_folded else "ms"
                point = f"{cut * 2.5}%" if seed % 2 else f"{cut}{unit}"
                parts = {"--to": leaves[: math.ceil(cut)], "--from": leaves[math.ceil(cut) :]}
                for option, part in parts.items():
                    with self.subTest(write.__name__, seed=seed, option=option):
                        rows = self.functions(write(leaves), option, point, "-q")
                        self.assertEqual(
                            {name[-1]: row["self"] for name, row in rows.items()},
                            {name: part.count(name) * weights.get(write, 1) for name in part},
                        )

    def test_the_two_parts_of_a_file_add_up_in_every_metric(self):
        def totals(*arguments):
            metrics = self.report("info", "", "-q", *arguments)["metrics"]
            return {metric["name"]: metric["total"] for metric in metrics}

        rng = random.Random(1)
        names = "shop.apd", "site.txt", "app.v8.log", "wall.collapsed"
        for path in EXAMPLES / "shop.perf.txt", *(FIXTURES / name for name in names):
            whole = totals(path)
            self.assertEqual(totals(path, "--from", "0%", "--to", "100%"), whole)
            for point in (f"{rng.uniform(5, 80):.3f}%" for _ in range(3)):
                early, late = totals(path, "--to", point), totals(path, "--from", point)
                for name, total in whole.items():
                    self.assertAlmostEqual(early[name] + late[name], total, delta=1e-3)

    def test_what_takes_no_time_at_the_very_end_is_in_the_last_part(self):
        text = as_trace(Call(("a",), 0, 4, []))[:-1] + ',{"ph":"X","name":"z","ts":504,"dur":0}]'
        for limit in ("--from", "2us"), ("--to", "4us"), ("--to", "100%"):
            self.assertEqual(self.functions(text, *limit)["z"]["calls"], 1)

    def test_a_wait_is_cut_and_its_event_counts_where_it_starts(self):
        data = bytes(Chunk().add("jdk.JavaMonitorEnter", ["A.lock"], duration=8 * MS))
        self.assertEqual(self.header(data, "--to", "2ms")[:31], "2 ms of 8 ms: 6 ms after 2 ms ·")
        metrics = self.report("info", data, "--from", "2ms")["metrics"]
        self.assertEqual([metric["total"] for metric in metrics], [6 * MS, 0])


class Order(TimeCase):
    def test_folded_lines_follow_one_another_and_equal_neighbours_merge(self):
        expected = [("m", 0, 40), ("a", 0, 10), ("b", 10, 25), ("a", 35, 5)]
        self.assertEqual(self.calls(FOLDED), expected)
        self.assertEqual(self.calls(FOLDED, "--unit", "ms")[2], ("b", 10 * MS, 25 * MS))

    def test_a_folded_line_is_cut_between_samples_unless_it_is_no_count_of_them(self):
        self.assertEqual(self.selves(FOLDED, "--from", "7.5", "--to", "12"), {"a": 2, "b": 2})
        self.assertEqual(self.selves("a 2.5\n", "--to", "50%"), {"a": 1.25})
        self.assertEqual(self.selves(FOLDED, "--unit", "ms", "--to", "1.5ms"), {"a": 1.5 * MS})

    def test_a_pair_of_counts_is_laid_out_by_the_one_in_use(self):
        text = "m;a 8 2\nm;gone 4 0\nm;b 4 6\n"
        self.assertIn("10 samples before", self.header(text, "--from", "1", "--to", "5"))
        self.assertEqual(self.selves(text, "--metric", "before", "--to", "9"), {"a": 8, "gone": 1})

    def test_cfengine_runs_follow_one_another_and_children_fit_their_parent(self):
        text = cfengine(("p;f", 60), ("p;g", 60), ("p", 80)) + "\n" + cfengine(("q", 5))
        expected = [("p", 0, 80), ("f", 0, 40), ("g", 40, 40), ("q", 80, 5)]
        self.assertEqual(self.calls(text, "-q"), expected)

    def test_a_cfengine_evaluation_without_an_event_counts_no_call(self):
        text = cfengine(("lost;f", 6), ("q", 5))
        rows = self.functions(text, "--to", "8ns", warning="has no event")
        figures = {name: (row["total"], row["calls"]) for name, row in rows.items()}
        self.assertEqual(figures, {"lost": (6, 0), "f": (6, 1), "q": (2, 1)})

    def test_each_input_counts_from_its_own_start_and_threads_from_their_inputs(self):
        late = self.file("late", perf(("x", 900, "f"), ("y", 903, "g")))
        calls = self.calls(perf(("z", 5, "h")), late, "-", "--threads", "merge")
        self.assertEqual(calls, [("f", 0, MS), ("g", 3 * MS, MS), ("h", 0, MS)])
        self.assertEqual(self.calls("", late, "--thread", "y")[0], ("y", 3 * MS, MS))

    def test_a_time_is_the_same_moment_in_every_metric(self):
        chunk = Chunk().add("jdk.JavaMonitorEnter", ["A.lock"], duration=7 * MS)
        chunk.sample(["A.run"], startTime=2 * MS)
        self.assertEqual(self.calls(bytes(chunk), "--metric", "cpu")[0][:2], ("A.run", 2 * MS))

    def test_asking_for_a_timeline_changes_no_graph(self):
        for text in FOLDED, DTRACE, as_perf("abc"):
            self.assertEqual(self.picture(text, "--timeline").tooltips, self.picture(text).tooltips)


class Statements(TimeCase):
    def test_the_caption_states_the_range_and_what_lies_outside(self):
        text = as_perf("abcabcabca"), "--metric", "samples"
        captions = {
            ("--from", "1ms", "--to", "4ms"): "3 of 10 samples: 7 outside 1 ms to 4 ms",
            ("--from", "1.001ms"): "8 of 10 samples: 2 before 1.001 ms",
            ("--to", "50%", "--exclude", "^c"): "4 of 10 samples: 5 after 50%, 1 excluded",
            ("--from", "0", "--to", "1h"): "10 samples",
        }
        for options, caption in captions.items():
            self.assertEqual(self.header(*text, *options), caption)
            self.assertIn(caption, self.picture(*text, *options).caption)
        self.assertEqual(self.top(*text, "--to", "2ms")["file_total"], 10)

    def test_nothing_outside_the_range_is_listed(self):
        text = perf(("x", 0, "early"), ("y", 1, "f"), ("z", 2, "late"))
        limits = "--from", "0.5ms", "--to", "2ms"
        self.assertEqual(list(self.functions(text, *limits)), ["f"])
        info = self.report("info", text, *limits)
        self.assertEqual([row["name"] for row in info["threads"]], ["y"])
        self.assertEqual(self.run_tool("convert", *limits, stdin=text).text, f"y;f {MS}\n")

    def test_a_limit_must_suit_the_clock(self):
        self.assert_fails(r"--to needs a unit.*3 ms.*1\.5s", "--to", "2", stdin=as_perf("abc"))
        self.assert_fails("--from cannot be a time.*0 to 40", "--from", "1s", stdin=FOLDED)

    def test_a_format_without_time_says_so(self):
        self.assert_fails("--to needs.*dtrace profile has no time", "--to", "5%", stdin=DTRACE)

    def test_a_file_without_weight_is_not_said_to_lack_order(self):
        self.assert_fails("all of 'samples' is 0", "--to", "5%", stdin="m;a 0\n")

    def test_an_empty_or_backwards_range_gives_the_length(self):
        ranges = ("1s", "2s"), ("2ms", "1ms"), ("1ms", "1ms"), ("1.1ms", "1.2ms"), ("2ms", "10%")
        for start, end in ranges:
            for command in "draw", "top", "info", "convert":
                limits = "--from", start, "--to", end
                status = 2 if (start, end) == ("2ms", "1ms") else 1  # wrong whatever the input
                self.assert_fails(
                    "is 3 ms long", command, *limits, stdin=as_perf("abc"), status=status
                )

    def test_one_of_several_inputs_may_have_nothing_in_the_range(self):
        short, long = self.file("short", as_perf("a")), self.file("long", as_perf("bbc"))
        for inputs in (short, long), (long, short):
            self.assertEqual(self.selves("", *inputs, "--from", "2ms"), {"c": MS})
            self.assertEqual(self.top("", *inputs, "--from", "2ms")["file_total"], 4 * MS)
            self.assertEqual(self.calls("", *inputs, "--from", "2ms")[-1], ("c", 2 * MS, MS))
            self.assert_fails("longest recording is 3 ms", "top", *inputs, "--from", "1s")

    def test_a_metric_on_another_clock_is_dropped(self):
        profiles = ({"unit": unit, "samples": [[0]], "weights": [4]} for unit in ("none", "bytes"))
        text = speedscope("a", *profiles)
        info = self.report("info", text, "--to", "3", warning="'bytes' has no time.*left out")
        self.assertEqual([(row["name"], row["total"]) for row in info["metrics"]], [("samples", 3)])

    def test_a_metric_that_is_timed_only_in_part_is_refused(self):
        sums = {"events": [{"type": "bundle", "name": "b", "filename": "a.cf", "elapsed": 9}]}
        text = cfengine(("p", 80)) + "\n" + json.dumps(sums)
        self.assert_fails("not all of 'wall' has a time", "top", "--to", "50%", stdin=text)
        self.assert_fails("order of calls", "tree", "--calls", stdin=text)


if __name__ == "__main__":
    main()
