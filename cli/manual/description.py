"""The commands and options, as cli/describe.c prints them."""

import json
import subprocess
from typing import NamedTuple


class Option(NamedTuple):
    name: str
    letter: str  # these three are empty if there is none
    argument: str
    choices: str  # as "a|b|c"
    help: str
    group: str
    is_repeatable: bool

    @property
    def flags(self) -> list[str]:
        return [f"-{self.letter}"] * bool(self.letter) + [f"--{self.name}"]

    @property
    def words(self) -> str:
        return self.choices.replace("|", " ")


class Command(NamedTuple):
    name: str
    summary: str
    operands: str
    about_operands: str  # empty for the usual FILEs
    examples: str
    options: list[Option]


class Description(NamedTuple):
    version: str
    commands: list[Command]

    def commands_by_option(self) -> dict[Option, list[str]]:
        """Each form of each option once, with the names of the commands that take it."""
        found: dict[Option, list[str]] = {}
        for command in self.commands:
            for option in command.options:
                found.setdefault(option, []).append(command.name)
        return found


def describe(program: str) -> Description:
    described = json.loads(subprocess.check_output([program]))
    for command in described["commands"]:
        command["options"] = [Option(**option) for option in command["options"]]
    return Description(described["version"], [Command(**each) for each in described["commands"]])
