"""The commands of the workflows in docs/ci.md, run on a repository with a stand-in benchmark."""

import json
import os
import re
import subprocess
import textwrap
from pathlib import Path
from xml.etree import ElementTree

from harness import BINARY, ENV, ROOT, Case, main

GITHUB, GITLAB = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "ci.md").read_text(), re.S)

# A function's cost is in the file of its name. Runs differ a little, by the number in FILE.
BENCH = """#!/bin/sh
run=$(echo "$1" | tr -cd 0-9)
echo "main;parse $(($(cat parse) + 7 * run))" > "$1"
echo "main;render $(($(cat render) - 11 * run))" >> "$1"
echo "main;load 5000" >> "$1"
git rev-parse HEAD >> recorded
"""


def scripts(yaml):
    """The text of each block scalar."""
    blocks = re.findall(r"\|\n(( +).*\n(?:\2.*\n)*)", yaml)
    return [textwrap.dedent(block) for block, _ in blocks]


class Workflows(Case):
    def setUp(self):
        super().setUp()
        self.env = {name: value for name, value in ENV.items() if not name.startswith("GIT_")}
        self.env["PATH"] = f"{Path(BINARY).parent}{os.pathsep}{ENV['PATH']}"
        self.env.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        self.file("bench", BENCH).chmod(0o755)
        self.git("init", "--quiet")
        self.git("add", "bench")
        self.fork = self.commit(parse=1000, render=4000)

    def git(self, *arguments):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=self.env, text=True).strip()

    def commit(self, **costs):
        for function, cost in costs.items():
            self.git("add", self.file(function, str(cost)))
        self.git("commit", "--quiet", "--message", "Change the cost")
        return self.git("rev-parse", "HEAD")

    def open_request(self, parse):
        """The request changes `parse`. It is behind main, where `render` has since doubled."""
        self.request = self.commit(parse=parse)
        self.git("checkout", "--quiet", self.fork)
        self.target = self.commit(render=8000)
        self.git("merge", "--quiet", "--no-ff", "--message", "Merge", self.request)
        self.merge = self.git("rev-parse", "HEAD")

    def assert_recorded_in_turns(self, base, change):
        self.assertEqual((self.folder / "recorded").read_text().split(), [base, change] * 3)
        summary = json.loads((self.folder / "profile-report/summary.json").read_text())
        self.assertEqual(summary["diff"]["runs"], {"before": 3, "after": 3})

    def shell(self, script, **variables):
        env = {**self.env, **variables}
        command = ["bash", "-e", "-c", script]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True).returncode

    def github(self, parse):
        """The job's status and summary. After a failure, only steps with a condition run."""
        self.open_request(parse)
        summary = self.file("job-summary", "")
        variables = {"GITHUB_SHA": self.merge, "GITHUB_STEP_SUMMARY": str(summary)}
        status, kept = 0, None
        for step in GITHUB.split("      - ")[1:]:
            if status and "if: ${{ !cancelled() }}" not in step:
                continue
            for script in scripts(step):
                result = self.shell(script, **variables)
                status = status or result
            if "upload-artifact" in step:
                kept = self.folder / re.search(r"path: (.*)", step)[1]
        self.assertTrue((kept / "report.pdf").is_file())
        self.assert_recorded_in_turns(self.target, self.merge)
        return status, summary.read_text()

    def gitlab(self, parse, is_merged):
        """The job's status, and the names of the test cases that failed."""
        self.open_request(parse)
        base, change = (self.target, self.merge) if is_merged else (self.fork, self.request)
        self.git("checkout", "--quiet", change)
        status = self.shell(
            "".join(scripts(GITLAB)),
            CI_MERGE_REQUEST_DIFF_BASE_SHA=self.fork,
            CI_MERGE_REQUEST_TARGET_BRANCH_SHA=self.target if is_merged else "",
            CI_COMMIT_SHA=change,
        )
        self.assertIn("when: always", GITLAB)
        kept = self.folder / re.search(r"paths:\n +- (.*)", GITLAB)[1]
        self.assertTrue((kept / "report.pdf").is_file())
        self.assert_recorded_in_turns(base, change)
        junit = ElementTree.parse(self.folder / re.search(r"junit: (.*)", GITLAB)[1])
        return status, [case.get("name") for case in junit.iterfind(".//testcase[failure]")]

    def test_github_does_not_blame_a_harmless_request_for_main(self):
        status, summary = self.github(1010)
        self.assertEqual(status, 0)
        self.assertRegex(summary, "^## Passed")

    def test_github_fails_a_regression_and_still_shows_and_keeps_the_report(self):
        status, summary = self.github(1800)
        self.assertEqual(status, 3)
        self.assertRegex(summary, r"^## Failed.*\n\n- `parse` grew from 1,014 to 1,814 samples")
        self.assertNotIn("`render` grew", summary)

    def test_gitlab_does_not_blame_a_harmless_merge_for_main(self):
        self.assertEqual(self.gitlab(1010, is_merged=True), (0, []))

    def test_gitlab_passes_a_harmless_branch(self):
        self.assertEqual(self.gitlab(1010, is_merged=False), (0, []))

    def test_gitlab_fails_a_merge_that_regressed_and_names_it_among_the_tests(self):
        self.assertEqual(self.gitlab(1800, is_merged=True), (3, ["parse"]))

    def test_gitlab_fails_a_branch_that_regressed_though_main_is_slower_still(self):
        self.assertEqual(self.gitlab(1800, is_merged=False), (3, ["parse"]))


if __name__ == "__main__":
    main()
