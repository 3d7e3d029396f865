"""`diff` as a table."""

import csv
import io

from harness import Case, main

BEFORE = "m;keep 6000\nm;gone 400\nm;slow;work 1000\nm;fast 900\nm;steady 50\n"
AFTER = "m;keep 6050\nm;fresh 200\nm;slow;work 2000\nm;fast 600\nm;steady 50\n"


class DiffTable(Case):
    def sides(self, before=BEFORE, after=AFTER):
        return self.file("old", before), self.file("new", after)

    def diff(self, before, after, *arguments):
        return self.report("diff", "", *self.sides(before, after), *arguments)

    def rows(self, *arguments):
        return {row["name"]: row for row in self.diff(*arguments)["functions"]}

    def test_json_has_the_real_amounts_of_both_sides(self):
        report = self.diff("main;keep 60\nmain;gone 40\n", "main;keep 60\n")
        self.assertEqual([report[key] for key in ("unit", "before", "after")], ["count", 100, 60])
        self.assertEqual(report["samples"], {"before": 100, "after": 60})
        self.assertEqual(report["runs"], {"before": 1, "after": 1})
        self.assertIs(report["normalized"], False)
        gone = report["functions"][0]
        self.assertEqual(gone["name"], "gone")
        self.assertEqual(gone["before"], {"self": 40, "total": 40})
        self.assertEqual(gone["after"], {"self": 0, "total": 0})

    def test_rows_go_by_finding_and_then_by_change_of_self_and_of_total(self):
        self.assertEqual(
            list(self.rows(BEFORE, AFTER)),
            ["work", "fresh", "slow", "m", "gone", "fast", "keep", "steady"],
        )

    def test_each_row_has_a_status_and_unless_new_a_ratio(self):
        rows = self.rows(BEFORE, AFTER)
        expected = {
            "slow": ("grew", 1),
            "gone": ("removed", -1),
            "fresh": ("new", None),
            "steady": ("same", 0),
        }
        for name, pair in expected.items():
            self.assertEqual((rows[name]["status"], rows[name].get("change")), pair)
        self.assertEqual((rows["fast"]["status"], rows["keep"]["status"]), ("shrank", "noise"))
        self.assertEqual(rows["slow"]["self_status"], "same")

    def test_without_counts_nothing_is_called_noise(self):
        self.assertEqual(self.rows(BEFORE, AFTER, "--unit", "ms")["keep"]["status"], "grew")
        text = self.run_tool("diff", *self.sides(), "--unit", "ms").text
        self.assertNotIn("~", text)
        self.assertIn("no sample counts", text)

    def test_people_see_both_sides_and_what_is_noise(self):
        lines = self.run_tool("diff", *self.sides(), "--top=0").text.splitlines()
        self.assertEqual(lines[0], "old to new: 8,350 to 8,900 samples (+6.6%)")
        self.assertEqual(lines[3].split()[:7], ["1,000", "2,000", "+100%"] * 2 + ["work"])
        self.assertEqual(lines[9].split()[:7], ["6,000", "6,050", "~+0.8%"] * 2 + ["keep"])
        markdown = self.run_tool("diff", *self.sides(), "--format", "markdown").text
        self.assertIn("| 400 | 0 | -100% | 400 | 0 | removed | `gone` |", markdown)

    def test_csv_has_flat_columns(self):
        text = self.run_tool("diff", *self.sides(), "--format", "csv").text
        rows = {row["name"]: row for row in csv.DictReader(io.StringIO(text))}
        keys = ["before_self", "before_total", "after_self", "after_total", "change", "status"]
        self.assertEqual([rows["slow"][key] for key in keys], "0 1000 0 2000 1 grew".split())
        self.assertEqual(rows["fresh"]["change"], "")

    def test_normalize_ranks_by_share_but_keeps_real_amounts(self):
        sides = "a 8000\nb 1000\nc 1000\n", "a 16000\nb 3000\nc 1000\n"
        rows = self.rows(*sides, "--normalize")
        self.assertEqual(list(rows), ["b", "c", "a"])
        self.assertEqual([row["change"] for row in rows.values()], [0.5, -0.5, 0])
        self.assertEqual(rows["b"]["before"]["total"], 1000)
        text = self.run_tool("diff", *self.sides(*sides), "--normalize").text
        self.assertRegex(text, r"10\.00% +15\.00% +\+50% +b")

    def test_a_two_column_file_reads_either_way_round(self):
        for flags, expected in ([], (100, 300, 2)), (["--negate"], (300, 100, -2 / 3)):
            report = self.report("diff", "m;f 100 300\n", "--input-format", "folded-diff", *flags)
            self.assertEqual((report["before"], report["after"]), expected[:2])
            self.assertAlmostEqual(report["functions"][0]["change"], expected[2])

    def test_recursion_counts_once(self):
        row = self.rows("f;f;f 100\n", "f;f;f 200\nf 100\n")["f"]
        self.assertEqual((row["before"]["total"], row["after"]["total"]), (100, 300))

    def test_top_limits_the_rows(self):
        self.assertEqual(list(self.rows(BEFORE, AFTER, "--top", "2")), ["work", "fresh"])
        many = "".join(f"f{i} 5\n" for i in range(30))
        self.assertEqual(len(self.rows(many, many)), 30)
        text = self.run_tool("diff", *self.sides(many + "g 900\n", many.replace(" 5", " 500"))).text
        self.assertIn("… and 10 more that grew and 1 that shrank; --top 0", text)

    def test_threads_are_not_functions(self):
        sample = "{} 7 1.0: 1 cycles:\n\t1 work (/bin/app)\n\n"
        before = sample.format("one") + sample.format("two")
        self.assertEqual(list(self.rows(before, before * 2)), ["work"])

    def test_several_runs_give_their_mean(self):
        runs = [
            f"--{side}={self.file(f'run{count}', f'f {count}')}"
            for side, count in [("before", 100), ("before", 200), ("after", 450)]
        ]
        report = self.report("diff", "", *runs)
        self.assertEqual((report["before"], report["after"], report["change"]), (150, 450, 2))
        self.assertEqual(report["runs"], {"before": 2, "after": 1})
        self.assertEqual(report["samples"], {"before": 300, "after": 450})


if __name__ == "__main__":
    main()
