"""The picture of a diff, and how the frames of its sides are matched."""

import json

from harness import EXAMPLES, Case, Picture, main
from protobuf import Pprof

SHRANK, CARRIES_FALL, GREY = "#7fb2e5", "#dbe9f7", "#e6e8eb"
GREW, CARRIES_GROWTH = "#f08c66", "#fbe3d6"


def perf(*samples, program="app"):
    """Each sample is a thread id, a period and its frames, leaf first."""
    return "".join(
        f"{program} {tid} 1.{at}: {period} cpu-clock:\n"
        + "".join(f"\t40{at}0 {frame}\n" for frame in frames)
        + "\n"
        for at, (tid, period, *frames) in enumerate(samples)
    )


def cpuprofile(*functions):
    """Each is a name, a URL, a line and perhaps a column, called from the root and sampled once."""
    keys = "functionName", "url", "lineNumber", "columnNumber"
    frames = [dict(zip(keys, function)) for function in functions]
    ids = list(range(2, len(frames) + 2))
    nodes = [{"id": 1, "callFrame": {"functionName": "(root)"}, "children": ids}]
    nodes += [{"id": i, "callFrame": frame} for i, frame in zip(ids, frames)]
    times = {"startTime": 0, "endTime": 1000 * len(ids), "timeDeltas": [0] + [1000] * len(ids[1:])}
    return json.dumps({"nodes": nodes, "samples": ids, **times})


class Diffs(Case):
    def diff(self, before, after, *arguments):
        files = self.file("old", before), self.file("new", after)
        return Picture(self.run_tool("diff", *files, "--format=svg", *arguments).out)

    def figures(self, picture):
        """The figure at the right end of each box that has one, by the box's tooltip."""
        return {
            frame.tooltip: text.text
            for text in picture.part("shares")
            for frame in picture.frames
            if frame.x < float(text.get("x")) < frame.x + frame.width
            and frame.y < float(text.get("y")) < frame.y + 20
        }

    def tooltips(self, *arguments):
        return [frame.tooltip for frame in self.diff(*arguments).frames[1:]]


class Pictures(Diffs):
    def test_what_vanished_is_drawn_beside_the_graph_at_the_same_scale(self):
        picture = self.diff("main;keep 60\nmain;gone 40\n", "main;keep 60\n", "--width=1030")
        self.assertEqual(
            picture.words[:3],
            [
                "old to new",
                "Improvement: gone, 40 to 0 samples (removed).",
                "100 to 60 samples (-40%)",
            ],
        )
        keep, gone = picture.frame("keep"), picture.frame("gone")
        self.assertEqual((keep.x, keep.width, gone.x, gone.width), (12, 600, 618, 400))
        self.assertEqual(gone.tooltip, "gone (removed: 40 samples)")
        self.assertEqual(self.figures(picture)[gone.tooltip], "removed")
        self.assertIsNotNone(picture.root.find(".//*[@class='fw-hatch']"))

    def test_a_caller_is_coloured_when_its_callees_double(self):
        picture = self.diff(
            "m;render;a 500\nm;render;b 500\n", "m;render;a 1000\nm;render;b 1000\n"
        )
        render = picture.frame("render")
        self.assertEqual(render.tooltip, "render (2,000 samples, 100.00%; +50.00%)")
        self.assertEqual((render.fill, self.figures(picture)[render.tooltip]), (GREW, "+100%"))
        self.assertIsNone(picture.root.find(".//*[@class='fw-hatch']"))

    def test_colour_is_strong_where_a_change_arose_and_pale_in_its_callers(self):
        lines = "main;x;up {}\nmain;y;down {}\nmain;z;same 20000\n"
        picture = self.diff(lines.format(2000, 3000), lines.format(6000, 1000) + "main;add 900\n")
        figures = self.figures(picture)
        self.assertEqual(
            {f.name: (f.fill, figures.get(f.tooltip)) for f in picture.frames[3:]},
            {
                "x": (CARRIES_GROWTH, "+200%"),
                "up": (GREW, "+200%"),
                "y": (CARRIES_FALL, None),
                "down": (SHRANK, None),
                "z": (GREY, None),
                "same": (GREY, None),
            },
        )
        self.assertEqual(picture.frame("add").fill, GREW)

    def test_noise_is_judged_from_samples_and_not_from_weights(self):
        def fill(few, period, *arguments):
            sides = [perf(*[(1, period, "f (/app)")] * n) for n in (few, 2 * few)]
            return self.diff(*sides, *arguments).frame("f").fill

        # Against an even split, 4 and 8 are 1.2 standard deviations out, and 40 and 80 are 3.7.
        self.assertEqual(fill(4, 10**9), GREY)
        self.assertEqual(fill(4, 10**9, "--factor=1000", "--metric=samples"), GREY)
        self.assertEqual(fill(40, 1), GREW)

    def test_twice_the_sampling_rate_is_no_change(self):
        slow, fast = (perf(*[(1, 2000 // n, "f (/app)")] * (100 * n)) for n in (1, 2))
        picture = self.diff(slow, fast)
        self.assertEqual(picture.frame("f").fill, GREY)
        self.assertIn("(0%) · from 100 and 200 samples", picture.caption)

    def test_without_samples_only_changes_under_five_percent_are_grey(self):
        picture = self.diff("a 100\nb 100\n", "a 104\nb 106\n", "--unit=ms")
        self.assertEqual([frame.fill for frame in picture.frames[1:]], [GREY, GREW])
        self.assertIn("within 5%", picture.words)

    def test_normalize_compares_shares(self):
        self.assertEqual(
            self.tooltips("a 100\nb 300\n", "a 400\nb 400\n", "--normalize"),
            ["a (400 samples, 50.00%; +25.00%)", "b (400 samples, 50.00%; -25.00%)"],
        )

    def test_normalized_what_vanished_is_a_share_and_no_scaled_amount(self):
        tooltips = self.tooltips("a 100\nb 300\n", "a 7\n", "--normalize")
        self.assertEqual(tooltips[-1], "b (removed: 75.0%)")

    def test_negate_keeps_the_widths_and_flips_every_sign(self):
        picture = self.diff("a 100\nc 20\n", "a 200\nb 200\n", "--negate")
        self.assertEqual(picture.words[0], "new to old")
        self.assertEqual(picture.caption, "400 to 120 samples (-70%)")
        self.assertEqual(
            list(self.figures(picture).items())[1:3],
            [
                ("a (200 samples, 50.00%; -25.00%)", "-50%"),
                ("b (200 samples, 50.00%; -50.00%)", "removed"),
            ],
        )
        self.assertEqual(picture.frame("c").tooltip, "c (new: 20 samples)")

    def test_two_columns_and_a_pprof_diff_draw_as_two_files_do(self):
        expected = self.diff("m;a 30\nm;b 10\n", "m;a 90\nm;c 5\n").frames
        self.assertEqual(self.picture("m;a 30 90\nm;b 10 0\nm;c 0 5\n").frames, expected)
        pair = Pprof(("samples", "count"))
        for leaf, count in ("a", -30), ("b", -10), ("a", 90), ("c", 5):
            pair.add(f"m;{leaf}", count, labels={"pprof::base": "true"} if count < 0 else {})
        self.assertEqual(self.picture(bytes(pair)).frames, expected)

    def test_reversed_a_stack_that_no_longer_ends_in_a_function_is_removed(self):
        self.assertEqual(
            self.tooltips("m;f 10\nm;f;g 30\n", "m;f;g 30\n", "--reverse")[-2:],
            ["f (removed: 10 samples)", "m (removed: 10 samples)"],
        )

    def test_a_sandwich_takes_the_largest_change_or_a_function_that_is_gone(self):
        before, after = "m;big 900\nm;f 100\nm;old;x 50\n", "m;big 900\nm;f 300\n"
        figures = self.figures(self.diff(before, after, "--view=sandwich"))
        self.assertEqual(
            figures["f (300 samples, 25.00%; +16.67%)"],
            "total 100 to 300 samples (+200%) · self 100 to 300 samples (+200%)",
        )
        names = [frame.name for frame in self.diff(before, after, "--sandwich=old").frames]
        self.assertEqual(names, ["m", "old", "x"])

    def test_a_chain_is_not_folded_over_a_change(self):
        before, after = "a;b;c;d 10\na;b 10\nz 1\n", "a;b;c;d 10\nz 1\n"
        labels = [frame.label for frame in self.diff(before, after, "--fold-chains").frames]
        self.assertEqual(labels[1:3], ["b +1", "d +1"])

    def test_selection_applies_to_both_sides_and_may_leave_only_one(self):
        picture = self.diff("m;keep 60\nm;gone 40\n", "m;keep 70\n", "--focus=gone")
        self.assertEqual(
            picture.caption,
            "40 to 0 samples (removed) · left out: 60 to 70 outside the focus (gone)",
        )
        self.assertEqual([frame.label for frame in picture.frames], ["removed", "m", "gone"])

    def test_several_runs_are_drawn_as_their_mean(self):
        runs = [self.file(f"r{count}", f"f {count}\n") for count in (10, 20, 60)]
        flags = "--before", runs[0], "--before", runs[1], runs[2], "--format=svg"
        picture = Picture(self.run_tool("diff", *flags).out)
        self.assertEqual(picture.caption, "15 to 60 samples (+300%) · mean of 2 and 1 runs")

    def test_folded_numbers_are_samples_or_cycles_whichever_they_are_nearer_to(self):
        recording = perf(*[(1, 500, "f (/app)")] * 4).replace("cpu-clock", "cycles")
        self.assertRegex(self.diff("f 5\n", recording).caption, "^5 to 4 samples")
        self.assertRegex(self.diff("f 2500\n", recording).caption, "^2,500 to 2,000 cycles")
        self.assertRegex(self.diff(recording, "f 2500\n").caption, "^2,000 to 2,500 cycles")

    def test_what_cannot_be_compared_is_refused(self):
        one, timed = self.file("one", "f 1\n"), self.file("timed", cpuprofile(("f", "a.js", 1)))
        heap = Pprof(("space", "bytes")).add("f", 5)
        self.assert_fails("bytes.*--metric", "diff", timed, self.file("heap", bytes(heap)))
        self.assert_fails("--unit", "diff", timed, self.file("nanoseconds", "f 1000000\n"))
        self.assert_fails("is 0", "check", one, self.file("zero", "f 0\n"))
        self.assert_fails("nothing to compare", "diff", one, status=2)
        self.assert_fails("--before or --after", "diff", one, one, one, status=2)
        self.assert_fails("no chart", "diff", one, one, "--view=chart", "-o", "a.svg", status=2)
        self.assert_fails("also an input", "diff", one, timed, "-o", timed, status=2)


class Matching(Diffs):
    def assert_all_match(self, before, after, *arguments):
        for tooltip in self.tooltips(before, after, *arguments):
            self.assertTrue(tooltip.endswith("; 0.00%)"), tooltip)

    def test_names_match_without_what_differs_between_builds(self):
        for old, new, shown in [
            ("0x7f3a9c001234", "0x7f55aa005678", "0x..."),
            ("libz.so+0x1a2b", "libz.so+0x3c", "libz.so"),
            ("load (app.py:12)", "load (app.py:15)", "load (app.py)"),
            ("fib /a.js:1:13", "fib /a.js:4:13", "fib /a.js"),
            ("App$$Lambda$7/0x0007f4a.run", "App$$Lambda$9/0x0008e1b.run", "App$$Lambda.run"),
            ("App.lambda$main$0", "App.lambda$main$3", "App.lambda$main"),
            (
                "f()::{lambda(int)#1}::call",
                "f()::{lambda(int)#2}::call",
                "f()::{lambda(int)}::call",
            ),
            ("a::b::h0123456789abcdef", "a::b::hfedcba9876543210", "a::b"),
            ("a::f::{closure#0}", "a::f::{closure#1}", "a::f::{closure}"),
            ("main.run.func1", "main.run.func2", "main.run.func"),
            ("jdk.proxy2.$Proxy12.x", "jdk.proxy3.$Proxy14.x", "jdk.proxy.$Proxy.x"),
            ("A$$SpringCGLIB$$1a2b.x", "A$$SpringCGLIB$$9f0c.x", "A$$SpringCGLIB.x"),
            ("send.isra.3", "send.isra.10", "send.isra"),
            ("sort.llvm.123456", "sort.llvm.987", "sort"),
        ]:
            with self.subTest(old):
                tooltips = self.tooltips(f"m;{old} 5\n", f"m;{new} 5\n")
                self.assertEqual(tooltips[1:], [f"{shown} (5 samples, 100.00%; 0.00%)"])

    def test_other_numbers_keep_functions_apart_and_raw_names_keeps_all(self):
        for old, new, *flags in [
            ("sha256", "sha512"),
            ("worker-100", "worker-200"),
            ("Vec<3>::add", "Vec<4>::add"),
            ("f (a.py:1)", "f (a.py:2)", "--raw-names"),
        ]:
            tooltips = self.tooltips(f"m;{old} 5\n", f"m;{new} 5\n", *flags)
            self.assertIn(f"{old} (removed: 5 samples)", tooltips)

    def test_numbered_names_stay_apart_unless_they_shift(self):
        before = "m;run.func1 10\nm;run.func2 90\n"
        self.assertEqual(
            [f.name for f in self.diff(before, before).frames[2:]], ["run.func1", "run.func2"]
        )
        self.assert_all_match(before, "m;run.func2 10\nm;run.func3 90\n")

    def test_selection_and_budgets_know_the_names_in_the_files(self):
        before, after = "m;f.func1 1000\nm;f.func2 9000\n", "m;f.func1 3000\nm;f.func3 9000\n"
        self.assertIn("1,000 to 3,000 ", self.diff(before, after, "--exclude=func[23]").caption)
        flags = "check", "old", "new", "--max-increase=900%"
        self.run_tool(*flags, "--budget=func1=3000", "--strict")
        self.run_tool(*flags, "--budget=func1=2999", status=3)

    def test_a_side_without_positions_or_states_meets_all_that_it_merged(self):
        recording = cpuprofile(("e", "", -1), ("e", "/a.js", 3), ("a;b", "/a.js", 5))
        self.assert_all_match(recording, "e 1\na:b 1\ne 1\n")
        self.assert_all_match("m;f_[j] 5\nm;f_[0] 5\n", "m;f 10\n", "--split-states", "-q")

    def test_threads_match_by_name(self):
        self.assert_all_match("shop tid=1;f 5\ntid=2;f 7\n", "shop tid=8;f 5\ntid=9;f 7\n")
        self.assert_all_match("[a tid=1];f 5\n[b tid=2];f 7\n", "[a tid=8];f 5\n[b tid=9];f 7\n")
        self.assert_all_match("java-1234/1240;f 5\n", "java-871/880;f 5\n")

    def test_a_renamed_program_in_another_folder_matches(self):
        self.assert_all_match(
            perf((1, 5, "f+0x10 (/v1/app-1)", "main (/v1/app-1)"), program="app-1"),
            perf((9, 5, "f+0x2c (/v2/app-2)", "main (/v2/app-2)"), program="app-2"),
        )

    def test_a_recording_matches_its_folded_form_with_or_without_threads(self):
        recording = (EXAMPLES / "shop.perf.txt").read_text()
        for flags in [], ["--threads=merge"], ["--threads=id"], ["--format=speedscope"]:
            folded = self.run_tool("convert", "--metric=samples", *flags, stdin=recording).out
            self.assert_all_match(recording, folded)
            self.assert_all_match(folded, recording)

    def test_functions_that_moved_match_and_namesakes_that_did_not_stay_apart(self):
        before = cpuprofile(("", "/1/a.js", 3), ("init", "/1/a.js", 9), ("init", "/1/b.js", 1))
        after = cpuprofile(("", "/2/a.js", 5), ("init", "/2/a.js", 11), ("init", "/2/b.js", 1))
        self.assert_all_match(before, after)
        self.assertEqual(len(self.tooltips(before, after)), 3)
        self.assert_all_match(cpuprofile(("f", "/a.js", 3)), cpuprofile(("f", "/b.js", 8)))
        twins = cpuprofile(("", "/a.js", 3), ("", "/a.js", 7))
        self.assertEqual(len(self.tooltips(twins, twins)), 2)

    def test_anonymous_functions_keep_their_places_when_lines_shift_and_others_come_and_go(self):
        before = cpuprofile(("", "/1/a.js", 3, 10), ("", "/1/a.js", 4, 20), ("", "/1/old.js", 1, 5))
        after = cpuprofile(("", "/2/a.js", 6, 10), ("", "/2/a.js", 7, 20), ("", "/2/new.js", 1, 5))
        picture = self.diff(before, after)
        figures = self.figures(picture)
        self.assertEqual(
            [(frame.label, figures.get(frame.tooltip)) for frame in picture.frames[1:4]],
            [
                ("(anonymous) a.js:7", None),
                ("(anonymous) a.js:8", None),
                ("(anonymous) new.js:2", None),
            ],
        )
        self.assertEqual(picture.frames[-1].label, "(anonymous) old.js:2")


if __name__ == "__main__":
    main()
