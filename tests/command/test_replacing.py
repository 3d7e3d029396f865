"""Which files an output may take the place of, and what a loss of power would leave."""

import gzip
import re
import shutil
import struct
import subprocess
import zlib

import test_pprof as pprof
from harness import BINARY, ENV, FIXTURES, Case, files_up_to, main
from test_report import COMPARED, PLAIN, ReportCase

TEXT = "main;parse 3\nmain;write 1\n"


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


# Good files of each kind, by somebody else.
FOREIGN = {
    "html": b'<!DOCTYPE html>\n<html lang="en">\n<p>Drawn with Flamewright<svg class="fw-12ab"/>',
    "svg": b'<?xml version="1.0"?>\n<svg version="1.1" role="img"><text>Flamewright</text></svg>',
    "png": b"\x89PNG\r\n\x1a\n"
    + chunk(b"IHDR", struct.pack(">IIB4x", 1, 1, 8))
    + chunk(b"pHYs", struct.pack(">IIB", 3780, 3780, 1))
    + chunk(b"IDAT", zlib.compress(bytes(2)))
    + chunk(b"IEND", b""),
    "pdf": b"%PDF-1.5\n1 0 obj\n<< /Title (Flamewright) /Creator (Writer) >>\nendobj\n%%EOF\n",
    "md": b"## Results\n\nFlamewright says that it is fast.\n",
    "json": b'{\n  "version": 1,\n  "format": "short"\n}\n',
    "xml": b'<?xml version="1.0"?>\n<testsuites name="pytest"/>\n',
    "gz": gzip.compress(pprof.labelled()),
}


def foreign(name):
    return FOREIGN[name.rpartition(".")[2]]


class ReportFolder(ReportCase):
    def test_a_file_of_the_users_is_refused_before_any_input_is_opened(self):
        self.publish("new", "--baseline=new")
        ours = self.contents()
        for name in sorted(COMPARED):
            with self.subTest(name):
                self.file(f"out/{name}", foreign(name))
                refusal = self.publish("missing", status=1).err
                self.assertRegex(refusal, f"out/{name}.*: not written")
                self.assertEqual(self.contents(), {**ours, name: foreign(name)})
                self.file(f"out/{name}", ours[name])

    def test_a_link_to_a_file_of_the_users_or_to_nothing_is_refused(self):
        self.out.mkdir()
        (self.out / "index.html").symlink_to("../page")
        self.publish("new", status=1)
        page = self.file("page", FOREIGN["html"])
        self.publish("new", status=1)
        self.assertEqual(page.read_bytes(), FOREIGN["html"])

    def test_a_folder_of_ours_is_taken_and_only_our_stale_files_go(self):
        for options in [], ["--static", "--bare"], ["--theme=dark", "--title=<a>\"'"]:
            with self.subTest(options):
                self.publish("new", "--baseline=new", *options)
                self.file("out/notes.md", "mine")
                said = self.publish("old", "--strict").err
                self.assertRegex(said, "removed .*: diff.svg, diff.png, junit.xml\n")
                self.assertEqual(set(self.contents()), PLAIN | {"notes.md"})
                self.assertEqual(self.summary()["total"], 10500)

    def test_a_folder_that_1_0_filled_is_taken(self):
        shutil.unpack_archive(FIXTURES / "stored-1.0" / "report.tar.xz", self.out)
        self.assertEqual(set(self.contents()), COMPARED)
        self.publish("old")
        self.assertEqual((set(self.contents()), self.summary()["total"]), (PLAIN, 10500))

    def test_a_failure_removes_the_folders_that_it_made_and_no_other(self):
        self.out.mkdir()
        for folder in "out/a/b/", "out":
            self.assert_fails("cannot write", "report", "new", "-o", folder, **files_up_to(999))
            self.assertEqual(list(self.out.iterdir()), [])


class Terminal(Case):
    COMMANDS = {
        "flamegraph.svg": "in",
        "flamegraph.html": "in --format=html",
        "flamegraph.png": "in --format=png",
        "flamegraph.pdf": "in --format=pdf",
        "diff.svg": "diff in in --format=svg",
        "profile.pb.gz": "convert in --format=pprof",
    }

    def test_a_file_of_the_users_stays_and_a_free_name_is_taken(self):
        self.file("in", TEXT)
        for name, command in self.COMMANDS.items():
            with self.subTest(name):
                theirs = self.file(name, foreign(name))
                for number in 2, 3:
                    free = name.replace(".", f"-{number}.", 1)
                    shown = self.run_on_terminal(*command.split())
                    self.assertIn(f"wrote {free}, since {name} is not ours", shown)
                    self.assertTrue((self.folder / free).stat().st_size)
                self.assertEqual(theirs.read_bytes(), foreign(name))

    def test_a_file_of_ours_is_replaced(self):
        for name, command in self.COMMANDS.items():
            with self.subTest(name):
                self.file("in", TEXT)
                self.run_on_terminal(*command.split())
                old = (self.folder / name).read_bytes()
                self.file("in", "other;stack 5\n")
                self.assertIn(f"wrote {name}\n", self.run_on_terminal(*command.split()))
                self.assertNotEqual((self.folder / name).read_bytes(), old)

    def test_an_input_of_the_usual_name_stays_though_it_is_ours(self):
        self.run_tool("convert", "-o", "profile.pb.gz", stdin=TEXT)
        shown = self.run_on_terminal("convert", "profile.pb.gz", "--format=pprof")
        self.assertIn("wrote profile-2.pb.gz", shown)


class PaletteMap(Case):
    def test_another_programs_file_is_refused(self):
        path = self.file("palette.map", "255 0 0\n\n0 0 255\n")
        self.assert_fails("palette.map: .*another program's", "--cp", stdin=TEXT)
        self.assertEqual(path.read_text(), "255 0 0\n\n0 0 255\n")

    def test_comments_stay_above_their_lines(self):
        old = "# warm\nzeta->rgb(255,0,0)\n# cold\nalpha->rgb(0,0,255)\n"
        path = self.file("palette.map", old)
        self.run_tool("--cp", stdin=TEXT)
        self.assertRegex(path.read_text(), rf"(?s)\A{re.escape(old)}.*parse->rgb")


class Syncing(Case):
    def calls(self, *arguments, fault=(), status=0):
        """Each fsync and rename, with the last part of the path that it is for."""
        self.file("in", TEXT)
        strace = ["strace", "-yo", "trace", "-e", "trace=/^(fsync|rename.*)$", *fault]
        env = {**ENV, "ASAN_OPTIONS": "detect_leaks=0"}  # which cannot be done under a tracer
        done = subprocess.run(
            [*strace, BINARY, "-q", *arguments], cwd=self.folder, env=env, stderr=subprocess.PIPE
        )
        self.assertEqual(done.returncode, status, done.stderr)
        trace = re.sub(r"\.flamewright-\w+", "temporary", (self.folder / "trace").read_text())
        return re.findall(r'^(fsync|rename).*[/"]([^/"]+)[>"](?:, 0)?\) += 0', trace, re.M)

    def test_all_files_are_synced_then_renamed_and_then_their_folders_are_synced(self):
        (self.folder / "sub").mkdir()
        self.assertEqual(
            self.calls("in", "-o", "a.svg", "-o", "sub/b.svg", "-o", "c.svg"),
            [("fsync", "temporary")] * 3
            + [("rename", name) for name in ("a.svg", "b.svg", "c.svg")]
            + [("fsync", self.folder.name), ("fsync", "sub")],
        )

    def test_a_new_folder_is_synced_into_its_parent(self):
        calls = self.calls("report", "in", "-o", "a/b")
        self.assertEqual(calls[:2], [("fsync", self.folder.name), ("fsync", "a")])
        self.assertEqual(calls[-1], ("fsync", "b"))

    def test_a_failed_sync_leaves_the_old_file_but_a_disk_that_cannot_sync_will_do(self):
        old = self.file("a.svg", "precious")
        self.calls("in", "-o", "a.svg", fault=["-e", "inject=fsync:error=EIO"], status=1)
        self.assertEqual(old.read_text(), "precious")
        self.calls("in", "-o", "a.svg", fault=["-e", "inject=fsync:error=EINVAL"])
        self.assertIn("<svg", old.read_text())


if __name__ == "__main__":
    main()
