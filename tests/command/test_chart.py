"""Flame charts. The picture is 1,000 px wide inside its margins."""

import json

from harness import Case, main
from protobuf import Pprof


def trace(*spans):
    """Each span is a thread, a name, and its start and duration in milliseconds."""
    threads = list(dict.fromkeys(span[0] for span in spans))
    events = [
        {"ph": "M", "name": "thread_name", "pid": 1, "tid": tid, "args": {"name": name}}
        for tid, name in enumerate(threads)
    ]
    for thread, name, start, duration in spans:
        event = {"ph": "X", "name": name, "ts": 7e6 + start * 1e3, "dur": duration * 1e3}
        events.append({**event, "pid": 1, "tid": threads.index(thread)})
    return json.dumps(events)


WORK = trace(
    ("ui", "main", 0, 100),
    ("ui", "z", 10, 20),
    ("ui", "a", 30, 10),
    ("ui", "z", 60, 30),
    ("io", "read", 40, 25),
)


class Charts(Case):
    def chart(self, stdin, *arguments):
        return self.picture(stdin, "--view=chart", "--width=1024", *arguments)

    def places(self, stdin, *arguments):
        """Each box's name, start and end, without the gap that it leaves."""
        frames = self.chart(stdin, *arguments).frames
        return [(f.name, round(f.x - 12), min(round(f.x + f.width - 11), 1000)) for f in frames]

    def test_calls_stand_at_their_time_in_a_lane_for_each_thread(self):
        self.assertEqual(
            self.places(WORK),
            [("ui", 0, 1000), ("main", 0, 1000), ("z", 100, 300), ("a", 300, 400), ("z", 600, 900)]
            + [("io", 0, 1000), ("read", 400, 650)],
        )
        picture = self.chart(WORK)
        self.assertEqual(picture.frame("read").tooltip, "read (25 ms, 25.00%)")
        self.assertEqual(picture.frame("io").tooltip, "io (25 ms, 25.00%)")
        self.assertLess(picture.frame("main").y, picture.frame("ui").y)
        self.assertLess(picture.frame("ui").y, picture.frame("read").y)

    def test_the_axis_has_round_figures_from_the_start_of_the_recording(self):
        ticks = [text.text for text in self.chart(WORK).part("remarks").iter()]
        self.assertEqual(
            [tick for tick in ticks if tick and tick.strip()][:3], ["0 ms", "10 ms", "20 ms"]
        )

    def test_inverted_it_hangs_down_whichever_flag_comes_first(self):
        picture = self.picture(WORK, "--inverted", "--view=chart")
        self.assertGreater(picture.frame("main").y, picture.frame("ui").y)

    def test_a_range_fills_the_width(self):
        self.assertEqual(
            self.places(WORK, "--from=20ms", "--to=70ms", "--thread=ui")[1:],
            [("main", 0, 1000), ("z", 0, 200), ("a", 200, 400), ("z", 800, 1000)],
        )

    def test_what_selection_drops_leaves_a_gap(self):
        self.assertEqual(
            self.places(WORK, "--thread=ui", "--focus=^a$")[1:],
            [("main", 300, 400), ("a", 300, 400)],
        )

    def test_short_calls_are_joined_and_a_lone_one_still_shows(self):
        spans = [("t", f"f{i}", i * 0.01, 0.02 if i == 99 else 0.005) for i in range(100)]
        picture = self.chart(trace(*spans, ("t", "lone", 50, 0.001), ("t", "end", 90, 10)))
        self.assertEqual(picture.tooltips[1], "100 short calls, such as f99 (1.01 ms, 1.01%)")
        self.assertEqual(picture.frame("lone").width, 0.5)

    def test_folded_lines_keep_their_order_and_only_neighbours_merge(self):
        text = "m;b 1\nm;b 1\nm;a 1\nm;b 1\n"
        self.assertEqual(
            self.places(text)[1:],
            [("m", 0, 1000), ("b", 0, 500), ("a", 500, 750), ("b", 750, 1000)],
        )
        self.assertEqual(self.chart(text).frame("a").tooltip, "a (1 samples, 25.00%)")
        self.assertEqual(
            [name for name, *_ in self.places(text, "--reverse")[1:]],
            ["b", "m", "a", "m", "b", "m"],
        )

    def test_folded_files_follow_one_another(self):
        files = self.file("a", "m;x 30\nm;y 10\n"), self.file("b", "m;y 20\nm;x 40\n")
        self.assertEqual(
            self.places(b"", *files),
            [("all", 0, 1000), ("m", 0, 1000), ("x", 0, 300), ("y", 300, 600), ("x", 600, 1000)],
        )

    def test_factor_and_total_reach_the_boxes(self):
        for flags, root, box in [
            ([], "all (100 samples, 100%)", "a (30 samples, 30.00%)"),
            (["--factor=2"], "all (200 samples, 100%)", "a (60 samples, 30.00%)"),
            (["--total=400"], "all (100 samples, 25.00%)", "a (30 samples, 7.50%)"),
            (["--total=400", "--unit=ms"], "all (100 ms, 25.00%)", "a (30 ms, 7.50%)"),
        ]:
            picture = self.chart("m;a 30\nm;b 70\n", *flags)
            self.assertEqual([picture.frame(name).tooltip for name in ("all", "a")], [root, box])

    def test_too_many_threads_are_counted_and_not_drawn(self):
        picture = self.chart(trace(*((f"t{i}", "f", 0, i + 1) for i in range(60))))
        self.assertIn(
            "These are the 50 busiest of 60 threads; --thread picks others.", picture.words
        )
        self.assertEqual(picture.frames[0].name, "t59")

    def test_a_format_without_time_says_so(self):
        data = bytes(Pprof(("cpu", "ms")).add("f", 1))
        self.assert_fails("chart needs the order.*no time or order", "--view=chart", stdin=data)
        self.assert_fails(
            "--fold-recursion", "--view=chart", "--fold-recursion", stdin=WORK, status=2
        )


if __name__ == "__main__":
    main()
