"""Write a C header that holds files as arrays: regular.ttf becomes regular_ttf."""

import re
import sys
from pathlib import Path


def as_array(path: Path) -> str:
    name = re.sub(r"\W", "_", path.name)
    data = path.read_bytes()
    rows = (",".join(map(str, data[i : i + 32])) for i in range(0, len(data), 32))
    return f"static const unsigned char {name}[] = {{\n" + ",\n".join(rows) + "\n};\n"


def main() -> None:
    output, *inputs = map(Path, sys.argv[1:])
    output.write_text("#pragma once\n" + "".join(map(as_array, inputs)), encoding="ascii")


if __name__ == "__main__":
    main()
