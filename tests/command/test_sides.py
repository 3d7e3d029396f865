"""Which files are the runs of which side: lists, folders, archives and baselines."""

import gzip
import json
import os

from harness import ENV, Case, main
from test_archives import PROSE, tar, zipped

# The total of each run. The means are 10,000 before and 25,000 after.
TOTALS = {"a1": 9900, "a2": 10000, "a3": 10100, "b1": 24800, "b2": 25000, "b3": 25200}
THREE_A_SIDE = (3, 10000), (3, 25000)


def run_of(total):
    return f"main;parse {total // 4}\nmain;render {total - total // 4}\n".encode()


def runs(*names):
    return {name: run_of(TOTALS[name]) for name in names}


OLD, NEW = runs("a1", "a2", "a3"), runs("b1", "b2", "b3")


def sides_of(diff):
    """The number of runs and the total, of each side."""
    return tuple((diff["runs"][side], round(diff[side], 6)) for side in ("before", "after"))


class Sides(Case):
    def setUp(self):
        super().setUp()
        self.fill(".", OLD | NEW)
        self.fill("old", OLD)
        self.fill("new", NEW)

    def fill(self, folder, files):
        (self.folder / folder).mkdir(exist_ok=True)
        for name, content in files.items():
            self.file(f"{folder}/{name}", content)

    def diff(self, words, stdin=b"", **expected):
        return sides_of(self.report("diff", stdin, *words.split(), **expected))

    def publish(self, words, status=3, **options):
        """The sides that `report` compared. What it said is kept in `said`."""
        self.said = self.run_tool("report", *words.split(), "-oout", status=status, **options).err
        self.summary = json.loads((self.folder / "out/summary.json").read_text())
        return sides_of(self.summary["diff"])

    def assert_refused(self, pattern, words, status=2):
        self.assert_fails(pattern, *words.split(), status=status)
        self.assertFalse((self.folder / "out").exists())


class Lists(Sides):
    def test_files_belong_to_the_option_in_front_of_them(self):
        for words in (
            "--before a1 a2 a3 --after b1 b2 b3",
            "--after b1 b2 b3 --before a1 a2 a3",
            "--before=a1 a2 a3 --after=b1 b2 b3",
            "--before a1 --after b1 b2 --before a2 a3 --after b3",
            "--before a1 a2 --top 0 a3 --after b1 -q b2 -- b3",
            "b1 b2 b3 --before a1 a2 a3",
            "a1 a2 a3 --after b1 b2 b3",
            "--before a1 a2 a3 -- b1 b2 b3",
        ):
            with self.subTest(words):
                self.assertEqual(self.diff(words), THREE_A_SIDE)

    def test_check_and_report_take_them_too(self):
        words = "--before a1 a2 a3 --after b1 b2 b3"
        check = self.run_tool("check", "--format=json", *words.split(), status=3)
        self.assertEqual(sides_of(json.loads(check.out)), THREE_A_SIDE)
        self.assertEqual(self.publish(words), THREE_A_SIDE)
        self.assertEqual(self.summary["total"], 75000)

    def test_an_option_for_each_file_and_a_lone_file_for_the_other_side_still_work(self):
        each = "--before a1 --before a2 --before a3 --after b1 --after b2 --after b3"
        for words, sides in (
            (each, THREE_A_SIDE),
            ("a1 b1", ((1, 9900), (1, 24800))),
            ("--before a1 b1", ((1, 9900), (1, 24800))),
            ("--after b1 a1", ((1, 9900), (1, 24800))),
            ("--before a1 --before a2 b1", ((2, 9950), (1, 24800))),
            ("--before a1 b1 --before a2", ((2, 9950), (1, 24800))),
            ("b1 --before a1 --before a2", ((2, 9950), (1, 24800))),
        ):
            with self.subTest(words):
                self.assertEqual(self.diff(words), sides)

    def test_standard_input_is_a_run_or_the_side_that_is_not_named(self):
        self.assertEqual(self.diff("--before a1 - a3 --after new", OLD["a2"]), THREE_A_SIDE)
        self.assertEqual(self.diff("--before old", NEW["b1"]), ((3, 10000), (1, 24800)))

    def test_a_config_may_give_a_side(self):
        self.file("config", json.dumps({"before": ["a1", "a2", "a3"]}))
        self.assertEqual(self.diff("--config config --after b1 b2 b3"), THREE_A_SIDE)
        self.assertEqual(self.diff("--config config new"), THREE_A_SIDE)
        self.assertEqual(self.diff("--config config --before b1 b3 --after b2")[0], (2, 25000))

    def test_runs_are_read_in_the_order_given(self):
        self.assert_refused("x1: cannot open", "diff --before a1 x1 --before x2 --after b1", 1)

    def test_what_is_unclear_is_refused_with_a_remedy(self):
        for words, pattern in (
            ("check --before a1 a2 b1", "all the files follow --before.*put --after"),
            ("check --after a1 b1 b2", "all the files follow --after.*put --before"),
            ("check a1 --before a2 --after b1", "a1 is on neither side"),
            ("check a1 a2 b1 b2", "give two folders, or --before or --after"),
            ("check --before a1 - --after b1 -", "only once"),
        ):
            with self.subTest(words):
                self.assert_refused(pattern, words)

    def test_no_run_is_overwritten(self):
        self.assert_refused("also an input", "diff --before a1 a2 --after b1 --format=csv -o a2")
        self.assert_refused("also an input", "diff old new --format=csv -o new/b2")


class Folders(Sides):
    def test_a_folder_stands_for_its_files(self):
        self.fill("some", runs("a1", "a2"))
        for words in "old new", "old/ new/", "--before old --after new", "some a3 --after new":
            with self.subTest(words):
                self.assertEqual(self.diff(words), THREE_A_SIDE)
        self.assertEqual(self.publish("--before old --after new"), THREE_A_SIDE)

    def test_its_files_go_by_name(self):
        self.fill("mixed", {name: OLD["a1"] for name in "mzbkcy"})
        self.assertRegex(self.run_tool("diff", "mixed", "new").text, "^b and 5 more to b1 and 2")

    def test_compressed_files_and_links_are_runs(self):
        self.fill("packed", {"a1.gz": gzip.compress(OLD["a1"]), "a2": OLD["a2"]})
        (self.folder / "packed/a3").symlink_to("../a3")
        self.assertEqual(self.diff("packed new"), THREE_A_SIDE)

    def test_hidden_files_are_skipped_in_silence(self):
        self.fill("old", {".a4": NEW["b1"], ".gitkeep": ""})
        self.assertEqual(self.diff("old new --strict"), THREE_A_SIDE)

    def test_other_files_are_skipped_and_named_in_a_warning(self):
        self.fill("old", {"a1.old": NEW["b1"], "a2~": NEW["b1"], "a4": "", "notes": PROSE})
        self.fill("old", {"version": "build 42\n"})
        self.fill("old/more", NEW)
        os.mkfifo(self.folder / "old/pipe")
        skipped = "old: skipped what is no run: a1.old, a2~, a4, more, notes, pipe, version"
        warning = f"^flamewright: warning: {skipped}\n$"
        self.assertEqual(self.diff("old new", warning=warning), THREE_A_SIDE)
        self.assertEqual(self.diff("old new -q"), THREE_A_SIDE)
        self.assert_refused(f"{skipped} .*--strict", "diff old new --strict", 1)

    def test_the_warning_names_only_twenty(self):
        self.fill("old", {f"log{i:02}": PROSE for i in range(23)})
        self.diff("old new", warning="log18, log19 and 3 more\n")

    def test_a_profile_that_is_not_read_gets_one_warning(self):
        self.fill("old", {"data.gz": gzip.compress(b"PERFILE2" + bytes(100))})
        warning = "^flamewright: warning: old/data.gz: skipped: .*perf.*\n$"
        self.assertEqual(self.diff("old new", warning=warning), THREE_A_SIDE)

    def test_stacks_of_one_frame_are_runs_if_there_are_no_others(self):
        self.fill("flat", {"1": "main 10\n", "2": "main 20\n"})
        self.assertEqual(self.diff("flat new")[0], (2, 15))

    def test_a_folder_without_a_profile_is_an_error(self):
        self.fill("empty", {})
        self.fill("notes", {"README.md": PROSE})
        self.assert_refused("empty: the folder holds no profile .*read;", "check old empty", 1)
        self.assert_refused("notes: .*only README.md;", "report new --baseline notes -o out", 1)

    def test_a_damaged_or_missing_run_is_an_error(self):
        self.fill("new", {"b4.cpuprofile": PROSE})
        self.assert_refused("new/b4.cpuprofile:1: ", "check old new", 1)
        (self.folder / "old/a4").symlink_to("gone")
        self.assert_refused("old/a4: cannot open", "check old b1", 1)

    def test_a_perf_data_is_one_run_whether_it_is_a_file_or_a_folder(self):
        self.fill("bin", {"perf": "#!/bin/sh\necho 'main;parse 700'\n"})
        (self.folder / "bin/perf").chmod(0o755)
        self.fill("perf", {"1.data": "PERFILE2", "1.data.old": "PERFILE2"})
        self.fill("perf/2.data", {"data": "PERFILE2", "data.0": "x", "data.1": "x"})
        env = {"PATH": f"{self.folder / 'bin'}{os.pathsep}{ENV['PATH']}"}
        result = self.run_tool("diff", "perf", "perf/2.data", "--format=json", env=env)
        self.assertEqual(sides_of(json.loads(result.out)), ((2, 700), (1, 700)))

    def test_a_report_among_the_runs_is_not_taken_for_one(self):
        self.fill("out", NEW)
        for _ in range(2):
            self.assertEqual(self.publish("out --baseline old"), THREE_A_SIDE)

    def test_a_folder_that_is_compared_with_nothing_is_added_together(self):
        self.assertEqual(self.report("check", "", "old", "--budget=parse=7500")["total"], 30000)
        self.run_tool("check", "old", "--budget=parse=7499", status=3)
        self.assert_refused("nothing to compare with", "diff old")


class Archives(Sides):
    def test_each_profile_is_a_run(self):
        self.file("old.tar.gz", gzip.compress(tar(OLD)))
        self.file("new.zip", zipped(NEW))
        self.assertEqual(self.diff("old.tar.gz new.zip"), THREE_A_SIDE)
        self.assertEqual(self.diff("- new.zip", tar(OLD)), THREE_A_SIDE)
        self.assertEqual(self.publish("new.zip --baseline old.tar.gz"), THREE_A_SIDE)

    def test_so_is_each_of_an_archive_in_an_archive_or_a_folder(self):
        files = {"two.zip": zipped(runs("a1", "a2")), **runs("a3")}
        self.file("nested.tar", tar(files))
        self.fill("nested", files)
        self.assertEqual(self.diff("nested.tar new"), THREE_A_SIDE)
        self.assertEqual(self.diff("nested new"), THREE_A_SIDE)

    def test_other_members_are_no_runs(self):
        self.file("old.zip", zipped({"notes": PROSE, "version": b"build 42\n", **OLD}))
        self.assertEqual(self.diff("old.zip new", warning="notes, version"), THREE_A_SIDE)
        self.file("notes.zip", zipped({"notes": PROSE}))
        self.assert_refused("holds no profile", "diff notes.zip new", 1)


class Limit(Sides):
    HUNDRED = {f"run{i}": OLD["a2"] for i in range(100)}

    def test_a_folder_may_have_100_runs(self):
        self.fill("many", self.HUNDRED)
        self.assertEqual(self.diff("many new")[0], (100, 10000))
        self.assert_refused("earlier side .* limit of 100 runs", "diff --before many a1 --after b1")

    def test_more_are_refused_before_either_side_is_read(self):
        self.fill("many", self.HUNDRED | NEW)
        self.assert_refused("later side .* limit of 100 runs", "check missing many")
        self.assert_refused("later side .* 100 runs", "report many --baseline missing -o out")

    def test_those_of_an_archive_count(self):
        self.file("many.zip", zipped(self.HUNDRED))
        self.assertEqual(self.diff("many.zip new")[0], (100, 10000))
        self.assert_refused("limit of 100 runs", "diff --before many.zip missing --after b1")
        self.file("more.zip", zipped(self.HUNDRED | OLD))
        self.assert_refused("more.zip.*limit of 100 runs", "diff more.zip new", 1)


class Baseline(Sides):
    def test_unequal_numbers_of_files_are_runs(self):
        sides = self.publish("b2 --baseline a1 --baseline a2 --baseline a3")
        self.assertEqual(sides, ((3, 10000), (1, 25000)))
        self.assertEqual((self.summary["passed"], self.summary["diff"]["change"]), (False, 1.5))
        self.assertIn("their means are compared", self.said)
        self.assertEqual(self.publish("a1 a3 --baseline a2", status=0), ((1, 10000), (2, 10000)))

    def test_equal_numbers_of_files_are_added_together(self):
        for words in "b1 b2 --baseline a1 --baseline a2", "--baseline a1 --baseline a2 b1 b2":
            with self.subTest(words):
                self.assertEqual(self.publish(words), ((1, 19900), (1, 49800)))
                self.assertRegex(self.said, "added together.*--before and --after")

    def test_one_file_a_side_may_come_in_either_order(self):
        for words in "b1 --baseline a1", "--baseline a1 b1", "--baseline a1 --after b1":
            with self.subTest(words):
                self.assertEqual(self.publish(words), ((1, 9900), (1, 24800)))
                self.assertRegex(self.said, "^flamewright: wrote into .*\n$")

    def test_a_folder_gives_runs(self):
        self.assertEqual(self.publish("b2 --baseline old"), ((3, 10000), (1, 25000)))
        for words in (
            "new --baseline old",
            "--baseline old new",
            "b1 b2 b3 --baseline old",
            "--baseline old --after b1 b2 b3",
        ):
            with self.subTest(words):
                self.assertEqual(self.publish(words), THREE_A_SIDE)

    def test_a_glob_is_refused_with_what_to_type(self):
        for words in (
            "b1 --baseline a1 a2 a3",
            "b1 --baseline a1 a2",
            "--baseline a1 a2 b1",
            "--baseline a1 a2 -q b1",
            "--baseline a1 a2 -- b1",
            "--baseline a1 a2 --after b1",
        ):
            with self.subTest(words):
                pattern = "a2 is ambiguous.*a folder.*--before FILE... --after FILE..."
                self.assert_refused(pattern, f"report -o out {words}")


if __name__ == "__main__":
    main()
