"""What goes wrong around the command: disks, pipes, signals, odd paths and bare machines."""

import fcntl
import os
import select
import signal
import socket
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import BINARY, ENV, FALLBACKS, Case, files_up_to, main

TEXT = "main;parse 3\nmain;write 1\n"
WIDE = "".join(f"main;function{i} 1\n" for i in range(20_000))  # its outputs overfill a pipe

# A command for each way of writing, and one of the files that it writes.
WRITERS = (
    ("draw in -o out/a.svg -o out/a.png -o out/a.pdf", "a.svg"),
    ("top in -o out/a.txt -o out/a.json", "a.json"),
    ("diff in in -o out/a.md -o out/a.html", "a.html"),
    ("check in in -o out/a.xml", "a.xml"),
    ("convert in -o out/a.folded -o out/a.pb.gz", "a.pb.gz"),
    ("report in --baseline=in -o out", "report.pdf"),
)


class Faults(Case):
    def setUp(self):
        super().setUp()
        self.file("in", TEXT)
        self.out = self.folder / "out"
        self.out.mkdir()

    def contents(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir() if path.is_file()}

    def for_each_writer(self, check):
        """Calls `check(arguments, path, content)` when all of its files are there, and old."""
        for command, name in WRITERS:
            with self.subTest(command):
                for path in self.out.iterdir():
                    path.unlink()
                self.run_tool(*command.split())
                content = (self.out / name).read_bytes()
                for path in self.out.iterdir():
                    path.write_bytes(path.read_bytes() + b"precious")  # still known as ours
                check(command.split(), self.out / name, content)

    def assert_changes_nothing(self, pattern, *arguments, **options):
        before = self.contents()
        self.assert_fails(pattern, *arguments, **options)
        self.assertEqual(self.contents(), before)

    def start(self, *arguments, **options):
        process = subprocess.Popen([BINARY, *arguments], cwd=self.folder, **{"env": ENV, **options})
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process


class Failures(Faults):
    def test_bad_input_changes_no_file(self):
        def check(arguments, *_):
            for text, cause in ("", "empty"), ("hello\n", "unknown format"):
                self.file("in", text)
                self.assert_changes_nothing(cause, *arguments)
            self.file("in", TEXT)

        self.for_each_writer(check)

    def test_one_output_in_a_missing_folder_stops_them_all(self):
        arguments = "in", "-o", "out/a.svg", "-o", "no/a.png"
        self.assert_changes_nothing("no/a.png: cannot write: .*create its folder", *arguments)

    def test_a_disk_that_fills_in_mid_write_changes_no_file(self):
        def check(arguments, _, content):
            limit = files_up_to(len(content) - 1)
            self.assert_changes_nothing("out/.*: cannot write: .*ulimit -f", *arguments, **limit)

        self.for_each_writer(check)

    def test_one_output_on_a_full_device_stops_them_all(self):
        def check(arguments, path, _):
            path.unlink()
            path.symlink_to("/dev/full")
            self.assert_changes_nothing("No space left.*free some space", *arguments)

        self.for_each_writer(check)

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "wb") as full:
            for command in "in", "top in", "convert in", "report in --baseline=in -o out":
                self.assert_fails("No space left", *command.split(), stdout=full)
            for option in "--help", "--version":
                self.assert_fails("cannot write", option, stdout=full)
            self.assert_changes_nothing("No space", "in", "-o", "-", "-o", "out/a.png", stdout=full)
        with open(self.folder / "redirected", "wb") as file:
            self.assert_fails("too large", "in", stdout=file, **files_up_to(100))

    def test_a_closed_standard_output_is_an_error_even_after_other_files_were_opened(self):
        text = "main;日本語 1\n"
        self.assert_fails("cannot write", stdin=text, preexec_fn=lambda: os.close(1))

    def test_an_output_that_is_an_input_under_any_name_is_refused(self):
        def check(arguments, path, _):
            for link in path.symlink_to, path.hardlink_to:
                path.unlink()
                link(self.folder / "in")
                self.assert_changes_nothing("also an input", *arguments, status=2)

        self.for_each_writer(check)
        self.assert_fails("also an input", "in", "-o", "./in", status=2)

    def test_two_outputs_that_are_one_file_are_refused(self):
        (self.folder / "link.png").symlink_to("out/a.svg")
        for other in "link.png", "./out/../out/a.svg":
            arguments = "in", "-o", "out/a.svg", "-o", other
            self.assert_changes_nothing("the same file as an earlier", *arguments, status=2)

    def test_an_output_that_is_a_redirected_input_or_a_file_of_settings_is_refused(self):
        with open(self.folder / "in", "r+") as file:
            self.assert_fails("standard output is also an input", "in", stdout=file, status=2)
            redirect = {"preexec_fn": lambda: os.dup2(file.fileno(), 0)}
            self.assert_fails("in is also an input", "-o", "in", status=2, **redirect)
        self.assertEqual((self.folder / "in").read_text(), TEXT)
        self.file("out/summary.json", "{}")
        self.file("out/names", "parse\ttitle=x\n")
        for command in (
            "top in --config out/summary.json -o out/summary.json",
            "report in --config out/summary.json -o out",
            "in --nameattr out/names -o out/names",
        ):
            self.assert_changes_nothing("also an input", *command.split(), status=2)


class Pipes(Faults):
    def test_a_reader_that_leaves_ends_the_command_quietly_and_changes_no_file(self):
        reading, writing = os.pipe()
        os.close(reading)
        with open(writing, "wb") as closed:
            for command in "draw", "top", "convert":
                arguments = command, "in", "-o", "-", "-o", "out/a"
                self.assert_changes_nothing("^$", *arguments, stdout=closed, status=-signal.SIGPIPE)
                ignoring = {"restore_signals": False}  # Python ignores SIGPIPE
                self.assert_changes_nothing("Broken pipe", *arguments, stdout=closed, **ignoring)

            arguments = "report", "in", "--baseline=in", "-o", "out"
            self.run_tool(*arguments, stdout=closed, status=-signal.SIGPIPE)
            self.assertEqual(len(self.contents()), 9, "the verdict is printed after the files")

    def test_a_slow_reader_of_a_non_blocking_pipe_gets_everything(self):
        self.file("in", WIDE)
        expected = self.run_tool("convert", "in").out
        for output in "-", "/dev/fd/1":
            reading, writing = os.pipe()
            os.set_blocking(writing, False)
            process = self.start("convert", "in", "-o", output, stdout=writing)
            while select.select([], [writing], [], 0)[1] and process.poll() is None:
                time.sleep(0.01)
            os.close(writing)
            with open(reading, "rb") as pipe:
                self.assertTrue(pipe.read() == expected)
            self.assertEqual(process.wait(), 0)


class Interrupts(Faults):
    def signalled_at(self, event, number, action=signal.SIG_DFL):
        """Options under which the kernel sends a signal at the first such event in the folder."""

        def watch():
            signal.signal(number, action)
            folder = os.open(self.out, os.O_RDONLY)
            os.set_inheritable(folder, True)
            fcntl.fcntl(folder, fcntl.F_SETSIG, number)
            fcntl.fcntl(folder, fcntl.F_NOTIFY, event)

        return {"preexec_fn": watch, "close_fds": False}

    def test_one_in_mid_write_leaves_no_changed_and_no_temporary_file(self):
        def check(arguments, *_):
            for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
                interrupt = self.signalled_at(fcntl.DN_MODIFY, number)
                self.assert_changes_nothing("^$", *arguments, status=-number, **interrupt)

        self.for_each_writer(check)

    def test_one_after_the_first_file_is_replaced_waits_for_the_rest(self):
        def check(arguments, path, content):
            names = set(self.contents())
            interrupt = self.signalled_at(fcntl.DN_RENAME, signal.SIGINT)
            self.run_tool(*arguments, status=-signal.SIGINT, **interrupt)
            self.assertEqual((set(self.contents()), path.read_bytes()), (names, content))
            self.assertNotIn(b"precious", b"".join(self.contents().values()))

        self.for_each_writer(check)

    def test_one_that_is_ignored_as_under_nohup_stops_nothing(self):
        ignored = self.signalled_at(fcntl.DN_MODIFY, signal.SIGHUP, signal.SIG_IGN)
        self.run_tool("convert", "in", "-o", "out/a", **ignored)
        self.assertEqual(self.contents(), {"a": TEXT.encode()})

    def test_one_ends_the_wait_for_a_fifo_and_leaves_no_file(self):
        self.file("in", WIDE)
        os.mkfifo(self.out / "fifo")
        process = self.start("convert", "in", "-o", "out/a", "-o", "out/fifo")
        with open(self.out / "fifo", "rb"):
            process.terminate()
            self.assertEqual((process.wait(), self.contents()), (-signal.SIGTERM, {}))

    @unittest.skipIf(FALLBACKS, "it needs tee()")
    def test_one_leaves_no_copy_of_a_piped_perf_data(self):
        process = self.start(stdin=subprocess.PIPE, bufsize=0, env={**ENV, "TMPDIR": str(self.out)})
        process.stdin.write(b"PERFILE2" + bytes(1 << 20))  # returns once the copying has begun
        process.terminate()
        self.assertEqual((process.wait(), self.contents()), (-signal.SIGTERM, {}))


class Destinations(Faults):
    def test_a_fifo_is_written_in_place(self):
        def check(arguments, path, content):
            path.unlink()
            os.mkfifo(path)
            with ThreadPoolExecutor() as pool:
                with open(path, "r+b", buffering=0):  # so that the reader ends whatever happens
                    reader = open(path, "rb")
                    received = pool.submit(reader.read)
                    self.run_tool(*arguments)
            reader.close()
            self.assertEqual((received.result(), path.is_fifo()), (content, True))

        self.for_each_writer(check)

    def test_a_link_is_followed_and_permissions_are_kept(self):
        def check(arguments, path, content):
            target = path.replace(self.folder / "real")
            target.chmod(0o640)
            path.symlink_to("../real")
            self.run_tool(*arguments)
            self.assertTrue(path.is_symlink())
            self.assertEqual((target.read_bytes(), target.stat().st_mode & 0o777), (content, 0o640))

        self.for_each_writer(check)

    def test_a_link_may_lead_to_a_new_file_or_to_a_folder_but_not_to_itself(self):
        for name, target in ("new", "out/made"), ("folder", "out"), ("loop", "loop"):
            (self.folder / name).symlink_to(target)
        self.run_tool("convert", "in", "-o", "new")
        self.assertEqual(self.contents(), {"made": TEXT.encode()})
        self.run_tool("report", "in", "-o", "folder")
        self.assertIn("index.html", self.contents())
        for command in "convert", "report":
            self.assert_fails("loop(/index.html)?: cannot write", command, "in", "-o", "loop")

    def test_standard_output_by_any_name_is_appended_to_and_not_replaced(self):
        (self.folder / "link").symlink_to("/dev/stdout")
        for name in "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link":
            with self.subTest(name):
                self.assertEqual(self.run_tool("convert", "in", "-o", name).text, TEXT)
                with open(self.file("log", "earlier\n"), "a") as log:
                    self.run_tool("convert", "in", "-o", name, stdout=log)
                self.assertEqual((self.folder / "log").read_text(), "earlier\n" + TEXT)

    def test_another_descriptor_is_written_to_if_it_is_open(self):
        ours, theirs = socket.socketpair()  # what Node gives its children; it cannot be reopened
        with ours, theirs:
            fd = theirs.fileno()
            self.run_tool("convert", "in", "-o", f"/dev/fd/{fd}", pass_fds=[fd])
            self.assertEqual(ours.recv(99).decode(), TEXT)
        self.assert_fails("/dev/fd/77: cannot write", "convert", "in", "-o", "/dev/fd/77")

    def test_a_report_says_that_a_device_is_no_folder(self):
        self.assert_fails("needs a folder", "report", "in", "-o", "/dev/stdout")


class Machines(Faults):
    def everything(self, **env):
        """What every command says and writes."""
        said = [self.run_tool(*command.split(), env=env) for command, _ in WRITERS]
        for command in "--static", "--factor=0.5", "top --format=csv", "tree", "summary", "info":
            said.append(self.run_tool(*command.split(), "in", env=env))
        return said, self.contents()

    def bare_machines(self):
        homeless = {"HOME": "/dev/null/none", "XDG_CACHE_HOME": "", "XDG_CONFIG_HOME": ""}
        yield {**homeless, "FONTCONFIG_FILE": str(self.file("fonts.conf", "<fontconfig/>"))}
        yield {**homeless, "FONTCONFIG_FILE": "/dev/null/none", "HOME": ""}

    def test_no_fonts_and_no_home_change_nothing(self):
        expected = self.everything()
        for env in self.bare_machines():
            self.assertEqual(self.everything(**env), expected)

    def test_without_fonts_a_name_that_needs_one_is_still_written(self):
        self.file("in", "main;日本語 3\nmain;שלום 1\n")
        for env in self.bare_machines():
            _, files = self.everything(**env)
            self.assertIn(">日本語</text>", files["flamegraph.svg"].decode())
            text = subprocess.check_output(["pdftotext", self.out / "a.pdf", "-"], text=True)
            self.assertIn("main", text)

    def test_a_locale_with_a_decimal_comma_changes_nothing(self):
        subprocess.run(["localedef", "-itr_TR", "-fUTF-8", self.folder / "tr_TR.UTF-8"], check=True)
        env = {"LOCPATH": str(self.folder), "LC_ALL": "tr_TR.UTF-8"}
        point = subprocess.check_output(["locale", "decimal_point"], env={**ENV, **env})
        self.assertEqual(point, b",\n")
        self.file("in", "main;INIT 1234.5\nmain;日本語 700.25\n")
        self.assertEqual(self.everything(**env), self.everything())


if __name__ == "__main__":
    main()
