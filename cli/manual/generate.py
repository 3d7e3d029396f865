"""generate.py DESCRIBE TEMPLATE: print the template, with each @PART@ filled in."""

import re
import sys
from pathlib import Path

import completions
import man_page
from description import describe

PARTS_BY_TEMPLATE = {
    "flamewright.1.in": man_page.parts,
    "flamewright.bash.in": completions.bash,
    "flamewright.fish.in": completions.fish,
    "flamewright.zsh.in": completions.zsh,
}


def main() -> None:
    program, template = sys.argv[1], Path(sys.argv[2])
    parts = PARTS_BY_TEMPLATE[template.name](describe(program))

    def fill(line: str) -> str:
        indent = "\n" + line[: len(line) - len(line.lstrip(" "))]
        return re.sub(r"@([A-Z]+)@", lambda part: parts[part[1]].replace("\n", indent), line)

    print("\n".join(map(fill, template.read_text(encoding="ascii").splitlines())))


if __name__ == "__main__":
    main()
