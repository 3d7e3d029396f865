"""`check`: the verdict, the blame, budgets, and how each format tells them."""

import json
from xml.etree import ElementTree

from harness import Case, main

BEFORE = "m;f 1000\nm;g 9000\n"
AFTER = "m;f 2000\nm;g 9000\n"
STEADY = "m;steady 100000\n"


class CheckCase(Case):
    def sides(self, before, after):
        """Each is one profile, or a list of runs."""
        return [
            f"--{side}={self.file(f'{side}{i}', run)}"
            for side, runs in (("before", before), ("after", after))
            for i, run in enumerate([runs] if isinstance(runs, str) else runs)
        ]

    def assert_blames(self, names, before, after, *arguments):
        sides = self.sides(before, after)
        status = 3 if names else 0
        result = self.run_tool("check", *sides, "--format=json", *arguments, status=status)
        report = json.loads(result.out)
        self.assertEqual([failure["name"] for failure in report["failures"]], names)
        self.assertIs(report["passed"], not names)
        return report


class Verdict(CheckCase):
    def test_a_doubled_function_fails_and_is_named(self):
        report = self.assert_blames(["f"], BEFORE, AFTER)
        (failure,) = report["failures"]
        self.assertRegex(failure["reason"], r"1,000 to 2,000 samples \(\+100%\).*limit of 10%")
        self.assertEqual((failure["before"]["total"], failure["after"]["total"]), (1000, 2000))
        self.assertEqual((report["method"], report["tested"]), ("samples", 3))

    def test_one_sample_is_noise(self):
        self.assert_blames([], "m;f 1\nm;g 99\n", "m;f 2\nm;g 99\n")

    def test_what_shrinks_or_goes_passes(self):
        self.assert_blames([], AFTER + "m;gone 5000\n", BEFORE)

    def test_growth_must_be_past_the_limit(self):
        self.assert_blames([], BEFORE, AFTER, "--max-increase", "100%")
        self.assert_blames([], BEFORE, AFTER, "--max-increase", "250")
        self.assert_blames(["f"], BEFORE, AFTER, "--max-increase", "99%")
        self.assert_blames(["f", "total"], BEFORE, AFTER, "--max-increase", "0%")

    def test_a_near_miss_does_not_read_as_the_limit_itself(self):
        report = self.assert_blames(["f", "total"], "f 100000\n", "f 110040\n")
        self.assertIn("(+10.04%)", report["failures"][0]["reason"])

    def test_a_function_is_judged_if_it_has_the_least_share_on_either_side(self):
        before = STEADY + "m;f 100\n"
        self.assert_blames([], before, STEADY + "m;f 900\n")
        self.assert_blames(["f"], before, STEADY + "m;f 900\n", "--min-share", "0.5%")
        self.assert_blames(["f"], before, STEADY + "m;f 1100\n")

    def test_a_new_function_is_growth(self):
        report = self.assert_blames(["f"], STEADY, STEADY + "m;f 2000\n")
        self.assertIn("is new", report["failures"][0]["reason"])

    def test_the_total_fails_when_the_growth_is_spread_thin(self):
        before, after = ("".join(f"f{i} {n}\n" for i in range(500)) for n in (10, 13))
        self.assert_blames(["total"], before, after)

    def test_more_functions_need_more_evidence(self):
        # 100 to 150 is 3.1 standard deviations: one chance in a thousand.
        self.assert_blames(["f"], "f 100\ng 4000\n", "f 150\ng 4000\n")
        others = "".join(f"g{i} 100\n" for i in range(40))
        self.assert_blames([], others + "f 100\n", others + "f 150\n")

    def test_noise_is_judged_from_samples_and_not_from_their_weight(self):
        sample = "app 7 1.0: 1000000 cycles:\n\t1 work (/bin/app)\n\n"
        self.assert_blames([], sample * 3, sample * 6)
        self.assert_blames(["work", "total"], sample * 300, sample * 600)

    def test_normalize_judges_shares(self):
        longer = "m;f 3000\nm;g 27000\n"
        self.assert_blames(["m", "total"], BEFORE, longer)
        self.assert_blames([], BEFORE, longer, "--normalize")
        self.assert_blames(["f"], longer, AFTER, "--normalize")

    def test_without_counts_the_limit_decides_and_every_format_says_so(self):
        before, after = "m;f 1\nm;g 99\n", "m;f 2\nm;g 99\n"
        self.assertEqual(self.assert_blames(["f"], before, after, "--unit=ms")["method"], "limit")
        self.assert_blames(["f"], "m;f 1.5\nm;g 99\n", after)
        for name in "text", "json", "csv", "markdown", "junit":
            result = self.run_tool(
                "check", *self.sides(after, after), "--unit=ms", "--format", name
            )
            self.assertIn("the limit alone decides", result.text)

    def test_bad_limits_are_refused(self):
        for limit in "-5%", "lots":
            self.assert_fails("--max-increase takes", "check", "--max-increase", limit, status=2)


class Blame(CheckCase):
    def assert_blames_either_way(self, names, before, after):
        """With sample counts and without."""
        self.assert_blames(names, STEADY + before, STEADY + after)
        self.assert_blames(names, STEADY + before, STEADY + after, "--unit=ms")

    def test_callers_are_not_named(self):
        stacks = "m;z;y;x {}\nm;z;y 20\nm;z 500\n"
        self.assert_blames_either_way(["x"], stacks.format(2000), stacks.format(4000))

    def test_the_callees_of_a_function_that_is_called_more_are_not_named(self):
        stacks = "m;render;a {0}\nm;render;b {0}\n"
        self.assert_blames_either_way(["render"], stacks.format(1500), stacks.format(3000))

    def test_a_leaf_that_grows_under_many_callers_is_named_once(self):
        stacks = "m;a;alloc {0}\nm;b;alloc {0}\nm;a 900\nm;b 900\n"
        self.assert_blames_either_way(["alloc"], stacks.format(1000), stacks.format(2000))

    def test_a_shared_leaf_that_passes_is_not_named_for_one_caller(self):
        stacks = "m;a;alloc {}\nm;b;alloc 50000\n"
        self.assert_blames_either_way(["a"], stacks.format(1000), stacks.format(3000))

    def test_a_new_caller_is_named_and_not_the_old_function_that_it_calls(self):
        before = STEADY + "m;a;put 2000\n"
        self.assert_blames(["refill"], before, before + "m;refill;put 3000\n")

    def test_independent_regressions_all_show_with_the_largest_first(self):
        stacks = "m;p;a {}\nm;p;b {}\nm;p 300\n"
        self.assert_blames_either_way(
            ["b", "a"], stacks.format(2000, 2100), stacks.format(4000, 4200)
        )

    def test_a_slowdown_of_everything_does_not_hide_a_worse_one(self):
        stacks = "m;a {0}\nm;b {0}\nm;c {1}\n"
        self.assert_blames(["m", "c", "total"], stacks.format(5000, 200), stacks.format(6500, 700))

    def test_recursion_blames_the_function_that_does_the_work(self):
        stacks = "m;eval;call;eval {}\nm;eval;call;eval;call;eval;call 10\n"
        self.assert_blames_either_way(["eval"], stacks.format(2000), stacks.format(4000))

    def test_the_verdict_says_when_culprits_are_left_out(self):
        before, after = ("".join(f"f{i} {n}\n" for i in range(30)) for n in (1000, 2000))
        result = self.run_tool("check", *self.sides(before, after), status=3)
        self.assertIn("more than 20 functions grew", result.text)


def runs(*counts):
    others = "".join(f"m;g{i} 1000\n" for i in range(50))
    return [f"{others}m;f {count}\n" for count in counts]


class Runs(CheckCase):
    def test_a_clear_doubling_is_caught_in_few_runs(self):
        for unit in "count", "ms":
            for before, after in [
                ((1000, 1080), (2000, 2150)),
                ((1000, 1100, 930), (2000, 2200, 1850)),
                ((1000, 1050, 970), (2000,)),
            ]:
                report = self.assert_blames(["f"], runs(*before), runs(*after), "--unit", unit)
                self.assertEqual(report["method"], "runs")

    def test_erratic_runs_fail_if_even_the_mildest_has_doubled(self):
        for after in (2000, 3000, 4000), (4000, 30000, 100000):
            sides = self.sides(runs(1000, 1000, 1000), runs(*after))
            self.assertIn("- f grew", self.run_tool("check", *sides, status=3).text)

    def test_growth_within_the_spread_passes_whatever_the_counts_say(self):
        self.assert_blames([], runs(10000, 15000, 20000), runs(14000, 19000, 24000))

    def test_identical_runs_are_as_sure_as_their_samples(self):
        self.assert_blames([], runs(1000, 1000), runs(1000, 1000), "--unit=ms")
        self.assert_blames(["f"], runs(1000, 1000), runs(1150, 1150), "--unit=ms")
        self.assert_blames([], ["f 2\n"] * 3, ["f 4\n"] * 3)
        self.assert_blames(["f", "total"], ["f 200\n"] * 3, ["f 400\n"] * 3)

    def test_normalize_scales_each_run_by_its_own_total(self):
        before = [f"f {100 * n}\ng {900 * n}\n" for n in (10, 50, 200)]
        after = [f"f {130 * n}\ng {870 * n}\n" for n in (300, 20, 70)]
        report = self.assert_blames(["f"], before, after, "--normalize")
        self.assertAlmostEqual(report["failures"][0]["change"], 0.3)


class Budgets(CheckCase):
    PROFILE = "m;parse;parse_value 150\nm;parse 50\nm;a=b 100\nm;rest 700\n"

    def check(self, budget, *arguments, status):
        arguments = "check", "--budget", budget, "--format=json", *arguments
        return json.loads(self.run_tool(*arguments, stdin=self.PROFILE, status=status).out)

    def test_a_budget_counts_each_stack_once_and_may_be_met_exactly(self):
        for unit, met, exceeded in [
            ("count", "20%", "19.9%"),
            ("count", "200", "199"),
            ("ms", "200ms", "0.19s"),
            ("s", "3m20s", "3min"),
            ("bytes", "0.2KiB", "0.19 kB"),
            ("bytes", "200", "199B"),
        ]:
            self.assertEqual(self.check(f"parse={met}", "--unit", unit, status=0)["failures"], [])
            (failure,) = self.check(f"parse={exceeded}", "--unit", unit, status=3)["failures"]
            self.assertEqual((failure["name"], failure["type"]), ("parse", "budget"))

    def test_the_last_equals_sign_splits(self):
        self.assertEqual(
            self.check("a=b=5%", status=3)["budgets"],
            [{"name": "a=b", "total": 100, "limit": 50, "status": "failed"}],
        )

    def test_budgets_measure_the_after_side_and_come_last(self):
        self.assert_blames([], AFTER, BEFORE, "--budget=f=1500")
        budgets = "--budget=g=1%", "--budget=^f=1500", "--max-increase=5%"
        self.assert_blames(["f", "total", "g", "^f"], BEFORE, AFTER, *budgets)

    def test_a_limit_in_the_wrong_unit_is_an_error(self):
        for unit, limit in ("count", "2ms"), ("ms", "200"), ("ms", "1MiB"), ("bytes", "1s"):
            arguments = "check", "--unit", unit, f"--budget=parse={limit}"
            self.assert_fails("does not suit", *arguments, stdin=self.PROFILE)

    def test_a_malformed_budget_is_wrong_usage(self):
        for budget in "parse", "=5%", "parse=", "parse=101%", "parse=-1", "parse=5 apples", "(=1":
            self.assert_fails("--budget", "check", "--budget", budget, status=2)

    def test_a_pattern_that_matches_nothing_warns_and_passes(self):
        report = self.report("check", self.PROFILE, "--budget=prase=1%", warning="matches no")
        self.assertTrue(report["passed"])

    def test_one_profile_needs_a_budget(self):
        self.assert_fails("BEFORE and AFTER, or a --budget", "check", stdin=self.PROFILE, status=2)


class Formats(CheckCase):
    def test_people_get_the_verdict_and_the_reasons_before_the_table(self):
        reason = "grew from 1,000 to 2,000 samples (+100%), past the limit of 10%"
        sides = self.sides(BEFORE, AFTER)
        self.run_tool("check", *sides, "-o", "v.txt", "-o", "v.md", status=3)
        text, markdown = ((self.folder / name).read_text() for name in ("v.txt", "v.md"))
        self.assertTrue(text.startswith(f"Failed: 1 function grew.\n- f {reason}\n"), text)
        self.assertTrue(markdown.startswith(f"**Failed: 1 function grew.**\n\n- `f` {reason}\n"))
        self.assertIn("| 1,000 | 2,000 | +100% | `f` |", markdown)
        self.assertRegex(self.run_tool("check", *self.sides(AFTER, AFTER)).text, "^Passed")

    def test_junit_has_a_case_for_the_total_each_budget_and_each_failure(self):
        name = "op<\"a\"&'b'>]]>\x01"
        sides = self.sides(*(side.replace("f", name) for side in (BEFORE, AFTER)))
        budgets = "--budget=g=99%", "--budget=op<=1%"
        result = self.run_tool("check", *sides, *budgets, "--format=junit", status=3)
        (suite,) = ElementTree.fromstring(result.out)
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("4", "2"))
        self.assertEqual(
            [(c.get("name"), c.find("failure") is not None) for c in suite.iter("testcase")],
            [(name[:-1] + "\\x01", True), ("total", False), ("g (99%)", False), ("op< (1%)", True)],
        )


if __name__ == "__main__":
    main()
