import random
from collections import Counter

from harness import EXAMPLES, Case, main

CLEAN = "main;a 3\nmain;b 1\n"


class Grammar(Case):
    def test_loosely_written_lines_read_as_the_clean_ones(self):
        expected = self.run_tool(stdin=CLEAN).out
        for text in (
            "\ufeffmain;a 3\n\ufeffmain;b 1\n",
            "\n\nmain;a 3\n\n  \nmain;b 1\n\n",
            "  main;a   3 \t\nmain;b\t1  \n",
            "main; a 3\nmain ;;b; 1\n",
            "# total 4\n#mode: wall 1\nmain;a 3.0\nmain;b 1e0\n",
            "main;b 1\nmain;a 1\nmain;a 2\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.run_tool(stdin=text), (expected, ""))

    def test_a_banner_is_not_a_stack_even_if_it_ends_in_a_number(self):
        for banner in "Profile\n=======\nof my app\n", "Exported on 25 Dec 2026\n", "Samples: 4\n":
            with self.subTest(banner):
                selves = self.selves(banner + CLEAN, warning="Ignored .* line 1|:1: .*heading")
                self.assertEqual(selves, {"a": 3, "b": 1})

    def test_a_title_that_is_set_apart_and_a_total_below_are_left_out(self):
        for text in (
            "Run 2\n\n" + CLEAN,
            "myapp 2\n=======\n" + CLEAN,
            "myapp version 2\nrecorded today\n" + CLEAN,
            "Exported on 25 Dec 2026\n\na 3\nb 1\n",
            CLEAN + "Total samples: 4\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.selves(text, warning="heading"), {"a": 3, "b": 1})

    def test_what_may_be_a_title_or_a_stack_is_kept_with_a_note(self):
        for text in "Run 2\n" + CLEAN, "Load the file 2\na 3\nb 1\n":
            with self.subTest(text):
                self.assertEqual(self.top(text, warning="line 1, .* read as a stack")["total"], 6)
                self.assertEqual(self.top(self.run_tool("convert", stdin=text).out)["total"], 6)
        self.assertEqual(self.top("Run 2\nRun;a 3\n")["total"], 5)

    def test_a_class_descriptor_and_its_method_are_one_frame(self):
        text = "java;Ldemo/Till;.sum 5\njava;Ldemo/Till;::add_[j] 3\n"
        self.assertEqual(self.stacks(text), {"java;demo/Till:.sum": 5, "java;demo/Till:::add": 3})
        self.assertEqual(self.functions(text)["demo/Till:.sum"]["kind"], "java")
        for stack, frames in (
            ("La/B;.<init>;LTill;::run;f", ("a/B:.<init>", "LTill:::run", "f")),
            ("La/B;.f(La/C;I)[La/D;;g", ("a/B:.f", "g")),
            ("La/B$$Lambda$7/0x1f;::run", ("a/B$$Lambda:::run",)),
            ("Loop;::f;LZ4_pack;.plt", ("Loop", "::f", "LZ4_pack", ".plt")),
            ("Lib/a.py;.g", ("Lib/a.py", ".g")),
        ):
            with self.subTest(stack):
                self.assertEqual(self.paths(f"{stack} 1\n"), {frames: 1})

    def test_a_class_that_calls_a_name_with_a_dot_stays_apart_and_reads_back(self):
        text = "La/B;.f 1\nLa/B; .f 2\nLa/B;g 4\nLa/B;.f 8\n"
        expected = {("a/B:.f",): 9, ("La/B", ".f"): 2, ("La/B", "g"): 4}
        self.assertEqual(self.paths(text), expected)
        self.assertEqual(self.paths(self.run_tool("convert", stdin=text).out), expected)

    def test_naming_the_format_keeps_what_looks_like_a_banner(self):
        selves = self.selves("Wait for it 5\n" + CLEAN, "--input-format", "folded")
        self.assertEqual(selves["Wait for it"], 5)

    def test_a_wordy_name_with_callees_is_no_banner(self):
        self.assertEqual(self.top("Sort Worker Pool 50\nSort Worker Pool;a 10\n")["total"], 60)

    def test_bad_lines_are_counted_and_the_first_shown(self):
        text = CLEAN * 3 + "oops\nmain;c -1\nmain;c 1e999\nmain;c 0x10\nmain;c nan\n"
        warning = "Ignored 5 lines with invalid format: line 7 'oops', line 8 .* and more"
        self.assertEqual(self.top(text, warning=warning)["total"], 12)

    def test_strict_makes_a_warning_an_error_and_quiet_hides_it(self):
        self.assert_fails("line 3 'oops'.*--strict", "--strict", stdin=CLEAN + "oops\n")
        self.assertEqual(self.top(CLEAN + "oops\n", "-q")["total"], 4)

    def test_a_line_that_is_cut_off_is_left_out_with_a_warning(self):
        top = self.top(CLEAN + "main;pars", warning="<stdin>:3: .*truncated")
        self.assertEqual(top["total"], 4)

    def test_invalid_utf8_is_replaced_with_one_warning(self):
        result = self.run_tool("top", stdin=b"main;caf\xe9 3\nmain;ok 1\nmain;th\xe9 1\n")
        self.assertIn("caf\ufffd", result.text)
        self.assertIn("5 samples", result.text)
        self.assertRegex(result.err, r"\A[^\n]*warning: <stdin>:1: [^\n]*--encoding\n\Z")

    def test_fractions_are_kept_and_take_a_unit(self):
        text = "main;a 0.25\nmain;b 0.125\n"
        self.assertEqual(self.selves(text), {"a": 0.25, "b": 0.125})
        self.assertIn("a (0.25 samples, 66.67%)", self.picture(text).tooltips)
        tooltips = self.picture(text, "--unit", "s").tooltips
        self.assertEqual(tooltips[2:], ["a (250 ms, 66.67%)", "b (125 ms, 33.33%)"])
        self.assertEqual(self.top("a 2048\n", "--unit", "bytes")["unit"], "bytes")

    def test_huge_counts_do_not_wrap(self):
        text = "a 18446744073709551615\nb 18446744073709551615\n"
        self.assertEqual(self.top(text)["total"], 2.0**65)
        self.assertRegex(self.picture(text).frame("b").tooltip, r"50\.00%")
        self.assert_fails("add up to more than", stdin="a 1e308\nb 1e308\n")

    def test_a_rust_array_type_is_one_frame(self):
        for stack, frames in (
            ("main;hash<[u8; 32]>", ["main", "hash<[u8; 32]>"]),
            ("f<[[u8; 4]; 2]>;g", ["f<[[u8; 4]; 2]>", "g"]),
            ("a[; b;c]", ["a[", "b", "c]"]),
            ("a[x;y]", ["a[x", "y]"]),
        ):
            with self.subTest(stack):
                self.assertEqual([f.name for f in self.picture(f"{stack} 4\n").frames[1:]], frames)

    def test_lines_that_start_alike_are_still_split_each_on_its_own(self):
        text = "m;a[; b] 1\nm;a[; b 2\nm;a[; b] 4\nm;ab 8\nm;a 16\nm;a;b 32\n"
        self.assertEqual(self.selves(text), {"a[; b]": 5, "b": 34, "ab": 8, "a": 16})

    def test_a_function_is_drawn_once_whatever_sorts_between_its_lines(self):
        stacks = self.picture("main;f 1\nmain;f.cold 1\nmain;f;g 1\n").stacks()
        self.assertEqual(stacks, {"main": "3", "main;f": "2", "main;f.cold": "1", "main;f;g": "1"})

    def test_weight_without_a_stack_is_kept(self):
        self.assertEqual(self.selves(CLEAN + " 2\n")["[no stack]"], 2)

    def test_many_lines_across_many_reads_add_up(self):
        generator = random.Random(1)
        names = [f"function_{'x' * generator.randrange(60)}{i}" for i in range(5000)]
        lines = [
            (generator.choices(names, k=generator.randint(1, 20)), generator.randint(1, 99))
            for _ in range(8000)
        ]
        expected = Counter()
        for stack, count in lines:
            expected[stack[-1]] += count
        text = "".join(f"{';'.join(stack)} {count}\n" for stack, count in lines)
        self.assertEqual(self.selves(text), expected)

    def test_long_lines_that_share_their_start_with_distant_ones_add_up(self):
        generator = random.Random(2)
        names = [f"f{i}<[u8; {i}]>" if i % 9 == 0 else f"function_{i:025}" for i in range(30)]
        stacks = [generator.choices(names, k=60) for _ in range(5)]
        for _ in range(1500):
            start = generator.choice(stacks)[: generator.randint(1, 70)]
            stacks.append(start + generator.choices(names, k=generator.randint(0, 20)))
        text = "".join(";".join(stack) + " 1\n" for stack in stacks * 2)
        self.assertEqual(self.paths(text), Counter(map(tuple, stacks * 2)))


class Detection(Case):
    def test_other_text_whose_lines_end_in_numbers_is_of_an_unknown_format(self):
        for name, text in {
            "log": "2026-01-02 10:00:01 INFO served 12\n2026-01-02 10:00:02 INFO served 14\n",
            "log with semicolons": "Jan 2 10:00:01 app: PATH=a;b status 1\n" * 3,
            "log without times": "[INFO] request served in 12\nconnection was lost; retry 3\n",
            "log with one stack": "request served in 12\n" * 50 + "a;b 1\n",
            "csv": "name, age, score\nann, 31, 7\nbob, 45, 9\n",
            "csv with addresses": "ann,Main Street 7\nbob,Broadway 9\n",
            "csv with semicolons": "name; age; score\nann; 31; 7\nbob; 45; 9\n",
            "two numbers": "1 5\n2 7\n",
            "table of numbers": "1 0.5 7 3\n2 0.25 9 4\n",
            "table with names": "ann   31   7   2\nbob   45   9   1\n",
            "settings": "width = 12\nheight = 14\n",
            "meminfo": "Active: 12\nInactive: 14\n",
        }.items():
            with self.subTest(name):
                self.assert_fails("unknown format.*--input-format", stdin=text)

    def test_unusual_stacks_are_still_folded(self):
        for text in (
            "main 2\noperator new 1\n",
            "0x4005d0 2\n0x4005f8 1\n",
            "f(int, char const*) 2\nrun (my app.py:3) 1\n",
            "1234 1\n1234;main 2\n",
            "1;2;3 3\n",
            "2026-01-02 10:00:01;main 3\n",
            "gc task thread 1\nvm periodic task 1\nmain;f 1\n",
            "main; parse the input; f 3\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.top(text)["total"], 3)

    def test_one_odd_line_is_folded(self):
        names = "=1+1", "+1", "-2", "@", "*", "1", "a,b", "x=1", "operator=", "{}", "a b c", "é è ê"
        for name in *names, "=1 + 1", "@SUM(A1:A2)", "-[Foo bar:]":
            for end in "\n", "":
                with self.subTest(name):
                    self.assertEqual(self.selves(f"{name} 3{end}"), {name: 3})
        self.assertEqual(self.top("=1+1 3\n-2+3 4\n")["total"], 7)

    def test_one_line_of_a_log_is_not(self):
        for text in "error: exit status 1\n", "10:00:01 served 12\n", "1 0.5 7 3\n":
            self.assert_fails("unknown format", stdin=text)

    def test_stacks_are_found_under_a_program_s_own_output(self):
        self.assertEqual(self.top("still working\n" * 30 + CLEAN, warning="Ignored 30")["total"], 4)

    def test_naming_the_format_reads_what_detection_refuses(self):
        self.assertEqual(self.selves("1 5\n2 7\n", "--input-format", "folded"), {"1": 5, "2": 7})


class TwoColumns(Case):
    def test_a_cut_between_the_last_two_counts_leaves_a_diff(self):
        top = self.top("m;a 1 2\nm;b 3 4\nm;c 50", warning="truncated")
        self.assertEqual((top["format"], top["total"]), ("folded-diff", 6))

    def test_a_name_that_ends_in_a_number_is_not_a_diff(self):
        self.assertEqual(self.selves("worker 7 30\nmain;b 10\n"), {"worker 7": 30, "b": 10})

    def test_widths_follow_the_second_count_and_the_caption_gives_both(self):
        text = "main;a 5 3\nmain;b 2 1\n"
        self.assertEqual(self.selves(text, warning="before and after"), {"a": 3, "b": 1})
        self.assertEqual(self.picture(text).caption, "7 to 4 samples (-43%)")
        self.assertEqual(self.selves(text, "--input-format", "folded"), {"a 5": 3, "b 2": 1})

    def test_a_stack_that_repeats_shows_the_first_number_to_be_part_of_a_name(self):
        text = "main;layer 1 900\nmain;layer 2 100\n"
        self.assertEqual(self.selves(text), {"layer 1": 900, "layer 2": 100})
        self.assertEqual(self.selves(text, "--input-format", "folded-diff"), {"layer": 1000})

    def test_where_both_readings_are_possible_a_note_says_which_was_taken(self):
        text = "main;run line 12 30\nmain;load line 40 10\n"
        found = self.selves(text, "--strict", warning="before and after.*--input-format folded\n")
        self.assertEqual(found, {"run line": 30, "load line": 10})
        self.assertEqual(self.top(text, "--input-format", "folded-diff")["total"], 40)
        joined = "main;f 3 0\nmain;f 1 2\n"
        self.top(joined, warning="stacks repeat.*--input-format folded-diff")

    def test_commands_that_compare_expect_two_counts(self):
        text = "main;run line 12 30\nmain;load line 40 10\n"
        for command in "diff", "check":
            self.assertNotIn("two numbers", self.run_tool(command, stdin=text).err)

    def test_a_clear_diff_needs_no_note(self):
        for text in "m;a 5 0\nm;b 2 1\n", "m 5 3\nm;b 2 1\n", "m;a_[k] 5 3\nm;b 2 1\n":
            self.assertEqual(self.top(text)["format"], "folded-diff")

    def test_a_last_line_without_a_newline_is_whole_below_names_that_go_on_with_a_number(self):
        self.assertEqual(self.top("m;run line 12 30\nm;load line 40 10\nm;c 50")["total"], 90)

    def test_a_late_line_with_one_count_stops_the_read(self):
        text = "".join(f"main;f{i} 7 30\n" for i in range(10000)) + "main;b 10\n"
        self.assert_fails("<stdin>:10001: .*--input-format folded", stdin=text)


class AsyncProfiler(Case):
    STATES = "a/B.run_[0];a/B.f_[j] 1\na/B.run_[j];a/B.f_[i] 2\na/B.run_[1];a/B.f_[j];sys_[k] 4\n"
    THREADS = "[pool tid=1];run 1\n[pool tid=2];run 2\n[tid=3];gc 4\n"

    def test_suffixes_leave_the_name_and_states_merge(self):
        stacks = self.picture(self.STATES).stacks()
        self.assertEqual(stacks, {"a/B.run": "7", "a/B.run;a/B.f": "7", "a/B.run;a/B.f;sys": "4"})
        kinds = {name: row["kind"] for name, row in self.functions(self.STATES).items()}
        self.assertEqual(kinds, {"a/B.run": "java", "a/B.f": "java", "sys": "kernel"})

    def test_states_part_on_request(self):
        rows = self.top(self.STATES, "--split-states")["functions"]
        totals = {row["state"]: row["total"] for row in rows if row["name"] == "a/B.run"}
        self.assertEqual(totals, {"interpreted": 1, "optimized": 2, "baseline": 4})
        self.assertIn("a/B.run [baseline]", self.picture(self.STATES, "--split-states").stacks())

    def test_an_allocated_class_is_neither_kernel_nor_inlined(self):
        text = "a/B.f;int[]_[k] 1\na/B.f;java/lang/String_[i] 1\na/B.f;SyS_read_[k] 1\n"
        kinds = {name: row["kind"] for name, row in self.functions(text).items()}
        self.assertEqual(
            kinds,
            {"a/B.f": "java", "int[]": "class", "java/lang/String": "class", "SyS_read": "kernel"},
        )

    def test_only_a_leaf_can_be_a_class(self):
        self.assertEqual(self.functions("main;Foo.Bar_[i];x 2\n")["Foo.Bar"]["kind"], "java")

    def test_threads_are_as_written_unless_grouped(self):
        self.assertEqual(self.picture(self.THREADS).stacks()["[pool tid=2];run"], "2")
        self.assertEqual(self.picture(self.THREADS, "--threads", "name").stacks()["pool;run"], "3")
        merged = self.picture(self.THREADS, "--threads", "merge").stacks()
        self.assertEqual(merged, {"run": "3", "gc": "4"})
        self.assertEqual(set(self.functions(self.THREADS)), {"run", "gc"})

    def test_names_are_demangled_unless_raw(self):
        self.assertEqual(self.selves("main;_ZN4shop3taxEd_[i] 1\n"), {"shop::tax": 1})
        self.assertEqual(self.selves("main;_Z4betav 1\n", "--raw-names"), {"_Z4betav": 1})

    def test_a_real_profile_has_the_total_of_its_last_column(self):
        text = (EXAMPLES / "board.collapsed").read_text()
        expected = sum(int(line.split()[-1]) for line in text.splitlines())
        self.assertEqual(self.top(text)["total"], expected)


if __name__ == "__main__":
    main()
