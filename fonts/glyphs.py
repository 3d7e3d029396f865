"""glyphs.py OUTPUT FONT...: writes each TrueType font's glyphs and advances as a C array.

With these compiled in, text is measured without a font library.
"""

import struct
import sys
from pathlib import Path

UNITS = 1000  # to the em, as FW_FONT_UNITS


def read_tables(font: bytes) -> dict[bytes, bytes]:
    (count,) = struct.unpack_from(">H", font, 4)
    records = (struct.unpack_from(">4sIII", font, 12 + 16 * i) for i in range(count))
    return {tag: font[offset : offset + size] for tag, _, offset, size in records}


def read_characters(cmap: bytes) -> dict[int, int]:
    """From the subtable of format 4, which has the whole Basic Multilingual Plane."""
    (count,) = struct.unpack_from(">H", cmap, 2)
    offsets = (struct.unpack_from(">I", cmap, 8 + 8 * i)[0] for i in range(count))
    table = next(cmap[offset:] for offset in offsets if cmap[offset + 1] == 4)
    words = struct.unpack_from(f">{len(table) // 2}H", table)
    segments = words[3] // 2
    glyphs = {}
    for at in range(8 + segments, 8 + 2 * segments - 1):
        first, last = words[at], words[at - segments - 1]
        delta, jump = words[at + segments], words[at + 2 * segments] // 2
        for code in range(first, last + 1):
            glyph = words[at + 2 * segments + jump + code - first] if jump else code
            glyphs[code] = (glyph + delta) % 65536 if glyph or not jump else 0
    return glyphs


def as_array(path: Path) -> str:
    tables = read_tables(path.read_bytes())
    (em,) = struct.unpack_from(">H", tables[b"head"], 18)
    (count,) = struct.unpack_from(">H", tables[b"hhea"], 34)
    advances = struct.unpack_from(f">{2 * count}H", tables[b"hmtx"])[::2]
    glyphs = {**dict.fromkeys(range(128), 0), **read_characters(tables[b"cmap"])}
    rows = (
        f"{{{code}, {glyph}, {int(advances[min(glyph, count - 1)] * UNITS / em + 0.5)}}},\n"
        for code, glyph in sorted(glyphs.items())
    )
    return f"static const entry {path.stem}_glyphs[] = {{\n{''.join(rows)}}};\n"


def main() -> None:
    output, *fonts = map(Path, sys.argv[1:])
    output.write_text("".join(map(as_array, fonts)), encoding="ascii")


if __name__ == "__main__":
    main()
