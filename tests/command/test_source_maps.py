"""Source maps: finding them, the names that they restore, and refusing those of another build."""

import base64
import json
import re

from harness import FIXTURES, Case, main

EXAMPLE = FIXTURES / "source-map"
SCRIPT = (EXAMPLE / "bundle.js.txt").read_text()
MAP = json.loads((EXAMPLE / "bundle.js.map").read_text())
PROFILE = (EXAMPLE / "bundle.cpuprofile").read_text()
# Read from the sources, and counted in the profile's samples.
TRUE = [
    ("countPrimes", "src/cart.ts", 24, 104),
    ("checksum", "src/cart.ts", 13, 97),
    ("fibonacci", "src/main.ts", 5, 93),
    ("rankPrices", "src/main.ts", 9, 71),
    ("(anonymous)", "src/main.ts", 11, 47),
]
SWAP = {"s": "o", "o": "s", "m": "q"}


def minified_anew():
    """The same build, but for the names that its minifier chose."""
    script = re.sub(r"\b[som]\b", lambda name: SWAP[name[0]], SCRIPT)
    return script, re.sub(r'(?<="functionName":")[som](?=")', lambda name: SWAP[name[0]], PROFILE)


class Maps(Case):
    def build(self, folder, script=SCRIPT, source_map=MAP, profile=PROFILE):
        (self.folder / folder).mkdir(exist_ok=True)
        files = {"bundle.js": script, "bundle.js.map": source_map and json.dumps(source_map)}
        for name, content in {**files, "run.cpuprofile": profile}.items():
            if content:
                self.file(f"{folder}/{name}", content)
        return f"{folder}/run.cpuprofile"

    def hottest(self, *arguments, **expected):
        rows = self.top(b"", *arguments, "--metric=samples", **expected)["functions"][:5]
        return [(r["name"], r["file"].split("/ts/")[-1], r["line"], r["self"]) for r in rows]


class Finding(Maps):
    def test_beside_the_profile_with_or_without_the_script(self):
        self.assertEqual(self.hottest(self.build("a")), TRUE)
        self.assertEqual(self.hottest(self.build("b", script=None)), TRUE)

    def test_in_a_folder_that_is_given_or_beside_the_script(self):
        self.build("dist", profile=None)
        self.assertEqual(self.hottest(self.build("a", None, None), "--source-map=dist"), TRUE)
        moved = PROFILE.replace("/srv/app/ts", str(self.folder / "dist"))
        self.assertEqual(self.hottest(self.build("b", None, None, moved))[0][0], "countPrimes")

    def test_inside_the_script_or_in_sections(self):
        encoded = base64.b64encode(json.dumps(MAP).encode()).decode()
        script = SCRIPT.replace("bundle.js.map", f"data:application/json;base64,{encoded}")
        self.assertEqual(self.hottest(self.build("a", script, None)), TRUE)
        index = {"version": 3, "sections": [{"offset": {"line": 0, "column": 0}, "map": MAP}]}
        self.assertEqual(self.hottest(self.build("b", source_map=index)), TRUE)

    def test_raw_names_leaves_all_as_it_is(self):
        hottest = self.hottest(self.build("a"), "--raw-names")[0]
        self.assertEqual(hottest, ("s", "bundle.js", 1, 104))

    def test_third_party_code_is_a_dependency(self):
        packaged = [s.replace("src/cart", "node_modules/cart/cart") for s in MAP["sources"]]
        for change in {"ignoreList": [0]}, {"sources": packaged}:
            rows = self.functions(b"", self.build("a", source_map={**MAP, **change}))
            kinds = [rows[name]["kind"] for name in ("checksum", "fibonacci")]
            self.assertEqual(kinds, ["dependency", "app"])


class Staleness(Maps):
    def test_a_script_or_map_of_another_build_is_not_used(self):
        shifted = {**MAP, "mappings": "G" + MAP["mappings"][1:]}
        stale_scripts = (minified_anew()[0], MAP), ("var z;" + SCRIPT, MAP)
        stale_maps = (SCRIPT, shifted), (None, shifted)
        for i, (script, source_map) in enumerate(stale_scripts + stale_maps):
            found = self.hottest(self.build(f"b{i}", script, source_map), warning="does not fit")
            self.assertEqual(found[0][0], "s")

    def test_a_damaged_map_is_a_warning(self):
        for mappings in "AA", "AgggggggB", "AwBAA", "D", "!":
            run = self.build("a", source_map={**MAP, "mappings": mappings})
            self.assertEqual(self.hottest(run, warning="not a valid source map")[0][0], "s")
        self.file("a/bundle.js.map", "")
        self.assertEqual(self.hottest(run, warning="not a valid source map")[0][0], "s")

    def test_builds_that_differ_only_in_minified_names_pass_with_both_maps_one_or_none(self):
        script, profile = minified_anew()
        for i, (before, after) in enumerate(
            [((SCRIPT, MAP), (script, MAP)), ((script, MAP), (script, MAP)), ((None, None),) * 2]
        ):
            runs = self.build(f"old{i}", *before), self.build(f"new{i}", *after, profile)
            verdict = self.report("check", b"", *runs, "-q")
            self.assertEqual({row["change"] for row in verdict["functions"]}, {0}, i)


if __name__ == "__main__":
    main()
