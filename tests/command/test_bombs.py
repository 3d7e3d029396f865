"""Small files that unpack to gigabytes, under a cap on memory: a refusal, and never an abort."""

import gzip
import json

import test_firefox as firefox
import test_jfr as jfr
import test_pprof as pprof
import test_v8 as v8
from harness import main
from protobuf import field
from test_archives import COMPRESSORS, ONE, tar, zipped
from test_limits import MIB, Capped, bomb, too_large_for_a_sanitizer

GIB = 1 << 30
FILLERS = b"\n", b"\r\n", b" \n", b"\0" * 99 + b"\n", b"#\n", b"# a comment\n"
NO_ROOM = "memory ran out .*held whole.*2 GiB"


class Filler(Capped):
    def test_the_search_for_a_format_ends_in_any_compression(self):
        for name, pack in COMPRESSORS.items():
            with self.subTest(name):
                self.assert_refused("8 million lines", pack(b"\n" * 4 * MIB) * 512)

    def test_it_is_refused_after_a_good_start(self):
        for piece in FILLERS:
            with self.subTest(piece):
                data = bomb(ONE * 9000, piece, 2 * GIB)
                self.assert_refused("comments .*limit of 64 MiB", data)
        self.assert_refused("limit of 64 MiB", bomb(v8.flat().encode(), b" ", 2 * GIB))
        self.assert_refused("limit of 64 MiB", bomb(tar({"a": ONE}), b"\0", 2 * GIB))

    def test_it_is_refused_in_a_format_that_is_named(self):
        for name in "folded", "perf", "callgrind", "v8-log", "jstack":
            with self.subTest(name):
                data = bomb(b"", b"\n", 2 * GIB)
                self.assert_refused("limit of 64 MiB", data, "--input-format", name)
        data = bomb(b"", b"x\n", 2 * GIB)
        self.assert_refused("invalid format .*limit of 8 million", data, "--input-format=folded")

    def test_less_than_the_limit_is_passed_over_however_often_it_comes(self):
        self.assertEqual(self.top(bomb(ONE * 20, b" " * 63 + b"\n", 60 * MIB) * 3)["total"], 240)

    def test_the_limits_hold_inside_an_archive(self):
        data = zipped({"a.gz": bomb(ONE * 20, b"\n", 2 * GIB)})
        self.assert_refused(r"\(a.gz\): .*limit of 64 MiB", data)

    def test_an_archives_other_files_end_at_2_gib_and_at_100_000(self):
        header = tar({"README": bytes(4 * MIB)})[:512]
        readme = COMPRESSORS["zstd"](header + bytes(4 * MIB))
        self.assert_refused("no profiles .*limit of 2 GiB", readme * 4096)
        self.assert_refused("100,000 members", gzip.compress(tar({"README": b""})[:512] * 100_001))


@too_large_for_a_sanitizer
class HeldWhole(Capped):
    memory = 256 * MIB

    def test_a_pprof_file_past_the_limit_is_refused_by_its_size(self):
        path = self.file("big", pprof.labelled() + field(6, bytes(MIB)))
        with path.open("ab") as file:
            file.truncate(2 * GIB + 1)
        self.assert_refused("past the limit of 2 GiB", "", path)

    def test_a_pprof_file_and_its_tables(self):
        self.assert_refused(NO_ROOM, bomb(pprof.labelled(), field(6, bytes(1021)), 3 * GIB))
        self.assert_refused(NO_ROOM, bomb(pprof.labelled(), field(6, b""), 40 * MIB))

    def test_a_jfr_chunk(self):
        self.assert_refused(NO_ROOM, bomb(jfr.patched(jfr.simple(), 8, ">Q", GIB), b"\0", GIB))

    def test_the_tables_of_a_firefox_profile(self):
        text = json.dumps(firefox.processed(firefox.thread(["f"])))
        start = text[: text.index('"prefix": [') + len('"prefix": [')]
        self.assert_refused(NO_ROOM, bomb(start.encode(), b"0,", 3 * GIB))

    def test_trace_events(self):
        span = b'{"ph":"X","ts":1,"dur":1},'
        self.assert_refused(NO_ROOM, bomb(b'{"traceEvents":[', span, 3 * GIB))

    def test_anything_else_that_fills_memory(self):
        self.memory = 128 * MIB
        start = b'{"nodes":[{"id":1,"callFrame":{}}],"samples":['
        self.assert_refused("memory ran out", bomb(start, b"1,", GIB))


if __name__ == "__main__":
    main()
