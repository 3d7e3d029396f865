#!/usr/bin/python3
"""Make Flamewright Sans, the bundled font, from Inter.

Needs Debian's fonts-inter, python3-fonttools and python3-brotli. The results
are committed, so a build needs none of them.

The new font has no GSUB or GPOS table: `0x7f` and `->` stay as typed, and a
label's width is exactly the sum of its advances, in C and in a browser.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

FAMILY = "Flamewright Sans"
# A PDF gives advances in thousandths of an em, and Cairo before 1.18 drops their fractions.
# Keep in step with FW_FONT_UNITS in render/text/font.h.
UNITS = 1000
SCALE = UNITS / 2816  # from Inter's units
REPLACEMENT = 0xFFFD
# Keep in step with FW_BASIC_EXTRAS in render/text/font.h.
BASIC = [*range(0x20, 0x7F), 0xB5, 0xB7, 0x2026]
# Spacing letters and signs only: whatever combines or is invisible goes to Pango.
FULL = [
    *BASIC,
    *range(0xA0, 0xAD),
    *range(0xAE, 0x250),  # Latin
    *range(0x384, 0x3CF),  # Greek
    *range(0x400, 0x460),  # Cyrillic
    0x490,
    0x491,
    *range(0x1E00, 0x1F00),  # Vietnamese and more Latin
    *range(0x2010, 0x2024),
    0x20AC,
    *range(0x2190, 0x2194),
    0x2212,
    REPLACEMENT,
]
# A tailed l and a serifed I, which Inter otherwise draws alike.
ALTERNATES = {"cv05", "cv08"}


def alternates(inter: TTFont) -> dict[str, str]:
    """Map each glyph to its replacement under the wanted features."""
    table = inter["GSUB"].table
    result: dict[str, str] = {}
    for record in table.FeatureList.FeatureRecord:
        if record.FeatureTag in ALTERNATES:
            for index in record.Feature.LookupListIndex:
                for part in table.LookupList.Lookup[index].SubTable:
                    result.update(getattr(part, "ExtSubTable", part).mapping)
    return result


def outline(glyph: Any) -> tuple[Any, int]:
    """Convert a PostScript glyph to TrueType; returns it and its advance."""
    pen = TTGlyphPen(None)
    curves = Cu2QuPen(pen, max_err=0.5, reverse_direction=True)
    glyph.draw(TransformPen(curves, (SCALE, 0, 0, SCALE, 0, 0)))
    return pen.glyph(), round(glyph.width * SCALE)


def replacement_character(question: Any) -> tuple[Any, int]:
    """Inter has no U+FFFD: cut its question mark out of a diamond."""
    x, y, radius, shrink = 497, 364, 462, 0.62
    pen = TTGlyphPen(None)
    pen.moveTo((x, y + radius))
    pen.lineTo((x + radius, y))
    pen.lineTo((x, y - radius))
    pen.lineTo((x - radius, y))
    pen.closePath()
    scale = shrink * SCALE
    shift = (x - scale * question.width / 2, y * (1 - shrink))
    question.draw(TransformPen(Cu2QuPen(pen, max_err=0.5), (scale, 0, 0, scale, *shift)))
    return pen.glyph(), 2 * x


def outlines(inter: TTFont, wanted: Iterable[int]) -> dict[int, tuple[Any, int]]:
    names, glyphs, swap = inter.getBestCmap(), inter.getGlyphSet(), alternates(inter)
    result = {}
    for code in sorted(set(wanted)):
        if code == REPLACEMENT:
            result[code] = replacement_character(glyphs[names[ord("?")]])
        elif code in names:
            result[code] = outline(glyphs[swap.get(names[code], names[code])])
    return result


def make_font(inter: TTFont, style: str, wanted: Iterable[int]) -> TTFont:
    drawn = outlines(inter, wanted)
    names = {code: f"uni{code:04X}" for code in drawn}
    glyphs = {".notdef": outline(inter.getGlyphSet()[".notdef"])}
    glyphs.update({names[code]: glyph for code, glyph in drawn.items()})
    ascent, descent = round(inter["hhea"].ascent * SCALE), round(inter["hhea"].descent * SCALE)
    bold = style == "Bold"

    builder = FontBuilder(UNITS, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: shape for name, (shape, _) in glyphs.items()})
    builder.setupHorizontalMetrics(
        {name: (width, shape.xMin) for name, (shape, width) in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=ascent, descent=descent)
    builder.setupNameTable(
        {
            "copyright": inter["name"].getDebugName(0),
            "familyName": FAMILY,
            "styleName": style,
            "fullName": f"{FAMILY} {style}",
            "psName": f"{FAMILY.replace(' ', '')}-{style}",
            "licenseDescription": "SIL Open Font License, Version 1.1",
        },
        mac=False,
    )
    builder.setupOS2(
        usWeightClass=700 if bold else 400,
        fsSelection=0x20 if bold else 0x40,
        fsType=0,
        sTypoAscender=ascent,
        sTypoDescender=descent,
        usWinAscent=ascent,
        usWinDescent=-descent,
    )
    builder.setupPost(keepGlyphNames=False)
    made = inter["head"].created
    builder.updateHead(macStyle=int(bold), created=made, modified=made)
    builder.font.recalcTimestamp = False
    return builder.font


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--inter", type=Path, default="/usr/share/fonts/opentype/inter")
    source = parser.parse_args().inter
    here = Path(__file__).parent

    for style, weight in ("Regular", "Regular"), ("Bold", "SemiBold"):
        inter = TTFont(source / f"Inter-{weight}.otf")
        stem = style.lower()
        make_font(inter, style, FULL).save(here / f"{stem}.ttf")
        for extent, wanted in ("basic", BASIC), ("full", FULL):
            font = make_font(inter, style, wanted)
            font.flavor = "woff2"
            font.save(here / f"{stem}-{extent}.woff2")


if __name__ == "__main__":
    main()
