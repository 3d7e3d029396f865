"""Adding inputs together and storing them: no metric is lost, and unlike ones are never added."""

import gzip
import json
from itertools import permutations

from harness import FIXTURES, Case, main
from jfr_writer import Chunk
from protobuf import Decoded, Pprof, field, message

WALL = "profiler.WallClockSample"


def go_cpu():
    return Pprof(("samples", "count"), ("cpu", "nanoseconds")).add("main;spin", 2, 20)


def go_mutex():
    return Pprof(("contentions", "count"), ("delay", "nanoseconds")).add("main;wait", 3, 500)


def perf(event):
    return f"app 10 1.0: 1000 {event}:\n\t401000 work+0x1 (/app)\n\n"


class Merging(Case):
    def files(self, **contents):
        return [
            self.file(name, content if isinstance(content, str) else bytes(content))
            for name, content in contents.items()
        ]

    def pprof(self, *arguments, stdin=b""):
        return self.run_tool("convert", "--format=pprof", *arguments, stdin=stdin).out

    def totals(self, data, *arguments):
        return {m["name"]: m["total"] for m in self.report("info", data, *arguments)["metrics"]}


class EveryMetric(Merging):
    def test_pprof_output_keeps_every_metric_in_any_order(self):
        wall = Pprof(("samples", "count"), ("wall", "nanoseconds")).add("main;nap", 7, 70)
        for order in permutations(self.files(cpu=go_cpu(), mutex=go_mutex(), wall=wall)):
            merged = self.pprof(*order, order[0], order[1], order[2])
            totals = self.totals(merged)
            self.assertEqual(
                [totals[name] for name in ("cpu", "delay", "contentions", "wall")],
                [40, 1000, 6, 140],
            )
            for metric, caption in ("cpu", "40 ns in 4"), ("wall", "140 ns in 14"):
                self.assertEqual(
                    self.picture(merged, "--metric", metric).caption,
                    f"{caption} samples · {metric} · not in every input",
                )

    def test_recordings_of_other_events_keep_them_all(self):
        full = Chunk().sample(["A.spin"])
        full.add("jdk.ObjectAllocationSample", ["A.make"], weight=100)
        full.add("jdk.JavaMonitorEnter", ["A.wait"], duration=7)
        tlab = Chunk().add("jdk.ObjectAllocationInNewTLAB", ["A.make"], tlabSize=64)
        for order in permutations(self.files(full=full, tlab=tlab)):
            result = self.run_tool("convert", "--format=pprof", *order)
            self.assertRegex(result.err, "only some inputs have .*'lock'")
            totals = self.totals(result.out)
            self.assertEqual(
                [totals[name] for name in ("cpu", "alloc", "lock", "tlab")], [1, 100, 7, 64]
            )
            self.assertEqual(self.top("", *order, "--metric=alloc")["total"], 164)

    def test_the_metric_shown_is_one_that_all_have_and_the_others_stay(self):
        both = Pprof(("alloc", "bytes"), ("cpu", "ns")).add("f", 8, 5)
        for order in permutations(self.files(both=both, one=Pprof(("alloc", "bytes")).add("g", 1))):
            said = "only some inputs have 'cpu'; using 'alloc', which all inputs have"
            info = self.report("info", "", *order, warning=said)
            self.assertEqual(info["metric"], "alloc")
            totals = {metric["name"]: metric["total"] for metric in info["metrics"]}
            self.assertEqual(totals, {"alloc": 9, "cpu": 5})
            self.assert_fails("one: there is no metric 'cpu'", "top", "--metric=cpu", *order)

    def test_one_name_in_two_units_is_two_metrics(self):
        java, go = self.files(java=Chunk().sample(["A.spin"]), go=go_cpu())
        self.assertEqual(
            self.totals(self.pprof(java, go, go, java)),
            {"cpu": 2, "samples": 4, "cpu (nanoseconds)": 40},
        )

    def test_a_format_of_one_metric_says_whose_weight_it_lacks(self):
        files = self.files(cpu=go_cpu(), mutex=go_mutex())
        result = self.run_tool("convert", "--metric=delay", stdin=self.pprof(*files))
        self.assertIn("only some inputs have 'delay'", result.err)
        self.assertEqual(result.text, "main;wait 500\n")

    def test_calls_that_only_some_inputs_count_give_their_average(self):
        spans = json.dumps([{"ph": "X", "name": "f", "ts": 0, "dur": 4, "pid": 1, "tid": 1}])
        files = self.files(spans=spans, folded="f 4\n")
        self.assertEqual(self.functions("", files[0])["f"]["calls"], 1)
        both = self.functions("", *files, "--unit=us", "-q")["f"]
        self.assertEqual((both["self"], both["calls"], both["average"]), (8000, 1, 4000))


class UnlikeQuantities(Merging):
    def test_they_are_refused_by_name(self):
        java_wall = Chunk().add(WALL, ["A.nap"], samples=1)
        for pair, names in (
            ((go_cpu(), go_mutex()), ("cpu", "delay")),
            ((Chunk().sample(["A.spin"]), java_wall), ("cpu", "wall")),
            ((perf("cpu-clock"), go_mutex()), ("cpu-clock", "delay")),
            ([Pprof((n, "objects")).add("f", 1) for n in ("made", "kept")], ("made", "kept")),
        ):
            for order in permutations(self.files(a=pair[0], b=pair[1])):
                for command in "top", "draw", "convert", "diff", "check":
                    with self.subTest(names=names, command=command):
                        self.assert_fails("(?=.*'%s')(?=.*'%s')" % names, command, *order)

    def test_a_general_name_joins_one_quantity_but_not_two(self):
        plain, cpu, mutex = self.files(plain="main;spin 1\n", cpu=go_cpu(), mutex=go_mutex())
        for order in permutations((plain, cpu, cpu)):
            top = self.top("", "--unit=ns", *order)
            self.assertEqual((top["metric"], top["total"]), ("cpu", 41))
        for order in permutations((plain, cpu, mutex)):
            self.assert_fails("cannot be added", "top", "--unit=ns", *order)
            runs = f"--before={order[0]}", f"--before={order[1]}", f"--after={order[2]}"
            self.assert_fails("cannot be compared", "check", "--unit=ns", *runs)

    def test_an_event_is_the_same_whatever_its_modifiers(self):
        files = self.files(a=perf("cpu-clock:u"), b=perf("cpu-clock:pppH"))
        self.assertEqual(self.picture("", *files).caption, "2 µs in 2 samples · cpu-clock:u")

    def test_the_cpu_time_of_two_profilers_can_be_compared(self):
        report = self.report("diff", "", *self.files(a=perf("cpu-clock"), b=go_cpu()))
        self.assertEqual((report["before"], report["after"]), (1000, 20))


def labelled():
    p = Pprof(("sample", "count"), ("wall", "microseconds"))
    p.tables += [field(11, message(p.string("wall"), p.string("microseconds"))), field(12, 1000)]
    p.add("main;serve;cart", 1, 10, labels={"route": "/basket", "size": (16, "bytes")})
    p.add("main;serve;cart", 2, 20, labels={"route": "/till", "thread name": "io", "thread id": 7})
    p.add("main;serve;cart", 4, 40)
    return bytes(p.add("main;serve;find", 8, 80, labels={"route": "/till", "depth": 3}))


class PprofKeeps(Merging):
    def test_types_period_and_labels_are_as_the_source_had_them(self):
        file = Decoded(self.pprof(stdin=labelled()))
        self.assertEqual(file.types, [("sample", "count"), ("wall", "microseconds")])
        self.assertEqual((file.period_type, file.period), (("wall", "microseconds"), 1000))
        self.assertCountEqual(
            file.samples,
            [
                ("main;serve;cart", [1, 10], {"route": "/basket", "size": (16, "bytes")}),
                (
                    "main;serve;cart",
                    [2, 20],
                    {"route": "/till", "thread name": "io", "thread id": 7},
                ),
                ("main;serve;cart", [4, 40], {}),
                ("main;serve;find", [8, 80], {"route": "/till", "depth": 3}),
            ],
        )

    def test_labels_follow_their_stacks_through_merging_and_selection(self):
        source = self.file("source", labelled())
        for flags, till in (
            (["--hide=cart|find"], {"main;serve": 200_000}),
            (["--hide=."], {"[no stack]": 200_000}),
            (["--exclude=find", "--root=serve"], {"serve;cart": 40_000}),
            (["--rename=cart|find=main", "--fold-recursion"], {"main": 200_000}),
        ):
            with self.subTest(flags=flags):
                merged = self.pprof(source, source, *flags)
                self.assertEqual(self.stacks(merged, "--label=route=till"), till)

    def test_units_that_differ_are_written_as_nanoseconds(self):
        other = Pprof(("wall", "ms")).add("f", 1)
        file = Decoded(self.pprof(*self.files(a=labelled(), b=other), "--focus=^f$"))
        self.assertEqual((file.types[1], file.samples[0][1]), (("wall", "nanoseconds"), [0, 10**6]))

    def test_threads_that_are_merged_by_default_become_labels(self):
        java = Chunk()
        java.sample(["A.spin"], thread=java.thread("worker", 5))
        java.sample(["A.spin"], thread=java.thread("clerk", 6))
        data = self.pprof(stdin=bytes(java))
        self.assertEqual(
            Decoded(data).samples,
            [("A.spin", [1], {"thread": "clerk"}), ("A.spin", [1], {"thread": "worker"})],
        )
        self.assertEqual(self.stacks(data), {"A.spin": 2})
        self.assertEqual(
            self.stacks(data, "--threads=name"), {"clerk;A.spin": 1, "worker;A.spin": 1}
        )
        self.assertEqual(self.top(data, "--label=thread=clerk")["total"], 1)
        mixed = self.pprof("-", self.file("text", "[ui tid=2];paint 3\n"), stdin=data)
        self.assertEqual(self.stacks(mixed), {"A.spin": 2, "[ui tid=2];paint": 3})

    def test_code_without_symbols_and_weight_without_a_stack_stay_so(self):
        p = Pprof(("cpu", "ns")).add("", 1)
        data = self.pprof(stdin=bytes(p.add([p.location(module="/lib/libc.so", address=16)], 2)))
        self.assertCountEqual(Decoded(data).samples, [("", [1], {}), ("/lib/libc.so", [2], {})])
        self.assertEqual(self.stacks(data), {"[no stack]": 1, "[libc.so]": 2})


class Removed(Merging):
    def test_what_an_option_removed_is_in_no_byte(self):
        p = Pprof(("garbage", "bytes"), ("cpu", "ns"))
        p.add("main;allocator", 9, 0, labels={"why": "hoarding"})
        p.add("main;cloak;leaf", 0, 2, labels={"thread_name": "courier", "tid": "id-77"})
        p.add("main;sideline", 0, 4, labels={"route": "/private"})
        p.add("main;leaf", 0, 8, labels={"route": "/public"})
        whole = gzip.decompress(self.pprof(stdin=bytes(p)))
        for flag, words in (
            ("--threads=merge", ["courier", "id-77"]),
            ("--threads=name", ["id-77"]),
            ("--hide=cloak|courier", ["cloak", "courier", "id-77"]),
            ("--rename=cloak|courier=x", ["cloak", "courier"]),
            ("--metric=cpu", ["garbage", "allocator", "hoarding"]),
            ("--label=route=public", ["private", "sideline", "courier"]),
            ("--focus=leaf", ["private", "sideline", "hoarding"]),
            ("--exclude=cloak", ["cloak", "courier", "id-77"]),
        ):
            pprof = gzip.decompress(self.pprof(flag, stdin=bytes(p)))
            speedscope = self.run_tool("convert", "--format=speedscope", flag, stdin=bytes(p)).out
            for word in map(str.encode, words):
                with self.subTest(flag=flag, word=word):
                    self.assertIn(word, whole)
                    self.assertNotIn(word, pprof + speedscope)


class Losses(Merging):
    def said(self, stdin, *arguments):
        return self.run_tool("convert", "--expect-diff", *arguments, stdin=stdin).err

    def test_the_earlier_side_of_a_diff_is_not_lost_in_silence(self):
        pair = "m;a 1 2\nm;b 3 4\n"
        self.assertRegex(self.said(pair, "--format=speedscope"), "warning: .*earlier side")
        self.assertEqual(self.said(pair, "--format=folded") + self.said(pair, "--format=pprof"), "")

    def test_nor_are_other_metrics_unless_one_was_chosen(self):
        for name in "--format=folded", "--format=speedscope":
            self.assertRegex(self.said(bytes(go_mutex()), name), "warning: .*not 'contentions'")
            self.assertEqual(self.said(bytes(go_mutex()), name, "--metric=delay"), "")
            self.assertEqual(self.said(bytes(go_cpu()), name), "")


class Release1(Merging):
    """Each file was converted by release 1.0 from the input in the comment above its test."""

    def stored(self, name):
        return (FIXTURES / "stored-1.0" / name).read_bytes()

    # [ui tid=2];main;paint_[j] 3, [ui tid=2];main;paint_[0] 1 and [io tid=1];main;read_[k] 2
    def test_threads_and_states(self):
        stacks = {"[ui tid=2];main;paint": 4, "[io tid=1];main;read": 2}
        for name in "threads.pb.gz", "threads.folded", "threads.speedscope.json":
            self.assertEqual(self.stacks(self.stored(name)), stacks)
        for data in self.stored("threads.pb.gz"), self.pprof(stdin=self.stored("threads.pb.gz")):
            self.assertEqual(
                self.run_tool("convert", "--split-states", "--threads=name", stdin=data).text,
                "io;main;read_[k] 2\nui;main;paint_[0] 1\nui;main;paint_[j] 3\n",
            )

    # m;gone 40 0, m;keep 60 70.5 and m;new 0 5
    def test_a_diff_with_fractions(self):
        for name in "diff.pb.gz", "diff.folded":
            self.assertEqual(self.selves(self.stored(name)), {"keep": 70.5, "new": 5})
            before = self.selves(self.stored(name), "--metric=before")
            self.assertEqual(before, {"gone": 40, "keep": 60})

    # Trace events: main takes 10 µs, in which it calls f twice for 2 µs
    def test_calls(self):
        rows = self.functions(self.stored("calls.pb.gz"))
        self.assertEqual(
            {name: (row["self"], row["calls"]) for name, row in rows.items()},
            {"main": (6000, 1), "f": (4000, 2)},
        )

    # pprof: main;cache +2048 bytes and main;pool -8192 bytes
    def test_differences(self):
        caption = self.picture(self.stored("differences.pb.gz")).caption
        self.assertEqual(caption, "grew by 2 KiB, shrank by 8 KiB · inuse_space")


if __name__ == "__main__":
    main()
