"""The parts of each shell's completion script that come from the tables."""

import re
from shlex import join, quote

from description import Description, Option


def bash_value(option: Option) -> str:
    if option.choices or option.argument in ("", "FILE", "DIR"):
        return option.words or option.argument
    return "TEXT"


def bash(description: Description) -> dict[str, str]:
    rows = [
        f"{','.join(commands)} {flag} {bash_value(option)}".rstrip()
        for option, commands in description.commands_by_option().items()
        for flag in option.flags
    ]
    names = " ".join(command.name for command in description.commands)
    return {"COMMANDS": names, "OPTIONS": "\n".join(rows)}


def zsh_spec(option: Option, flag: str) -> str:
    """An argument of `_arguments`."""
    about = re.sub(r"[][\\]", r"\\\g<0>", option.help)
    if not option.argument:
        return f"{flag}[{about}]"
    paths = {"FILE": "_files", "DIR": "_files -/"}
    action = f"({option.words})" if option.choices else paths.get(option.argument, " ")
    joiner = "=" if flag.startswith("--") else ""
    return f"{'*' * option.is_repeatable}{flag}{joiner}[{about}]:{option.argument}:{action}"


def zsh(description: Description) -> dict[str, str]:
    rows = [
        f"{quote('|'.join(commands))} {quote(zsh_spec(option, flag))}"
        for option, commands in description.commands_by_option().items()
        for flag in option.flags
    ]
    summaries = (quote(f"{each.name}:{each.summary}") for each in description.commands)
    return {"COMMANDS": "\n".join(summaries), "OPTIONS": "\n".join(rows)}


def fish_value(option: Option) -> list[str]:
    if option.choices:
        return ["-x", "-a", option.words]
    paths = {"FILE": ["-r"], "DIR": ["-x", "-a", "(__fish_complete_directories)"]}
    return paths.get(option.argument, ["-x"]) if option.argument else []


def fish_rule(condition: str, about: str, *rest: str) -> str:
    return join(["complete", "-c", "flamewright", "-n", condition, *rest, "-d", about])


def fish(description: Description) -> dict[str, str]:
    commands = [
        fish_rule("not __flamewright_named >/dev/null", each.summary, "-a", each.name)
        for each in description.commands
    ]
    options = [
        fish_rule(
            f"__flamewright_is {' '.join(names)}",
            option.help,
            *["-s", option.letter] * bool(option.letter),
            *["-l", option.name, *fish_value(option)],
        )
        for option, names in description.commands_by_option().items()
    ]
    return {
        "NAMES": " ".join(command.name for command in description.commands),
        "COMMANDS": "\n".join(commands),
        "OPTIONS": "\n".join(options),
    }
