"""The script behind the Action and the GitLab template, on a clone as those services make it."""

import hashlib
import json
import os
import re
import subprocess
import tarfile
import textwrap
from pathlib import Path
from xml.etree import ElementTree

from harness import BINARY, ENV, ROOT, Case, main

SCRIPT = ROOT / "cli/ci/flamewright-ci"
ACTION = (ROOT / "action.yml").read_text()
GITLAB = (ROOT / "cli/ci/gitlab.yml").read_text()

# A function's cost is in the file of its name. Runs differ a little.
BENCH = """#!/bin/sh
git rev-parse HEAD >> ../recorded
run=$(($(wc -l < ../recorded) % 5))
echo "main;parse $(($(cat parse) + 7 * run))" > "$1"
echo "main;render $(($(cat render) - 11 * run))" >> "$1"
echo "main;load 5000" >> "$1"
"""


class Repository(Case):
    def setUp(self):
        super().setUp()
        self.env = {k: v for k, v in ENV.items() if not k.startswith(("GIT", "CI_", "FLAMEWRIGHT"))}
        self.env["PATH"] = f"{Path(BINARY).parent}{os.pathsep}{ENV['PATH']}"
        self.env.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        self.origin, self.clone = self.folder / "origin", self.folder / "clone"
        self.origin.mkdir()
        self.git("init", "--quiet", "--initial-branch=main")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.first = self.commit(parse=1000, render=4000)
        self.file("origin/bench", BENCH).chmod(0o755)
        self.fork = self.commit()

    def git(self, *arguments, folder="origin"):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
        place = self.folder / folder
        return subprocess.check_output(command, cwd=place, env=self.env, text=True).strip()

    def commit(self, **costs):
        for function, cost in costs.items():
            self.file(f"origin/{function}", str(cost))
        self.git("add", ".")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Change the cost")
        return self.git("rev-parse", "HEAD")

    def open_request(self, parse):
        """The request changes `parse`. It is behind main, where `render` has since doubled."""
        self.git("checkout", "--quiet", "-b", "request")
        self.commit(parse=parse)
        self.request = self.commit()
        self.git("checkout", "--quiet", "main")
        self.target = self.commit(render=8000)
        self.git("checkout", "--quiet", "-b", "merge")
        self.git("merge", "--quiet", "--no-ff", "--message", "Merge", self.request)
        self.merge = self.git("rev-parse", "HEAD")

    def job(self, commit, *, status=0, **variables):
        """Runs on a clone of that one commit, and returns what was printed."""
        self.file("recorded", "")
        self.git("init", "--quiet", self.clone)
        self.git("config", "remote.origin.url", self.origin.as_uri(), folder="clone")
        self.git("fetch", "--quiet", "--depth=1", "origin", commit, folder="clone")
        self.git("checkout", "--quiet", commit, folder="clone")
        env = {
            "FLAMEWRIGHT_RECORD": './bench "$PROFILE"',
            "FLAMEWRIGHT_OPTIONS": "--scale 0.2",
            **self.env,
            **variables,
        }
        done = subprocess.run([SCRIPT, "run"], cwd=self.clone, env=env, capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertEqual(self.git("rev-parse", "HEAD", folder="clone"), commit)
        self.assertFalse(list(self.clone.glob("*.profile")))
        return (done.stdout + done.stderr).decode()

    def summary(self):
        return json.loads((self.clone / "profile-report/summary.json").read_text())

    def assert_recorded_in_turns(self, base, change):
        self.assertEqual((self.folder / "recorded").read_text().split(), [base, change] * 3)
        self.assertEqual(self.summary()["diff"]["runs"], {"before": 3, "after": 3})


class GitHub(Repository):
    def pull_request(self, commit, **expected):
        summary = self.file("job-summary", "")
        self.job(
            commit,
            GITHUB_SHA=self.merge,
            GITHUB_BASE_REF="main",
            GITHUB_STEP_SUMMARY=str(summary),
            FLAMEWRIGHT_PREVIOUS=self.first,  # the request's own last push
            **expected,
        )
        return summary.read_text()

    def test_a_harmless_request_that_is_behind_is_not_blamed_for_main(self):
        self.open_request(parse=1010)
        self.assertRegex(self.pull_request(self.merge), "^## Passed")
        self.assert_recorded_in_turns(self.target, self.merge)

    def test_a_regression_fails_and_still_has_its_summary(self):
        self.open_request(parse=1800)
        summary = self.pull_request(self.merge, status=3)
        self.assertRegex(summary, r"^## Failed.*\n\n- `parse` grew from 1,009 to 1,816 samples")
        self.assertNotIn("`render` grew", summary)

    def test_a_request_that_is_checked_out_unmerged_is_compared_with_its_fork(self):
        self.open_request(parse=1800)
        self.pull_request(self.request, status=3)
        self.assert_recorded_in_turns(self.fork, self.request)

    def test_a_push_is_compared_with_what_it_replaced_or_else_with_its_parent(self):
        parent, head = self.commit(), self.commit()
        for previous, base in ((self.fork, self.fork), ("0" * 40, parent), ("f" * 40, parent)):
            self.job(head, FLAMEWRIGHT_PREVIOUS=previous)
            self.assert_recorded_in_turns(base, head)

    def test_the_request_that_adds_the_benchmark_gets_a_report_and_a_notice(self):
        summary = self.file("job-summary", "")
        self.job(self.fork, GITHUB_STEP_SUMMARY=str(summary))
        self.assertRegex(summary.read_text(), "^> .* nothing was compared.\n\n## Hot spots")

    def test_inputs_reach_the_shell_only_as_variables_that_the_script_reads(self):
        scripts = re.findall(r"run: (?:\|\n)?(.*)", ACTION)
        self.assertEqual([line for line in scripts if "${{" in line], [])
        for name in re.findall(r"(FLAMEWRIGHT_\w+):", ACTION):
            self.assertRegex(SCRIPT.read_text(), rf"\$\{{{name}:")


class GitLab(Repository):
    def merge_request(self, commit, target, **expected):
        """The names of the test cases that failed."""
        self.job(
            commit,
            CI_MERGE_REQUEST_DIFF_BASE_SHA=self.fork,
            CI_MERGE_REQUEST_TARGET_BRANCH_SHA=target,
            **expected,
        )
        self.assert_recorded_in_turns(target or self.fork, commit)
        junit = ElementTree.parse(self.clone / re.search(r"junit: (.*)", GITLAB)[1])
        return [case.get("name") for case in junit.iterfind(".//testcase[failure]")]

    def test_a_harmless_request_passes_merged_or_not(self):
        self.open_request(parse=1010)
        self.assertEqual(self.merge_request(self.merge, self.target), [])
        self.assertEqual(self.merge_request(self.request, ""), [])

    def test_a_regression_is_named_among_the_tests_though_main_is_slower_still(self):
        self.open_request(parse=1800)
        self.assertEqual(self.merge_request(self.merge, self.target, status=3), ["parse"])
        self.assertEqual(self.merge_request(self.request, "", status=3), ["parse"])

    def test_the_template_fetches_the_script_installs_and_runs(self):
        (self.origin / "cli/ci").mkdir(parents=True)
        self.file("origin/cli/ci/flamewright-ci", '#!/bin/sh\necho "$1"\n').chmod(0o755)
        self.commit()
        blocks = re.findall(r"\|\n(( +).*\n(?:\2.*\n)*)", GITLAB)
        script = "".join(textwrap.dedent(block) for block, _ in blocks)
        env = {**self.env, "TMPDIR": str(self.folder), "FLAMEWRIGHT_REF": "main"}
        env["FLAMEWRIGHT_REPOSITORY"] = self.origin.as_uri()
        self.assertEqual(subprocess.check_output(["sh", "-ec", script], env=env), b"install\nrun\n")


class Archive(Repository):
    def install(self, status=0, **variables):
        env = {**self.env, "FLAMEWRIGHT_HOME": str(self.folder / "home"), **variables}
        done = subprocess.run([SCRIPT, "install"], cwd=self.folder, env=env, capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return (done.stdout + done.stderr).decode()

    def pack(self, version):
        """An archive whose program only prints its version. Returns the checksum."""
        program = self.file("program", f"#!/bin/sh\necho {version}\n")
        program.chmod(0o755)
        with tarfile.open(self.folder / "a.tar.xz", "w:xz") as archive:
            archive.add(program, "flamewright/bin/flamewright")
        return hashlib.sha256((self.folder / "a.tar.xz").read_bytes()).hexdigest()

    def test_it_takes_the_place_of_a_build_and_of_an_older_archive(self):
        for version in "1", "2":
            self.pack(version)
            self.assertEqual(self.install(FLAMEWRIGHT_ARCHIVE="a.tar.xz"), f"{version}\n")

    def test_it_must_have_its_checksum_and_a_safe_address(self):
        given = {"FLAMEWRIGHT_ARCHIVE": "a.tar.xz", "FLAMEWRIGHT_ARCHIVE_SHA256": self.pack("1")}
        self.assertEqual(self.install(**given), "1\n")
        self.pack("2")
        self.assertIn("SHA-256", self.install(1, **given))
        self.assertIn("https", self.install(1, FLAMEWRIGHT_ARCHIVE="http://localhost/a.tar.xz"))


class Script(Repository):
    def test_options_are_split_by_their_quotes_and_never_run(self):
        head = self.commit(parse=1800)
        options = "--scale 0.2 --max-increase 90% --subtitle '$(touch ran) * `touch ran`'"
        self.job(head, FLAMEWRIGHT_OPTIONS=options, FLAMEWRIGHT_READ_OPTIONS="--hide load")
        self.assertIn("$(touch ran) * `", (self.clone / "profile-report/diff.svg").read_text())
        self.assertFalse((self.clone / "ran").exists())
        self.assertNotIn("load", [row["name"] for row in self.summary()["functions"]])

    def test_a_command_that_fails_or_writes_nothing_fails_the_job(self):
        head = self.commit()
        self.assertIn("failed at", self.job(head, FLAMEWRIGHT_RECORD="false | cat", status=1))
        self.assertIn("nothing to $PROFILE", self.job(head, FLAMEWRIGHT_RECORD="true", status=1))

    def test_wrong_options_are_not_blamed_on_the_command(self):
        said = self.job(self.commit(), FLAMEWRIGHT_READ_OPTIONS="--bogus", status=1)
        self.assertIn("options for reading are wrong", said)
        self.assertNotIn("command failed", said)

    def test_a_base_that_cannot_be_fetched_fails_the_job(self):
        self.assertIn("cannot fetch", self.job(self.commit(), FLAMEWRIGHT_BASE="f" * 40, status=1))

    def test_the_history_gains_each_build_of_main_once_and_shows_its_step(self):
        history = self.folder / "history"
        commits = [self.commit(), self.commit(), self.commit(), self.commit(parse=1800)]
        kept = {"FLAMEWRIGHT_HISTORY": str(history), "FLAMEWRIGHT_KEEP": "true"}
        for commit in (*commits[:3], commits[2]):
            self.job(commit, **kept)
        self.job(commits[3], FLAMEWRIGHT_HISTORY=str(history), status=3)
        names = [f"{number:06}-{commit[:7]}" for number, commit in enumerate(commits[:3], 1)]
        self.assertEqual(sorted(path.name for path in history.iterdir()), names)
        trend = self.summary()["trend"]
        self.assertEqual([build["name"] for build in trend["builds"]], [*names, "this build"])
        self.assertEqual([change["name"] for change in trend["changes"]], ["parse"])

    def test_the_history_keeps_the_latest_200_builds(self):
        for number in range(1, 202):
            build = self.folder / f"history/{number:06}-0000000"
            build.mkdir(parents=True)
            self.file(build / "run", "main;parse 1000\nmain;render 4000\nmain;load 5000\n")
        head = self.commit()
        self.job(head, FLAMEWRIGHT_HISTORY=str(self.folder / "history"), FLAMEWRIGHT_KEEP="true")
        names = sorted(path.name for path in (self.folder / "history").iterdir())
        self.assertEqual((len(names), names[0][:6], names[-1][:6]), (200, "000003", "000202"))


if __name__ == "__main__":
    main()
