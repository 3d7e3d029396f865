"""Java Flight Recorder files, as the JDK and async-profiler write them."""

import gzip
import io
import random
import struct
import subprocess

import harness
import jfr_writer as jfr
from jfr_writer import Chunk, counted, framed, varint

WORK = ["shop/App.main", "shop/App.work"]
REST = ["shop/App.main", "shop/App.rest"]
MS = 10**6
CHOICE = "using '{}'; --metric picks another"
SECRET = "hunter2"


def async_chunk(**options):
    return Chunk(jfr.ASYNC_FRAME_TYPES, **options)


def simple(**options):
    return Chunk(**options).sample(WORK).sample(WORK).sample(REST)


def patched(data, offset, layout, value):
    data = bytearray(bytes(data))
    struct.pack_into(layout, data, offset, value)
    return bytes(data)


def everything():
    chunk = simple(rate=2 * 10**9)
    array, lock = chunk.java_class("[[I"), chunk.java_class("shop/Cart")
    chunk.add("jdk.NativeMethodSample", REST)
    chunk.add("profiler.WallClockSample", REST, samples=40)
    chunk.add("profiler.WallClockSample", WORK, samples=2)
    chunk.add("profiler.WallClockSleeping", REST, samplesCount=9)
    chunk.add("jdk.ObjectAllocationSample", WORK, weight=2**40, objectClass=array)
    chunk.add("jdk.ObjectAllocationSample", REST, weight=5, objectClass=lock)
    chunk.add("jdk.ObjectAllocationInNewTLAB", WORK, allocationSize=24, tlabSize=1000)
    chunk.add("jdk.ObjectAllocationInNewTLAB", WORK, allocationSize=16)
    chunk.add("jdk.ObjectAllocationOutsideTLAB", REST, allocationSize=70000)
    chunk.add("profiler.LiveObject", WORK, allocationSize=48)
    chunk.add("profiler.Malloc", WORK, size=512, address=8)
    chunk.add("jdk.JavaMonitorEnter", WORK, duration=6 * MS, monitorClass=lock)
    return chunk.add("jdk.ThreadPark", REST, duration=10 * MS)


class Case(harness.Case):
    def stacks(self, data, *arguments, **expected):
        return super().stacks(bytes(data), *arguments, **expected)

    def totals(self, data):
        metrics = self.report("info", bytes(data), "-q", warning="^")["metrics"]
        return {metric["name"]: metric["total"] for metric in metrics}

    def assert_simple(self, data, times=1, **expected):
        self.assertEqual(
            self.stacks(data, **expected),
            {"shop.App.main;shop.App.work": 2 * times, "shop.App.main;shop.App.rest": times},
        )


class Layout(Case):
    def test_a_recording_is_detected_gzipped_or_not(self):
        for data in bytes(simple()), gzip.compress(bytes(simple())):
            self.assert_simple(data)
            self.assertEqual(self.top(data)["format"], "jfr")

    def test_text_that_starts_like_the_magic_is_not_taken(self):
        self.assertEqual(self.top("FLR;main 3\n")["format"], "folded")

    def test_ids_and_keys_hold_only_in_their_chunk(self):
        other = async_chunk(first_id=2**40).sample(REST).sample(WORK).sample(WORK)
        self.assert_simple(bytes(simple()) + bytes(other) + bytes(simple(first_id=25)), times=3)

    def test_fields_are_found_by_name_among_others_of_any_type(self):
        extras = f"a:float b:double[] c:{jfr.STRING} d:vendor.Outer[] e:char f:byte[]"
        types = {
            "vendor.Outer": "inner:vendor.Inner flag:boolean",
            "vendor.Inner": f"numbers:short[] text:{jfr.STRING}",
        }
        for name in "jdk.ExecutionSample", jfr.TRACE, jfr.FRAME, jfr.METHOD, jfr.THREAD:
            types[name] = " ".join([extras, *reversed(jfr.TYPES[name].split())])
        outer = {"inner": {"numbers": [1, 300], "text": "x"}, "flag": 200}
        chunk = Chunk(types=types).sample(WORK).sample(REST)
        chunk.sample(WORK, a=-1.5, b=[-2.5, 1e300], c="text", d=[outer, outer], e=999, f=[255])
        chunk.define("vendor.Outer", 1, outer)
        self.assert_simple(chunk)

    def test_keys_use_all_64_bits_and_the_later_definition_wins(self):
        chunk = Chunk()
        for key, name in (2**63 + 1, "A.old"), (1 + 2**32, "A.other"), (2**63 + 1, "A.new"):
            chunk.define(jfr.TRACE, key, {"frames": [chunk.frame(name)]})
            chunk.events.append(chunk.checkpoint())
            chunk.pools.clear()
        chunk.sample(stackTrace=2**63 + 1).sample(stackTrace=1 + 2**32)
        self.assertEqual(self.stacks(chunk), {"A.new": 1, "A.other": 1})

    def test_every_encoding_of_a_string_is_read(self):
        chunk = Chunk()
        chunk.define(jfr.STRING, 77, "pooled")
        names = {
            "pooled": b"\2" + varint(77),
            "größe": jfr.string("größe"),
            "wide\U0001f525": b"\4" + counted([*map(varint, [*b"wide", 0xD83D, 0xDD25])]),
            "café": b"\5\4caf\xe9",
            "jvm\U0001f525": jfr.string("jvm\ud83d\udd25"),
        }
        for data in names.values():
            chunk.sample([("A", data, "Inlined")])
        self.assertEqual(self.stacks(chunk), {f"A.{name}": 1 for name in names})

    def test_the_bulk_writer_spreads_samples_over_chunks_and_threads(self):
        file = io.BytesIO()
        jfr.write_samples(file, [WORK, REST], [0, 0, 1] * 50, per_chunk=40)
        self.assertEqual(file.getvalue().count(b"FLR\0"), 4)
        self.assert_simple(file.getvalue(), times=50)
        self.assertEqual(self.top(file.getvalue(), "--thread", "worker-1")["total"], 50)


class Frames(Case):
    def test_frame_types_are_states_of_one_function(self):
        chunk = async_chunk()
        types = "Interpreted", "C1 compiled", "JIT compiled", "Inlined"
        for count, how in enumerate(types, 1):
            for _ in range(count):
                chunk.sample([("A", "f", how)])
        self.assertEqual(self.stacks(chunk), {"A.f": 10})
        states = "interpreted", "baseline", "optimized", "inlined"
        split = self.picture(bytes(chunk), "--split-states").tooltips
        for count, state in enumerate(states, 1):
            self.assertRegex("\n".join(split), rf"A\.f.*{state}.*\({count} sample")

    def test_native_means_a_java_method_to_the_jdk_and_machine_code_to_async_profiler(self):
        java = Chunk().sample([("java/lang/Object", "wait", "Native")])
        machine = async_chunk().sample(
            [
                ("/lib/libc.so.6", "start_thread", "Native"),
                ("libjvm.so", "_ZN6Thread3runEv", "C++"),
                ("", "unknown_Java", "Interpreted"),
                ("", "do_syscall_64", "Kernel"),
            ]
        )
        rows = self.functions(bytes(machine) + bytes(java))
        self.assertEqual(
            {name: (row["kind"], row.get("module")) for name, row in rows.items()},
            {
                "java.lang.Object.wait": ("java", None),
                "start_thread": ("native", "libc.so.6"),
                "Thread::run": ("native", "libjvm.so"),
                "unknown_Java": ("native", None),
                "do_syscall_64": ("kernel", None),
            },
        )

    def test_generated_classes_lose_what_differs_between_runs(self):
        endings = "$91+0x00007f295c009c50/1474543418", "$7.0x0000000800c3a5d0", "/0x7f2", "$17/224"
        chunk = Chunk().sample(["p/Form$MH+0x800/93.run"]).sample(["p/App$1.run"])
        for ending in endings:
            chunk.sample([f"p/App$$Lambda{ending}.run"])
        self.assertEqual(
            self.stacks(chunk), {"p.App$$Lambda.run": 4, "p.Form$MH.run": 1, "p.App$1.run": 1}
        )
        raw = self.stacks(chunk, "--raw-names")
        self.assertEqual([raw[f"p.App$$Lambda{ending}.run"] for ending in endings], [1] * 4)

    def test_incomplete_stacks_keep_their_weight_under_a_remark(self):
        chunk = Chunk().sample().sample([]).sample(stackTrace=999)
        chunk.sample(stackTrace=chunk.stack(["A.deep"], truncated=True))
        chunk.sample(stackTrace=chunk.constant(jfr.TRACE, {"frames": [{"method": 999}]}))
        self.assertEqual(
            self.stacks(chunk, warning="1 repair.*a method or a name that is missing"),
            {"[no stack]": 3, "[truncated];A.deep": 1, "[unknown]": 1},
        )

    def test_classes_become_leaves_on_request(self):
        data = bytes(everything())
        self.assertEqual(
            self.selves(data, "--metric", "alloc", "--classes"), {"int[][]": 2**40, "shop.Cart": 5}
        )
        cart = self.functions(data, "--metric", "lock", "--classes")["shop.Cart"]
        self.assertEqual((cart["kind"], cart["self"]), ("class", 3 * MS))
        self.assertEqual(
            self.selves(data, "--metric", "park", "--classes"), {"shop.App.rest": 5 * MS}
        )
        chunk = Chunk()
        array = chunk.java_class("[Ljava/lang/Object;")
        chunk.add("jdk.ObjectAllocationSample", weight=8, objectClass=array)
        self.assertEqual(self.stacks(chunk, "--classes"), {"[no stack];java.lang.Object[]": 8})

    def test_threads_are_merged_unless_asked_for(self):
        chunk = Chunk()
        threads = [
            chunk.thread("pool", 7, osName="java"),
            chunk.thread("pool", 8),
            chunk.thread(None, 9, osName="GC"),
            chunk.thread("", 0, javaThreadId=31, virtual=True),
            chunk.thread("", 0, javaThreadId=32, virtual=True),
            999,
        ]
        for thread in threads:
            chunk.sample(["A.f"], thread=thread)
        self.assertEqual(self.stacks(chunk), {"A.f": 6})
        self.assertEqual(
            self.stacks(chunk, "--threads", "name"),
            {"pool;A.f": 2, "GC;A.f": 1, "[virtual thread];A.f": 2, "A.f": 1},
        )
        by_id = self.stacks(chunk, "--threads", "id")
        self.assertEqual((by_id["pool tid=7;A.f"], by_id["[virtual thread] tid=#31;A.f"]), (1, 1))


class Metrics(Case):
    def test_each_event_is_a_metric_that_also_answers_to_its_own_name(self):
        data = bytes(everything())
        for name, event, unit, total in [
            ("cpu", "jdk.ExecutionSample", "count", 3),
            ("native", "jdk.NativeMethodSample", "count", 1),
            ("wall", "profiler.WallClockSample", "count", 42),
            ("sleeping", "profiler.WallClockSleeping", "count", 9),
            ("alloc", "jdk.ObjectAllocationSample", "bytes", 2**40 + 5),
            ("tlab", "tlab", "bytes", 71016),
            ("tlab-new", "jdk.ObjectAllocationInNewTLAB", "bytes", 1016),
            ("tlab-outside", "jdk.ObjectAllocationOutsideTLAB", "bytes", 70000),
            ("live", "profiler.LiveObject", "bytes", 48),
            ("malloc", "profiler.Malloc", "bytes", 512),
            ("lock", "jdk.JavaMonitorEnter", "nanoseconds", 3 * MS),
            ("park", "jdk.ThreadPark", "nanoseconds", 5 * MS),
            ("tlab-samples", "tlab-samples", "count", 3),
            ("lock-events", "lock-events", "count", 1),
        ]:
            top = self.top(data, "--metric", event)
            self.assertEqual((top["metric"], top["unit"], top["total"]), (name, unit, total))

    def test_the_choice_among_several_metrics_is_visible(self):
        data = bytes(everything())
        self.assertEqual(self.picture(data).caption, "3 samples · cpu")
        self.assertRegex(self.run_tool("top", stdin=data).err, CHOICE.format("cpu") + ".*'alloc'")

    def test_the_default_follows_the_kind_of_event_and_not_its_place(self):
        first = Chunk().add("jdk.ThreadPark", REST, duration=5).add("jdk.NativeMethodSample", REST)
        second = Chunk().add("jdk.ObjectAllocationOutsideTLAB", WORK, allocationSize=64)
        data = bytes(first) + bytes(second)
        self.assertEqual(self.top(data, warning=CHOICE.format("tlab"))["total"], 64)
        self.assertEqual(self.top(data, "--metric", "alloc")["metric"], "tlab")

    def test_durations_follow_the_clock_of_their_own_chunk(self):
        chunks = [Chunk(rate=rate).add("jdk.ThreadPark", REST, duration=50) for rate in (1000, 100)]
        self.assertEqual(self.top(b"".join(map(bytes, chunks)))["total"], 550 * MS)

    def test_a_setting_tells_what_async_profilers_samples_measure_in_later_chunks_too(self):
        for event, name in ("wall", "wall"), ("cache-misses", "event"):
            first = async_chunk().sample(WORK).setting("jdk.ActiveRecording", "event", event)
            data = bytes(first) + bytes(simple()) + bytes(async_chunk().sample(REST))
            self.assertEqual(self.totals(data), {name: 2, "cpu": 3})

    def test_cpu_and_wall_samples_of_one_event_are_parted_by_thread_state(self):
        chunk = async_chunk().setting("jdk.ActiveRecording", "event", "cpu")
        chunk.setting("jdk.ExecutionSample", "wall", "20000000")
        for state in "STATE_DEFAULT", "STATE_RUNNABLE", "STATE_SLEEPING":
            chunk.sample(WORK, state=chunk.constant(jfr.STATE, {"name": state}))
        self.assertEqual(self.totals(chunk), {"cpu": 1, "wall": 2})

    def test_unfreed_memory_follows_time_and_not_the_order_of_the_file(self):
        first, second = async_chunk(), async_chunk(start=100)
        first.add("profiler.Free", address=16, startTime=2)
        first.add("profiler.Malloc", ["A.freed"], address=16, size=1, startTime=1)
        first.add("profiler.Malloc", ["A.again"], address=32, size=20, startTime=5)
        first.add("profiler.Malloc", ["A.freed"], address=32, size=300, startTime=3)
        first.add("profiler.Free", address=32, startTime=5)
        first.add("profiler.Malloc", ["A.later"], address=48, size=4000, startTime=6)
        second.add("profiler.Free", address=48, startTime=1)
        data = bytes(first) + bytes(second)
        self.assertEqual(self.top(data)["total"], 4321)
        self.assertEqual(self.selves(data, "--metric", "unfreed"), {"A.again": 20})
        self.assertNotIn("unfreed", self.totals(everything()))

    def test_an_event_with_a_negative_weight_is_left_out_with_a_warning(self):
        chunk = Chunk()
        for samples in 7, -1, 2**32 - 1:
            chunk.add("profiler.WallClockSample", WORK, samples=samples)
        self.assertEqual(self.top(bytes(chunk), warning="2 repairs.*is negative")["total"], 7)


class CpuTime(Case):
    def test_a_real_recording_has_the_sums_of_jfr_print(self):
        data = (harness.FIXTURES / "jfr" / "jdk25-cpu-time.jfr.gz").read_bytes()
        deflate = "java.util.zip.Deflater.deflateBytesBytes"
        times = self.selves(data, "--metric", "jdk.CPUTimeSample")
        self.assertEqual((round(times["App.spin"] / MS), round(times[deflate] / MS)), (1669, 586))
        counts = self.selves(data, "--metric", "cpu-time-samples")
        self.assertEqual((counts["App.spin"], counts[deflate]), (281, 182))

    def test_it_is_the_default_and_a_failed_sample_keeps_its_time(self):
        chunk = simple(rate=1000).add("jdk.CPUTimeSample", WORK, samplingPeriod=20)
        chunk.add("jdk.CPUTimeSample", failed=True, samplingPeriod=10)
        selves = self.selves(bytes(chunk), warning=CHOICE.format("cpu-time"))
        self.assertEqual(selves, {"shop.App.work": 20 * MS, "[no stack]": 10 * MS})

    def test_lost_samples_are_told_of_and_are_no_fault(self):
        chunk = Chunk().add("jdk.CPUTimeSample", WORK, samplingPeriod=20)
        chunk.add("jdk.CPUTimeSamplesLost", lostSamples=3)
        self.assertEqual(self.top(bytes(chunk), "--strict", warning="lost 3 of 4")["total"], 20)


class Time(Case):
    def calls(self, data, *arguments):
        calls = self.report("tree", bytes(data), "--calls", *arguments)["calls"]
        return [(call["name"], call["start"] / MS, call["duration"] / MS) for call in calls]

    def test_samples_are_put_in_order_on_one_clock_and_last_their_period(self):
        first = Chunk(rate=1000).setting("jdk.ExecutionSample", "period", "10 ms")
        first.sample(["A.b"], startTime=10).sample(["A.a"], startTime=0)
        second = Chunk(start=100 * MS, rate=100).sample(["A.c"], startTime=502)
        self.assertEqual(
            self.calls(bytes(first) + patched(second, 48, ">Q", 500)),
            [("A.a", 0, 10), ("A.b", 10, 10), ("A.c", 120, 10)],
        )

    def test_a_batch_of_wall_samples_lasts_as_long_as_all_of_them(self):
        chunk = async_chunk().setting("jdk.ActiveRecording", "event", "wall")
        chunk.setting("jdk.ExecutionSample", "interval", "5000000")
        chunk.add("profiler.WallClockSample", ["A.idle"], samples=30)
        self.assertEqual(self.calls(chunk), [("A.idle", 0, 150)])

    def test_only_the_events_of_the_metric_are_on_the_timeline(self):
        chunk = Chunk().add("jdk.JavaMonitorEnter", ["A.lock"], duration=7 * MS)
        chunk.sample(["A.run"], startTime=2 * MS)
        self.assertEqual(self.calls(chunk, "--metric", "lock"), [("A.lock", 0, 7)])


class Faults(Case):
    def test_whole_chunks_before_an_unfinished_one_are_kept(self):
        whole = bytes(simple())
        without_offsets = [patched(whole, offset, ">Q", 0) for offset in (16, 24)]
        for rest in whole[:30], whole[:-1], *without_offsets:
            self.assert_simple(whole + rest, warning=f"is truncated.*at byte {len(whole)}")
            self.assert_fails("has no whole chunk.*JFR.dump", "top", stdin=rest)
        self.assert_simple(whole + b"\x09\x14 unflushed", warning="is not a chunk")

    def test_chunks_after_a_bad_one_are_kept(self):
        whole = bytes(simple())
        for bad, cause in [
            (whole[:30], "is truncated"),
            (whole[:-100], "is truncated"),
            (patched(whole, 16, ">Q", 0), "unfinished"),
            (patched(whole, 4, ">H", 9), "header is impossible"),
            (patched(whole, 24, ">Q", 68), "metadata cannot be read"),
            (b"junk" * 50000, "is not a chunk"),
        ]:
            with self.subTest(cause):
                self.assert_simple(whole + bad + whole, 2, warning=cause)

    def test_a_cut_chunk_is_read_up_to_its_last_flush(self):
        chunk = simple()
        chunk.events += [chunk.metadata(), chunk.checkpoint()]
        flushed = jfr.HEADER.size + sum(map(len, chunk.events))
        data = bytes(chunk.sample(["A.later"]))
        for size in flushed, flushed + 3, flushed + len(chunk.events[-1]) + 9:
            self.assert_simple(data[:size], warning="truncated lacks its last events .at byte 0")

    def test_reading_resumes_at_the_checkpoint_after_an_impossible_size(self):
        chunk = simple()
        chunk.events.append(bytes(5))
        self.assert_simple(chunk, warning="impossible size")

    def test_flaws_of_all_kinds_share_one_warning(self):
        chunk = simple()
        chunk.events += [framed(chunk.ids["jdk.ExecutionSample"], b"\1")] * 2
        result = self.run_tool("top", stdin=bytes(chunk) + b"junk")
        self.assertRegex(result.err, r"\A.*3 repairs.*does not match.*2 times.*not a chunk.*\n\Z")
        self.assert_fails("does not match", "top", "--strict", stdin=bytes(chunk))

    def test_headers_that_cannot_be_read_name_the_cause(self):
        for offset, layout, value, cause in [
            (4, ">H", 1, "version 1.1, and only version 2"),
            (64, ">I", 0, "uncompressed integers"),
            (24, ">Q", 2**40, "header is impossible.*at byte 0"),
            (56, ">Q", 0, "header is impossible.*at byte 0"),
            (24, ">Q", 68, "metadata cannot be read.*at byte 68"),
            (68, ">I", 0, "impossible size.*at byte 68"),
        ]:
            self.assert_fails(cause, "top", stdin=patched(simple(), offset, layout, value))

    def test_options_that_do_not_fit_are_named(self):
        self.assert_fails("not a JFR recording", "--input-format", "jfr", stdin="a;b 1\n")
        self.assert_fails("leave out --encoding", "--encoding", "latin1", stdin=bytes(simple()))

    def test_a_recording_without_stacks_says_how_to_get_some(self):
        chunk = Chunk().add("jdk.ActiveRecording")
        self.assert_fails("no samples.*settings=profile", "top", stdin=bytes(chunk))

    def test_types_and_counts_that_would_never_end_are_left_out(self):
        huge = varint(2**60)
        for types, value in [
            ({"Bad": "self:Bad"}, b""),
            ({"Bad": "items:Empty[]", "Empty": ""}, varint(2)),
            ({"Bad": "items:long[]"}, huge),
            ({"Bad": f"text:{jfr.STRING}"}, b"\4" + huge),
            ({"Bad": f"text:{jfr.STRING}"}, b"\6"),
            ({"Bad": "field:Undeclared"}, b"\0"),
        ]:
            chunk = simple(types=types)
            chunk.define("Bad", 1, value + bytes(2))
            self.assert_simple(chunk, warning=r"a pool of constants.*at byte \d+")

    def test_a_string_that_refers_to_itself_is_null(self):
        chunk = Chunk()
        chunk.define(jfr.STRING, 5, b"\2\5")
        self.assertEqual(self.stacks(chunk.sample([("A", b"\2\5", "Inlined")])), {"[unknown]": 1})

    def test_an_event_that_is_shorter_than_its_type_is_left_out(self):
        chunk = simple()
        chunk.events.insert(0, framed(chunk.ids["jdk.ExecutionSample"], b"\1"))
        self.assert_simple(chunk, warning="event that does not match.*at byte 68")


class Privacy(Case):
    def recording(self):
        chunk = async_chunk(types={f"{SECRET}.Event": f"{SECRET}:{jfr.STRING}"})
        chunk.add("jdk.InitialEnvironmentVariable", key="PASSWORD", value=SECRET)
        chunk.add("jdk.ActiveRecording", name=SECRET).add(f"{SECRET}.Event", **{SECRET: SECRET})
        chunk.setting("jdk.ActiveRecording", "event", SECRET)
        chunk.setting("jdk.ExecutionSample", "interval", SECRET)
        chunk.define(jfr.STRING, 1, SECRET)
        chunk.symbol(SECRET)
        return bytes(chunk.sample(WORK).add("jdk.ThreadPark", REST, duration=5))

    def test_no_output_holds_anything_but_stacks_and_threads(self):
        for arguments in (
            ["draw"],
            ["draw", "--format", "html", "--classes"],
            ["info", "--format", "json"],
            ["top", "--all-metrics", "--raw-names"],
            ["tree", "--calls", "--threads", "id"],
        ):
            result = self.run_tool(*arguments, stdin=self.recording())
            self.assertIn("main", result.text)
            self.assertNotIn(SECRET, result.text + result.err)

    def test_no_message_about_a_damaged_recording_quotes_it(self):
        whole = self.recording()
        chance = random.Random(1)
        damaged = [whole + SECRET.encode(), whole + whole[68:], whole[: len(whole) // 2]]
        for _ in range(20 if harness.SANITIZED else 100):
            damaged.append(patched(whole, chance.randrange(4, len(whole)), "B", 255))
        statuses = set()
        for data in damaged:
            done = subprocess.run([harness.BINARY, "top"], input=data, capture_output=True)
            statuses.add(done.returncode)
            self.assertNotRegex(done.stderr.decode(), f"{SECRET}|PASSWORD")
        self.assertEqual(statuses, {0, 1})


if __name__ == "__main__":
    harness.main()
