"""The man page, and the completions as each real shell uses them."""

import os
import pty
import re
import shlex
import subprocess
from pathlib import Path

from harness import BINARY, ENV, OPTION, Case, main

MANUAL = Path(BINARY).parent / "manual"
COMMANDS = "draw top tree summary info diff check report convert".split()

# What is typed before a tab, and the words that the command is then given.
CASES = {
    "summ": "summary",
    "-q summ": "-q summary",
    "--sandw": "--sandwich",
    "--view ic": "--view icicle",
    "--view=ic": "--view=icicle",
    "--input-format cfe": "--input-format cfengine",
    "-c wak": "-c wakeup",
    "app.fol": "app.folded",
    "top app.fol": "top app.folded",
    "top -o app.fol": "top -o app.folded",
    "top --sor": "top --sort",
    "top --format ma": "top --format markdown",
    "top --hide-kind ker": "top --hide-kind kernel",
    "-q check --format ju": "-q check --format junit",
    "report -o app": "report -o app-reports",
    # Nothing fits these.
    "top --sandw": "top --sandw",
    "--format ma": "--format ma",
    "--title app.fol": "--title app.fol",
    "top summ": "top summ",
}


class ManPage(Case):
    def test_it_is_well_formed(self):
        lint = ["mandoc", "-T", "lint", "-W", "warning", MANUAL / "flamewright.1"]
        done = subprocess.run(lint, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_it_has_all_that_each_commands_help_says(self):
        page = subprocess.check_output(["mandoc", "-T", "ascii", MANUAL / "flamewright.1"])
        words = " ".join(re.sub(".\b", "", page.decode()).split())
        for command in COMMANDS:
            text = self.run_tool(command, "--help-all").text
            examples = text.split("\n\n")[1].splitlines()
            helps = re.findall(r"^(?:  -.{19}| {22})  (\S.*)", text, re.M)
            self.assertEqual(len(helps), len(OPTION.findall(text)))
            for part in examples + helps + [f"--{name}" for name in OPTION.findall(text)]:
                self.assertIn(" ".join(part.split()), words)


class Completions(Case):
    def setUp(self):
        super().setUp()
        self.file("app.folded", "")
        (self.folder / "app-reports").mkdir()

    def type_into(self, shell, setup):
        """Types each case and a tab on a terminal, and checks what the command is given."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        env = {**ENV, "HOME": str(self.folder), "TERM": "dumb", "INPUTRC": os.devnull}
        process = subprocess.Popen(
            shell, cwd=self.folder, env=env, start_new_session=True, **streams
        )
        os.close(theirs)

        def enter(line):
            os.write(ours, f"{line}\n".encode())
            shown = b""
            while not (found := re.search(rb"given\[(.*)\]\r\n(?s:.*)ready>", shown)):
                shown += os.read(ours, 65536)
            return found[1].decode()

        try:
            echo = "flamewright() { printf 'given%s%s]\\n' [ \"$*\"; }"
            enter(f"{setup}; PS1=ready'>'; {echo}; flamewright")
            for typed, given in CASES.items():
                with self.subTest(typed):
                    self.assertEqual(enter(f"flamewright {typed}\t").rstrip("/="), given)
        finally:
            process.kill()
            process.wait()

    def test_bash(self):
        self.type_into(["bash", "--norc", "-i"], f". {shlex.quote(str(MANUAL))}/flamewright")

    def test_zsh(self):
        setup = f"fpath+=({shlex.quote(str(MANUAL))}); autoload -U compinit; compinit -u -D"
        self.type_into(["zsh", "-f", "-i"], setup)

    def fish_offers(self, typed):
        script = "source $argv[1]; complete -C $argv[2]"
        fish = ["fish", "-N", "-c", script, MANUAL / "flamewright.fish", f"flamewright {typed}"]
        env = {**ENV, "HOME": str(self.folder / "home")}
        lines = subprocess.check_output(fish, cwd=self.folder, env=env, text=True).splitlines()
        return [line.partition("\t")[0].rstrip("/") for line in lines]

    def test_fish(self):
        for typed, given in CASES.items():
            with self.subTest(typed):
                start = typed.split()[-1]
                offered = [word for word in self.fish_offers(typed) if word.startswith(start)]
                self.assertEqual(offered, [] if given == typed else given.split()[-1:])

    def test_fish_offers_each_command_the_options_of_its_help(self):
        for command in COMMANDS:
            listed = OPTION.findall(self.run_tool(command, "--help-all").text)
            self.assertCountEqual(self.fish_offers(f"{command} --"), [f"--{x}" for x in listed])


if __name__ == "__main__":
    main()
