"""Holds each #include against the table of folders in docs/architecture.md."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DRAWING = ("cairo", "pango")


def read_table():
    """For each folder of the library, what it may include."""
    text = (ROOT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| `(\w+)/` \|.*\|(.*)\|$", text, re.M)
    return {folder: {folder, *re.findall(r"`(.*?)`", allowed)} for folder, allowed in rows}


def needs(header):
    """The words of the table, any of which allows this header; none if all may include it."""
    folder, slash, _ = header.partition("/")
    if header.startswith(DRAWING):
        return {name for name in DRAWING if header.startswith(name)}
    if slash and (ROOT / "render" / folder).is_dir():
        return {folder, header}
    return {".."} if ".." in header else set()


def faults(folder, allowed):
    for path in sorted(folder.rglob("*.[ch]")):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            found = re.match(r'#\s*include [<"](.*)[>"]', line)
            if found and needs(found[1]) and not needs(found[1]) & allowed:
                yield f"{path.relative_to(ROOT)}:{number}: may not include {found[1]}"


def main():
    table = read_table()
    found = list(faults(ROOT / "cli", set()))
    for folder in sorted(path for path in (ROOT / "render").iterdir() if path.is_dir()):
        found += faults(folder, table.get(folder.name, set()))
    if found:
        sys.exit("\n".join([*found, "docs/architecture.md says what may include what"]))


if __name__ == "__main__":
    main()
