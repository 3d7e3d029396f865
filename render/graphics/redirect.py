"""redirect.py OUTPUT LIST: writes a header that turns each listed call into one through a table."""

import json
import sys
from pathlib import Path


def read_list(path: Path) -> dict[str, list[str]]:
    libraries: dict[str, list[str]] = {}
    for line in path.read_text().splitlines():
        if line.startswith(" "):
            libraries[list(libraries)[-1]] += line.split()
        elif line and not line.startswith("#"):
            libraries[line] = []
    return libraries


def declare(library: str, names: list[str]) -> str:
    members = "".join(f"    __typeof__({name}) *call_{name};\n" for name in names)
    return (
        f"#define FW_{library.upper()}_NAMES {', '.join(map(json.dumps, names))}, NULL\n"
        f"extern struct fw_{library}_table {{\n{members}}} fw_{library};\n"
        + "".join(f"#define {name} fw_{library}.call_{name}\n" for name in names)
    )


def main() -> None:
    output, listing = map(Path, sys.argv[1:])
    parts = (declare(library, names) for library, names in read_list(listing).items())
    output.write_text("#pragma once\n" + "".join(parts))


if __name__ == "__main__":
    main()
