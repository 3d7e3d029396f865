"""`convert`: what it writes, that it reads back, and that merging can go in stages."""

import gzip
import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

from harness import BINARY, ENV, EXAMPLES, FIXTURES, ROOT, Case, main
from protobuf import Pprof, parse, unpack

FORMATS = "folded", "pprof", "speedscope"
NAMES = ["f", "f.cold", "f (x)", "worker 2", "hash<[u8; 32]>", "é→", '"q\\', "all", "A Long Name"]


def random_stacks(rng, weights):
    stacks = Counter()
    for _ in range(rng.randint(1, 30)):
        stacks[tuple(rng.choices(NAMES, k=rng.randint(1, 5)))] += rng.choice(weights)
    return stacks


def as_speedscope(stacks):
    """The one input format that can hold any name and any weight."""
    names = sorted({name for stack in stacks for name in stack})
    profile = {
        "type": "sampled",
        "unit": "none",
        "samples": [list(map(names.index, stack)) for stack in stacks],
        "weights": list(stacks.values()),
    }
    return json.dumps({"shared": {"frames": [{"name": n} for n in names]}, "profiles": [profile]})


class Converting(Case):
    def convert(self, stdin, *arguments):
        return self.run_tool("convert", *arguments, stdin=stdin).out


class Properties(Converting):
    def test_every_format_reads_back_to_the_same_stacks_and_weights(self):
        rng = Random(5)
        for trial in range(40):
            stacks = random_stacks(rng, [1, 7, 2**40] if trial % 2 else [1, 0.5, 0.125, 2**-12])
            for name in FORMATS:
                with self.subTest(trial=trial, format=name):
                    written = self.convert(as_speedscope(stacks), "--format", name)
                    self.assertEqual(self.paths(written), stacks)

    def test_folded_lines_are_sorted_and_distinct(self):
        rng = Random(6)
        for _ in range(20):
            stacks = random_stacks(rng, [1, 20, 300]) + Counter({("!", "first"): 1})
            lines = sorted(
                f"{';'.join(stack)} {weight}\n".encode() for stack, weight in stacks.items()
            )
            self.assertEqual(self.convert(as_speedscope(stacks)), b"".join(lines))

    def test_merging_whole_weights_is_associative_and_commutative(self):
        rng = Random(7)
        for name in FORMATS * 4:
            parts = [random_stacks(rng, [1, 3, 2**40]) for _ in range(7)]
            files = [self.file(f"in{i}", as_speedscope(part)) for i, part in enumerate(parts)]
            at_once = self.convert("", *files, "--format", name)
            while len(files) > 1:
                rng.shuffle(files)
                size = rng.randint(2, 3)
                merged = self.convert("", *files[:size], "--format", name)
                files[:size] = [self.file(f"stage{len(files)}", merged)]
            self.assertEqual(self.paths(files[0].read_bytes()), sum(parts, Counter()))
            if name != "speedscope":  # which also holds a title
                self.assertEqual(files[0].read_bytes(), at_once)

    def test_the_documented_recipe_merges_a_fleet(self):
        recipe = re.search(r"```sh\n(mkdir .*?)```", (ROOT / "docs/convert.md").read_text(), re.S)[
            1
        ]
        (self.folder / "fleet").mkdir()
        for host in range(450):
            self.file(
                f"fleet/host {host}.prof", bytes(Pprof(("cpu", "ms")).add(f"m;f{host % 3}", 1))
            )
        env = {**ENV, "PATH": f"{Path(BINARY).parent}:{ENV['PATH']}"}
        subprocess.run(["bash", "-euc", recipe], cwd=self.folder, env=env, check=True)
        self.assertEqual(self.selves("", "fleet.pb.gz"), {f"f{i}": 150e6 for i in range(3)})


class Folded(Converting):
    def test_it_is_the_default_and_follows_selection(self):
        text = "m;idle 5\nm;b;x 1\nm;a;x 2\nm;sys_[k] 3\n"
        text += "m;int[]_[i] 4\nm;hot_[j] 1\nm;hot_[0] 1\n"
        self.assertEqual(
            self.convert(text, "--exclude=idle", "--hide=^[ab]$"),
            b"m;hot 2\nm;int[]_[i] 4\nm;sys_[k] 3\nm;x 3\n",
        )
        self.assertEqual(
            self.convert(text, "--focus=hot", "--split-states"), b"m;hot_[0] 1\nm;hot_[j] 1\n"
        )

    def test_a_name_cannot_split_a_stack_or_a_line(self):
        stacks = {("a;b", "two\nlines"): 1, ("a:b", "two lines"): 2, ("[u8; 4]",): 4, ("#x",): 8}
        self.assertEqual(
            self.convert(as_speedscope(stacks)), b" #x 8\n[u8; 4] 4\na:b;two lines 3\n"
        )

    def test_what_would_pass_for_two_counts_or_a_heading_reads_back(self):
        for stacks in (
            {("m", "worker 2"): 30},
            {("A Long Name",): 1, ("m", "f"): 2},
            {("# x", "f"): 1},
            {("Load the config file",): 5, ("step 1",): 1, ("Error: x",): 2},
        ):
            self.assertEqual(self.paths(self.convert(as_speedscope(stacks))), stacks)

    def test_fractions_are_exact_and_have_no_exponent(self):
        self.assertEqual(
            self.convert("a 0.1\nb 1e-7\nc 1e21\nd 0.30000000000000004\n"),
            b"a 0.1\nb 0.0000001\nc 1000000000000000000000\nd 0.30000000000000004\n",
        )

    def test_both_sides_of_a_diff_survive_folded_and_pprof(self):
        text = b"m;gone 40 0\nm;keep 60 70\nm;new 0 5\n"
        self.assertEqual(self.convert(self.convert(text, "--format=pprof")), text)
        self.assertEqual(self.convert(text, "--metric=before"), b"m;gone 40\nm;keep 60\n")


class PprofOutput(Converting):
    def test_another_decoder_finds_the_stacks(self):
        fields = parse(
            gzip.decompress(self.convert("m;f 2.5\nm 1.5\n", "--unit=us", "--format=pprof"))
        )
        strings = [text.decode() for text in fields[6]]
        functions = {f[1][0]: strings[f[2][0]] for f in map(parse, fields[5])}
        names = {at[1][0]: functions[parse(at[4][0])[1][0]] for at in map(parse, fields[4])}
        samples = [
            ([names[i] for i in unpack(s[1][0])], unpack(s[2][0])) for s in map(parse, fields[2])
        ]
        self.assertEqual(samples, [(["m"], [1500]), (["f", "m"], [2500])])
        self.assertEqual(
            [strings[parse(fields[1][0])[n][0]] for n in (1, 2)], ["time", "nanoseconds"]
        )

    def test_rounding_for_other_tools_keeps_the_total(self):
        text = "".join(f"f{i} 0.4\n" for i in range(100))
        result = self.run_tool("convert", "--format=pprof", stdin=text)
        self.assertIn("rounded", result.err)
        samples = map(parse, parse(gzip.decompress(result.out))[2])
        self.assertEqual(sum(unpack(sample[2][0])[0] for sample in samples), 40)

    def test_states_stay_apart_without_being_asked_to(self):
        data = self.convert("m;f_[j] 5\nm;f_[0] 2\n", "--format=pprof")
        self.assertEqual(self.convert(data, "--split-states"), b"m;f_[0] 2\nm;f_[j] 5\n")

    def test_metrics_threads_kinds_states_and_locations_survive(self):
        for path in EXAMPLES / "shop.perf.txt", FIXTURES / "shop.apd", FIXTURES / "app.v8.log":
            written = self.convert("", path, "--format=pprof")
            for command, *flags in ["top", "--all-metrics"], ["tree"]:
                theirs = self.report(command, written, *flags)
                self.assertEqual(
                    theirs, {**self.report(command, "", path, *flags), "format": "pprof"}
                )

    def test_a_file_from_the_first_release_opens_whole(self):
        stored = (FIXTURES / "shop-0.1.pb.gz").read_bytes()
        original = self.top("", EXAMPLES / "shop.perf.txt", "--all-metrics")
        self.assertEqual(self.top(stored, "--all-metrics"), {**original, "format": "pprof"})

    def test_a_batch_of_which_nothing_is_left_adds_nothing(self):
        empty = self.run_tool("convert", "--focus=x", "-o", "empty.pb.gz", stdin="m;f 1\n")
        self.assertIn("nothing is left", empty.err)
        self.assertEqual(self.convert("m;x 2\n", "empty.pb.gz", "-"), b"m;x 2\n")
        self.assert_fails("No stack counts found", "empty.pb.gz")

    def test_a_weight_past_64_bits_is_refused(self):
        self.assert_fails(r"limit of 2\^63", "convert", "--format=pprof", stdin="f 1e19\n")


class Speedscope(Converting):
    def test_threads_become_profiles_and_units_stay(self):
        text = "[ui tid=2];m;paint 3\n[io tid=1];m 1\n"
        written = self.convert(text, "--format=speedscope", "--unit=us", "--threads=name")
        document = json.loads(written)
        names = [frame["name"] for frame in document["shared"]["frames"]]
        self.assertEqual(
            [
                (p["name"], p["unit"], [[names[i] for i in s] for s in p["samples"]], p["endValue"])
                for p in document["profiles"]
            ],
            [("io", "nanoseconds", [["m"]], 1000), ("ui", "nanoseconds", [["m", "paint"]], 3000)],
        )
        self.assertEqual(self.paths(written), {("io", "m"): 1000, ("ui", "m", "paint"): 3000})


class Outputs(Converting):
    def test_the_extension_picks_the_format(self):
        names = {"a.folded": "folded", "a.txt": "folded", "a.speedscope.json": "speedscope"}
        names |= {"a.PB.GZ": "pprof", "a.pprof": "pprof"}
        self.convert("m;f 1\n", *(f"--output={name}" for name in names))
        self.assertEqual({name: self.top("", name)["format"] for name in names}, names)
        self.assert_fails("folded|pprof|speedscope", "convert", "-o", "a.svg", status=2)

    def test_pprof_never_goes_to_a_terminal(self):
        self.file("in", "m;f 1\n")
        self.assertIn(
            "wrote profile.pb.gz", self.run_on_terminal("convert", "in", "--format=pprof")
        )


if __name__ == "__main__":
    main()
