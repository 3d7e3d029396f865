import gzip

from harness import Case, main


def dtrace(value, *stacks, before="", after=""):
    frames = "".join("\n" + "".join(f"{'':14}{frame}\n" for frame in stack) for stack in stacks)
    return f"{before}{frames}{after} {value:>16}\n"


def bpftrace(value, *keys, name=""):
    """A key that is a list is a stack."""
    texts = (
        key if isinstance(key, str) else "".join(f"\n    {f}" for f in key) + "\n" * bool(key)
        for key in keys
    )
    return f"@{name}[{', '.join(texts)}]: {value}\n"


def java_thread(name, nid, state, *frames):
    lines = "".join(f"\t{f}\n" if f[0] == "-" else f"\tat {f}\n" for f in frames)
    header = f'"{name}" #1 prio=5 tid=0x00007f4b68018160 nid={nid} waiting on condition  [0x0]'
    return f"{header}\n   java.lang.Thread.State: {state}\n{lines}\n"


def java_dump(*threads):
    heading = "2026-01-02 03:04:05\nFull thread dump OpenJDK 64-Bit Server VM (17 mixed mode):\n\n"
    return f'{heading}{"".join(threads)}"VM Thread" nid=0x9 runnable\n\nJNI global refs: 2\n\n'


def backtrace(*frames):
    return "".join(f"#{number:<2} {frame}\n" for number, frame in enumerate(frames))


def gdb_thread(number, name, *functions):
    header = f'\nThread {number} (Thread 0x7f9c (LWP {100 + number}) "{name}"):\n'
    return header + backtrace(*(f"0x00005573 in {f} (n=1) at a.c:3" for f in functions))


def sample_report(*rows, interval="1 millisecond"):
    graph = "".join(f"    {row}\n" for row in rows)
    return (
        f"Analysis of sampling app (pid 7) every {interval}\nProcess:  app [7]\n\n"
        f"Call graph:\n{graph}\nTotal number in stack (recursive counted multiple, when >=5):\n"
        "        9       main  (in app) + 4  [0x10]\n"
    )


# Each of these holds main;f 2 and main;g 1.
CLEAN = {
    "dtrace": "CPU     ID                    FUNCTION:NAME\n  0  64091          :tick-60s \n\n"
    + dtrace(1, ["a`g+0x1", "a`main+0x2"])
    + dtrace(2, ["a`f+0x1", "a`main+0x3"]),
    "bpftrace": "Attaching 1 probe...\n^C\n\n"
    + bpftrace(1, ["g+1", "main+2"])
    + bpftrace(2, ["f+1", "main+3"]),
    "jstack": "".join(
        java_dump(java_thread("main", "0x1", "RUNNABLE", f"{leaf}(A.java:2)", "main(A.java:9)"))
        for leaf in "gff"
    ),
    "gdb": "".join(gdb_thread(1, "app", leaf, "main") for leaf in "gff"),
    "macos-sample": sample_report(
        "3 Thread_1",
        "  3 main  (in app) + 4  [0x10]",
        "    2 f  (in app) + 4  [0x20]",
        "    1 g  (in app) + 4  [0x30]",
    ),
}


class Dumps(Case):
    def calls(self, text, *arguments):
        report = self.report("tree", text, "--calls", *arguments)
        self.assertEqual(report["time_unit"], "count")
        return [(call["name"], call["start"], call["duration"]) for call in report["calls"]]

    def facts(self, text, *keys):
        rows = self.functions(text, *(["--lines", "-q"] if "line" in keys else []))
        return {name: tuple(map(row.get, keys)) for name, row in rows.items()}


class EveryFormat(Dumps):
    def test_it_is_recognised_plain_or_gzipped_and_may_be_named(self):
        for name, text in CLEAN.items():
            with self.subTest(name):
                self.assertEqual(self.top(text)["format"], name)
                prefix = "a`" if name == "dtrace" else ""
                expected = {f"{prefix}main;{prefix}f": 2, f"{prefix}main;{prefix}g": 1}
                self.assertEqual(self.stacks(gzip.compress(text.encode())), expected)
                self.assertEqual(self.stacks(text, "--input-format", name), expected)

    def test_no_break_spaces_from_a_web_page_are_blanks(self):
        for name in "bpftrace", "jstack", "gdb":
            with self.subTest(name):
                pasted = CLEAN[name].replace("\t", "    ").replace("  ", "\xa0 ")
                self.assertEqual(self.stacks(pasted), {"main;f": 2, "main;g": 1})

    def test_other_output_inside_a_stack_of_bpftrace_is_no_frame(self):
        text = CLEAN["bpftrace"].replace("    main+3", "Lost 12 events\n    main+3")
        self.assertEqual(self.stacks(text, warning="Lost 12"), {"main;f": 2, "main;g": 1})

    def test_appended_files_add_up(self):
        for name, text in CLEAN.items():
            with self.subTest(name):
                self.assertEqual(self.top(text + "\ufeff" + text)["total"], 6)

    def test_a_stack_that_is_cut_off_is_left_out_with_a_warning(self):
        for name, total in ("dtrace", 1), ("bpftrace", 1), ("jstack", 2), ("gdb", 2):
            text = CLEAN[name].encode()
            end = text.rindex(b"main") + 2
            packed = gzip.compress(text, compresslevel=0)
            for cut in text[:end], packed[: packed.index(text) + end]:
                with self.subTest(name):
                    self.assertEqual(self.top(cut, warning="truncated")["total"], total)

    def test_a_thread_that_is_cut_in_its_first_frame_is_left_out_with_a_warning(self):
        text = CLEAN["jstack"]
        for end in text.rindex("f(A.java") + 1, text.rindex("A.java:2"):
            self.assertEqual(self.top(text[:end], warning="truncated")["total"], 2)

    def test_another_format_under_its_name_is_an_error(self):
        for name in CLEAN:
            with self.subTest(name):
                self.assert_fails("No stack counts found", "--input-format", name, stdin="a;b 1\n")

    def test_folded_stacks_with_a_dump_s_marks_stay_folded(self):
        for text in (
            "unix`a;unix`b 3\n 2\n",
            "  unix`a;unix`b 3\n  2\n",
            "@x[a];b 3\n",
            "#0 is the first run (of two)\na;b 3\n",
            "Full thread dump task;run 3\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.top(text)["format"], "folded")


class DTrace(Dumps):
    KERNEL = ["zfs`zfs_write+0x4", "unix`sys_syscall+0x17a"]
    USER = ["libc.so.1`write+0xa", "app`main"]

    def test_kernel_and_user_halves_are_one_stack_in_either_order(self):
        text = dtrace(2, self.KERNEL, self.USER) + dtrace(3, self.USER, self.KERNEL)
        stack = "app`main;libc.so.1`write;unix`sys_syscall;zfs`zfs_write"
        self.assertEqual(self.stacks(text), {stack: 5})
        facts = self.facts(text, "kind", "module")
        self.assertEqual(facts["zfs`zfs_write"], ("kernel", "zfs"))
        self.assertEqual(facts["libc.so.1`write"], ("native", "libc.so.1"))

    def test_a_blank_line_more_or_less_changes_no_stack_and_no_kind(self):
        for halves in (self.KERNEL, self.USER), (self.USER, self.KERNEL):
            lines = dtrace(2, *halves).splitlines(keepends=True)
            texts = [lines[:at] + ["\n"] + lines[at:] for at in range(len(lines))]
            for text in map("".join, texts + [lines[:3] + lines[4:]]):
                with self.subTest(text):
                    stack = "app`main;libc.so.1`write;unix`sys_syscall;zfs`zfs_write"
                    self.assertEqual(self.stacks(text), {stack: 2})
                    rows = self.functions(text).values()
                    kernel = {row["module"] for row in rows if row["kind"] == "kernel"}
                    self.assertEqual(kernel, {"zfs", "unix"})

    def test_earlier_records_tell_a_driver_from_a_program(self):
        text = dtrace(1, self.KERNEL) + dtrace(2, self.KERNEL[:1], self.KERNEL[1:])
        text += dtrace(4, ["app`f"], self.KERNEL[1:])
        expected = {"unix`sys_syscall;zfs`zfs_write": 3, "app`f;unix`sys_syscall": 4}
        self.assertEqual(self.stacks(text), expected)

    def test_names_are_tidied(self):
        for frame, name in (
            ("a`Node::edge(Node*, int)+0x4f", "a`Node::edge"),
            ("a`operator+", "a`operator+"),
            ("a`A::operator->+0x1", "a`A::operator->"),
            ("a`_ZN4shop3taxEd+0x1", "a`shop::tax"),
            ("a`Core<T,S>::poll::ha1b200ead37ecb81 (.llvm.95)+0x3e", "a`Core<T,S>::poll"),
            ("unix`0xfffffffffb8001d6", "unix`0xfffffffffb8001d6"),
            ("0x104d08831", "0x104d08831"),
        ):
            with self.subTest(frame):
                self.assertEqual(self.selves(dtrace(1, [frame])), {name: 1})
        self.assertEqual(self.selves(dtrace(1, ["a`f(int)+0x1"]), "--raw-names"), {"a`f(int)": 1})

    def test_a_java_chain_is_several_frames(self):
        text = dtrace(1, ["La/B;::f->La/C;::g", "libjvm.so`call"])
        stacks = self.stacks(text, "--split-states")
        self.assertEqual(list(stacks), ["libjvm.so`call;a/B:::f;a/C:::g"])
        rows = self.functions(text, "--split-states")
        self.assertEqual((rows["a/C:::g"]["kind"], rows["a/C:::g"]["state"]), ("java", "inlined"))

    def test_other_keys_are_the_root_and_never_a_weight(self):
        text = (
            dtrace(1, ["a`f"], before=f"  {'bash':50}")
            + dtrace(2, ["a`f"], after=f"  {'my app':50}")
            + dtrace(4, [], ["a`f"], before=f" {1234:8}")
            + dtrace(8, ["a`f"], before=f" {99:16}")
            + dtrace(16, ["a`f"], before=f"  {'sh':50} {7:8}")
        )
        self.assertEqual(
            self.stacks(text),
            {"bash;a`f": 1, "my app;a`f": 2, "1234;a`f": 4, "99;a`f": 8, "sh, 7;a`f": 16},
        )

    def test_a_record_without_frames_keeps_its_count(self):
        text = dtrace(1, []) + dtrace(2, ["a`f"]) + dtrace(4, [])
        self.assertEqual(self.selves(text, "--metric", "count"), {"[no stack]": 5, "a`f": 2})

    def test_values_take_a_unit(self):
        top = self.top(CLEAN["dtrace"], "--unit", "us")
        self.assertEqual((top["unit"], top["total"]), ("nanoseconds", 3000))

    def test_what_is_no_weight_is_reported(self):
        histogram = "\n              a`h\n\n  value  --- Distribution --- count\n    8 |@@   5\n"
        for other in dtrace(-4, ["a`h"]), histogram, "dtrace: 12 drops on CPU 0\n":
            with self.subTest(other):
                text = dtrace(1, ["a`f"]) + other + dtrace(2, ["a`g"])
                self.assertEqual(self.stacks(text, warning="Ignored 1 "), {"a`f": 1, "a`g": 2})

    def test_a_value_that_has_lost_digits_is_left_out(self):
        text = dtrace(1, ["a`f"]) + dtrace(250, ["a`g"])[:-2]
        self.assertEqual(self.selves(text, warning="truncated"), {"a`f": 1})


class Bpftrace(Dumps):
    KERNEL = ["vfs_read+9", "entry_SYSCALL_64_after_hwframe+118"]

    def test_plain_keys_are_the_root_wherever_they_stand(self):
        text = (
            bpftrace(1, ["f+0"], "db worker 2")
            + bpftrace(2, "db worker 2", [], ["f+0"])
            + bpftrace(4, "sh", ["f+0"], "77")
            + bpftrace(8, "sh", [], "77")
            + bpftrace(16, [])
        )
        self.assertEqual(
            self.stacks(text),
            {"db worker 2;f": 3, "sh, 77;f": 4, "sh, 77;[no stack]": 8, "[no stack]": 16},
        )
        self.assertEqual(self.top(text, "--thread", "db")["total"], 3)

    def test_the_kernel_is_known_by_its_way_in_and_goes_on_top(self):
        text = bpftrace(1, self.KERNEL, ["read+1"]) + bpftrace(2, ["read+1"], self.KERNEL)
        self.assertEqual(self.stacks(text), {"read;entry_SYSCALL_64_after_hwframe;vfs_read": 3})
        kinds = self.facts(text, "kind")
        self.assertEqual((kinds["vfs_read"], kinds["read"]), (("kernel",), ("native",)))

    def test_frames_keep_their_module_place_and_state(self):
        frames = [
            "[inlined] mix+4@src/a.h:7",
            "55d0 shop::sum(int, int)+21 (/my app/shop)",
            "7f3a 0x7f3a (/lib/libc.so.6)",
            "7f3b 0x7f3b ([unknown])",
            "memcpy@plt+0",
        ]
        text = bpftrace(1, frames)
        self.assertEqual(list(self.stacks(text)), ["memcpy@plt;0x7f3b;[libc.so.6];shop::sum;mix"])
        rows = self.functions(text, "--split-states", "--lines")
        mix = rows["mix"]
        self.assertEqual((mix["file"], mix["line"], mix["state"]), ("src/a.h", 7, "inlined"))
        self.assertEqual(rows["shop::sum"]["module"], "shop")

    def test_each_map_is_a_metric_and_the_first_with_stacks_the_default(self):
        text = (
            "@total: 9\n@[sh]:\n[4, 8)     2 |@@@@|\n\n"
            + bpftrace(123456, "77", name="start")
            + bpftrace(3, ["f+0"], name="reads")
            + bpftrace(5, ["g+0"], name="writes")
        )
        note = "using the map 'reads'.*'start', 'writes'"
        self.assertEqual(self.selves(text, warning=note), {"f": 3})
        self.assertEqual(self.selves(text, "--metric", "writes"), {"g": 5})
        self.assertEqual(self.selves(text, "--metric", "@writes"), {"g": 5})

    def test_values_take_a_unit(self):
        top = self.top(bpftrace(7, ["f+0"], name="waited"), "--unit", "ms")
        self.assertEqual((top["metric"], top["unit"], top["total"]), ("waited", "nanoseconds", 7e6))

    def test_a_stack_without_a_usable_value_is_reported(self):
        for other in bpftrace(-4, ["h+0"]), bpftrace("", ["h+0"]), "@[\n  h+0\n", "  h+0\n]: 4\n":
            with self.subTest(other):
                text = other + bpftrace(2, ["g+0"])
                self.assertEqual(self.stacks(text, warning="Ignored 1 "), {"g": 2})


class Jstack(Dumps):
    BUSY = java_thread("main", "0x10", "RUNNABLE", "A.f(A.java:2)", "A.main(A.java:9)")
    IDLE = java_thread('say "hi"', "17", "WAITING (parking)", "B.g(B.java:1)", "- locked <0x1>")

    def test_threads_count_in_any_state_and_runnable_ones_apart(self):
        text = java_dump(self.BUSY, self.IDLE, java_thread("JIT", "3", "RUNNABLE")) * 2
        expected = {"main;A.main;A.f": 2, 'say "hi";B.g': 2}
        self.assertEqual(self.stacks(text), expected)
        self.assertEqual(self.stacks(text, "--metric", "threads"), expected)
        self.assertEqual(self.selves(text, "--metric", "runnable"), {"A.f": 2})
        self.assertIn("main tid=16;A.main;A.f", self.stacks(text, "--threads", "id"))

    def test_frames_have_a_module_and_a_place(self):
        frames = (
            "java.lang.Object.wait(java.base@17.0.15/Native Method)",
            "java.util.TreeMap.put(java.base@17.0.15/TreeMap.java:814)",
            "java.sql@17/java.sql.Date.of(Date.java:5)",
            "app//Shop.main(Shop.java:17)",
        )
        text = java_thread("main", "1", "RUNNABLE", *frames)
        self.assertEqual(
            self.facts(text, "kind", "module", "file", "line"),
            {
                "java.lang.Object.wait": ("java", "java.base", None, None),
                "java.util.TreeMap.put": ("java", "java.base", "TreeMap.java", 814),
                "java.sql.Date.of": ("java", "java.sql", "Date.java", 5),
                "Shop.main": ("java", None, "Shop.java", 17),
            },
        )

    def test_a_lambda_loses_its_address_unless_names_are_raw(self):
        for raw, name in (
            ("A$$Lambda$103/0x00007f4af4008a08.run", "A$$Lambda.run"),
            ("A$$Lambda/0x00007f4af4008a08.accept", "A$$Lambda.accept"),
            ("A$$Lambda$1/1831932724.run", "A$$Lambda.run"),
            ("j.LambdaForm$MH/0x0000000800c0c400.invoke", "j.LambdaForm$MH.invoke"),
            ("A.lambda$main$2", "A.lambda$main$2"),
        ):
            with self.subTest(raw):
                text = java_thread("main", "1", "RUNNABLE", f"{raw}(Unknown Source)")
                self.assertEqual(self.selves(text), {name: 1})
                self.assertEqual(self.selves(text, "--raw-names"), {raw: 1})

    def test_deadlock_reports_and_logged_exceptions_are_not_samples(self):
        deadlock = 'Found one Java-level deadlock:\n====\n"main":\n\tat A.f(A.java:2)\n\n'
        logged = "java.io.IOException: gone\n\tat C.h(C.java:1)\n"
        text = logged + java_dump(self.BUSY) + deadlock + logged + self.BUSY + logged
        self.assertEqual(self.stacks(text), {"A.main;A.f": 2})

    def test_a_dump_is_found_at_the_end_of_a_long_log(self):
        text = "the server is still up\n" * 100000 + java_dump(self.BUSY)
        self.assertEqual(self.selves(text), {"A.f": 1})

    def test_a_virtual_thread_runs_on_top_of_its_carrier(self):
        text = java_dump(
            '"worker" #25 [9] daemon\n   Carrying virtual thread #24\n\tat C.run(C.java:1)\n'
            "\tat P.scan(P.java:1)\n   Mounted virtual thread #24\n\tat A.f(A.java:1)\n"
            "\tat A.task(A.java:2)\n\n"
        )
        self.assertEqual(self.stacks(text, "--metric", "runnable"), {"P.scan;C.run;A.task;A.f": 1})

    def test_each_dump_is_one_count_on_the_track_of_each_thread(self):
        late = java_thread("late", "0x20", "BLOCKED", "B.g(B.java:1)")
        text = java_dump(self.BUSY) + java_dump(late, self.BUSY) + java_dump(late)
        busy = [("main", 0, 2), ("A.main", 0, 2), ("A.f", 0, 2)]
        self.assertEqual(self.calls(text), busy + [("late", 1, 2), ("B.g", 1, 2)])
        self.assertEqual(self.calls(text, "--metric", "runnable"), busy)


class Gdb(Dumps):
    def test_names_are_tidied(self):
        for frame, name in (
            ("0x01 in (anonymous namespace)::tax (n=4) at a.c:1", "(anonymous namespace)::tax"),
            ("0x01 in A::operator< (this=0x7) at a.c:1", "A::operator<"),
            ("operator() (__closure=0x5) at a.c:1", "operator()"),
            ("run<main(int)::<lambda()> >(void) (f=...) at a.c:1", "run<main(int)::<lambda()> >"),
            ("0x01 in operator new(unsigned long) () from /lib/libstdc++.so.6", "operator new"),
            ("0x01 in ?? () from /lib/libc.so.6", "[libc.so.6]"),
            ("0x01 in ?? ()", "[unknown]"),
        ):
            with self.subTest(frame):
                self.assertEqual(self.selves(backtrace(frame)), {name: 1})
        raw = self.selves(backtrace("0x01 in A::f(int) const (n=4) at a.c:1"), "--raw-names")
        self.assertEqual(raw, {"A::f(int) const": 1})

    def test_frames_have_a_place_or_a_module_whatever_their_arguments_hold(self):
        text = backtrace('f (s=0x5 "x) at b.c:1 from (y") at my/a.c:7', "0x1 in g () from /l/z.so")
        self.assertEqual(
            self.facts(text, "file", "line", "module"),
            {"f": ("my/a.c", 7, None), "g": (None, None, "z.so")},
        )

    def test_a_frame_is_inlined_if_its_caller_has_no_address(self):
        text = backtrace(
            "0x1 in handler () at a.c:1",
            "<signal handler called>",
            "leaf () at a.c:2",
            "0x2 in small () at a.c:3",
            "main () at a.c:4",
        )
        stack = "main;small;leaf;<signal handler called>;handler"
        self.assertEqual(self.stacks(text), {stack: 1})
        rows = self.functions(text, "--split-states").values()
        self.assertEqual([row["name"] for row in rows if row.get("state")], ["small"])

    def test_wrapped_frames_and_variables_change_nothing(self):
        wrapped = "#0  f (a=1,\n    b=2)\n    at a.c:3\n        at = 5\n#1  0x1 in main ()\n"
        text = wrapped + "No locals.\n" + backtrace("f (a=1, b=2) at a.c:3", "0x1 in main ()")
        self.assertEqual(self.stacks(text), {"main;f": 2})

    def test_frames_that_gdb_shows_on_arrival_are_not_samples(self):
        core = "Core was generated by `./app'.\n#0  0x1 in f () at a.c:3\n3\t  abort();\n"
        for arrival in core, "[New LWP 7]\n0x1 in f () at a.c:3\n":
            self.assertEqual(self.stacks(arrival + gdb_thread(1, "app", "g")), {"g": 1})

    def test_frames_out_of_order_are_reported(self):
        text = backtrace("f ()", "0x1 in main ()") + "(gdb) up\n#1  0x1 in main ()\n"
        self.assertEqual(self.stacks(text, warning="Ignored 1 .*line 4"), {"main;f": 1})
        text = "#0  f ()\n#2  0x1 in main ()\n"
        self.assertEqual(self.stacks(text, warning=":2: frame #2 follows #0"), {"main;f": 1})

    def test_threads_go_by_name_or_else_by_id(self):
        text = gdb_thread(3, "db worker", "f") + gdb_thread(2, "db worker", "f")
        text += "Thread 1 (LWP 55):\n" + backtrace("g ()")
        self.assertEqual(self.stacks(text), {"db worker;f": 2, "tid=55;g": 1})
        self.assertEqual(self.stacks(text, "--threads", "id")["db worker tid=103;f"], 1)

    def test_a_new_thread_starts_at_the_dump_that_first_has_it(self):
        dump = gdb_thread(2, "b", "f") + gdb_thread(1, "a", "f")
        calls = self.calls(dump * 2 + gdb_thread(3, "c", "f") + dump)
        self.assertEqual(calls[::2], [("b", 0, 3), ("a", 0, 3), ("c", 2, 1)])

    def test_stacks_without_threads_are_in_order(self):
        text = "".join(backtrace(f"{name} ()") for name in "ffgf")
        self.assertEqual(self.calls(text), [("f", 0, 2), ("g", 2, 1), ("f", 3, 1)])

    def test_other_numbered_traces_are_not_taken_for_gdb_s(self):
        for text in "    #0 0x4f in f (/app+0x4f)\n", "#0 /a.php(3): f()\n#1 {main}\n":
            self.assert_fails("unknown format", stdin=text)


class MacosSample(Dumps):
    ROWS = (
        "10 Thread_11   DispatchQueue_1: com.apple.main-thread  (serial)",
        "+ 9 main  (in app) + 41  [0x10]  main.c:12",
        "+ ! 4 shop::f(int)  (in app) + 7,9,...  [0x20,0x22,...]",
        "+ ! : 3 ???  (in libz.dylib)  load address 0x1000 + 0x12  [0x1012]",
        "+ ! 2 shop::f(int)  (in app) + 30  [0x37]",
        "+ 1 main  (in app) + 50  [0x19]  vector:99",
        "10 Thread_12: audio",
        "+ 8 -[Mixer(Extras) run:]  (in app) + 1  [0x40]",
        "10 Thread_13",
        "  10 ???  [0x50]",
    )

    def test_counts_are_inclusive_and_call_sites_merge(self):
        self.assertEqual(
            self.stacks(sample_report(*self.ROWS)),
            {
                "com.apple.main-thread;main": 4,
                "com.apple.main-thread;main;shop::f": 3,
                "com.apple.main-thread;main;shop::f;[libz.dylib]": 3,
                "audio;-[Mixer(Extras) run:]": 8,
                "audio;[no stack]": 2,
                "tid=13;[unknown]": 10,
            },
        )

    def test_frames_have_a_module_and_a_place(self):
        facts = self.facts(sample_report(*self.ROWS), "total", "module", "file", "line")
        self.assertEqual(facts["main"], (10, "app", "main.c", 12))

    def test_wall_time_is_samples_times_each_report_s_interval(self):
        text = sample_report(*self.ROWS) + sample_report(*self.ROWS, interval="10 milliseconds")
        self.assertEqual(self.top(text, "--metric", "wall")["total"], 330e6)

    def test_a_cut_graph_leaves_the_rest_with_the_callers(self):
        text = CLEAN["macos-sample"]
        stacks = self.stacks(text[: text.index("1 g") + 5], warning="truncated")
        self.assertEqual(stacks, {"main": 1, "main;f": 2})

    def test_a_row_that_its_caller_cannot_hold_is_reported(self):
        for row in "    4 f  (in a) + 1  [0x2]", "      1 f  (in a) + 1  [0x2]":
            text = sample_report("3 Thread_1", "  3 main  (in a) + 1  [0x1]", row)
            self.assertEqual(self.stacks(text, warning="Ignored 1 "), {"main": 3})


if __name__ == "__main__":
    main()
