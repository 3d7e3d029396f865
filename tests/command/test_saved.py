"""Editors, shells and scripts change a file's spelling. None of that may change the result."""

import json
import re

from harness import ROOT, Case, main
from samples import JSON_SAMPLES, SAMPLES, TEXT_SAMPLES, format_of
from writers import WRITERS

BINARY_FORMATS = {"pprof", "jfr", "pstats"}
WRITTEN = {writer.format for writer in WRITERS.values()} - {"jstack"}  # see test_writers.py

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


# The fuzzers' seeds have the rarer features of each format, such as frames that take two lines.
SEEDS = [
    path
    for path in sorted(ROOT.glob("tests/fuzz/seeds/*/*"))
    if path.parent.name not in {*BINARY_FORMATS, "detect"} and path.suffix not in (".dump", ".mojo")
]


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
        self.assertEqual(set(map(format_of, SAMPLES)), known - BINARY_FORMATS - WRITTEN)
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

    def test_they_change_no_stack_of_a_profile_with_rarer_features(self):
        self.assertTrue(SEEDS)
        for path in SEEDS:
            text = path.read_text(encoding="utf-8")
            for command in ["convert"], ["info", "--format=json"]:
                with self.subTest(f"{path.parent.name}/{path.name}", command=command):
                    saved = self.run_tool(*command, stdin=with_everything(text))
                    self.assertEqual(saved, self.run_tool(*command, stdin=text))

    def test_blank_lines_do_not_reorder_the_stacks_of_dtrace(self):
        lines = "zfs`write+0x1", "unix`syscall+0x2", "", "libc`write+0x3", "a`main+0x4", "  7"
        for end in "\n", "\n\n", "\r\n\r\n\r\n":
            text = "".join(" " * 14 + line + end for line in lines)
            stacks = re.sub(r"\w+`|_\[k\]", "", self.run_tool("convert", stdin=text).text)
            self.assertEqual(stacks, "main;write;syscall;write 7\n")

    def test_a_perf_sample_may_end_the_file_with_a_source_line(self):
        lines = "app 1 1.0: 5 cycles:", "\t1 f (/a)", "  a[1f]", "\t2 main (/a)", "  a.c:9"
        for end in "\n", "\n\n":
            self.assertEqual(
                self.run_tool("convert", stdin=end.join(lines)), (b"app;main;f 5\n", "")
            )

    def test_a_backtrace_may_keep_the_colours_and_wrapping_of_a_terminal(self):
        lines = (
            "\033[?2004h(gdb) bt",
            "\033[?2004l\r#0  \033[33mf\033[m (\033[36mn\033[m=1,",
            "    \033[36mm\033[m=2) at \033[32ma.c\033[m:3",
            "#1  \033[34m0x00005573\033[m in \033[33mmain\033[m ()",
            "    at \033[32mb.c\033[m:9",
        )
        for end in "\r\n", "\n\n":
            rows = self.functions(end.join(lines))
            found = {name: (row["self"], row["file"]) for name, row in rows.items()}
            self.assertEqual(found, {"f": (1, "a.c"), "main": (0, "b.c")})

    def test_a_banner_changes_no_figure(self):
        for name, text in LINES.items():
            variants = {banner: banner + text for banner in BANNERS}
            variants["saved on Windows"] = with_everything(BANNERS[0] + text)
            self.assert_same(name, variants, "--quiet")

    def test_a_program_may_have_printed_pages_above_a_format_that_has_a_mark(self):
        banner = "Building the project, please wait...\n" * 1000
        for name, text in LINES.items():
            unmarked = ["--input-format", name] if name.startswith("folded") else []
            self.assert_same(name, {"pages": banner + text}, "--quiet", *unmarked)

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
