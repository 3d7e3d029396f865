"""Long recordings and profiles of many names, under a cap on memory.

Cost follows the samples plus what is drawn. Samples times depth would be gigabytes here.
"""

import json

import extreme_profiles as made
from harness import INSTRUMENTED, main
from test_limits import MIB, Capped

SAMPLES = 20_000 if INSTRUMENTED else 600_000
NAMES = 8_000 if INSTRUMENTED else 200_000


class LongRecording(Capped):
    memory = 384 * MIB

    def test_a_page_a_chart_and_a_report_fit_for_each_format_and_order(self):
        for name, write, order in (
            ("V8, shuffled", made.cpuprofile, made.shuffled),
            ("V8, alternating", made.cpuprofile, made.alternating),
            ("trace", made.trace, made.shuffled),
            ("Firefox", made.firefox, made.shuffled),
        ):
            with self.subTest(name):
                self.file("in", write(order(SAMPLES)))
                self.run_tool("in", "-o", "a.html")
                self.assertIn("short calls", self.run_tool("in", "--view=chart").text)
                self.run_tool("report", "in", "-o", "site")
                for page in "a.html", "site/index.html":
                    self.assertIn('"lanes":', (self.folder / page).read_text())
                    self.assertLess((self.folder / page).stat().st_size, 8 * MIB)

    def test_a_chart_fits_reversed_in_part_and_in_every_output(self):
        self.file("in", made.cpuprofile(made.shuffled(SAMPLES)))
        for option in "--reverse", "--hide=level5", "--from=10%", "--preset=slide":
            with self.subTest(option):
                self.run_tool("in", "--view=chart", option, "-oa.svg", "-oa.png", "-oa.pdf")

    def test_all_detail_is_bounded(self):
        self.memory = 1024 * MIB
        self.file("in", made.cpuprofile(made.shuffled(SAMPLES)))
        self.run_tool("in", "--view=chart", "--detail=all", "-o", "a.html", "-o", "a.svg")

    def test_a_list_of_calls_is_refused_past_10_million_rows(self):
        self.file("in", made.cpuprofile(made.alternating(100_001)))
        self.assert_fails("limit is 10,000,000.*--from", "tree", "--calls", "in")
        self.assertEqual(len(self.report("tree", "", "in", "--calls", "--to=2ms")["calls"]), 200)


class ManyNames(Capped):
    memory = 320 * MIB

    def test_a_report_fits_and_lists_every_function(self):
        self.file("old", made.wide(NAMES, shift=0))
        self.file("new", made.wide(NAMES, shift=3))
        self.run_tool("report", "new", "--baseline=old", "-o", "site")
        summary = json.loads((self.folder / "site/summary.json").read_text())
        for rows in summary["functions"], summary["diff"]["functions"]:
            self.assertEqual(len(rows), NAMES + 1)


if __name__ == "__main__":
    main()
