import gzip

from dumps import CLEAN, Dumps
from harness import main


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


if __name__ == "__main__":
    main()
