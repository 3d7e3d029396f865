"""tree, summary and info, and the four formats that all reports share."""

import csv
import html
import io
import json
import re

from harness import EXAMPLES, FIXTURES, Case, main

TEXT = "m;parse;lex 5\nm;parse;alloc 3\nm;write 10\nm 2\n"
COMMANDS = "top", "tree", "summary", "info"


class Tree(Case):
    def test_it_is_indented_and_heaviest_first(self):
        self.assertEqual(
            self.run_tool("tree", stdin=TEXT).text,
            "20 samples\n\n"
            "Total  Total %  Self  Function   Kind\n"
            "   20  100.00%     2  m          native\n"
            "   10   50.00%    10    write    native\n"
            "    8   40.00%     0    parse    native\n"
            "    5   25.00%     5      lex    native\n"
            "    3   15.00%     3      alloc  native\n",
        )

    def test_it_can_be_cut_by_depth_or_share_and_says_so(self):
        for options, names in (
            (["--max-depth", "2"], "m write parse"),
            (["--min-share", "25%"], "m write parse lex"),
        ):
            nodes = self.report("tree", TEXT, *options)["nodes"]
            self.assertEqual([node["name"] for node in nodes], names.split())
            self.assertIn("left rows out", self.run_tool("tree", *options, stdin=TEXT).text)

    def test_calls_need_a_profile_that_has_their_order(self):
        totals = "\n  libc.so.1`read\n  app`main\n    3\n"
        self.assert_fails("--calls needs the order", "tree", "--calls", stdin=totals)


class Summary(Case):
    """The expected figures come from an independent script that tests substrings of each line."""

    IDLE = "getNextEvent Object.wait park ThreadPoolExecutor.getTask PosixSemaphore::wait".split()
    BUCKETS = {
        "paint": "BoardView paintComponent RepaintManager",
        "png+deflate": "ZPNG libzpng EncoderBase PNGImageWriter ImageIO deflate longest_match "
        "compress_block slide_hash",
        "imageio": "ImageIO PNGImageWriter",
        "hash": "xxhash Coords.hashCode",
        "gc/alloc": "GCTaskThread G1 CollectedHeap",
    }
    SETTINGS = {
        "idle": IDLE,
        "bucket": [f"{name}={word}" for name, words in BUCKETS.items() for word in words.split()],
    }
    FLAGS = [f"--{name}={value}" for name, values in SETTINGS.items() for value in values]

    def figures(self, *options):
        summary = self.report("summary", "", FIXTURES / "wall.collapsed", *options)
        self.assertEqual([bucket["name"] for bucket in summary["buckets"]], list(self.BUCKETS))
        return (
            [summary[key] for key in ("file_total", "selected", "idle", "running")],
            [bucket["total"] for bucket in summary["buckets"]],
            (summary["leaves"][0]["name"], summary["leaves"][0]["self"]),
        )

    def test_one_thread_from_flags_or_a_config(self):
        leaf = "/usr/lib/x86_64-linux-gnu/libz.so.1.2.13", 13
        expected = [2952, 111, 58, 53], [50, 26, 26, 0, 2], leaf
        self.assertEqual(self.figures("--thread", "EventDispatchThread.run", *self.FLAGS), expected)
        config = self.file("c", json.dumps({"thread": "EventDispatchThread.run", **self.SETTINGS}))
        self.assertEqual(self.figures("--config", config), expected)

    def test_without_a_thread_the_whole_file_is_selected(self):
        leaf = "__futex_abstimed_wait_common", 1501
        expected = [2952, 2952, 1299, 1653], [50, 39, 39, 0, 264], leaf
        self.assertEqual(self.figures(*self.FLAGS), expected)

    def test_text_has_shares_of_running_twelve_leaves_and_no_empty_bucket(self):
        options = FIXTURES / "wall.collapsed", "--thread", "EventDispatchThread.run", *self.FLAGS
        text = self.run_tool("summary", *options).text
        self.assertRegex(text, r"paint +50 +94\.34%")
        self.assertNotRegex(text, r"\nhash ")
        self.assertEqual(len(re.findall(r"(native|java)\n", text)), 12)

    def test_nothing_running_is_only_a_notice(self):
        self.assertIn("Nothing was running", self.run_tool("summary", stdin="m;park 5\n").text)
        summary = self.report("summary", "m;park 5\n")
        self.assertEqual((summary["idle"], summary["running"], summary["leaves"]), (5, 0, []))


class Info(Case):
    def test_it_lists_what_other_options_can_name(self):
        text = "a 1 1.0: 30 cpu-clock:\n\t1 sys ([kernel.kallsyms])\n\t2 f (/app)\n\n"
        text += "b 2 1.0: 70 cpu-clock:\n\t2 f (/app)\n"
        info = self.report("info", text)
        self.assertEqual(
            {key: info[key] for key in ("format", "functions", "stacks", "depth")},
            {"format": "perf", "functions": 2, "stacks": 2, "depth": 3},
        )
        self.assertEqual(
            [tuple(row.values()) for key in ("metrics", "threads", "kinds") for row in info[key]],
            [
                ("cpu-clock", "nanoseconds", 100),
                ("samples", "count", 2),
                ("b", 70),
                ("a", 30),
                ("native", 70),
                ("kernel", 30),
            ],
        )

    def test_one_of_a_thing_is_singular(self):
        span = '[{"ph": "X", "name": "a", "pid": 1, "tid": 1, "ts": 0, "dur": 5}]'
        self.assertRegex(self.run_tool("info", stdin=span).text, r"\ncalls +1 call\n")

    def test_it_works_when_the_default_metric_is_empty(self):
        self.assertEqual(self.report("info", "a 5 0\nb 2 0\n")["metrics"][1]["total"], 7)


class Formats(Case):
    NAMES = [
        "=cmd|' /C calc'!A0",
        "+[Foo bar]",
        "@user",
        'a,"b"',
        "<img src=x>",
        "`x` [a](http://b) *c*",
        "tail\\",
        "\x1b]0\x07",
    ]
    HOSTILE = "".join(f"[{name} tid=1];{name} 1\n" for name in NAMES)

    def test_the_extension_picks_the_format(self):
        self.run_tool("top", *(f"--output=r.{e}" for e in ("txt", "json", "csv", "md")), stdin=TEXT)
        self.assertEqual(json.loads((self.folder / "r.json").read_text())["total"], 20)
        self.assertIn("\nwrite,10,10,", (self.folder / "r.csv").read_text())
        self.assertIn("| 50.00% | `write` |", (self.folder / "r.md").read_text())
        self.assertIn("50.00%  write", (self.folder / "r.txt").read_text())

    def test_csv_is_rectangular_and_starts_no_formula(self):
        for command in COMMANDS:
            with self.subTest(command):
                text = self.run_tool(command, "--format", "csv", stdin=self.HOSTILE).text
                rows = list(csv.reader(io.StringIO(text)))
                self.assertEqual({len(row) for row in rows}, {len(rows[0])})
                self.assertFalse([c for row in rows for c in row if c.startswith(tuple("=+-@"))])
                self.assertIn('a,"b"', "".join(map("".join, rows)))

    def test_markdown_keeps_its_cells_and_lets_no_markup_through(self):
        for command in COMMANDS:
            with self.subTest(command):
                path = self.file("<b>*x*", self.HOSTILE)
                text = self.run_tool(command, path, "--format", "markdown").text
                for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
                    self.assertEqual(len({line.count("|") for line in table.splitlines()}), 1)
                self.assertNotRegex(re.sub("`[^`\n]*`", "", text), r"[<>*\[\]@`\\]|://")
                for name in self.NAMES[:-1]:
                    self.assertIn(name, html.unescape(text))

    def test_no_control_character_comes_through(self):
        for command in COMMANDS:
            for name in "text", "json", "csv", "markdown":
                text = self.run_tool(command, "--format", name, stdin=self.HOSTILE).text
                self.assertNotRegex(text, "[\x00-\x09\x0b-\x1f]")

    def test_text_fits_any_terminal(self):
        for command in COMMANDS:
            for path in EXAMPLES / "board.collapsed", EXAMPLES / "shop.perf.txt":
                for columns in 30, 60, 80:
                    text = self.run_tool(command, path, "--columns", columns).text
                    self.assertLessEqual(max(map(len, text.splitlines())), columns)


if __name__ == "__main__":
    main()
