"""Writers of stack dumps, for the tests of their readers."""

from harness import Case


def dtrace(value, *stacks, before="", after=""):
    frames = "".join("\n" + "".join(f"{'':14}{frame}\n" for frame in stack) for stack in stacks)
    return f"{before}{frames}{after} {value:>16}\n"


def bpftrace(value, *keys, name=""):
    """A key that is a list is a stack."""
    texts = (
        key if isinstance(key, str) else "".join(f"\n    {f}" for f in key) + "\n" * bool(key)
        for key in keys
    )
    return f"@{name}[{', '.join(texts)}]: {value}\n"


def java_thread(name, nid, state, *frames):
    lines = "".join(f"\t{f}\n" if f[0] == "-" else f"\tat {f}\n" for f in frames)
    header = f'"{name}" #1 prio=5 tid=0x00007f4b68018160 nid={nid} waiting on condition  [0x0]'
    return f"{header}\n   java.lang.Thread.State: {state}\n{lines}\n"


def java_dump(*threads):
    heading = "2026-01-02 03:04:05\nFull thread dump OpenJDK 64-Bit Server VM (17 mixed mode):\n\n"
    return f'{heading}{"".join(threads)}"VM Thread" nid=0x9 runnable\n\nJNI global refs: 2\n\n'


def backtrace(*frames):
    return "".join(f"#{number:<2} {frame}\n" for number, frame in enumerate(frames))


def gdb_thread(number, name, *functions):
    header = f'\nThread {number} (Thread 0x7f9c (LWP {100 + number}) "{name}"):\n'
    return header + backtrace(*(f"0x00005573 in {f} (n=1) at a.c:3" for f in functions))


def sample_report(*rows, interval="1 millisecond"):
    graph = "".join(f"    {row}\n" for row in rows)
    return (
        f"Analysis of sampling app (pid 7) every {interval}\nProcess:  app [7]\n\n"
        f"Call graph:\n{graph}\nTotal number in stack (recursive counted multiple, when >=5):\n"
        "        9       main  (in app) + 4  [0x10]\n"
    )


# Each of these holds main;f 2 and main;g 1.
CLEAN = {
    "dtrace": "CPU     ID                    FUNCTION:NAME\n  0  64091          :tick-60s \n\n"
    + dtrace(1, ["a`g+0x1", "a`main+0x2"])
    + dtrace(2, ["a`f+0x1", "a`main+0x3"]),
    "bpftrace": "Attaching 1 probe...\n^C\n\n"
    + bpftrace(1, ["g+1", "main+2"])
    + bpftrace(2, ["f+1", "main+3"]),
    "jstack": "".join(
        java_dump(java_thread("main", "0x1", "RUNNABLE", f"{leaf}(A.java:2)", "main(A.java:9)"))
        for leaf in "gff"
    ),
    "gdb": "".join(gdb_thread(1, "app", leaf, "main") for leaf in "gff"),
    "macos-sample": sample_report(
        "3 Thread_1",
        "  3 main  (in app) + 4  [0x10]",
        "    2 f  (in app) + 4  [0x20]",
        "    1 g  (in app) + 4  [0x30]",
    ),
}


class Dumps(Case):
    def calls(self, text, *arguments):
        report = self.report("tree", text, "--calls", *arguments)
        self.assertEqual(report["time_unit"], "count")
        return [(call["name"], call["start"], call["duration"]) for call in report["calls"]]

    def facts(self, text, *keys):
        rows = self.functions(text, *(["--lines", "-q"] if "line" in keys else []))
        return {name: tuple(map(row.get, keys)) for name, row in rows.items()}
