"""What holds for many formats alike: seeded stacks are read back, however the file was saved."""

import random
from collections import Counter

from harness import ROOT, Case, main
from test_saved import BANNERS, SPELLINGS
from writers import WRITERS

SEEDS = sorted((ROOT / "tests/fuzz/seeds").glob("*/*"))
CALL_GRAPHS = ("pstats", "xhprof")


def random_stacks(seed):
    dice = random.Random(seed)
    return {
        tuple(f"f{depth}_{dice.randrange(3)}" for depth in range(dice.randint(1, 6))): weight
        for weight in dice.choices(range(1, 30), k=25)
    }


class Writers(Case):
    def assert_read(self, writer, data, stacks):
        self.assertEqual(self.top(data, "-q")["format"], writer.format)
        if writer.has_paths:
            expected = {stack: weight * writer.scale for stack, weight in stacks.items()}
            self.assertEqual(self.paths(data, "-q"), expected)
            return
        selves = Counter()
        for stack, weight in stacks.items():
            selves[stack[-1]] += weight * writer.scale
        self.assertEqual(self.selves(data), selves)
        self.assertIn("estimated", self.top(data)["caveat"])

    def test_random_stacks_are_read_back(self):
        for name, writer in WRITERS.items():
            for seed in range(4):
                with self.subTest(name, seed=seed):
                    stacks = random_stacks(seed)
                    self.assert_read(writer, writer.write(stacks), stacks)

    def test_text_may_be_saved_on_windows_under_a_banner_or_with_blank_lines(self):
        stacks = random_stacks(9)
        for name, writer in WRITERS.items():
            text = "" if name == "pstats" else writer.write(stacks).decode()
            changes = {how: spell(text) for how, spell in SPELLINGS.items()}
            changes.update({banner: banner + text for banner in BANNERS})
            changes["UTF-16"] = text.encode("utf-16")
            if name == "deep-copy":  # where tabs are all that parts cells from depth
                self.assert_fails("tabs", stdin=changes.pop("spaces for tabs"))
            for how, changed in changes.items() if text else ():
                with self.subTest(name, change=how):
                    self.assert_read(writer, changed, stacks)

    def test_a_call_graph_that_is_a_tree_gives_exact_paths(self):
        stacks = {("main", "a", "b"): 5, ("main", "c"): 7, ("main",): 1}
        for name in CALL_GRAPHS:
            data = WRITERS[name].write(stacks)
            self.assertEqual(self.paths(data), {s: w * 1e3 for s, w in stacks.items()})
            self.assertNotIn("caveat", self.top(data))

    def test_a_stack_past_the_limit_is_refused(self):
        stack = tuple(f"f{depth}" for depth in range(100_002))
        for name in ("stackprof", "pyinstrument", "austin", "xctrace", "dhat", "goroutines"):
            with self.subTest(name):
                self.assert_fails("100,000 frames", stdin=WRITERS[name].write({stack: 1}))


class Unknown(Case):
    def test_the_message_names_only_the_likeliest_formats(self):
        for name, content, likely in (
            ("a.prof", "hello\n", "pstats, pprof or ghc"),
            ("a", '{"hello": 1}', "speedscope, trace-event or v8"),
            ("a", "<html>", "drawn or instruments"),
        ):
            message = self.run_tool(self.file(name, content).name, status=1).err
            self.assertIn(f"if it is {likely},", message)
            self.assertLess(len(message), 160)

    def test_opentelemetry_is_named(self):
        profiles = b"\x0a\x08\x12\x06\x12\x04\x0a\x02\x08\x01"
        dictionary = b"\x12\x06\x3a\x00\x2a\x02ab"
        framed = b"\0\0\0\x12" + dictionary + profiles
        for data in (profiles + dictionary, dictionary + profiles, framed):
            self.assert_fails("OpenTelemetry", stdin=data)
        self.assert_fails("OpenTelemetry", stdin='{"resourceProfiles": []}')

    def test_each_seed_is_read_the_same_when_its_format_is_named(self):
        for path in SEEDS:
            if path.parent.name != "detect":
                with self.subTest(path.name):
                    named = self.top(b"", path, "-q", "--input-format", path.parent.name)
                    self.assertEqual(named, self.top(b"", path, "-q"))


if __name__ == "__main__":
    main()
