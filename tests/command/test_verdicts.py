"""Verdicts on the kinds of noise that real recordings have, and what is said when none is sure."""

import json
import random
from xml.etree import ElementTree

from harness import Case, Picture, main

# Samples of an unchanged program. `checksum` is an eighth of it.
PROGRAM = {"checksum": 140, **{f"f{i}": 160 // (1 + i // 2) for i in range(24)}}
GREY = "#e6e8eb"


def drawn(seed, program=PROGRAM, speed=1, **factors):
    """One run: each count is off by the noise of counting."""
    chance = random.Random(seed)
    means = {name: mean * speed * factors.get(name, 1) for name, mean in program.items()}
    return {name: max(round(chance.gauss(mean, mean**0.5)), 1) for name, mean in means.items()}


def folded(counts, period=1):
    return "".join(f"main;{name} {count * period}\n" for name, count in counts.items())


def cpuprofile(counts, interval=1000, stalls=None):
    """`stalls` has the microseconds that the first sample of a function lasts."""
    nodes = [{"id": 1, "callFrame": {"functionName": "(root)"}, "children": []}]
    samples, lengths = [], []
    for name, count in counts.items():
        nodes.append({"id": len(nodes) + 1, "callFrame": {"functionName": name, "url": "a.js"}})
        nodes[0]["children"].append(len(nodes))
        samples += [len(nodes)] * count
        lengths += [(stalls or {}).get(name, interval)] + [interval] * (count - 1)
    times = {"startTime": 0, "endTime": sum(lengths), "timeDeltas": [0, *lengths[:-1]]}
    return json.dumps({"nodes": nodes, "samples": samples, **times})


class VerdictCase(Case):
    def sides(self, before, after):
        words = []
        for side, runs in (("before", before), ("after", after)):
            words += [f"--{side}", *(self.file(f"{side}{i}", run) for i, run in enumerate(runs))]
        return words

    def judge(self, verdict, before, after, *arguments):
        status = 3 if verdict == "fail" else 0
        sides = self.sides(before, after)
        result = self.run_tool("check", *sides, "--format=json", *arguments, status=status)
        report = json.loads(result.out)
        self.assertEqual((report["verdict"], report["passed"]), (verdict, verdict != "fail"))
        return report

    def blamed(self, before, after, *arguments):
        return [row["name"] for row in self.judge("fail", before, after, *arguments)["failures"]]


class Noise(VerdictCase):
    def test_a_server_that_does_less_work_and_waits_more_passes(self):
        runs = [drawn(1), drawn(2, speed=0.28)]
        before, after = ([cpuprofile({**r, "(idle)": 4000 - sum(r.values())})] for r in runs)
        report = self.judge("pass", before, after)
        statuses = {row["name"]: row["status"] for row in report["functions"]}
        self.assertEqual((statuses["(idle)"], statuses["checksum"]), ("ignored", "shrank"))

    def test_a_server_that_does_more_work_in_the_same_time_fails(self):
        runs = [drawn(1), drawn(2, checksum=3)]
        before, after = ([cpuprofile({**r, "(idle)": 4000 - sum(r.values())})] for r in runs)
        self.assertEqual(self.blamed(before, after)[0], "checksum")

    def test_growth_is_found_though_whole_runs_differ_by_more(self):
        before = [folded(drawn(i, speed=s)) for i, s in enumerate((0.6, 1.5, 0.8, 1.2, 0.9))]
        speeds = enumerate((0.7, 1.9, 1.0, 1.5, 0.9), 5)
        after = [folded(drawn(i, speed=s, checksum=1.6)) for i, s in speeds]
        self.assertEqual(self.blamed(before, after), ["checksum"])

    def test_a_slower_machine_is_no_regression(self):
        before = [folded(drawn(i, speed=s)) for i, s in enumerate((0.9, 1.2, 1.0))]
        after = [folded(drawn(i, speed=s)) for i, s in enumerate((1.5, 1.1, 1.3), 3)]
        report = self.judge("inconclusive", before, after)
        self.assertAlmostEqual(report["drift"], 3.9 / 3.1 - 1, delta=0.05)

    def test_a_stall_is_not_the_fault_of_the_function_that_was_running(self):
        before = [cpuprofile({**drawn(i), "lt": 1}) for i in range(3)]
        after = [cpuprofile({**drawn(i), "lt": 3}) for i in (3, 4)]
        after.append(cpuprofile({**drawn(5), "lt": 3}, stalls={"lt": 115000}))
        report = self.judge("pass", before, after)
        (row,) = (row for row in report["functions"] if row["name"] == "lt")
        self.assertEqual((row["status"], row["after"]["total"]), ("noise", 41e6))

    def test_one_run_that_is_slower_still_does_not_hide_a_regression(self):
        for runs in 3, 5:
            before = [folded(drawn(i)) for i in range(runs)]
            factors = [6] + [1.8] * (runs - 1)
            after = [folded(drawn(9 + i, checksum=factor)) for i, factor in enumerate(factors)]
            self.assertEqual(self.blamed(before, after)[0], "checksum")

    def test_what_stands_still_while_most_else_speeds_up_has_not_grown(self):
        faster = drawn(2, speed=0.55, checksum=1 / 0.55)
        sides = self.sides([folded(drawn(1))], [folded({**faster, "checksum": 160})])
        rows = json.loads(self.run_tool("check", *sides, "--format=json").out)["functions"]
        self.assertNotIn("regression", [row.get("finding") for row in rows])

    def test_work_that_moves_into_a_caller_fails_unless_a_jit_may_have_inlined_it(self):
        def runs(first, own, suffix):
            program = {**PROGRAM, f"p{suffix}": own, f"p{suffix};callee{suffix}": 600 - own}
            return [folded(drawn(first + i, program)) for i in range(3)]

        self.assertEqual(self.blamed(runs(0, 100, ""), runs(3, 400, "")), ["p"])
        self.judge("pass", runs(0, 100, "_[j]"), runs(3, 400, "_[j]"))

    def test_an_event_loop_that_waits_more_passes(self):
        runs = [drawn(1), drawn(2, speed=0.28)]
        before, after = ([folded({**r, "epoll_wait": 4000 - sum(r.values())})] for r in runs)
        self.judge("pass", before, after)

    def test_a_stall_before_does_not_hide_a_regression(self):
        before = [cpuprofile(drawn(1), stalls={"checksum": 400000})]
        self.assertEqual(self.blamed(before, [cpuprofile(drawn(2, checksum=2))])[0], "checksum")

    def test_a_converted_profile_still_knows_its_stalls(self):
        stalled = cpuprofile(drawn(2), stalls={"checksum": 400000})
        before, after = (
            [self.run_tool("convert", "--format=pprof", stdin=run).out]
            for run in (cpuprofile(drawn(1)), stalled)
        )
        self.judge("pass", before, after, "--max-increase=30%")

    def test_go_preempting_a_function_moves_no_blame(self):
        def run(seed, preempted):
            own = drawn(seed, checksum=1 - preempted)
            return [folded({**own, "checksum;runtime.asyncPreempt": round(140 * preempted)})]

        self.judge("pass", run(1, 0.05), run(2, 0.9), "--max-increase=20%")
        self.judge("pass", run(1, 0.9), run(2, 0.05), "--max-increase=20%")

    def test_samples_of_another_interval_weigh_what_they_last(self):
        fine = cpuprofile(drawn(2, speed=10), interval=100)
        self.judge("pass", [cpuprofile(drawn(1))], [fine], "--max-increase=30%")

    def test_many_steady_runs_show_less_than_counting_alone_could(self):
        before = [folded({**drawn(i), "checksum": 139 + i % 6}) for i in range(20)]
        after = [folded({**drawn(i), "checksum": 154 + i % 6}) for i in range(20, 30)]
        self.assertEqual(self.blamed(before, after, "--max-increase=5%"), ["checksum"])

    def test_periods_are_not_samples(self):
        before, same = ([folded(drawn(seed), 10101010)] for seed in (1, 2))
        self.judge("pass", before, same, "--max-increase=20%")
        slower = [folded(drawn(2, checksum=2), 10101010)]
        self.assertEqual(self.blamed(before, slower)[0], "checksum")

    def test_periods_are_found_in_short_recordings_and_when_they_are_round(self):
        for period, before, after in (
            (10101010, (9, 14, 17), (15, 11, 16)),
            (1000, (40, 52, 33, 61, 25), (53, 47, 35, 55, 21)),
        ):
            sides = ([folded(dict(enumerate(run)), period)] for run in (before, after))
            self.judge("inconclusive", *sides)

    def test_round_figures_that_move_in_step_are_no_periods(self):
        before, after = ([folded(dict.fromkeys(range(20), size))] for size in (5000, 6000))
        self.assertIn("total", self.blamed(before, after))

    def test_microseconds_are_not_samples(self):
        def timed(counts):
            return [folded({name: n * 1000 + n * 37 % 101 for name, n in counts.items()})]

        self.judge("pass", timed(drawn(1)), timed(drawn(2)), "--max-increase=20%")
        self.assertEqual(self.blamed(timed(drawn(1)), timed(drawn(2, checksum=3)))[0], "checksum")

    def test_bytes_that_repeat_exactly_have_no_noise(self):
        before, after = ([f"m;f {size}\nm;g 9000000\n"] * 3 for size in (1000000, 1000001))
        self.judge("pass", before, before, "--unit=bytes", "--max-increase=0")
        self.assertEqual(self.blamed(before, after, "--unit=bytes", "--max-increase=0")[0], "f")

    def test_self_weight_is_judged(self):
        before, after = ([f"m;f {own}\nm;f;h 7000\nm;g 2000\n"] for own in (1000, 1700))
        (failure,) = self.judge("fail", before, after)["failures"]
        self.assertEqual(failure["name"], "f")
        self.assertIn("self weight from 1,000 to 1,700 samples (+70%)", failure["reason"])

    def test_everything_growing_alike_fails(self):
        for runs, speed in (1, 2.1), (1, 2.5), (3, 2.5), (5, 2.5):
            before = [folded(drawn(i)) for i in range(runs)]
            after = [folded(drawn(i + 9, speed=speed)) for i in range(runs)]
            self.assertIn("total", self.blamed(before, after))


class Inconclusive(VerdictCase):
    FEW = (["m;f 12\nm;g 30\n"], ["m;f 17\nm;g 29\n"])

    def test_it_says_what_could_hide_and_what_would_tell(self):
        report = self.judge("inconclusive", *self.FEW)
        # Counting alone: 4 more, and 1.645 times the root of 88, as a share of 42.
        self.assertTrue(1 <= report["could_hide"] / ((4 + 1.645 * 88**0.5) / 42) < 1.2)
        self.assertEqual(report["samples_needed"], 42 * report["runs_needed"])
        text = self.run_tool("check", *self.sides(*self.FEW)).text
        self.assertRegex(text, r"^Inconclusive: a regression of [45]\d% of the total is not")
        self.assertIn(f"about {report['runs_needed']} runs a side", text)

    def test_as_many_runs_as_it_asks_for_do_tell(self):
        run = "m;f 40\nm;g 60\n"
        runs = self.judge("inconclusive", [run], [run])["runs_needed"]
        self.judge("pass", [run] * runs, [run] * runs)
        self.judge("inconclusive", [run] * (runs // 3), [run] * (runs // 3))

    def test_a_wider_limit_needs_fewer_samples(self):
        self.judge("pass", *self.FEW, "--max-increase=60%")

    def test_it_exits_with_4_only_when_asked(self):
        sides = self.sides(*self.FEW)
        self.run_tool("check", *sides, "--fail-inconclusive", status=4)
        self.run_tool("check", *sides, "--fail-inconclusive", "--max-increase=60%")
        self.run_tool("check", *sides, "--fail-inconclusive", "--budget=f=1", status=3)
        config = self.file("config.json", '{"fail-inconclusive": true}')
        self.run_tool("check", *sides, "--config", config, status=4)

    def test_junit_skips_it(self):
        result = self.run_tool("check", *self.sides(*self.FEW), "--format=junit")
        cases = ElementTree.fromstring(result.out).findall(".//testcase")
        self.assertEqual([case[0].tag for case in cases], ["skipped", "skipped"])
        self.assertIn("runs a side", cases[0][0].get("message"))

    def test_a_report_says_so_in_each_file(self):
        self.run_tool("report", *self.sides(*self.FEW), "-oout", "--fail-inconclusive", status=4)
        summary = json.loads((self.folder / "out/summary.json").read_text())
        self.assertEqual((summary["verdict"], summary["passed"]), ("inconclusive", True))
        self.assertRegex((self.folder / "out/summary.md").read_text(), "^## Inconclusive")


class Ignoring(VerdictCase):
    BEFORE = ["m;gc;sweep 1000\nm;f 3000\nm;g 6000\n"]
    AFTER = ["m;gc;sweep 4000\nm;f 3000\nm;g 6000\n"]

    def test_neither_it_nor_its_callers_callees_or_the_total_fail(self):
        self.assertEqual(self.blamed(self.BEFORE, self.AFTER), ["sweep", "total"])
        report = self.judge("pass", self.BEFORE, self.AFTER, "--ignore=^gc$")
        rows = {row["name"]: row for row in report["functions"]}
        self.assertEqual((rows["sweep"]["status"], rows["gc"]["after"]["total"]), ("ignored", 4000))
        self.assertEqual(report["ignored"], ["^gc$"])

    def test_it_says_so(self):
        sides = self.sides(self.BEFORE, self.AFTER)
        for format in ("text", "markdown", "junit", "csv"):
            text = self.run_tool("check", *sides, "--ignore=gc", "--format", format).text
            self.assertRegex(text, "match gc are ignored")

    def test_other_functions_and_budgets_are_still_judged(self):
        slower = [self.AFTER[0].replace("f 3000", "f 3500")]
        self.assertEqual(self.blamed(self.BEFORE, slower, "--ignore=gc"), ["f"])
        over_budget = self.blamed(self.BEFORE, self.AFTER, "--ignore=gc", "--budget=gc=9")
        self.assertEqual(over_budget, ["gc"])

    def test_it_may_not_take_everything(self):
        sides = self.sides(self.BEFORE, self.AFTER)
        self.assert_fails("leaves nothing", "check", *sides, "--ignore=m")

    def test_its_boxes_and_those_that_only_grew_with_it_are_grey(self):
        for unit in "count", "bytes":
            arguments = *self.sides(self.BEFORE, self.AFTER), "--ignore=gc", "--unit", unit
            frames = Picture(self.run_tool("diff", *arguments, "--format=svg").out).frames
            self.assertEqual({frame.fill for frame in frames}, {GREY})

    def test_a_pattern_that_matches_nothing_is_pointed_out(self):
        sides = self.sides(self.BEFORE, self.AFTER)
        result = self.run_tool("check", *sides, "--ignore=swep", status=3)
        self.assertRegex(result.err, "--ignore matches no frame.*sweep")


class OneJudgement(VerdictCase):
    def test_the_table_the_picture_and_the_verdict_agree(self):
        for seed in range(0, 120, 10):
            runs = 1 + seed % 3
            before = [folded(drawn(seed + i, speed=1 + i / 9)) for i in range(runs)]
            after = [folded(drawn(seed + i + 5, checksum=1.5, f0=0.6)) for i in range(runs)]
            sides = self.sides(before, after)
            rows = json.loads(self.run_tool("diff", *sides, "--format=json").out)["functions"]
            real = {row["name"] for row in rows if row["status"] in ("grew", "shrank")}
            frames = Picture(self.run_tool("diff", *sides, "--format=svg").out).frames[1:]
            self.assertEqual({frame.name for frame in frames if frame.fill != GREY}, real)
            self.run_tool("check", *sides, status=3 if "checksum" in real else 0)

    def test_regressions_lead_then_improvements_and_noise_is_one_line(self):
        sides = self.sides([folded(drawn(1))], [folded(drawn(2, f0=0.1, f9=4))])
        lines = self.run_tool("diff", *sides).text.splitlines()
        self.assertEqual([line.split()[-2] for line in lines[3:5]], ["f9", "f0"])
        self.assertEqual(lines[5], "… and 24 within noise; --top 0 lists all")
        listed = self.run_tool("diff", *sides, "--top=5").text.splitlines()
        self.assertEqual(listed[8], "… and 21 within noise; --top 0 lists all")

    def test_no_real_change_is_said_in_words(self):
        sides = self.sides([folded(drawn(1))], [folded(drawn(2))])
        for format in ("text", "markdown"):
            text = self.run_tool("diff", *sides, "--format", format).text
            self.assertIn("No real change found: 26 within noise", text)
            self.assertNotIn("checksum", text)


if __name__ == "__main__":
    main()
