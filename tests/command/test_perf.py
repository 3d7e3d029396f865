import gzip

from harness import EXAMPLES, Case, main

HEADER = "app 10 1.0: 250000 cpu-clock:"
FRAMES = "\t401000 f+0x1 (/app)\n\t401100 main+0x2 (/app)\n"
TWO = f"{HEADER}\n{FRAMES}\napp 10 1.1: 750000 cpu-clock:\n\t402000 g+0x1 (/app)\n"


def sample(*frames, header=HEADER):
    return header + "\n" + "".join(f"\t{frame}\n" for frame in frames) + "\n"


class Headers(Case):
    def test_periods_are_the_weight_and_samples_a_second_metric(self):
        top = self.top(TWO)
        self.assertEqual((top["format"], top["unit"], top["total"]), ("perf", "nanoseconds", 1e6))
        picture = self.picture(TWO)
        self.assertEqual(picture.caption, "1 ms in 2 samples · cpu-clock")
        self.assertEqual(picture.frame("f").tooltip, "f (250 µs, 25.00%)")
        self.assertEqual(self.selves(TWO, "--metric", "samples"), {"f": 1, "g": 1})

    def test_every_shape_of_header_gives_its_thread_event_and_weight(self):
        for header, thread, metric, weight in (
            ("shop 18573 1378.525196: 2004008 cpu-clock:", "shop", "cpu-clock", 2004008),
            ("iperf 27409/28744 [000] 441995.133575: cpu-clock:", "iperf", "cpu-clock", 1),
            ("java 19983 cycles:", "java", "cycles", 1),
            ("db worker 2 23576 [001] U 1421.5: 33 cycles:u:", "db worker 2", "cycles:u", 33),
            ("shop 24114 1425.914816739: 50 faults/period=50/:", "shop", "faults/period=50/", 50),
            ("shop 2 [001] 1.4: sched:sched_switch: prev=a 3: b", "shop", "sched:sched_switch", 1),
            ("io:pool/1 7 1.5: 9 cycles: ", "io:pool/1", "cycles", 9),
            (":-1 -1/-1 [003] 1.5: 9 cycles:", ":-1", "cycles", 9),
            ("dd 1234 1.5: 9 cycles:", "dd", "cycles", 9),
            ("#worker 1 1.5: 9 cycles:", "#worker", "cycles", 9),
            ("Render Thread\t31/32 [004] 1.5: 9 cpu-cycles:", "Render Thread", "cpu-cycles", 9),
            ("db worker 2 23576 cycles:", "db worker 2", "cycles", 1),
            ("db worker 2 23576     250000 cycles:", "db worker 2", "cycles", 250000),
            ("db worker 2 23576 ", "db worker 2", "samples", 1),
            ("dd 1234", "dd", "samples", 1),
            ("shop 7  1.500000:         12 ", "shop", "events", 12),
            ("shop ", "shop", "samples", 1),
            ("     250000 ", "", "events", 250000),
            ("     250000 cycles: ", "", "cycles", 250000),
        ):
            with self.subTest(header):
                text = f"{header}\n{FRAMES}\n" * 2
                top = self.top(text)
                self.assertEqual((top["metric"], top["total"]), (metric, 2 * weight))
                leaf = list(self.picture(text).stacks())[-1]
                self.assertEqual(leaf, f"{thread};main;f".lstrip(";"))

    def test_samples_without_any_header_are_told_apart_by_blank_lines(self):
        text = "\n\t401000 f\n\t401100 main\n\n\n\t401200 g\n\t401100 main\n\n"
        self.assertEqual(self.picture(text).stacks(), {"main": "2", "main;f": "1", "main;g": "1"})

    def test_events_are_never_added_up_and_the_others_are_named(self):
        text = sample("1 touch (/a)", header="a 1 1.0: 50 page-faults:") + TWO
        top = self.top(text, warning="first event, 'page-faults'; --metric .*'cpu-clock'")
        self.assertEqual((top["metric"], top["unit"], top["total"]), ("page-faults", "count", 50))
        self.assertEqual(self.selves(text, "--metric", "cpu-clock"), {"f": 250000, "g": 750000})
        self.assertIn("touch (50 page-faults, 100.00%)", self.picture(text, "--strict").tooltips)
        self.assert_fails("no metric 'x'.*'page-faults'.*'cpu-clock'", "--metric", "x", stdin=text)

    def test_without_call_chains_each_line_is_a_sample(self):
        for header in (
            "            shop 23960  1424.542170:          1 cycles: ",
            "              dd 23960 ",
            "              dd cycles: ",
            "12641.470507: ",
            "",
        ):
            with self.subTest(header):
                lines = ("ffffffff8133f516 fault+0xa6", "          401000 f", "          401000 f")
                text = "".join(f"{header} {line} (/app)\n" for line in lines)
                self.assertEqual(self.selves(text), {"fault": 1, "f": 2})
                self.assertEqual(self.selves(text.replace(" (/app)", "")), {"fault": 1, "f": 2})

    def test_threads_all_count_when_only_some_names_end_in_a_number(self):
        chained = "".join(f"{comm} \n{FRAMES}\n" for comm in ("db worker 2", "app", "dd"))
        self.assertEqual(self.selves(chained), {"f": 3})
        flat = "".join(f"{comm:>16} {401000:17} f\n" for comm in ("db worker 2", "app", "dd"))
        self.assertEqual(self.selves(flat), {"f": 3})

    def test_columns_after_the_only_frame_are_ignored(self):
        text = f"{HEADER}  401000 f+0x3a (/app) ilen: 2 insn: 48 89\n"
        self.assertEqual(self.selves(text), {"f": 250000})

    def test_an_event_may_be_named_without_its_terms(self):
        text = sample("1 f (/a)", header="a 1 1.0: 50 faults/period=50/:")
        text += sample("1 g (/a)", header="a 1 1.0: 7 cycles:u:")
        self.assertEqual(self.selves(text, "--metric", "cycles"), {"g": 7})

    def test_a_header_without_frames_still_counts(self):
        stacks = self.picture(sample() + TWO, "--metric", "samples").stacks()
        self.assertEqual((stacks["app"], stacks["app;[no stack]"]), ("3", "1"))

    def test_threads_go_by_name_or_as_asked(self):
        text = sample("1 f (/a)", header="w 5/6 cycles:") + sample("1 f (/a)", header="w 7 cycles:")
        self.assertEqual(self.picture(text).stacks(), {"w": "2", "w;f": "2"})
        self.assertEqual(self.picture(text, "--threads", "merge").stacks(), {"f": "2"})
        self.assertEqual(self.picture(text, "--threads", "id").stacks()["w tid=6;f"], "1")


class Frames(Case):
    def test_names_are_tidied(self):
        for line, name in (
            ("401000 Box<void (int)>::call+0x1 (/app)", "Box<void (int)>::call"),
            ("401000 (anonymous namespace)::tax(int)+0x1 (/app)", "(anonymous namespace)::tax"),
            ("401000 A::operator()(int) const+0x1 (/app)", "A::operator()"),
            ("401000 A::operator->+0x1 (/app)", "A::operator->"),
            ("401000 operator+ (/lib/libstdc++.so)", "operator+"),
            ("401000 http.(*Client).Do+0x1 (/my app (2)/x (deleted))", "http.(*Client).Do"),
            ("401000 [unknown] (/usr/lib/libc.so.6)", "[libc.so.6]"),
            ("401000 [unknown] ([kernel.kallsyms])", "[[kernel.kallsyms]]"),
            ("401000 [unknown] ([unknown])", "[unknown]"),
            ("401000  (/app)", "[app]"),
            ("401000 it's \"quoted\";x (/app)", "it's \"quoted\":x"),
            ("401000 _ZN4shop3taxEd+0x1 (/app)", "shop::tax"),
            ("401000 _$LT$a..B$GT$::f::h0123456789abcdef+0x1 (/app)", "<a::B>::f"),
            ("401000 core::fmt::write::h0123456789abcdef (/app)", "core::fmt::write"),
        ):
            with self.subTest(line):
                self.assertEqual(list(self.selves(sample(line))), [name])

    def test_raw_names_lose_only_the_offset(self):
        text = sample("1 _Z1fv+0x1 (/app)") + sample("1 g(int);+0x1 (/app)")
        self.assertEqual(set(self.selves(text, "--raw-names")), {"_Z1fv", "g(int);"})

    def test_the_module_gives_the_kind(self):
        for module, kind in (
            ("[kernel.kallsyms]", "kernel"),
            ("[ext4]", "kernel"),
            ("/boot/vmlinux-6.1", "kernel"),
            ("/lib/modules/6.1/xfs.ko.xz", "kernel"),
            ("[vdso]", "native"),
            ("[unknown]", "native"),
            ("/tmp/perf-12.map", "jit"),
            ("/tmp/jitted-12-3.so", "jit"),
        ):
            with self.subTest(module):
                self.assertEqual(self.functions(sample(f"1 f ({module})"))["f"]["kind"], kind)

    def test_a_jit_chain_is_several_frames(self):
        line = "1 La/B;::f->La/C;::g->La/D;::h+0x4b (/tmp/perf-12.map)"
        stacks = self.picture(sample(line, header="java 1 cycles:") * 2).stacks()
        self.assertEqual(stacks["java;a/B:::f;a/C:::g;a/D:::h"], "2")

    def test_java_names_are_tidied_without_a_module_too(self):
        text = sample("401000 La/B$$Lambda$7/0x00007f4a;::run", header="java 1 cycles:")
        self.assertEqual(self.selves(text), {"a/B$$Lambda:::run": 1})

    def test_node_frames_have_a_place_and_merge_across_tiers(self):
        text = sample("1 JS:*fib /my app/work.js:1:13+0x1 (/tmp/perf-1.map)")
        text += sample("1 LazyCompile:~fib /my app/work.js:1:13 (/tmp/perf-1.map)")
        expected = {"self": 5e5, "total": 5e5, "kind": "app", "file": "/my app/work.js", "line": 1}
        self.assertEqual(self.functions(text), {"fib": {"name": "fib", **expected}})

    def test_inlined_code_is_a_frame_in_the_module_of_its_host(self):
        text = sample("2ff9 mix+0x2 (inlined)", "2ff9 sum+0x2 (/shop)", "3000 main (/shop)")
        self.assertIn("app;main;sum;mix", self.picture(text).stacks())
        self.assertEqual(self.functions(text)["mix"]["module"], "shop")

    def test_one_name_in_two_modules_is_one_function_in_two_colours(self):
        text = sample("1 memcpy ([kernel.kallsyms])") + sample("1 memcpy (/libc.so.6)") * 3
        self.assertEqual(self.selves(text), {"memcpy": 1e6})
        self.assertEqual(self.picture(text).words[2:6], ["libc", "75%", "kernel", "25%"])


class Order(Case):
    def calls(self, text, *arguments):
        report = self.report("tree", text, "--calls", *arguments)
        calls = [(call["name"], call["start"], call["duration"]) for call in report["calls"]]
        return report["time_unit"], [call for call in calls if call[0] != "app"]

    @staticmethod
    def samples(*pairs):
        return "".join(sample(f"1 {name} (/a)", header=f"app {rest}") for name, rest in pairs)

    def test_a_clock_sample_lasts_its_period_on_the_track_of_its_thread_id(self):
        text = self.samples(
            ("f", "1 441995.000001: 1000 cpu-clock:"),
            ("g", "2 441995.000001500: 1000 cpu-clock:"),
            ("f", "1 441995.000002: 1000 cpu-clock:"),
            ("h", "1 441995.000009: 700 cpu-clock:"),
        )
        expected = ("nanoseconds", [("f", 0, 2000), ("h", 8000, 700), ("g", 500, 1000)])
        self.assertEqual(self.calls(text), expected)
        self.assertEqual(self.calls(text, "--metric", "samples"), expected)

    def test_other_events_last_until_the_next_of_their_own(self):
        text = self.samples(
            ("f", "1 1.000: 77 cycles:"),
            ("x", "1 1.001: 1 faults:"),
            ("g", "1 1.002: 99 cycles:"),
        )
        calls = [("f", 0, 2e6), ("g", 2e6, 2e6)]
        self.assertEqual(self.calls(text, "--metric", "cycles"), ("nanoseconds", calls))

    def test_without_times_samples_are_counted_off(self):
        text = self.samples(*((name, "1     250000 cpu-clock:") for name in "ffgf"))
        self.assertEqual(self.calls(text), ("count", [("f", 0, 2), ("g", 2, 1), ("f", 3, 1)]))


class Files(Case):
    def test_text_that_only_resembles_frames_is_of_an_unknown_format(self):
        for text in (
            "Stock\n    1200 apples (red)\n    3400 pears (green)\n",
            "Stock\n\t12 apples\n\t34 pears\n",
            "\t1200\tapples\tred\n\t3400\tpears\tgreen\n",
            "apples                 1200 red\npears                  3400 green\n",
            "Run 5 results:\n    1200 passed\n    3400 failed\n",
            "probe\n\t556c492f6be0 f(int)+21 (/app)\n\t556c492f6cb5 main+101 (/app)\n",
            "# Overhead  Samples  Command\n    21.43%          1069  app  libc.so  [.] f\n",
        ):
            with self.subTest(text):
                self.assert_fails("unknown format", stdin=text)

    def test_indents_and_lines_that_are_no_samples_change_nothing(self):
        expected = self.run_tool(stdin=TWO).out
        for name, text in {
            "no indent": TWO.replace("\t", ""),
            "comments": "# ========\n# cmdline : perf record\n#\n" + TWO,
            "source lines": TWO.replace("(/app)\n", "(/app)\n  app.c:23\n"),
            "records": "app 10 0.5: PERF_RECORD_COMM: app:10/10\n" + TWO,
        }.items():
            with self.subTest(name):
                self.assertEqual(self.run_tool(stdin=text), (expected, ""))

    def test_a_banner_is_skipped_even_if_it_looks_like_a_header(self):
        for banner in "Warning:\nProcessed 9 events and lost 1 chunks!\n\n", "Run 5 results:\n":
            with self.subTest(banner):
                top = self.top(banner + TWO, warning="Ignored")
                self.assertEqual((top["metric"], top["total"]), ("cpu-clock", 1e6))

    def test_frames_that_have_lost_their_header_join_no_other_sample(self):
        text = FRAMES + "\n" + sample("1 g (/app)") + "garbled\n" + FRAMES
        self.assertEqual(self.selves(text, warning="Ignored 5 lines"), {"g": 250000})
        self.assertEqual(list(self.picture(text).stacks()), ["app", "app;g"])
        commented = sample("1 g (/app)") + f"# {HEADER}\n{FRAMES}"
        self.assertEqual(list(self.picture(commented).stacks()), ["app", "app;g"])

    def test_wherever_a_line_is_cut_the_whole_samples_remain(self):
        last = f"{HEADER}\n{FRAMES}"
        for size in range(1, len(last) - 1):
            if "\n" in last[size - 1 : size + 1]:
                continue  # a cut between lines cannot be told from the end of a sample
            with self.subTest(last[:size]):
                selves = self.selves(TWO + "\n" + last[:size], warning="truncated")
                self.assertEqual(selves, {"f": 250000, "g": 750000})

    def test_a_truncated_gzip_file_loses_only_its_unfinished_sample(self):
        packed = gzip.compress(f"{HEADER}\n{FRAMES}\n".encode() * 3, compresslevel=0)
        cut = packed[: packed.rindex(b"\t401100")]
        functions = self.functions(cut, warning="gzip data is truncated")
        self.assertEqual((functions["f"]["self"], functions["main"]["total"]), (500000, 500000))

    def test_a_real_profile_has_the_sum_of_its_periods(self):
        text = (EXAMPLES / "shop.perf.txt").read_text()
        headers = [line for line in text.splitlines() if line.endswith("cpu-clock: ")]
        self.assertEqual(self.top(text)["total"], sum(int(h.split()[-2]) for h in headers))
        self.assertEqual(self.top(text * 9, "--metric", "samples")["total"], 9 * len(headers))


if __name__ == "__main__":
    main()
