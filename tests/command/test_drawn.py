"""Finished flame graphs, read back."""

import json
import subprocess

from harness import EXAMPLES, FIXTURES, ROOT, Case, main
from writers import svg

SEEDS = ROOT / "tests/fuzz/seeds/drawn"
FLAMEGRAPH_PL = "/usr/share/perl5/Devel/NYTProf/flamegraph.pl"
STACKS = {"main;a&b;c (x.py:1)": 1234567, "main;a&b": 50000, "main;all": 700001, "gc": 90000}
FOLDED = "".join(f"{stack} {weight}\n" for stack, weight in STACKS.items())


class Svg(Case):
    def test_flamegraph_pl_as_a_flame_and_as_an_icicle(self):
        for options, scale in ([], 1), (["--inverted"], 1), (["--countname=us"], 1000):
            command = ["perl", FLAMEGRAPH_PL, *options]
            picture = subprocess.check_output(command, input=FOLDED.encode())
            self.assertEqual(self.stacks(picture), {s: w * scale for s, w in STACKS.items()})
            self.assertIn("left out", self.top(picture)["caveat"])

    def test_our_own_in_each_view_that_has_whole_stacks(self):
        for options in ([], ["--inverted"], ["--reverse"], ["--reverse", "--preset=readme"]):
            self.assertEqual(self.stacks(self.run_tool(*options, stdin=FOLDED).out), STACKS)

    def test_our_own_has_exact_times_and_the_frames_too_thin_to_draw(self):
        for name in ("site-old.cpuprofile.gz", "shop.perf.txt"):
            picture = self.run_tool(EXAMPLES / name).out
            self.assertEqual(self.paths(picture), self.paths(b"", EXAMPLES / name))
            self.assertNotIn("caveat", self.top(picture))

    def test_without_a_script_its_times_are_as_fine_as_its_shares(self):
        picture = self.run_tool("--unit=us", "--no-script", stdin=FOLDED).out
        stacks, total = self.stacks(picture), self.top(picture)["total"]
        for stack, weight in STACKS.items():
            self.assertAlmostEqual(stacks[stack] / total, weight / sum(STACKS.values()), delta=2e-4)

    def test_a_diff_gives_its_later_side_and_may_be_a_baseline(self):
        sides = FIXTURES / "server.folded", FIXTURES / "server-next.folded"
        self.run_tool("diff", *sides, "-o", "diff.svg")
        self.assertEqual(self.top(b"", "diff.svg")["total"], 920)
        self.assertRegex(self.run_tool("check", "diff.svg", sides[1]).text, "^Passed")

    def test_other_views_and_other_pictures_are_refused(self):
        for options in (["--sandwich=main"], ["--view=chart"]):
            picture = self.run_tool(*options, stdin="[t tid=1];main;a 5\n[t tid=1];main 2\n").out
            self.assert_fails("can be read back", stdin=picture)
        self.assert_fails("no flame graph", stdin='<svg width="1"><rect x="1"/></svg>')

    def test_the_oldest_labels_are_in_a_handler(self):
        box = '<rect x="0" y="{}" width="9" onmouseover="s(\'{} (9 samples, {}%)\')"/>'
        text = f"<svg >{box.format(30, 'all samples', 100)}{box.format(10, 'f', '100.00')}</svg>"
        self.assertEqual(self.stacks(text), {"f": 9})

    def test_inferno(self):
        selves = self.selves((SEEDS / "rbspy-inferno.svg").read_bytes())
        self.assertEqual(selves["collatz - /srv/app/stock.rb:2"], 106)

    def test_an_entity_is_never_resolved(self):
        secret = self.file("secret", "hidden")
        doctype = f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{secret.as_uri()}">]>\n<svg'.encode()
        picture = svg({("NAME",): 5}).replace(b"<svg", doctype).replace(b"NAME", b"&e;")
        self.assert_fails("^(?!.*hidden).*XML is damaged", stdin=picture)

    def test_a_reversed_graph_without_a_mark_is_known_by_its_tips(self):
        picture = svg({("read", "work", "start_thread"): 5})
        self.assertEqual(self.stacks(picture, warning="turned"), {"start_thread;work;read": 5})

    def test_the_input_is_not_replaced_by_its_own_picture(self):
        self.run_tool("-o", "a.svg", stdin=FOLDED)
        before = (self.folder / "a.svg").read_bytes()
        self.assert_fails("input", "a.svg", "-o", "a.svg", status=2)
        self.assertEqual((self.folder / "a.svg").read_bytes(), before)


class Others(Case):
    def test_async_profiler_by_the_folded_stacks_of_the_same_runs(self):
        for name, total, checksum in (
            ("async-2.9.html", 71, 13),
            ("async-3.0-reversed.html", 90, 20),
            ("async-4.5-threads-ns.html", 520482469, 150135081),
        ):
            page = (SEEDS / name).read_bytes()
            row = self.functions(page)["Ledger.checksum"]
            self.assertEqual((self.top(page)["total"], row["self"]), (total, checksum))
            self.assertEqual(row["kind"], "java")

    def test_d3_with_short_keys_and_with_self_weights(self):
        def tree(root, parent):
            children = [{"n": "f", "v": parent, "c": [{"n": "g", "v": 40}]}]
            return json.dumps({"c": children, "n": "root", "v": root})

        self.assertEqual(self.stacks(tree(50, 50)), {"f": 10, "f;g": 40})
        self.assertEqual(self.stacks(tree(0, 10), warning="self weights"), {"f": 10, "f;g": 40})


if __name__ == "__main__":
    main()
