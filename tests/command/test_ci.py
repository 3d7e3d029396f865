"""The commands of the workflows in docs/ci.md, run on a repository with a stand-in benchmark."""

import os
import re
import subprocess
import textwrap
from pathlib import Path
from xml.etree import ElementTree

from harness import BINARY, ENV, ROOT, Case, main

GITHUB, GITLAB = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "ci.md").read_text(), re.S)

# Runs differ a little, by the number in the file's name.
BENCH = """#!/bin/sh
run=$(echo "$1" | tr -cd 0-9)
printf 'main;parse %d\\nmain;render %d\\n' $(($(cat cost) + 7 * run)) $((9000 - 11 * run)) > "$1"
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
        self.base = self.commit(1000)

    def git(self, *arguments):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=self.env, text=True).strip()

    def commit(self, cost):
        self.file("cost", str(cost))
        self.git("add", "bench", "cost")
        self.git("commit", "--quiet", "--message", "Change the cost")
        return self.git("rev-parse", "HEAD")

    def shell(self, script, **variables):
        env = {**self.env, **variables}
        command = ["bash", "-e", "-c", script]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True).returncode

    def github(self, cost):
        """The job's status and summary. After a failure, only steps with a condition run."""
        summary = self.file("job-summary", "")
        variables = {"GITHUB_SHA": self.commit(cost), "GITHUB_STEP_SUMMARY": str(summary)}
        status, kept = 0, None
        for step in GITHUB.split("      - ")[1:]:
            if status and "if: ${{ !cancelled() }}" not in step:
                continue
            base = re.findall(r"(\w+): \$\{\{ github.event.pull_request.base.sha \}\}", step)
            for script in scripts(step):
                result = self.shell(script, **variables, **dict.fromkeys(base, self.base))
                status = status or result
            if "upload-artifact" in step:
                kept = self.folder / re.search(r"path: (.*)", step)[1]
        self.assertTrue((kept / "report.pdf").is_file())
        return status, summary.read_text()

    def gitlab(self, cost):
        """The job's status, and the names of the test cases that failed."""
        status = self.shell(
            "".join(scripts(GITLAB)),
            CI_MERGE_REQUEST_DIFF_BASE_SHA=self.base,
            CI_COMMIT_SHA=self.commit(cost),
        )
        self.assertIn("when: always", GITLAB)
        kept = self.folder / re.search(r"paths:\n +- (.*)", GITLAB)[1]
        self.assertTrue((kept / "report.pdf").is_file())
        junit = ElementTree.parse(self.folder / re.search(r"junit: (.*)", GITLAB)[1])
        return status, [case.get("name") for case in junit.iterfind(".//testcase[failure]")]

    def test_github_passes_a_harmless_change(self):
        status, summary = self.github(1010)
        self.assertEqual(status, 0)
        self.assertRegex(summary, "^## Passed")

    def test_github_fails_a_regression_and_still_shows_and_keeps_the_report(self):
        status, summary = self.github(1800)
        self.assertEqual(status, 3)
        self.assertRegex(summary, r"^## Failed.*\n\n- `parse` grew from 1,014 to 1,814 samples")

    def test_gitlab_passes_a_harmless_change(self):
        self.assertEqual(self.gitlab(1010), (0, []))

    def test_gitlab_fails_a_regression_and_names_it_among_the_tests(self):
        self.assertEqual(self.gitlab(1800), (3, ["parse"]))


if __name__ == "__main__":
    main()
