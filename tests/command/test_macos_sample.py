from dumps import CLEAN, Dumps, sample_report
from harness import main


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
