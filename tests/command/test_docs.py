"""
Runs each command that the README, the manual and --help show, on stand-ins for its files. Recipes
of several steps have tests of their own: test_ci.py, test_convert.py and ../install/.
"""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from harness import BINARY, ENV, EXAMPLES, FIXTURES, ROOT, Case, main

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
INSTALLED = {"docs", "fonts", "README.md", "CHANGELOG.md", "LICENSE"}
SEEDS = ROOT / "tests/fuzz/seeds"
COMMAND = re.compile(r"^(?: {2}| {4})?((?:perf script \| )?flamewright (?!.*\.\.\.\]).*)", re.M)

# A program whose every function is named somewhere in the manual, before and after a change.
STACKS = "main;parse;malloc 100\nmain;gc 10\nmain;render {}\n"
SPANS = [{"ph": "X", "name": "paint", "pid": 1, "tid": 1, "ts": 0, "dur": 5e6}]
FUNCTION = {"functionName": "render", "url": "file:///app.js", "lineNumber": 0}
NODE = {"id": 1, "callFrame": FUNCTION, "positionTicks": [{"line": 2, "ticks": 1}]}
STAND_INS = {
    "app.folded out.folded old.folded main.folded a1 a2 a3": STACKS.format(9000),
    "new.folded branch.folded b1 b2 b3": STACKS.format(9010),
    "old-runs/1 old-runs/2 old-runs/3": STACKS.format(9000),
    "new-runs/1 new-runs/2 new-runs/3": STACKS.format(9010),
    "trace.json profile.json": json.dumps(SPANS),
    "perf.data": "PERFILE2",
    "app.json": FIXTURES / "lines/logs.speedscope.json",
    "app.dump": SEEDS / "stackprof/wall-raw.dump",
    "app.out": SEEDS / "callgrind/xdebug.out",
    "app.cpuprofile": json.dumps({"nodes": [NODE], "samples": [1, 1], "timeDeltas": [0, 9]}),
    "app.jfr hosts/a.jfr hosts/b.jfr": SEEDS / "jfr/events.jfr",
    "cpu.pb.gz old.pb.gz new.pb.gz monday/a.pb.gz stage/a.pb.gz": SEEDS / "pprof/cpu.pb",
    "src/Orders.java": "",
    "pprof.1234.0": FIXTURES / "shop.apd",
    "wall.collapsed": FIXTURES / "wall.collapsed",
    "bin/perf": f"#!/bin/sh\nzcat {shlex.quote(str(FIXTURES))}/lines/idx-srcline.perf.gz\n",
}


class Commands(Case):
    def lay_out_files(self):
        for place in (self.folder, self.folder / "docs/examples"):
            shutil.copytree(EXAMPLES, place, dirs_exist_ok=True)
        for names, content in STAND_INS.items():
            for name in names.split():
                (self.folder / name).parent.mkdir(exist_ok=True)
                self.file(name, content.read_bytes() if isinstance(content, Path) else content)
        (self.folder / "bin/perf").chmod(0o755)
        pack = "tar", "--zstd", "-cf", "profiles.tar.zst", "hosts"
        subprocess.run(pack, cwd=self.folder, check=True)

    def shell(self, line):
        env = {**ENV, "PATH": f"{self.folder / 'bin'}:{Path(BINARY).parent}:{ENV['PATH']}"}
        command = ["bash", "-o", "pipefail", "-c", line]
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def assert_all_work(self, lines):
        for line in lines:
            with self.subTest(line):
                self.lay_out_files()
                outputs = [self.folder / name for name in re.findall(r"(?:-o|>) (\S+)", line)]
                printed = self.shell(line)
                self.assertTrue(printed or outputs)
                for path in outputs:
                    self.assertGreater(path.stat().st_size, 0)
                    shutil.rmtree(path) if path.is_dir() else path.unlink()

    def test_those_of_the_readme_and_the_manual(self):
        texts = [re.sub(r"```yaml.*?```", "", page.read_text(), flags=re.S) for page in PAGES]
        lines = COMMAND.findall("\n".join(texts))
        self.assertGreater(len(lines), 30)
        self.assert_all_work(lines)

    def test_those_of_each_commands_help(self):
        for command in self.commands():
            lines = COMMAND.findall(self.run_tool(command, "--help").text)
            self.assertTrue(lines)
            self.assert_all_work(lines)

    def test_the_readmes_first_command(self):
        (words,) = re.findall(r"^\./dev run (.*)", PAGES[0].read_text(), re.M)
        self.assert_all_work([f"flamewright {words}"])

    def test_the_diff_table_is_printed_as_shown(self):
        page = (ROOT / "docs/check.md").read_text()
        line, shown = re.search(r"^    \$ (.*)\n((?:    .*\n|\n(?= ))*)", page, re.M).groups()
        self.file("old.folded", "main;parse 1000\nmain;render 9000\n")
        self.file("new.folded", "main;parse 2000\nmain;render 9010\n")
        self.assertEqual(self.shell(line), re.sub(r"(?m)^    ", "", shown))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.M)
    return [re.sub(r"[^\w-]", "", heading.replace(" ", "-")) for heading in headings]


class Links(Case):
    def test_each_leads_to_an_installed_file_and_a_heading(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
            for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    self.assertIn(target.resolve().relative_to(ROOT).parts[0], INSTALLED)
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_lists_every_page(self):
        listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", PAGES[0].read_text(), re.M)
        self.assertCountEqual(listed, [page.name for page in (ROOT / "docs").glob("*.md")])


if __name__ == "__main__":
    main()
