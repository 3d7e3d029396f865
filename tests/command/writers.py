"""The same stacks in many formats, each written from its profiler's layout.

A writer takes {("main", "parse"): 12, ...} and gives bytes. `scale` is what a weight of 1 reads as.
"""

import json
import marshal
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr


def inclusive(stacks):
    """Each path's total, parents first."""
    totals = Counter()
    for stack, weight in stacks.items():
        for depth in range(len(stack)):
            totals[stack[: depth + 1]] += weight
    return dict(sorted(totals.items()))


def links(stacks):
    """The cost of each (caller, callee), with None for no caller; and each function's own."""
    costs, selves = Counter(), Counter()
    for path, total in inclusive(stacks).items():
        costs[path[-2] if len(path) > 1 else None, path[-1]] += total
        selves[path[-1]] += stacks.get(path, 0)
    return costs, selves


def nest(stacks, make):
    """A root made by `make(name, total, self)`, with such nodes as its "children"."""
    nodes = {(): {**make(None, sum(stacks.values()), 0), "children": []}}
    for path, total in inclusive(stacks).items():
        nodes[path] = {**make(path[-1], total, stacks.get(path, 0)), "children": []}
        nodes[path[:-1]]["children"].append(nodes[path])
    return nodes[()]


def boxes(stacks):
    """Each path with its left edge and its width."""
    edges = {(): 0}
    for path, total in inclusive(stacks).items():
        edges[path] = edges[path[:-1]]
        edges[path[:-1]] += total
        yield path, edges[path], total


def pstats(stacks):
    costs, selves = links(stacks)
    entries = {name: [0, 0, own / 1e6, 0, {}] for name, own in selves.items()}
    for (caller, callee), cost in costs.items():
        entry = entries[callee]
        entry[0] = entry[1] = entry[0] + 1
        entry[3] += cost / 1e6
        if caller:
            entry[4]["app.py", 1, caller] = (1, 1, 0.0, cost / 1e6)
    return marshal.dumps({("app.py", 1, name): tuple(entry) for name, entry in entries.items()})


def php(value):
    if isinstance(value, dict):
        pairs = b"".join(php(key) + php(item) for key, item in value.items())
        return b"a:%d:{%s}" % (len(value), pairs)
    if isinstance(value, str):
        return b's:%d:"%s";' % (len(value.encode()), value.encode())
    return b"i:%d;" % value


def xhprof(stacks):
    costs, _ = links(stacks)
    return php({"==>".join(filter(None, k)): {"ct": 1, "wt": cost} for k, cost in costs.items()})


def stackprof(stacks):
    ids = {name: 2**46 + n for n, name in enumerate({n: 0 for stack in stacks for n in stack})}
    raw = [n for s, weight in stacks.items() for n in (len(s), *map(ids.get, s), weight)]
    frames = {number: {"name": name, "file": "app.rb"} for name, number in ids.items()}
    return json.dumps({"mode": "cpu", "samples": 0, "frames": frames, "raw": raw}).encode()


def pyinstrument(stacks):
    thread = "MainThread\0<thread>\0" + "140000000000000"
    records = [
        [[thread, *(f"{name}\0app.py\0{1}\1l2" for name in stack)], weight / 1e6]
        for stack, weight in stacks.items()
    ]
    return json.dumps({"duration": 1, "frame_records": records}).encode()


def austin(stacks):
    lines = (f"P7;T0:7;{';'.join(f'app.py:{n}:2' for n in s)} {w}\n" for s, w in stacks.items())
    return ("# austin: 3.7.0\n# mode: wall\n\n" + "".join(lines)).encode()


def svg(stacks):
    total = sum(stacks.values())

    def box(name, depth, left, width):
        share = f"{100 * width / total:.2f}" if depth else "100"
        return (
            f"<g><title>{escape(name)} ({width:,} samples, {share}%)</title>"
            f'<rect x="{left}" y="{9000 - 16 * depth}" width="{width}" height="15"/></g>\n'
        )

    rows = [box(path[-1], len(path), left, width) for path, left, width in boxes(stacks)]
    start = '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg">\n'
    return f"{start}{''.join(reversed(rows))}{box('all', 0, 0, total)}</svg>\n".encode()


def d3(stacks):
    root = nest(stacks, lambda name, total, _: {"name": name or "root", "value": total})
    return json.dumps(root).encode()


def xctrace(stacks):
    ids, rows = {}, []

    def once(tag, key, attributes="", content=""):
        if (tag, key) in ids:
            return f'<{tag} ref="{ids[tag, key]}"/>'
        ids[tag, key] = len(ids) + 1
        return f'<{tag} id="{len(ids)}"{attributes}>{content}</{tag}>'

    for time, (stack, weight) in enumerate(stacks.items()):
        cells = once("sample-time", time, content=time * 1000)
        cells += once("thread", 1, ' fmt="Main Thread 0x7 (app, pid: 7)"', "<tid>7</tid>")
        cells += once("weight", weight, content=weight)
        frames = "".join(once("frame", n, f" name={quoteattr(n)}") for n in reversed(stack))
        rows.append(f"<row>{cells}{once('backtrace', stack, content=frames)}</row>\n")
    table = f'<node><schema name="time-profile"/>{"".join(rows)}</node>'
    return f'<?xml version="1.0"?>\n<trace-query-result>\n{table}</trace-query-result>\n'.encode()


def deep_copy(stacks):
    rows = (
        f"{total}.00 ms  1.0%\t{stacks.get(path, 0)}.00 ms\t \t{' ' * len(path)}{path[-1]}\n"
        for path, total in inclusive(stacks).items()
    )
    return ("Weight\tSelf Weight\t\tSymbol Name\n" + "".join(rows)).encode()


def massif(stacks):
    totals = inclusive({stack[::-1]: weight for stack, weight in stacks.items()})
    children = Counter(path[:-1] for path in totals)
    text = "desc: (none)\ncmd: ./app\ntime_unit: i\nsnapshot=0\nheap_tree=peak\n"
    text += f"n{children[()]}: {sum(stacks.values())} (heap allocation functions) malloc\n"
    rows = (
        f"{' ' * len(path)}n{children[path]}: {total} 0x10: {path[-1]} (app.c:2)\n"
        for path, total in totals.items()
    )
    return (text + "".join(rows)).encode()


def dhat(stacks):
    table = {name: n + 1 for n, name in enumerate({n: 0 for stack in stacks for n in stack})}
    points = [{"tb": w, "tbk": 1, "fs": [table[n] for n in s[::-1]]} for s, w in stacks.items()]
    frames = ["[root]", *(f"0x10: {name} (app.c:2)" for name in table)]
    return json.dumps({"dhatFileVersion": 2, "pps": points, "ftbl": frames}).encode()


def ghc(stacks):
    text = "\tTime and Allocation Profiling Report\n"
    text += f"\ttotal time  = 1 secs   ({sum(stacks.values())} ticks @ 1000 us, 1 processor)\n"
    text += "COST CENTRE MODULE SRC no. entries %time %alloc %time %alloc ticks bytes\n\n"
    rows = (
        f"{' ' * len(path)}{path[-1]} M <built-in> 1 1 0.0 0.0 0.0 0.0 {stacks.get(path, 0)} 8\n"
        for path in inclusive(stacks)
    )
    return (text + "".join(rows)).encode()


def dump(heading, frame):
    """A writer that repeats each stack, under `heading`, as often as it weighs."""

    def write(stacks):
        blocks = (
            (heading + "".join(frame.format(n, name) for n, name in enumerate(s[::-1])) + "\n") * w
            for s, w in stacks.items()
        )
        return "".join(blocks).encode()

    return write


def bcc(stacks):
    records = (
        "".join(f"    {name}\n" for name in s[::-1]) + f"    -                app (7)\n{w:>9}\n\n"
        for s, w in stacks.items()
    )
    return "".join(records).encode()


class Writer(NamedTuple):
    format: str
    write: Callable[[dict[tuple[str, ...], int]], bytes]
    scale: float = 1
    has_paths: bool = True


WRITERS = {
    "pstats": Writer("pstats", pstats, 1e3, has_paths=False),
    "xhprof": Writer("xhprof", xhprof, 1e3, has_paths=False),
    "stackprof": Writer("stackprof", stackprof),
    "pyinstrument": Writer("pyinstrument", pyinstrument, 1e3),
    "austin": Writer("austin", austin, 1e3),
    "svg": Writer("drawn", svg),
    "d3": Writer("drawn", d3),
    "xctrace": Writer("instruments", xctrace),
    "deep-copy": Writer("instruments", deep_copy, 1e6),
    "massif": Writer("massif", massif),
    "dhat": Writer("dhat", dhat),
    "ghc": Writer("ghc", ghc, 1e6),
    "goroutines": Writer("goroutines", dump("goroutine 1 [running]:\n", "{1}(0x1)\n\t/a.go:2\n")),
    "thread-info": Writer("jstack", dump('"main" Id=1 RUNNABLE\n', "\tat app//{1}(A.java:2)\n")),
    "jhsdb": Writer("jstack", dump("Thread 1: (state = IN_VM)\n", " - {1}() @bci=5 (a frame)\n")),
    "eu-stack": Writer("eu-stack", dump("TID 10:\n", "#{0:<2} 0x00007f0000001000 {1}\n")),
    "bcc": Writer("bcc", bcc),
}
