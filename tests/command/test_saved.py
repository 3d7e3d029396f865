"""Editors, shells and scripts change a file's spelling. None of that may change the result."""

import json
import re

from harness import Case, main
from samples import JSON_SAMPLES, SAMPLES, TEXT_SAMPLES, format_of

BINARY_FORMATS = {"pprof", "jfr"}

SPELLINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "a byte order mark": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no blank lines": lambda text: re.sub("\n+", "\n", text),
    "no last newline": str.rstrip,
    "spaces for tabs": str.expandtabs,
}
BANNERS = (
    "$ ./profile.sh 10\nExported on 25 Dec 2026\n\n",
    "[info] Tracing {app}...\n",
    "Profile of my run\n=================\n",
)

# Where a text format has amounts. Ids, addresses and line numbers are not amounts.
AMOUNTS = {
    "folded": r"(?<= )\d+",
    "folded-diff": r"(?<= )\d+",
    "perf": r"\d+(?= cpu-clock)",
    "apd": r"(?<= )\d+$",
    "callgrind": r"^\d.* \d+$",
    "cfengine": r'(?<="elapsed": )\d+',
    "v8-log": r"^(tick,\w+|profiler,begin),\d+",
    "dtrace": r"^ +\d+$",
    "bpftrace": r"(?<=\]: )\d+$",
    "macos-sample": r"^ +\d+",
}


def indented(text, **reading):
    return json.dumps(json.loads(text, **reading), indent=1) + "\n"


def with_keys(text, order):
    return indented(text, object_pairs_hook=lambda pairs: dict(order(pairs)))


def with_everything(text):
    for change in "blank lines", "trailing spaces", "CRLF", "no last newline", "a byte order mark":
        text = SPELLINGS[change](text)
    return text


LINES = {**TEXT_SAMPLES, **{name: indented(text) for name, text in JSON_SAMPLES.items()}}


class Saved(Case):
    def read(self, text, *arguments):
        return self.run_tool("top", "--format=json", "--all-metrics", *arguments, stdin=text)

    def assert_same(self, name, variants, *arguments):
        """Both the figures and what is said about them."""
        expected = self.read(SAMPLES[name], *arguments)
        for change, text in variants.items():
            with self.subTest(name, change=change):
                self.assertEqual(self.read(text, *arguments), expected)

    def test_there_is_a_sample_of_every_text_and_json_format(self):
        refusal = self.run_tool("--input-format=?", status=2).err
        known = set(re.search("one of (.*), not", refusal)[1].split(", "))
        self.assertEqual(set(map(format_of, SAMPLES)), known - BINARY_FORMATS)
        for name, text in SAMPLES.items():
            with self.subTest(name):
                top = json.loads(self.read(text).out)
                self.assertEqual(top["format"], format_of(name))
                self.assertGreater(len(top["functions"]), 1)

    def test_line_ends_marks_and_white_space_change_nothing(self):
        for name, text in LINES.items():
            self.assert_same(name, {change: spell(text) for change, spell in SPELLINGS.items()})

    def test_all_of_them_at_once_change_nothing_whether_the_format_is_found_or_named(self):
        for name, text in LINES.items():
            for arguments in [], ["--input-format", format_of(name)]:
                self.assert_same(name, {"everything": with_everything(text)}, *arguments)

    def test_a_banner_changes_no_figure(self):
        for name, text in LINES.items():
            variants = {banner: banner + text for banner in BANNERS}
            variants["saved on Windows"] = with_everything(BANNERS[0] + text)
            self.assert_same(name, variants, "--quiet")

    def test_the_order_of_keys_changes_nothing(self):
        for name, text in JSON_SAMPLES.items():
            orders = {"reversed": with_keys(text, reversed), "sorted": with_keys(text, sorted)}
            self.assert_same(name, orders)

    def test_whole_numbers_may_be_written_with_a_point(self):
        for name, text in JSON_SAMPLES.items():
            self.assert_same(name, {"1.0": indented(text, parse_int=float)})
        for name, text in TEXT_SAMPLES.items():
            if format_of(name) in AMOUNTS:
                changed, count = re.subn(AMOUNTS[format_of(name)], r"\g<0>.0", text, flags=re.M)
                self.assertGreater(count, 0, name)
                self.assert_same(name, {"1.0": changed})


if __name__ == "__main__":
    main()
