"""Holds the structure of render/ and cli/ to what docs/architecture.md says of it."""

import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RENDER = ROOT / "render"
DRAWING = ("cairo", "pango")
MAY_NAME_OPTIONS = {"include", "options", "api"}
MOST_LOOSE_FILES = 10  # in read/


def read_table():
    """For each folder of the library, what it may include."""
    text = (ROOT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| `(\w+)/` \|.*\|(.*)\|$", text, re.M)
    return {folder: {folder, *re.findall(r"`(.*?)`", allowed)} for folder, allowed in rows}


def includes_of(path, opening='<"'):
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if found := re.match(rf'#\s*include [{opening}](.*)[>"]', line):
            yield number, found[1]


def needs(header):
    """The words of the table, any of which allows this header; none if all may include it."""
    folder, slash, _ = header.partition("/")
    if header.startswith(DRAWING):
        return {name for name in DRAWING if header.startswith(name)}
    if slash and (RENDER / folder).is_dir():
        return {header, *map(str, Path(header).parents)}
    return {".."} if ".." in header else set()


def forbidden_includes(folder, allowed):
    for path in sorted(folder.rglob("*.[ch]")):
        for number, header in includes_of(path):
            if needs(header) and not needs(header) & allowed:
                yield f"{path.relative_to(ROOT)}:{number}: may not include {header}"


def cycles(unit_of):
    """Among the units that `unit_of` makes of files: a .c with its .h, or a folder."""
    graph = defaultdict(set)
    for path in [*RENDER.rglob("*.[ch]"), *(ROOT / "cli").rglob("*.[ch]")]:
        for _, header in includes_of(path, opening='"'):
            for target in RENDER / header, path.parent / header:
                if target.is_file() and unit_of(target) != unit_of(path):
                    graph[unit_of(path)].add(unit_of(target))
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        names = (str(unit.relative_to(ROOT)) for unit in error.args[1])
        yield "these include each other: " + ", ".join(names)


def uses_of_options():
    for path in sorted(RENDER.rglob("*.[ch]")):
        folder = path.relative_to(RENDER).parts[0]
        if folder not in MAY_NAME_OPTIONS and "fw_options" in path.read_text():
            yield f"{path.relative_to(ROOT)}: names fw_options; take the stage's settings"


def main():
    table = read_table()
    found = list(forbidden_includes(ROOT / "cli", set()))
    for folder in sorted(path for path in RENDER.iterdir() if path.is_dir()):
        found += forbidden_includes(folder, table.get(folder.name, set()))
    found += cycles(lambda path: path.with_suffix(""))
    found += cycles(lambda path: path.parent)
    found += uses_of_options()
    if sum(path.is_file() for path in (RENDER / "read").iterdir()) > MOST_LOOSE_FILES:
        found.append(f"render/read has over {MOST_LOOSE_FILES} loose files")
    if found:
        sys.exit("\n".join([*found, "docs/architecture.md says what may include what"]))


if __name__ == "__main__":
    main()
