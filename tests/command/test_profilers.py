"""stackprof, XHProf, Instruments, Massif, DHAT and GHC. Figures of seeds are their own tools'."""

import json

from harness import ROOT, Case, main
from writers import massif, php, xctrace


def seed(name):
    return (ROOT / "tests/fuzz/seeds" / name).read_bytes()


class Stackprof(Case):
    def test_marshal_with_stacks_has_a_clock(self):
        data = seed("stackprof/wall-raw.dump")
        self.assertEqual(self.selves(data)["Object#größe"], 74)
        self.assertEqual(self.top(data, "--metric=wall")["total"], 467518e3)
        halves = [self.top(data, flag, "50%")["total"] for flag in ("--from", "--to")]
        self.assertEqual(sum(halves), 318)
        self.assertNotIn("Kernel#sleep", self.selves(data, "--no-idle"))

    def test_stacks_have_their_own_lines_or_else_their_functions(self):
        frame = {"name": "f", "file": "a.rb", "samples": 5, "lines": {"3": [1, 1], "4": [4, 4]}}
        dump = {"mode": "cpu", "samples": 5, "frames": {"7": frame}, "raw": [1, 7, 1, 1, 7, 4]}
        for more in {}, {"raw_lines": [1, 3, 1, 1, 4, 4]}:
            rows = self.top(json.dumps(dump | more), "--lines")["functions"]
            self.assertEqual({row["line"]: row["self"] for row in rows}, {3: 1, 4: 4})

    def test_without_raw_the_paths_are_estimates_and_lines_are_kept(self):
        self.assertEqual(self.selves(seed("stackprof/cpu-graph.dump"))["Object#größe"], 39)
        top = self.top(seed("stackprof/wall-graph.json"), "--lines")
        self.assertIn("estimated", top["caveat"])
        rows = [row for row in top["functions"] if row["name"] == "Shop::Cart#initialize"]
        self.assertEqual({row["line"]: row["self"] for row in rows if row["self"]}, {16: 20})

    def test_an_object_in_the_metadata_is_refused_with_the_way_round(self):
        self.assert_fails("stackprof --json", stdin=b"\4\10{\7:\14versiono:\6A\0")


class Xhprof(Case):
    def test_self_costs_of_each_metric(self):
        data = seed("xhprof/cpu-memory.xhprof")
        self.assertEqual(self.selves(data)["usort"], 99551e3)
        for metric, total in dict(cpu=216395e3, mu=35328, pmu=655656, calls=70341).items():
            self.assertEqual(self.top(data, "--metric", metric)["total"], total)
        self.assertEqual(self.top(seed("xhprof/tideways.json"))["total"], 223002e3)

    def test_recursion_counts_once_and_a_query_is_left_out(self):
        costs = {"main()": 9, "main()==>f": 8, "f==>f@1": 5, "f@1==>q#SELECT secret": 1}
        data = php({key: {"ct": 1, "wt": cost} for key, cost in costs.items()})
        self.assertEqual(self.selves(data), {"main()": 1e3, "f": 7e3, "q": 1e3})

    def test_xhgui_has_a_request_on_each_line(self):
        line = json.dumps({"meta": {"url": "/secret"}, "profile": {"main()": {"ct": 1, "wt": 4}}})
        self.assertEqual(self.selves(f"{line}\n{line}\n"), {"main()": 8e3})

    def test_samples_have_stacks_and_a_clock(self):
        self.assertEqual(self.selves(seed("xhprof/sampled.xhprof"))["usleep"], 12)
        data = json.dumps({"1700000000.100000": "main()==>a", "1700000000.200000": "main()==>b"})
        self.assertEqual(self.stacks(data, "--from=50ms"), {"main();b": 1})


class Instruments(Case):
    def test_tagged_stacks_lines_states_and_empty_cells(self):
        frame = '<frame id="3" name="f"><source line="6"><path id="4">a.c</path></source></frame>'
        backtrace = f'<backtrace id="2">{frame}</backtrace>'
        tagged = f'<tagged-backtrace id="1">{backtrace}</tagged-backtrace>'
        stacks = (
            tagged,
            '<tagged-backtrace ref="1"/>',
            '<thread-state>Blocked</thread-state><tagged-backtrace><backtrace ref="2"/>'
            "</tagged-backtrace>",
            '<tagged-backtrace><frame ref="3"/><frame ref="3"/></tagged-backtrace>',
            "<sentinel/>",
        )
        start = "<row><sample-time>1</sample-time><cycle-weight>5</cycle-weight>"
        rows = "".join(f"{start}{stack}</row>" for stack in stacks)
        nodes = (f'<node><schema name="{name}"/>{rows}</node>' for name in ("cpu-profile", "other"))
        data = f"<trace-query-result>{''.join(nodes)}</trace-query-result>"
        self.assertEqual(self.stacks(data), {"f": 10, "f;[Blocked]": 5, "f;f": 5, "[no stack]": 5})
        self.assertEqual(self.top(data, "--no-idle")["total"], 20)
        self.assertEqual(self.functions(data, "--lines")["f"]["line"], 6)

    def test_swift_and_objective_c_keep_their_names(self):
        names = ("-[NSView drawRect:]", "closure #1 in Cart.total()", "Cart.add(_:to:)")
        self.assertEqual(self.paths(xctrace({(*names, "a::f(int)"): 1})), {(*names, "a::f"): 1})

    def test_a_deep_copy_has_threads_and_units_that_vary(self):
        rows = (
            ("1,50 min", "0 s", "app (41)"),
            ("1 min", "-", " Main Thread 0x1ee7"),
            ("1 min", "1,25 s", "  main"),
            ("9 µs", "9 µs", " worker  0x1ee8"),
        )
        text = "".join(f"{total}  9.9%\t{own}\t \t{name}\n" for total, own, name in rows)
        self.assertEqual(
            self.stacks("Weight\tSelf Weight\t\tSymbol Name\n" + text),
            {"Main Thread;main": 1.25e9, "worker": 9e3},
        )

    def test_allocations_have_only_totals(self):
        text = "Bytes Used\tCount\t\tSymbol Name\n 2 KB  100%\t2\t \tmain\n 1 KB  50%\t1\t \t f\n"
        self.assertEqual(self.stacks(text), {"main": 1024, "main;f": 1024})

    def test_a_trace_and_its_table_of_contents_get_the_command(self):
        (self.folder / "a.trace").mkdir()
        self.assert_fails("xctrace export", "a.trace")
        self.assert_fails("--xpath", stdin='<?xml version="1.0"?>\n<trace-toc>\n</trace-toc>')


class Heaps(Case):
    def test_massif_takes_the_peak_and_says_which(self):
        data = seed("massif/massif-pages.out")
        self.assertEqual(self.selves(data, warning="snapshot 50")["__mmap64"], 9961472)

    def test_without_a_peak_it_takes_the_largest_and_never_the_sum(self):
        def snapshot(size):
            marks = b"mem_heap_B=%d\nheap_tree=detailed" % size
            return massif({("f",): size}).replace(b"heap_tree=peak", marks).split(b"i\n", 1)[1]

        data = b"desc: x\ncmd: y\ntime_unit: i\n" + b"".join(map(snapshot, (5, 9, 7)))
        self.assertEqual(self.selves(data, warning="no peak"), {"f": 9})

    def test_dhat_drops_the_tools_own_frame_and_keeps_lines(self):
        rows = self.top(seed("dhat/dhat-copy.json"), "--lines")["functions"]
        found = {(row["name"], row["line"]): row["self"] for row in rows if row["self"]}
        self.assertEqual(found, {("copy_word", 6): 89264, ("join", 8): 89264})
        self.assertEqual(self.top(seed("dhat/dhat-rust.json"), "--metric=peak")["total"], 300899)


class Ghc(Case):
    def test_percentages_and_ticks(self):
        for name in ("shop-p.prof", "shop-ticks.prof"):
            row = self.functions(seed(f"ghc/{name}"))["Main.fib"]
            self.assertEqual((row["self"], row["file"], row["line"]), (133e6, "Main.hs", 7))
        exact = self.top(seed("ghc/shop-ticks.prof"), "--metric=alloc")
        self.assertEqual(exact["total"], 310272888)

    def test_json_with_arguments_that_are_not_escaped(self):
        centre = {"id": 1, "label": "f", "module": "M", "src_loc": "M.hs:(7,1)-(9,2)"}
        root = {"id": 1, "entries": 1, "alloc": 8, "ticks": 3, "children": []}
        rest = json.dumps({"tick_interval": 1000, "cost_centres": [centre], "profile": root})
        text = '{\n"program": "a",\n"arguments": ["say "hi" \\q"],\n"rts_arguments": [],\n'
        row = self.functions(text + rest[1:])["M.f"]
        self.assertEqual((row["self"], row["line"]), (3e6, 7))


class Dumps(Case):
    def test_goroutines_of_a_panic(self):
        text = (
            "panic: boom\n\ngoroutine 1 gp=0xc0 m=0 mp=0x5 [running]:\n"
            "main.(*Cart).Add[...]({0x1, 0x2?})\n\t/a.go:8 +0x65 fp=0x1 sp=0x2 pc=0x3\n"
            "...5 frames elided...\nmain.f(...)\n\t/a.go:9\n\n"
            "goroutine 7 [chan receive, 5 minutes]:\nmain.g()\n\t/a.go:3 +0x1\n"
            "created by main.main in goroutine 1\n\t/a.go:4 +0x2\nexit status 2\n"
        )
        running = {"main.f;[truncated];main.(*Cart).Add[...]": 1}
        self.assertEqual(self.stacks(text), {**running, "main.g": 1})
        self.assertEqual(self.stacks(text, "--metric=runnable"), running)
        self.assertEqual(self.functions(text, "--lines")["main.g"]["line"], 3)

    def test_jcmd_as_text_and_json(self):
        for name in ("jcmd.txt", "jcmd.json"):
            selves = self.selves(seed(f"jstack/{name}") * 2, "--thread=^main$")
            self.assertEqual(selves, {"java.util.zip.Deflater.deflateBytesBytes": 2})
        old = '9\n21.0.1\n\n#1 "main"\n      A.f(A.java:1)\n      A.main(A.java:2)\n\n'
        self.assertEqual(self.stacks(old), {"A.main;A.f": 1})

    def test_thread_info_with_an_owner_and_a_cut_stack(self):
        text = '"w" Id=9 BLOCKED on O@1 owned by "main" Id=1\n\tat app//A.f(A.java:9)\n'
        text += "\t-  blocked on O@1\n\t...\n\n"
        self.assertEqual(self.stacks(text, "--threads=id"), {"w tid=9;[truncated];A.f": 1})

    def test_jhsdb_has_lines_and_states(self):
        text = "Thread 11: (state = IN_JAVA)\n - A.f(int) @bci=5, line=9 (Compiled frame)\n\n"
        text += "Thread 12: (state = BLOCKED)\n - A.g() @bci=0 (Interpreted frame)\n"
        self.assertEqual(self.selves(text, "--metric=runnable"), {"A.f": 1})
        self.assertEqual(self.functions(text, "--lines")["A.f"]["line"], 9)

    def test_eu_stack_with_modules_and_places(self):
        text = "PID 9 - process\nTID 10:\n#0  0x01     poll@@GLIBC_2.2 - /lib/libc.so.6\n"
        text += "#1  0x02 - 1 - /bin/app\n#2  0x03 - 1 main - /bin/app\n    /a.c:12:3\n"
        self.assertEqual(self.stacks(text), {"main;[app];poll": 1})
        self.assertEqual(self.functions(text, "--lines")["main"]["line"], 12)

    def test_offcputime_is_in_microseconds_and_its_kernel_is_known(self):
        text = "Tracing off-CPU time (us) of all threads by user + kernel stack...\n^C\n"
        text += "    b'schedule'\n    --\n    nanosleep\n    -      sleep (1201)\n        50\n"
        self.assertEqual(self.stacks(text), {"nanosleep;schedule": 50e3})
        self.assertEqual(self.selves(text, "--hide-kind=kernel"), {"nanosleep": 50e3})


if __name__ == "__main__":
    main()
