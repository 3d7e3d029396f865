#!/usr/bin/env python3
"""Measure how well pictures answer: hot spots named, rows without a label, height and overlaps.

Every file under the given folders that can be drawn counts. Geometry is read from the SVG, with
the width of text taken from the advances that an interactive SVG carries.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
LEAST_NAMED = {"default": 1, "readme": 1, "slide": 1, "column": 0.9, "page": 0.9}
MOST_UNLABELLED = 0.12
TALLEST_README = 700
SLACK = 0.05  # px, for coordinates of two decimals


def output_of(binary, *arguments):
    done = subprocess.run([binary, *arguments, "-q"], capture_output=True, check=False)
    return done.stdout if done.returncode == 0 else None


def read_advances(binary):
    """For each character, its width in ems: regular, then bold."""
    svg = subprocess.check_output([binary], input="é 1\n".encode()).decode()
    data = json.loads(re.search(r'class="fw-data">(.*?)</script>', svg)[1])
    base, numbers, number, scale = len(data["digits"]) // 2, [], 0, 1
    for digit in map(data["digits"].index, data["font"]["advances"]):
        number, scale = number + digit % base * scale, scale * base
        if digit < base:
            numbers, number, scale = [*numbers, number], 0, 1
    units = data["font"]["units"]
    return {chr(c): (a / units, b / units) for c, a, b in zip(*[iter(numbers)] * 3)}


def bounds_of(element, layer, advances):
    def at(name):
        return float(element.get(name) or layer.get(name))

    if element.tag == f"{SVG}circle":
        return at("cx") - at("r"), at("cy") - at("r"), at("cx") + at("r"), at("cy") + at("r")
    if element.tag == f"{SVG}rect":
        return at("x"), at("y"), at("x") + at("width"), at("y") + at("height")
    size, is_bold = at("font-size"), element.get("font-weight") == "700"
    stated = element.get("textLength")
    width = float(stated or size * sum(advances[c][is_bold] for c in element.text))
    return at("x"), at("y") - 0.76 * size, at("x") + width, at("y") + 0.2 * size


def overlap(a, b):
    return all(min(a[i + 2], b[i + 2]) > max(a[i], b[i]) + SLACK for i in (0, 1))


def count_overlaps(root, advances):
    frames, pins = root.find(".//*[@id='frames']"), root.find(".//*[@class='fw-pins']")
    boxes = [bounds_of(rect, frames, advances) for rect in frames.iter(f"{SVG}rect")]
    parts = [
        bounds_of(part, pins, advances)
        for part in pins
        if part.tag == f"{SVG}circle" or (part.text and part.get("fill") != "#ffffff")
    ]
    width, height = float(root.get("width")), float(root.get("height"))
    return sum(
        min(part) < 0 or part[2] > width or part[3] > height
        or any(overlap(part, other) for other in boxes + parts[:i])
        for i, part in enumerate(parts)
    )


def is_named(name, words):
    """Whether some text is the name or a shorter form of it, with nothing cut off."""
    wanted = re.findall(r"\w+", name)
    for word in words:
        parts = iter(wanted)
        shown = re.findall(r"\w+", word)
        is_whole = f"{word} ".startswith(f"{name} ")  # its place may follow
        if is_whole or ("…" not in word and shown and all(part in parts for part in shown)):
            return True
    return False


def measure(svg, hottest, advances):
    root = ElementTree.fromstring(svg)
    rows = {}
    for _, rect, text in root.find(".//*[@id='frames']"):
        rows[rect.get("y")] = rows.get(rect.get("y")) or bool(text.text)
    pins = root.find(".//*[@class='fw-pins']")
    words = [text.text for text in pins.iter(f"{SVG}text") if text.get("fill") is None]
    return {
        "named": sum(is_named(name, words) for name in hottest),
        "unlabelled": 1 - mean(rows.values()),
        "height": float(root.get("height")),
        "overlaps": count_overlaps(root, advances),
    }


def find_hottest(binary, path):
    """None unless the file is one profile that can be drawn."""
    top, svg = (output_of(binary, *more, path) for more in (["top", "--format=json"], ["-o-"]))
    if not top or not svg or b"colour its change" in svg:
        return None
    report = json.loads(top)
    return [row["name"] for row in report["functions"][:5] if row["self"] >= report["total"] / 50]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("binary", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    args = parser.parse_args()
    advances = read_advances(args.binary)
    files = sorted(path for folder in args.folders for path in folder.rglob("*") if path.is_file())
    hottest = {p: names for p in files if (names := find_hottest(args.binary, p)) is not None}
    hot = sum(map(len, hottest.values()))
    print(f"{len(hottest)} profiles, with {hot} hot spots")
    print(f"{'':8} {'named':>7} {'rows without a label':>21} {'tallest':>10} {'overlaps':>9}")

    all_met = True
    for preset, least in LEAST_NAMED.items():
        options = ["--no-script"] if preset == "default" else ["--preset", preset]
        results = [
            measure(output_of(args.binary, path, "-o-", *options), names, advances)
            for path, names in hottest.items()
        ]
        named = sum(result["named"] for result in results) / hot
        unlabelled = mean(result["unlabelled"] for result in results)
        tallest = max(result["height"] for result in results)
        overlaps = sum(result["overlaps"] for result in results)
        met = named >= least and overlaps == 0
        met &= preset == "default" or unlabelled < MOST_UNLABELLED
        met &= preset != "readme" or tallest <= TALLEST_README
        print(
            f"{preset:8} {named:7.1%} {unlabelled:21.1%} {tallest:7.0f} px {overlaps:9}"
            f"   {'meets' if met else 'MISSES'}"
        )
        all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
