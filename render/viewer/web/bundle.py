"""Join an ES module and those it imports into one script, so that a build needs no Node.

The modules keep to what this understands: imports of named bindings at the top, `export` only
before a declaration, top-level names that are unique and not shorthand properties, and no
template literal across lines.
"""

import re
import sys
from itertools import product
from pathlib import Path
from string import ascii_letters

IMPORT = re.compile(r"^import \{[^}]*\} from '([\w./]+)';\n", re.MULTILINE)
DECLARATION = re.compile(r"^(?:export )?(?:async )?(?:function|class|const) (\w+)", re.MULTILINE)
# Methods such as choiceFor() and treeOf(), whose names the browser has no use for.
OWN_METHOD = re.compile(r"^  (\w+(?:For|Of))\(.*\{$", re.MULTILINE)
COMMENT = re.compile(r"/\*\*.*?\*/|^ *//[^\n]*", re.MULTILINE | re.DOTALL)
# A string, a template, or a pattern, which unlike a division has no space after its first slash.
LITERAL = re.compile(r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`.*`|/(?! )(?:\\.|[^/\\])+/)""")
LONE_PARAMETER = re.compile(r"\((\w+)\) =>")
PADDING = re.compile(r" ?([(){}\[\],;:=?&|*/<>!]|(?<![+-] )[+-](?! [+-])) ?")
# Each would end the script early, or mislead a parser, in SVG or in HTML.
FORBIDDEN = "]]>", "</script", "<!--", "<title"


def gather(path: Path, modules: dict[Path, str]) -> None:
    """Add `path` to `modules`, after all that it imports."""
    if path in modules:
        return
    source = path.read_text(encoding="utf-8")
    for name in IMPORT.findall(source):
        gather((path.parent / name).resolve(), modules)
    modules[path] = COMMENT.sub("", IMPORT.sub("", source))


def squeeze(line: str) -> str:
    """Outside literals, drop needless spaces and brackets, and spell `const` as `let`."""
    parts = LITERAL.split(line)
    parts[::2] = (
        PADDING.sub(r"\1", LONE_PARAMETER.sub(r"\1 =>", re.sub(r"\bconst ", "let ", part)))
        for part in parts[::2]
    )
    return "".join(parts)


def shorten(body: str, names: list[str], methods: list[str]) -> str:
    """Abbreviate the methods, and the top-level names that are no word, property or string."""
    codes = map("".join, product(ascii_letters, repeat=2))
    for code, name in zip(codes, dict.fromkeys(methods + names)):
        other_use = rf"(?<!\.\.)\.{name}\b|\b{name}:|[{{,]{name}}}|{{{name},|'[\w ]*\b{name}\b"
        if name in methods or (re.search("[A-Z]", name[1:]) and not re.search(other_use, body)):
            body = re.sub(rf"\b{name}\b", f"${code}", body)
    return body


def main() -> None:
    entry, output = map(Path, sys.argv[1:3])
    modules: dict[Path, str] = {}
    gather(entry.resolve(), modules)
    code = "\n".join(modules.values())

    lines = (squeeze(line.removeprefix("export ").strip()) for line in code.splitlines())
    body = re.sub(
        r"(?<=[{}()\[,;:=&|>])\n|\n(?=[})\].?:])|;\n(?=})|,\n(?=[})\]])",
        "",
        "\n".join(filter(None, lines)),
    )

    names = DECLARATION.findall(code)
    faults = {name for name in names if names.count(name) > 1}
    faults |= {text for text in FORBIDDEN if text in body}
    if faults:
        sys.exit(f"{entry}: declared twice, or not allowed in a script: {sorted(faults)}")
    body = shorten(body, names, OWN_METHOD.findall(code))
    output.write_text(f"(() => {{\n'use strict';\n{body}\n}})();\n", encoding="utf-8")


if __name__ == "__main__":
    main()
