"""Long recordings of a few deep stacks, at 1 ms a sample, and a profile of many names."""

import json
from collections.abc import Sequence
from random import Random

STACKS, DEPTH = 20, 100
NAMES = [f"stack{stack}_level{level}" for stack in range(STACKS) for level in range(DEPTH)]
PARENTS = [node - 1 if node % DEPTH else None for node in range(len(NAMES))]


def shuffled(count: int) -> list[int]:
    """Each sample's leaf. No two stacks share a frame."""
    dice = Random(1)
    return [(int(dice.random() * STACKS) + 1) * DEPTH - 1 for _ in range(count)]


def alternating(count: int) -> list[int]:
    return [(sample % STACKS + 1) * DEPTH - 1 for sample in range(count)]


def v8_nodes() -> list[dict[str, object]]:
    def node(number: int, name: str, children: Sequence[int]) -> dict[str, object]:
        frame = {"functionName": name, "url": "", "lineNumber": -1, "columnNumber": -1}
        return {"id": number, "callFrame": frame, "children": list(children)}

    return [node(1, "(root)", range(2, len(NAMES) + 2, DEPTH))] + [
        node(i + 2, name, [i + 3] if (i + 1) % DEPTH else []) for i, name in enumerate(NAMES)
    ]


def cpuprofile(leaves: Sequence[int]) -> str:
    return json.dumps(
        {
            "nodes": v8_nodes(),
            "startTime": 0,
            "endTime": 1000 * (len(leaves) + 1),
            "samples": [leaf + 2 for leaf in leaves],
            "timeDeltas": [1000] * len(leaves),
        }
    )


def trace(leaves: Sequence[int]) -> str:
    event = {"ph": "P", "id": "0x1", "pid": 1, "tid": 1, "ts": 0}
    data = {
        "cpuProfile": {"nodes": v8_nodes(), "samples": [leaf + 2 for leaf in leaves]},
        "timeDeltas": [1000] * len(leaves),
        "endTime": 1000 * (len(leaves) + 1),
    }
    opening = {**event, "name": "Profile", "args": {"data": {"startTime": 0}}}
    chunk = {**event, "name": "ProfileChunk", "args": {"data": data}}
    return json.dumps({"traceEvents": [opening, chunk]})


def firefox(leaves: Sequence[int]) -> str:
    rows = list(range(len(NAMES)))
    thread = {
        "name": "main",
        "samples": {"stack": list(leaves), "time": list(range(len(leaves)))},
        "stackTable": {"frame": rows, "prefix": PARENTS},
        "frameTable": {"func": rows},
        "funcTable": {"name": rows},
        "stringArray": NAMES,
    }
    meta = {"interval": 1, "preprocessedProfileVersion": 48}
    return json.dumps({"meta": meta, "libs": [], "threads": [thread]})


def wide(names: int, shift: int) -> str:
    """Folded text whose counts go round from 1 to 8."""
    return "".join(f"main;function_{i:06} {(i + shift) % 8 + 1}\n" for i in range(names))
