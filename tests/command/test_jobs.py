"""Threads change nothing but the time, and the drawing libraries are loaded only to draw."""

import gzip
import random
import re
import subprocess

from harness import BINARY, ENV, SANITIZED, Case, main

LINES = 40_000


def stacks(seed, lines=LINES):
    """One sample a line. They compress poorly, since a small file gets no thread."""
    pick = random.Random(seed)
    return "".join(
        f"main;f{pick.randrange(50)};g{pick.getrandbits(64):x} 1\n" for _ in range(lines)
    ).encode()


class Jobs(Case):
    def alike(self, *arguments, status=0):
        """The result with one thread, which more threads must match."""
        first = self.run_tool(*arguments, "--jobs", 1, status=status)
        for jobs in 2, 5:
            other = self.run_tool(*arguments, "--jobs", jobs, status=status)
            self.assertEqual((other.out, other.err), (first.out, first.err))
        return first

    def files(self):
        flawed = [stacks(i, 3000 - 300 * i) + b"no weight\n" * (i + 1) for i in range(6)]
        return [self.file(f"{i}.folded", text).name for i, text in enumerate(flawed)]

    def test_many_files_give_the_same_bytes_and_their_warnings_in_order(self):
        names = self.files()
        result = self.alike(*names)
        self.assertIn("all (13,500 samples", result.text)
        self.assertEqual(re.findall(r"warning: (\d.folded)", result.err), names)
        self.alike("convert", "--format", "pprof", *names)
        self.alike("diff", "--format", "json", "--before", *names[:3], "--after", *names[3:])
        self.alike("trend", "--format", "json", *names)

    def test_the_first_failure_is_the_last_thing_said(self):
        names = self.files()
        self.file(names[2], b"\0\1\2")
        said = self.alike(*names, status=1).err
        self.assertEqual(re.findall(r"\d.folded", said), names[:3])
        self.assertIn("unknown format", said.splitlines()[-1])

    def test_a_compressed_file_whole_cut_or_damaged(self):
        data = gzip.compress(stacks(1))
        self.assertIn("all (40,000 samples", self.alike(self.file("whole", data)).text)
        self.assertIn("truncated", self.alike(self.file("cut", data[:-9000])).err)
        damaged = data[:-8] + bytes(4) + data[-4:]
        self.assertIn("gzip", self.alike(self.file("damaged", damaged), status=1).err)

    def test_one_job_starts_no_thread_and_is_the_default_under_a_memory_limit(self):
        def threads(*arguments, limit=()):
            command = [*limit, "strace", "-e", "trace=clone,clone3", BINARY, "top", *arguments]
            env = {**ENV, "ASAN_OPTIONS": "detect_leaks=0"}  # which does not work under strace
            traced = subprocess.run(command, cwd=self.folder, env=env, capture_output=True)
            return traced.stderr.count(b"CLONE_THREAD")

        for inputs in self.files(), [self.file("large", gzip.compress(stacks(1)))]:
            self.assertEqual(threads("--jobs=1", *inputs), 0)
            self.assertGreater(threads("--jobs=2", *inputs), 0)
            if not SANITIZED:
                self.assertEqual(threads(*inputs, limit=["prlimit", "--as=4000000000"]), 0)


class Loading(Case):
    def loaded(self, stdin, *arguments):
        said = self.run_tool(*arguments, stdin=stdin, env={"LD_DEBUG": "files"}).err
        return set(re.findall(r"file=lib(cairo|pango)", said))

    def test_each_library_is_loaded_only_for_the_output_that_needs_it(self):
        for arguments in ["top"], ["convert", "-o", "a.pb.gz"], ["-o", "a.svg", "-o", "a.html"]:
            self.assertEqual(self.loaded("main;café 1\n", *arguments), set())
        self.assertEqual(self.loaded("main;café 1\n", "-o", "a.png", "-o", "a.pdf"), {"cairo"})
        self.assertEqual(self.loaded("main;漢字 1\n", "-o", "a.png"), {"cairo", "pango"})

    def test_without_pango_text_that_needs_it_fails_and_says_why(self):
        without = {"env": self.hide_library("libpangocairo-1.0.so.0"), "stdin": "main;漢字 1\n"}
        for arguments in ["-o", "a.png"], ["-o", "a.pdf"], ["--static"], ["--fonttype", "serif"]:
            self.assert_fails("needs libpangocairo", *arguments, **without)

    def test_without_cairo_a_png_fails_and_says_why(self):
        without = {"env": self.hide_library("libcairo.so.2"), "stdin": "main 1\n"}
        self.assertIn("main (1 sample", self.run_tool(**without).text)
        self.assert_fails("needs libcairo.so.2", "-o", "a.png", **without)
        self.assertFalse((self.folder / "a.png").exists())


if __name__ == "__main__":
    main()
