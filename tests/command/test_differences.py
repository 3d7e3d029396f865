"""A file from `pprof -base`, which has what grew and what shrank, but no before and no after."""

import json

from harness import Case, main
from protobuf import Decoded, Pprof

HEAP = bytes(Pprof(("inuse_space", "bytes")).add("main;cache", 2048).add("main;pool", -8192))
WHOLE = "grew by 2 KiB, shrank by 8 KiB"
SIDES = r"\b8 KiB to|[-+]\d[\d.]*%|\bnew\b|\bremoved\b"


class Differences(Case):
    def test_a_picture_has_amounts_and_no_ratio(self):
        for flags in [], ["--reverse"], ["--sandwich=main"]:
            picture = self.picture(HEAP, *flags)
            self.assertEqual(picture.caption, f"{WHOLE} · inuse_space")
            self.assertNotRegex("\n".join(picture.words + picture.tooltips), SIDES)
            self.assertIn("cache (grew by 2 KiB)", picture.tooltips)
            self.assertIn("pool (shrank by 8 KiB)", picture.tooltips)
        self.assertIn(">-6 KiB<", self.run_tool(stdin=HEAP).text)

    def test_so_has_every_table(self):
        for command in "diff", "top", "tree", "summary", "info":
            for name in "text", "markdown":
                text = self.run_tool(command, "--format", name, stdin=HEAP).text
                self.assertIn(WHOLE, text)
                self.assertNotRegex(text, SIDES)

    def test_json_has_no_change_to_divide(self):
        report = self.report("diff", HEAP)
        self.assertNotIn("change", report)
        self.assertEqual(
            {row["name"]: (row["status"], row.get("change")) for row in report["functions"]},
            {"cache": ("grew", None), "pool": ("shrank", None), "main": ("shrank", None)},
        )

    def test_a_report_has_the_changes_but_no_verdict_on_growth(self):
        for flags in [], ["--budget=cache=1MiB"]:
            self.run_tool("report", "-o", "site", *flags, stdin=HEAP)
            summary = (self.folder / "site/summary.md").read_text()
            self.assertIn(WHOLE, summary)
            self.assertNotRegex(summary, SIDES)
            facts = json.loads((self.folder / "site/summary.json").read_text())
            self.assertTrue(facts["diff"]["only_differences"])

    def test_what_needs_a_base_is_refused(self):
        self.assert_fails("only differences", "check", stdin=HEAP)
        self.assert_fails("only differences", "diff", "--normalize", stdin=HEAP)
        self.run_tool("check", "--budget=cache=1KiB", stdin=HEAP, status=3)

    def test_a_stack_that_grew_at_one_line_and_shrank_at_another_has_its_net_change(self):
        p = Pprof(("space", "bytes")).add("f", 10, labels={"k": "a"}).add("f", -7).add("g", -1)
        self.assertEqual(self.picture(bytes(p)).caption, "grew by 3 B, shrank by 1 B · space")
        stored = Decoded(self.run_tool("convert", "--format=pprof", stdin=bytes(p)).out)
        self.assertEqual(
            stored.samples, [("f", [10], {"k": "a"}), ("f", [-7], {}), ("g", [-1], {})]
        )

    def test_other_formats_warn_that_they_cannot_hold_them(self):
        for name in "folded", "speedscope":
            self.assertIn("what shrank", self.run_tool("convert", "--format", name, stdin=HEAP).err)


if __name__ == "__main__":
    main()
