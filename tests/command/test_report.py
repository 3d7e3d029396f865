"""`report`: the folder, its summaries and its PDF."""

import html
import json
import re
import struct
import subprocess
from xml.etree import ElementTree

from harness import EXAMPLES, Case, Picture, main

OLD = "main;parse 1000\nmain;render 9000\nmain;gone 500\n"
NEW = "main;parse 2000\nmain;render 9000\n"
PLAIN = set("index.html flamegraph.svg flamegraph.png report.pdf summary.md summary.json".split())
COMPARED = PLAIN | {"diff.svg", "diff.png", "junit.xml"}


class ReportCase(Case):
    def setUp(self):
        super().setUp()
        self.file("old", OLD)
        self.file("new", NEW)
        self.out = self.folder / "out"

    def publish(self, *arguments, **options):
        """PNGs are small, since drawing them is most of the time."""
        return self.run_tool("report", "-o", "out", "--scale=0.2", *arguments, **options)

    def contents(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir()}

    def summary(self):
        return json.loads((self.out / "summary.json").read_text())

    def markdown(self):
        return (self.out / "summary.md").read_text()

    def poppler(self, tool, *arguments):
        command = [tool, self.out / "report.pdf", *arguments]
        done = subprocess.run(command, capture_output=True, check=True, text=True)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def pdf_text(self):
        return self.poppler("pdftotext", "-layout", "-")

    def bookmarks(self):
        xml = self.poppler("pdftohtml", "-xml", "-stdout", "-i")
        found = re.findall(r'<item page="(\d+)">(.*)</item>', xml)
        return [(html.unescape(name), int(page)) for page, name in found]

    def sandwiches(self):
        names = [name for name, _ in self.bookmarks()]
        return names[names.index("Sandwiches of the heaviest functions") + 1 :]


class Folder(ReportCase):
    def test_a_pipe_gives_every_file_in_a_new_folder_and_one_line_says_so(self):
        result = self.run_tool("report", "-o", "a/b/", stdin=NEW)
        self.assertEqual({path.name for path in (self.folder / "a/b").iterdir()}, PLAIN)
        self.assertRegex(result.err, r"\Aflamewright: wrote into a/b/: index.html, .*json\n\Z")
        self.assertEqual(result.out, b"")

    def test_files_are_those_that_the_other_commands_write(self):
        options = ["--hide=render", "--view=icicle", "--theme=dark", "--scale=0.2"]
        self.publish("new", "--baseline", "old", *options, status=3)
        self.assertEqual(set(self.contents()), COMPARED)
        for name, command, status in (
            ("flamegraph.svg", ["new", *options], 0),
            ("flamegraph.png", ["new", "--format=png", *options], 0),
            ("diff.svg", ["diff", "old", "new", "--format=svg", *options], 0),
            ("junit.xml", ["check", "old", "new", "--format=junit", "--hide=render"], 3),
        ):
            with self.subTest(name):
                self.assertEqual(self.contents()[name], self.run_tool(*command, status=status).out)

    def test_the_viewer_of_a_plain_profile_has_its_chart(self):
        trace = EXAMPLES / "compile.trace.json.gz"
        self.publish(trace)
        page = self.run_tool(trace, "--format=html", "--scale=0.2").out
        self.assertIn(page[page.index(b"<script") :], self.contents()["index.html"])

    def test_the_exit_status_and_reasons_are_those_of_the_check(self):
        failed = self.publish("new", "--baseline", "-", stdin=OLD, status=3)
        self.assertRegex(failed.text, r"^Failed.*\n- parse grew from 1,000 to 2,000 samples")
        self.assertNotIn("Self was", failed.text)
        self.assertRegex(self.publish("new", "--baseline=old", "--max-increase=150%").text, "^Pass")

    def test_a_budget_alone_gives_a_verdict_but_no_diff(self):
        self.publish("new", "--budget", "parse=10%", status=3)
        self.assertEqual(set(self.contents()), PLAIN | {"junit.xml"})
        self.assertEqual(ElementTree.parse(self.out / "junit.xml").getroot().get("failures"), "1")
        self.assertEqual([failure["name"] for failure in self.summary()["failures"]], ["parse"])

    def test_files_of_a_side_are_added_and_runs_are_averaged(self):
        self.publish("new", "new", "--baseline=old", "--baseline=old", status=3)
        diff = self.summary()["diff"]
        self.assertEqual((diff["before"], diff["after"]), (21000, 22000))

        self.publish("--before=old", "--before=old", "--after=new", "--after=old", "--after=old")
        diff = self.summary()["diff"]
        self.assertEqual(diff["runs"], {"before": 2, "after": 3})
        self.assertAlmostEqual(diff["after"], 32000 / 3)
        graph = Picture(self.contents()["flamegraph.svg"])
        self.assertEqual(graph.frame("parse").tooltip, "parse (4,000 samples, 12.50%)")

    def test_a_two_column_file_is_its_own_baseline_and_its_graph_is_the_later_side(self):
        self.publish(
            stdin="main;parse 1000 2000\nmain;render 9000 9000\nmain;gone 500 0\n", status=3
        )
        self.assertEqual(set(self.contents()), COMPARED)
        stacks = Picture(self.contents()["flamegraph.svg"]).stacks()
        self.assertEqual(stacks, {"main": "11,000", "main;parse": "2,000", "main;render": "9,000"})

    def test_a_chart_leaves_the_diff_a_flame_graph(self):
        trace = EXAMPLES / "compile.trace.json.gz"
        self.publish(trace, "--baseline", trace, "--view=chart")
        self.assertIn("Flame chart", dict(self.bookmarks()))

    def test_a_warning_is_given_once(self):
        result = self.publish("new", "--baseline=new", "--highlight=nothing", "--split-states")
        self.assertEqual(result.err.count("matches no frame"), 1)
        self.assertEqual(result.err.count("has no states"), 1)

    def test_nothing_changes_unless_all_can_be_written(self):
        self.publish("missing", status=1)
        self.assertFalse(self.out.exists())
        self.publish("old")
        earlier = self.contents()
        (self.out / "junit.xml").mkdir()
        self.assertIn("junit.xml", self.publish("new", "--baseline=old", status=1).err)
        (self.out / "junit.xml").rmdir()
        self.assertEqual(self.contents(), earlier)

    def test_mistakes_are_refused_with_a_remedy(self):
        self.file("summary.json", NEW)
        for arguments, pattern, status in (
            ("new", "-o DIR", 2),
            ("new -o -", "-o DIR", 2),
            ("new -o a -o b", "once", 2),
            ("new -o old", "old is a file", 1),
            ("new -o old/inside", "old is a file", 1),
            ("new --baseline summary.json -o .", "summary.json is also an input", 2),
            ("new -o out --format svg", "--format means nothing", 2),
            ("new -o out --baseline old --before old", "not both", 2),
            ("-o out --after new", "add --before", 2),
            ("new -o out --before old --after new", "new is on neither side", 2),
            ("-o out --baseline -", "only once", 2),
        ):
            with self.subTest(arguments):
                self.assert_fails(pattern, "report", *arguments.split(), status=status)
        self.assert_fails("--baseline means nothing", "check", "--baseline=old", "new", status=2)

    def test_help_offers_only_what_it_takes(self):
        text = self.run_tool("report", "--help").text
        self.assertRegex(text, r"(?s)--output DIR.*--baseline FILE.*--budget")
        self.assertNotIn("--format", text)

    def test_a_profile_too_deep_for_a_png_loses_rows_only_there(self):
        deep = ";".join(f"f{i}" for i in range(400)) + " 1\n"
        self.run_tool("report", "-o", "out", "--width=100", "--height=100", stdin=deep)
        _, height = struct.unpack_from(">II", self.contents()["flamegraph.png"], 16)
        self.assertTrue(30000 < height <= 32767, height)
        self.assertEqual(len(Picture(self.contents()["flamegraph.svg"]).frames), 401)

    def test_the_same_input_gives_the_same_bytes(self):
        self.file("new", NEW + "main;日本語 700\nmain;é🔥 600\n")
        self.publish("new", "--baseline=old", status=3)
        earlier = self.contents()
        self.publish("new", "--baseline=old", status=3, env={"TZ": "Asia/Tokyo"})
        self.assertEqual(self.contents(), earlier)


class Summaries(ReportCase):
    def test_json_is_that_of_top_with_that_of_check(self):
        top = json.loads(self.run_tool("top", "new", "--format=json").out)
        self.publish("new")
        self.assertEqual(self.summary(), top)
        check = json.loads(self.run_tool("check", "old", "new", "--format=json", status=3).out)
        self.publish("new", "--baseline=old", status=3)
        verdict = {"passed": False, "verdict": "fail", "failures": check["failures"], "diff": check}
        self.assertEqual(self.summary(), {**top, **verdict})

    def test_markdown_starts_with_the_verdict_and_the_function_that_grew(self):
        self.publish("new", "--baseline=old", status=3)
        self.assertRegex(
            self.markdown(),
            r"(?s)\A## Failed: 1 function grew.\n\n- `parse` grew from 1,000 to 2,000 samples"
            r".*<summary>Changes.*`gone`.*<summary>Top functions"
            r".*\| 11,000 \| \+4.8% \| 3 \| 2 \| 2 \|"
            r".*\| 9,000 \| 81.82% \| 9,000 \| 81.82% \| `render`",
        )

    def test_markdown_fits_a_screen_however_much_failed(self):
        for name, weight in (("old", 1000), ("new", 2000)):
            self.file(name, "".join(f"main;f{i} {weight + i}\n" for i in range(30)))
        self.publish("new", "--baseline=old", "--max-increase=1%", status=3)
        shown = re.sub(r"(?s)<details>.*?</details>", "fold", self.markdown())
        self.assertLessEqual(len([line for line in shown.splitlines() if line]), 20)

    def test_without_a_baseline_all_lead_with_the_hot_spots(self):
        self.publish("new")
        page = re.sub(r"<[^>]*>", "", (self.out / "index.html").read_text().split("<body>")[1])
        for text in (self.markdown(), self.pdf_text(), page):
            self.assertRegex(text[:400], r"(?s)Hot spots.*render\W+takes 81.8% itself.*parse")

    def test_names_and_titles_stay_text(self):
        self.file("new", NEW + "main;<img src=x>|`@me`[a](b) 5000\n")
        self.publish("new", "--baseline=old", "--title=<b>#1</b>", status=3)
        self.assertNotRegex(re.sub("</?(details|summary)>", "", self.markdown()), r"[<@\[]")
        self.assertNotRegex((self.out / "index.html").read_text(), "<img src|<b>#")
        self.assertEqual(html.unescape(self.markdown()).count("<img src=x>|`@me`[a](b)"), 3)

    def test_markdown_stays_within_its_size_by_cutting_whole_rows(self):
        for filler in ("", "|" * 300):
            with self.subTest(len(filler)):
                names = [f"f{i}{filler}" for i in range(100 if filler else 900)]
                self.file("old", "".join(f"{name} 1000\n" for name in names))
                self.file("new", "".join(f"{name} 2000\n" for name in names))
                budgets = [f"--budget=^f{i}=1000000" for i in range(200)] + ["--budget=f=1"]
                long = [f"--{name}={'*' * 9000}" for name in ("title", "subtitle")]
                options = ["--input-format=folded", "--top=0", "-q", *budgets, *long]
                self.publish("new", "--baseline=old", *options, status=3)
                text = self.markdown()
                self.assertTrue(45000 < len(text.encode()) <= 60000, len(text))
                self.assertEqual(text.count("cut to keep this within 60 KB"), 3)
                rows = re.findall(r"(?m)^\| 2,000 \|.*% .*\|$", text)
                left = re.findall(r"and ([\d,]+) more, cut", text)[-1]
                self.assertEqual(len(rows) + int(left), len(names))
                self.assertTrue(filler or "- `f` takes" in text, "failures come before passes")


class Document(ReportCase):
    def test_it_has_a_title_numbered_pages_and_bookmarks_that_lead_to_their_sections(self):
        self.publish("new", "--baseline=old", "--title=Nightly (x86", status=3)
        info = self.poppler("pdfinfo")
        self.assertRegex(info, r"Title: +Nightly \(x86\n")
        self.assertIn("792 x 594 pts", info)
        self.assertEqual(
            [name for name, _ in self.bookmarks()],
            ["Overview", "Diff against the baseline", "Changes by function", "Flame graph"]
            + ["Top functions", "Sandwiches of the heaviest functions", "render", "parse"],
        )
        pages = self.pdf_text().split("\f")[:-1]
        for name, number in self.bookmarks()[1:]:
            self.assertRegex(pages[number - 1], rf"(?m)^ *{name}$")
        for number, page in enumerate(pages, 1):
            self.assertRegex(page, rf"Nightly \(x86 +Page {number}\n")
        self.assertRegex(pages[0], r"parse grew from 1,000 to 2,000 samples")
        self.assertRegex("".join(pages), r"9,000 +81.82% +9,000 +81.82% +render")

    def test_sandwiches_are_of_the_five_heaviest_functions_and_never_of_a_thread(self):
        lines = "".join(f"[web tid=1];f{i} {i}\n" for i in range(1, 8))
        self.publish("--reverse", stdin=lines + "[web tid=1] 72\n")
        self.assertEqual(self.sandwiches(), ["f7", "f6", "f5", "f4", "f3"])
        self.assertEqual(re.findall(r"· self (\d+) samples", self.pdf_text()), list("76543"))

    def test_namesakes_get_a_sandwich_each(self):
        profile = {
            "$schema": "https://www.speedscope.app/file-format-schema.json",
            "shared": {"frames": [{"name": "f"}, {"name": "f", "file": "a.js", "line": 3}]},
            "profiles": [
                {"type": "sampled", "unit": "none", "samples": [[0], [1]], "weights": [30, 20]}
            ],
        }
        self.publish(stdin=json.dumps(profile))
        self.assertEqual(self.sandwiches(), ["f", "f · a.js:3"])
        self.assertEqual(re.findall(r"· self (\d+) ", self.pdf_text()), ["30", "20"])

    def test_odd_names_reach_bookmarks_whole_and_long_ones_stay_on_the_page(self):
        names = ["a) b\\ ((", "Größe", "w" * 5000]
        self.publish(stdin="".join(f"main;{name} {9 - i}\n" for i, name in enumerate(names)))
        self.assertEqual(self.sandwiches()[:2], names[:2])
        self.assertRegex(self.sandwiches()[2], "^w{50,200}…$")
        ends = re.findall(r'xMax="([\d.]+)"', self.poppler("pdftotext", "-bbox", "-"))
        self.assertLessEqual(max(map(float, ends)), 757)

    def test_a_long_table_runs_over_pages_under_its_head(self):
        self.publish("--top=0", stdin="".join(f"fn{i} {i + 1}\n" for i in range(90)))
        text = self.pdf_text()
        self.assertEqual(len(set(re.findall(r"% +(fn\d+) +native", text))), 90)
        for page in text.split("\f"):
            self.assertEqual("Self %" in page, bool(re.search(r"% +fn\d+ +native", page)))

    def test_a_change_has_the_colour_of_its_direction_however_it_is_worded(self):
        self.file("new", NEW + "main 700\nmain;fresh 800\n")
        self.publish("new", "--baseline=old", "--title=Nightly", status=3)
        xml = self.poppler("pdftohtml", "-xml", "-stdout", "-i")
        inks = dict(re.findall(r'<fontspec id="(\d+)"[^>]* color="(#\w+)"', xml))
        ink_of = {text: inks[font] for font, text in re.findall(r'font="(\d+)">([^<]+)<', xml)}
        self.assertEqual({ink_of[text] for text in ("+100%", "new", "from 0")}, {ink_of["new"]})
        self.assertEqual(ink_of["-100%"], ink_of["removed"])
        self.assertNotEqual(ink_of["new"], ink_of["removed"])

    def test_a_deep_graph_is_folded_to_its_page_and_not_shrunk(self):
        stairs = "".join(";".join(f"f{i}" for i in range(n + 1)) + " 1\n" for n in range(90))
        self.publish(stdin=stairs)
        self.assertIn("folded callers", " ".join(self.pdf_text().split()))
        boxes = self.poppler("pdftotext", "-bbox", "-")
        words = re.findall(r'yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)"', boxes)
        self.assertGreater(min(float(bottom) - float(top) for top, bottom in words), 7)
        self.assertLess(max(float(bottom) for _, bottom in words), 580)


if __name__ == "__main__":
    main()
