"""Cut and damaged profiles give a partial picture or a clear error, and nothing worse.

Each file has its own seeded series of faults. DAMAGE_ROUNDS=200 goes further along each series.
"""

import json
import os
import random
import re
import subprocess
import zlib

from harness import BINARY, ENV, FIXTURES, ROOT, SANITIZED, Case, Picture, main

FUZZ = ROOT / "tests" / "fuzz"
SEEDS = sorted(FUZZ.glob("seeds/*/*"))
FOUND = sorted(FUZZ.glob("found/*/*"))
PROFILES = SEEDS + sorted(path for path in FIXTURES.iterdir() if path.is_file())
ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", 4 if SANITIZED else 10))

# The sets of options that the fuzzers try.
VARIANTS = re.findall(
    r'"(.*)",', re.search(r"variants\[\] = {(.*?)};", (FUZZ / "target.c").read_text(), re.S)[1]
)
NUMBERS = b"0 -1 0.5 2147483648 4294967295 9223372036854775808 1e308 1e999 1e-320 null".split()
INTRUDERS = [b"\0", b"\xff" * 9, b"\xef\xbf\xbf", b"\x1b[2J", b"]]><!--&", b"\n", b'"', b"[{"]

# How the start of a text file looks when it cannot be all of one. Other cuts, such as one inside
# the last count, leave a file that the profiler might have written.
UNFINISHED = {
    "apd": rb"\A(?!.*END_TRACE).*\nhz=|\n[-+@&!] ?\Z",
    "austin": rb"\nP[^ ]*\Z",
    "bcc": rb"\n {4}[a-z-][^\n]*\Z",
    "bpftrace": rb"\n@\w*\[[^\]]*\Z",
    "callgrind": rb"\A(?!.*\n(totals:|\nsummary:)).*creator: |\ncalls=[^\n]*\n?\Z",
    "dtrace": rb"\n {14}[^\s\d][^\n]*`[^\n]*\n?\Z",
    "eu-stack": rb"\A\Z",
    "folded": rb"\n[^\n ]*;[^\n ]*\Z",
    "folded-diff": rb"\n[^\n ]*;[^\n ]*\Z",
    "gdb": rb"\n#[^\n)>]*\Z",
    "ghc": rb"entries.*\n +[A-Za-z][^\n\d]*\Z",
    "goroutines": rb"\n[\w./]+\([^\n]*\)\Z",
    "instruments": rb"\n\d[^\t]*\Z",
    "jstack": rb"\A(?!.*deadlock).*\n\tat [^\n)]*\Z",
    "macos-sample": rb"Call graph:\n(    [^\n]+\n)*(    [^\n]+)?\Z",
    "massif": rb"=peak\nn[1-9][^\n]*\Z",
    "perf": rb"\n\t[^\n)]*\Z",
    "v8-log": rb"\ntick,[^\n]*\Z",
}


def ends_a_gzip_member(data):
    while data:
        member = zlib.decompressobj(wbits=31)
        member.decompress(data)
        if not member.eof:
            return False
        data = member.unused_data
    return True


def ends_a_jfr_chunk(data):
    while len(data) >= 16 and len(data) >= (size := int.from_bytes(data[8:16], "big")):
        data = data[size:]
    return not data


def is_json(data):
    try:
        json.loads(data[re.search(rb"^[\[{]", data, re.MULTILINE).start() :])
    except (AttributeError, ValueError):
        return False
    return True


def is_plainly_cut(name, start):
    """Whether `start`, the first bytes of a file in the format `name`, shows that more followed."""
    if start.startswith(b"\x1f\x8b"):
        return not ends_a_gzip_member(start)
    if name == "jfr":
        return not ends_a_jfr_chunk(start)
    if name == "pprof":  # its names are last, so every cut loses some
        return True
    if start.startswith((b"<", b"a:", b"\4\10", b"\xfb", b"{(")):  # each must be closed
        return not start.rstrip().endswith((b"</svg>", b"result>")) and b"\n</script" not in start
    if name in UNFINISHED and not start.startswith(b"{"):
        return bool(re.search(UNFINISHED[name], start, re.DOTALL))
    may_stay_open = name == "trace-event" and is_json(start.rstrip(b", \n") + b"]")
    return not (is_json(start) or may_stay_open)


def damage(data, dice):
    at = dice.randrange(len(data))
    end = at + dice.choice([1, 2, 8, 64, 512])
    numbers = list(re.finditer(rb"\d+", data))
    fault = dice.choice(["flip", "zero", "drop", "repeat", "intrude", "number", "number"])
    if fault == "number" and numbers:
        at, end = dice.choice(numbers).span()
        return data[:at] + dice.choice(NUMBERS) + data[end:]
    part = data[at:end]
    instead = {
        "zero": bytes(len(part)),
        "drop": b"",
        "repeat": part * 3,
        "intrude": dice.choice(INTRUDERS) + part,
    }.get(fault, bytes([part[0] ^ 1 << dice.randrange(8)]) + part[1:])
    return data[:at] + instead + data[end:]


def label(path):
    return f"{path.parent.name}/{path.name}"


def flags(variant):
    return [f"--{setting}" for setting in variant.split()]


class Damage(Case):
    def attempt(self, data, *arguments):
        """The output, or None after a clear refusal; and whether there was a warning."""
        done = subprocess.run(
            [BINARY, *arguments], input=data, capture_output=True, env=ENV, timeout=120
        )
        self.assertIn(done.returncode, (0, 1), done.stderr.decode(errors="replace"))
        lines = done.stderr.decode().split("\n")
        self.assertEqual(lines.pop(), "")
        for line in lines:
            self.assertRegex(line, r"\Aflamewright: [^\x00-\x1f\x7f]+\Z")
        if done.returncode == 0:
            return done.stdout, any("flamewright: warning: " in line for line in lines)
        self.assertEqual(done.stdout, b"")
        self.assertRegex(lines[-1], r"\Aflamewright: (?!warning: ).*\w+ \w+.*[;:,] ")
        return None, False

    def assert_drawn_or_refused(self, data, *arguments):
        svg, _ = self.attempt(data, *arguments)
        if svg is None:
            return
        picture = Picture(svg)
        for frame in picture.frames:
            self.assertTrue(0 <= frame.x <= frame.x + frame.width <= 1200, frame)
            self.assertNotRegex(frame.tooltip, r"[( ]-?(nan|inf)[ %]")

    def test_every_format_has_seeds_that_are_read_as_it(self):
        refusal = self.run_tool("--input-format=?", stdin="a 1\n", status=2).err
        names = set(re.search("one of (.*), not", refusal)[1].split(", "))
        self.assertEqual({path.parent.name for path in SEEDS}, names | {"detect"})
        for path in SEEDS:
            with self.subTest(label(path)):
                out, warned = self.attempt(path.read_bytes(), "top", "--format=json")
                self.assertIn(path.parent.name, (json.loads(out)["format"], "detect"))
                self.assertFalse(warned)

    def test_what_fuzzing_found_is_drawn_or_refused(self):
        self.assertTrue(FOUND)
        for path in FOUND:
            name = path.parent.name
            forced = [] if name == "detect" else [f"--input-format={name}"]
            for variant in VARIANTS:
                with self.subTest(label(path), variant=variant):
                    self.assert_drawn_or_refused(path.read_bytes(), *forced, *flags(variant))

    def test_the_least_and_the_greatest_weights_give_only_finite_figures(self):
        for least, most in ("5e-324", "1e-323"), ("1e-300", "1"), ("1", "8e307"):
            sides = self.file("a", f"m;a {least}\nm;b {most}\n"), self.file("b", f"m;a {most}\n")
            self.assert_drawn_or_refused(sides[0].read_bytes(), "--view=chart")
            for options in [], ["--normalize"], ["--format=svg", "--no-script"]:
                for order in sides, sides[::-1]:
                    out = self.run_tool("diff", *order, *options).out
                    self.assertNotRegex(out, rb"[ (+-](nan|inf)[ %]")
        self.assert_fails("over 1e100 times the other", stdin="m;a 20 5e-324\n")

    def test_a_damaged_file_is_drawn_or_refused(self):
        for path in PROFILES:
            dice, whole = random.Random(label(path)), path.read_bytes()
            for turn in range(ROUNDS):
                data, variant = damage(whole, dice), dice.choice(VARIANTS)
                with self.subTest(label(path), turn=turn, variant=variant):
                    self.assert_drawn_or_refused(data, *flags(variant))

    def test_a_cut_file_gives_no_more_than_the_whole_and_says_so(self):
        for path in PROFILES:
            dice, data = random.Random(label(path)), path.read_bytes()
            whole = self.top(data, "--quiet")
            for _ in range(ROUNDS):
                # Most early cuts are refused, so late ones have more to show.
                size = int(len(data) * dice.random() ** 0.5)
                with self.subTest(label(path), size=size):
                    self.check_cut(data, size, whole)

    def check_cut(self, data, size, whole):
        start = data[:size]
        out, warned = self.attempt(start, "top", "--format=json")
        if out is None:
            return
        self.assert_drawn_or_refused(start)
        part = json.loads(out)
        if is_plainly_cut(whole["format"], start):
            self.assertTrue(warned, f"no warning after {start[-60:]}")
        if part["format"] == whole["format"] and part["metric"] != whole["metric"]:
            whole = self.top(data, "--quiet", "--metric", part["metric"])
        self.assertLessEqual(part["total"], whole["total"])


if __name__ == "__main__":
    main()
