"""`trend` and `report --history`, on histories whose changes are known."""

import csv
import io
import json
import re
from xml.etree import ElementTree

from harness import SVG, Case, main
from histories import between, builds


class History(Case):
    def write(self, count, **how):
        (self.folder / "history").mkdir(exist_ok=True)
        for number, text in enumerate(builds(count, **how), 1):
            self.file(f"history/b{number}.folded", text)

    def trend(self, *arguments, **expected):
        return self.report("trend", b"", *(arguments or ["history"]), **expected)

    def changes(self, *arguments, **expected):
        rows = self.trend("history", *arguments, **expected)["changes"]
        return [(row["name"], row["type"], row["build"]) for row in rows if row["name"] != "total"]


class Changes(History):
    def test_an_unchanged_program_has_none(self):
        for seed in range(20):
            self.write(40, seed=seed)
            self.assertEqual(self.trend()["changes"], [], seed)

    def test_a_step_names_its_first_build_its_function_and_its_size(self):
        for seed in range(10):
            self.write(30, seed=seed, lex=between(19, 30, 1.5))
            self.assertEqual(self.changes(), [("lex", "step", "b19")], seed)
            (lex,) = (row for row in self.trend()["changes"] if row["name"] == "lex")
            self.assertAlmostEqual(lex["change"], 0.5, delta=0.07)
            self.assertAlmostEqual(lex["before"], 1500, delta=75)
            self.assertAlmostEqual(lex["after"], 2250, delta=110)

    def test_one_percent_a_build_is_a_drift(self):
        for seed in range(10):
            self.write(52, seed=seed, layout=lambda build: 1.01**build)
            (drift,) = (row for row in self.trend()["changes"] if row["name"] != "total")
            self.assertEqual((drift["name"], drift["type"]), ("layout", "drift"), seed)
            self.assertAlmostEqual(drift["change"], 1.01**51 - 1, delta=0.15)

    def test_a_drift_and_a_step_under_one_caller_are_told_apart(self):
        for seed in range(10):
            self.write(36, seed=seed, paint=between(22, 36, 1.5), layout=lambda build: 1.012**build)
            kinds = [change[:2] for change in self.changes()]
            self.assertEqual(kinds, [("layout", "drift"), ("paint", "step")], seed)
            steps = {row["build"] for row in self.trend()["changes"] if row["type"] == "step"}
            self.assertEqual(steps, {"b22"}, seed)

    def test_a_regression_and_its_fix_are_two_steps(self):
        self.write(40, paint=between(12, 29, 1.6))
        self.assertEqual(self.changes(), [("paint", "step", "b12"), ("paint", "step", "b30")])

    def test_the_last_build_may_be_a_step_but_a_lone_earlier_one_is_not(self):
        self.write(25, paint=between(25, 25, 1.6), lex=between(9, 9, 2))
        self.assertEqual(self.changes(), [("paint", "step", "b25")])

    def test_the_total_steps_when_much_does(self):
        self.write(30, paint=between(16, 30, 3))
        (total,) = (row for row in self.trend()["changes"] if row["name"] == "total")
        self.assertEqual((total["type"], total["build"]), ("step", "b16"))
        self.assertAlmostEqual(total["change"], 4000 / 8000, delta=0.06)

    def test_a_new_function_is_a_step_without_a_ratio(self):
        self.write(20, load=between(1, 12, 0))
        (load,) = (row for row in self.trend()["changes"] if row["name"] == "load")
        self.assertEqual((load["build"], load["before"], load["change"]), ("b13", 0, None))

    def test_the_limits_are_those_of_check(self):
        self.write(30, lex=between(19, 30, 1.5))
        self.assertEqual(self.changes("--max-increase=60%"), [])
        self.assertEqual(self.changes("--ignore=lex"), [])
        self.assertEqual(self.changes("--min-share=50%"), [])


class Builds(History):
    def test_they_keep_the_order_given_and_their_totals(self):
        self.write(3)
        totals = [sum(map(int, re.findall(r"\d+", text))) for text in builds(3)]
        rows = self.trend(*(f"history/b{n}.folded" for n in (3, 1, 2)))["builds"]
        self.assertEqual(
            [(row["name"], row["total"]) for row in rows],
            [(f"b{n}", totals[n - 1]) for n in (3, 1, 2)],
        )

    def test_a_folder_is_the_mean_of_its_runs(self):
        for name, weights in (("v1.9", (90, 110)), ("v1.10", (100, 120, 140))):
            (self.folder / "history" / name).mkdir(parents=True)
            for weight in weights:
                self.file(f"history/{name}/{weight}", f"main {weight}\n")
        self.assertEqual(
            self.trend()["builds"],
            [{"name": "v1.9", "total": 100, "runs": 2}, {"name": "v1.10", "total": 120, "runs": 3}],
        )

    def test_converted_builds_give_the_same_answer(self):
        self.write(12, lex=between(8, 12, 1.5))
        expected = self.trend()["changes"]
        for path in list((self.folder / "history").iterdir()):
            self.run_tool("convert", path, "-o", path.with_suffix(".pb.gz"))
            path.unlink()
        self.assertEqual(self.trend()["changes"], expected)

    def test_one_that_cannot_be_read_is_a_gap_and_a_warning(self):
        self.write(30, lex=between(19, 30, 1.5))
        self.file("history/b19.folded", b"\0\1\2")
        self.assertEqual(self.changes(warning="b19.*is a gap"), [("lex", "step", "b20")])
        self.assertIsNone(self.trend(warning="gap")["builds"][18]["total"])
        self.assert_fails("b19", "trend", "history", "--strict")

    def test_too_few_are_refused(self):
        self.write(1)
        self.assert_fails("needs two builds", "trend", "history")
        self.assert_fails("several builds", "trend", "history/b1.folded", status=2)


class Outputs(History):
    def setUp(self):
        super().setUp()
        self.write(20, lex=between(14, 20, 1.4))

    def test_each_table_states_the_change(self):
        for name in ("text", "markdown"):
            text = self.run_tool("trend", "history", "--format", name).text
            self.assertRegex(text, r"step[ |]+b14 .*lex")
        rows = csv.DictReader(io.StringIO(self.run_tool("trend", "history", "--format=csv").text))
        self.assertIn(("lex", "b14"), [(row["name"], row["build"]) for row in rows])

    def test_a_picture_has_a_chart_for_the_total_and_for_what_changed(self):
        self.run_tool("trend", "history", "-o", "t.svg", "-o", "t.png", "-o", "t.pdf")
        words = [text.text for text in ElementTree.parse(self.folder / "t.svg").iter(f"{SVG}text")]
        self.assertLessEqual({"Total", "lex", "b1", "b20"}, set(words))
        self.assertNotIn("paint", words)
        self.assertEqual((self.folder / "t.png").read_bytes()[1:4], b"PNG")
        self.assertEqual((self.folder / "t.pdf").read_bytes()[1:4], b"PDF")

    def test_names_stay_text(self):
        for path in (self.folder / "history").iterdir():
            path.write_text(path.read_text().replace("lex", "<img src=x>\x1b"))
        (self.folder / "history/b14.folded").rename(self.folder / "history/b14<img>.folded")
        for name in ("html", "svg", "markdown"):
            text = self.run_tool("trend", "history", "-q", "--format", name).text
            self.assertNotRegex(text, "(?<!`)<img|\x1b", name)

    def test_a_report_ends_the_trend_in_its_own_build(self):
        self.file("now", next(builds(1, seed=9, lex=lambda _: 1.4, load=lambda _: 2)))
        self.run_tool("report", "now", "--history=history", "-o", "out", "--scale=0.2")
        changes = json.loads((self.folder / "out/summary.json").read_text())["trend"]["changes"]
        found = [(row["name"], row["build"]) for row in changes if row["name"] != "total"]
        self.assertEqual(found, [("lex", "b14"), ("load", "this build")])
        for name in ("index.html", "summary.md", "trend.html"):
            self.assertIn("stepped up at this build", (self.folder / "out" / name).read_text())
        self.run_tool("report", "now", "-o", "out", "--scale=0.2")
        self.assertEqual(list((self.folder / "out").glob("trend.*")), [])

    def test_an_empty_history_costs_a_report_only_its_trend(self):
        (self.folder / "none").mkdir()
        words = "report", "history/b1.folded", "--history=none", "-o", "out", "--scale=0.2"
        self.assertIn("the report has no trend", self.run_tool(*words).err)
        self.assertTrue((self.folder / "out/index.html").exists())


if __name__ == "__main__":
    main()
