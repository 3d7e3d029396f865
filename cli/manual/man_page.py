"""The parts of flamewright.1.in that come from the tables."""

from description import Command, Description, Option


def roff(text: str) -> str:
    """Text that reads as typed, also where a line starts with a dot."""
    text = text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")
    return "\n".join("\\&" * line.startswith(".") + line.strip() for line in text.splitlines())


def synopsis(command: Command, is_default: bool) -> str:
    name = f"[\\fB{command.name}\\fR]" if is_default else f"\\fB{command.name}\\fR"
    return f"\\fBflamewright\\fR {name} [OPTION...] {roff(command.operands)}"


def section(command: Command) -> str:
    summary = command.summary[0].upper() + command.summary[1:] + "."
    text = roff(f"{summary}\n{command.about_operands}")
    return f".SS {command.name}\n{text}\n.PP\n.EX\n{roff(command.examples)}\n.EE"


def entry(option: Option, commands: list[str], command_count: int) -> str:
    flags = ", ".join(f"\\fB{roff(flag)}\\fR" for flag in option.flags)
    lines = [".TP", flags + f" \\fI{roff(option.argument)}\\fR" * bool(option.argument)]
    lines.append(roff(option.help))
    if option.choices and option.choices != option.argument:
        lines += [".br", roff(f"One of: {option.choices.replace('|', ', ')}")]
    if len(commands) < command_count:
        lines += [".br", f"For: {', '.join(commands)}"]
    return "\n".join(lines)


def options(description: Description) -> str:
    groups: dict[str, dict[str, list[str]]] = {}
    for option, commands in description.commands_by_option().items():
        forms = groups.setdefault(option.group, {}).setdefault(option.name, [])
        forms.append(entry(option, commands, len(description.commands)))
    return "\n".join(
        "\n".join([f".SS {roff(group)}", *sum(entries.values(), [])])
        for group, entries in groups.items()
    )


def parts(description: Description) -> dict[str, str]:
    commands = description.commands
    return {
        "VERSION": description.version,
        "SYNOPSIS": "\n.br\n".join(synopsis(each, each is commands[0]) for each in commands),
        "COMMANDS": "\n".join(map(section, commands)),
        "OPTIONS": options(description),
    }
