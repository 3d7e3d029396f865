"""What is common to all formats: sources, several files and refusals."""

import gzip
import json
import os
import unittest

from harness import FALLBACKS, Case, main

TEXT = "main;a 3\nmain;b 1\n"
PERF = "app 10 1.0: 250000 cpu-clock:\n\t401000 a+0x1 (/app)\n"


class Sources(Case):
    def test_the_format_comes_from_content_in_a_file_or_a_pipe_gzipped_or_not(self):
        for name, text in ("folded", TEXT), ("perf", PERF):
            for data in text.encode(), gzip.compress(text.encode()):
                self.assertEqual(self.top(data)["format"], name)
                self.assertEqual(self.top("", self.file("profile.json", data))["format"], name)

    def test_gzip_members_in_a_row_are_all_read(self):
        self.assertEqual(self.top(gzip.compress(TEXT.encode()) * 3)["total"], 12)

    def test_a_truncated_gzip_file_gives_its_whole_lines(self):
        packed = gzip.compress(b"main;a 3\nmain;b 1234\n", compresslevel=0)
        cut = packed[: packed.index(b"34\n")]
        self.assertEqual(self.selves(cut, warning="truncated"), {"a": 3})

    def test_damaged_gzip_data_is_refused(self):
        packed = gzip.compress(TEXT.encode(), compresslevel=0).replace(b"a 3", b"a 9")
        self.assert_fails("gzip data is damaged", stdin=packed)

    def test_utf16_without_a_mark_is_named_and_read_on_request(self):
        for encoding in "utf-16le", "utf-16be":
            with self.subTest(encoding):
                data = (TEXT * 20000).encode(encoding)
                self.assert_fails(f"UTF-16.*--encoding {encoding.upper()}", stdin=data)
                self.assertEqual(self.top(data, "--encoding", encoding)["total"], 80000)

    def test_another_encoding_is_converted(self):
        self.assertEqual(self.selves(b"caf\xe9 3\n", "--encoding", "latin1"), {"café": 3})
        self.assert_fails("not valid ascii", "--encoding", "ascii", stdin=b"caf\xe9 3\n")


class PerfData(Case):
    """perf itself is played by a script, which prints what follows the magic number."""

    DATA = b"PERFILE2" + PERF.encode()

    def with_perf(self, script='[ "$1 $2" = "script --input" ] && tail -c +9 <"$3"'):
        (self.folder / "bin").mkdir(exist_ok=True)
        self.file("bin/perf", f"#!/bin/sh\n{script}\n").chmod(0o755)
        return {"PATH": f"{self.folder}/bin:{os.environ['PATH']}", "TMPDIR": f"{self.folder}/bin"}

    def total(self, *arguments, **options):
        result = self.run_tool("top", "--format=json", *arguments, env=self.with_perf(), **options)
        return json.loads(result.out)["total"]

    def test_perf_script_is_run_on_it_without_a_shell(self):
        name = "-a b; touch $(echo x).data"
        self.file(name, self.DATA)
        self.assertEqual(self.total("--", name, self.file("text", PERF)), 500000)
        self.assertFalse((self.folder / "x.data").exists())

    @unittest.skipUnless(FALLBACKS, "only without tee()")
    def test_a_pipe_that_cannot_be_peeked_at_is_refused_with_the_way_round(self):
        self.assert_fails("perf script -i FILE", stdin=self.DATA, env=self.with_perf())

    @unittest.skipIf(FALLBACKS, "it needs tee()")
    def test_a_pipe_works_and_leaves_no_file(self):
        self.assertEqual(self.total(stdin=self.DATA + b"\n" * 200_000), 250000)
        self.assertEqual(os.listdir(self.folder / "bin"), ["perf"])

    def test_the_folder_of_a_threaded_recording_is_given_to_perf(self):
        (self.folder / "perf.data").mkdir()
        self.file("perf.data/data", self.DATA)
        self.run_tool("perf.data", env=self.with_perf('tail -c +9 "$3/data"'))

    def test_a_missing_perf_is_named(self):
        data = self.file("data", self.DATA)
        self.assert_fails("perf, which is missing; install", data, env={"PATH": "/none"})

    def test_a_perf_that_fails_midway_gives_no_picture(self):
        env = self.with_perf('tail -c +9 "$3"; echo bad record >&2; exit 1')
        data = self.file("data", self.DATA)
        self.assert_fails("bad record\n.*`perf script` failed", data, env=env)

    def test_our_own_refusal_is_not_blamed_on_perf(self):
        env = self.with_perf('exec yes "$(tail -c +9 "$3")"')
        self.assert_fails("--max-nodes", "--max-nodes=1", self.file("data", self.DATA), env=env)


class SeveralFiles(Case):
    def test_they_are_added_together(self):
        one, two = self.file("one", TEXT), self.file("two", "main;b 5\nother 2\n")
        self.assertEqual(self.selves(TEXT, one, two, "-"), {"a": 6, "b": 7, "other": 2})
        self.assertEqual(self.picture("", one, two).words[0], "one and 1 more")

    def test_formats_may_differ_but_units_may_not(self):
        perf, folded = self.file("p", PERF), self.file("f", TEXT)
        self.assert_fails("f: .*in samples.*nanoseconds.*--metric", perf, folded)
        self.assert_fails("p: .*in nanoseconds.*samples.*--metric", folded, perf)
        self.assertEqual(self.selves("", perf, folded, "--metric", "samples"), {"a": 4, "b": 1})
        self.assertEqual(self.selves("", perf, folded, "--unit", "ms")["a"], 3250000)
        self.assertEqual(self.picture("", perf, folded, "--unit", "ms").caption[:8], "4.25 ms ")
        self.assertNotIn("sample", self.picture("", perf, folded, "--unit", "ms").caption)

    def test_files_of_one_format_take_a_default_that_all_have_in_any_order(self):
        both = self.file("both", PERF.replace("cpu-clock", "task-clock") + PERF)
        one = self.file("one", PERF)
        for files in (both, one), (one, both):
            top = self.top("", "-q", *files)
            self.assertEqual((top["metric"], top["total"]), ("cpu-clock", 500000))

    def test_losing_the_earlier_side_of_a_pair_is_told(self):
        self.top("m;a 1 2\n", "-", self.file("plain", TEXT), warning="earlier side is left out")

    def test_counts_of_different_things_are_not_added(self):
        cycles = self.file("c", PERF.replace("cpu-clock", "cycles:u"))
        self.assert_fails("in samples.*cycles", cycles, self.file("f", TEXT))
        precise = self.file("p", PERF.replace("cpu-clock", "cycles:ppp"))
        self.assertEqual(self.top("", cycles, precise)["total"], 500000)


class Refusals(Case):
    def test_nothing_usable_is_an_error(self):
        self.assert_fails("<stdin>: No stack counts found: the input is empty; check")
        self.assert_fails("empty", stdin="\n \n")
        self.assert_fails("No stack counts found: all of 'samples' is 0", stdin="a 0\n")
        self.assert_fails("No stack counts found", "--input-format", "perf", stdin=TEXT)

    def test_an_unknown_format_shows_the_first_line_and_the_formats(self):
        path = self.file("notes.txt", "\nDear \x1b[31mreader,\nhello\n")
        self.assert_fails(r"notes.txt:2: unknown format.*'Dear \\x1b\[31mreader,'.*folded", path)
        self.assert_fails("unknown format", stdin=bytes(range(256)) * 9)

    def test_json_that_breaks_off_before_its_format_shows_is_called_damaged(self):
        for text in '{"startTime" 1, "nodes": []}', '[\n {"ts": 1 "ph": "X"}]':
            self.assert_fails("the JSON is damaged", stdin=text)
        self.assert_fails("unknown format", stdin='{"hello": 1}')

    def test_what_is_recognised_but_not_read_gets_its_remedy(self):
        for data, remedy in (
            (gzip.compress(b"PERFILE2" + bytes(99)), "perf script -i"),
            (b"7z\xbc\xaf\x27\x1c\0\4", "7z x"),
            (b"\177ELF\2\1\1\0", "a program, not a profile.*perf record"),
            (b"main;a 3\rmain;b 1\r", "carriage return.*tr "),
        ):
            with self.subTest(remedy):
                self.assert_fails(remedy, stdin=data)

    def test_a_long_log_above_a_profile_is_not_taken_for_flat_stacks(self):
        log = "".join(f"Processed batch {i}\n" for i in range(9000))
        self.assert_fails("if a log precedes", stdin=log + PERF)

    def test_a_path_that_is_no_file_is_named(self):
        self.assert_fails("missing: cannot open: No such file", "missing")
        self.assert_fails(r"\.: cannot read: Is a directory", ".")


if __name__ == "__main__":
    main()
