"""The limits of docs/command.md, and inputs made to exhaust a reader.

Every run is under a cap on address space and processor time. The caps are guards, far above what a
run needs: one that passes them is killed, and its test fails.
"""

import gzip
import json
import re
import resource
import struct
import subprocess
import unittest

import test_apd as apd
import test_callgrind as callgrind
import test_cfengine as cfengine
import dumps
import test_firefox as firefox
import test_jfr as jfr
import test_pprof as pprof
import test_speedscope as speedscope
import test_trace as trace
import test_v8 as v8
from harness import BINARY, INSTRUMENTED, SANITIZED, SVG, Case, Picture, main
from protobuf import Pprof, field, varint
from samples import SAMPLES

MIB = 1 << 20
DEEPEST = 100_000
TEXT = "main;a 3\nmain;b 1\n"
PERF = "app 10 1.0: 250000 cpu-clock:\n"

too_large_for_a_sanitizer = unittest.skipIf(SANITIZED, "a sanitizer multiplies its gigabytes")


class Capped(Case):
    memory = 512 * MIB

    def cap(self):
        seconds = 240 if INSTRUMENTED else 60
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        if not SANITIZED:  # which reserves terabytes
            resource.setrlimit(resource.RLIMIT_AS, (self.memory, self.memory))
            # Too little for anything to recurse once for each frame.
            resource.setrlimit(resource.RLIMIT_STACK, (MIB, MIB))

    def run_tool(self, *arguments, **options):
        return super().run_tool(*arguments, preexec_fn=self.cap, **options)

    def assert_refused(self, pattern, stdin, *arguments, status=1):
        """With nothing written: the earlier picture stays, and no other file appears."""
        old = self.file("old.svg", "precious")
        files = set(self.folder.iterdir())
        self.assert_fails(pattern, *arguments, "-o", old, stdin=stdin, status=status)
        self.assertEqual((set(self.folder.iterdir()), old.read_text()), (files, "precious"))


def bomb(start, piece, size):
    """Gzip data, in many members, that gives `start` and then `piece` over `size` bytes."""
    member = gzip.compress(piece * (4 * MIB // len(piece)))
    return gzip.compress(start) + member * (size // (4 * MIB))


def heap_chain(depth):
    opening = json.dumps(v8.heap_node("f", 0))[:-2]
    root = json.dumps(v8.heap_node("(root)", 0))[:-2]
    leaf = json.dumps(v8.heap_node("f", 1))
    return '{"head":' + root + opening * (depth - 1) + leaf + "]}" * depth + "}"


def firefox_stacks(prefixes):
    document = firefox.processed(firefox.thread(["f"]))
    (only,) = document["threads"]
    only["stackTable"] = {"frame": [0] * len(prefixes), "prefix": prefixes}
    only["samples"]["stack"] = [len(prefixes) - 1]
    return json.dumps(document)


def call_chain(depth):
    links = {f"f{i}": (0, {f"f{i + 1}": 1}) for i in range(1, depth)}
    return callgrind.graph({**links, f"f{depth}": (1, {})})


def pprof_chain(depth):
    profile = pprof.cpu()
    return bytes(profile.add([profile.location(profile.function("f"))] * depth, 1, 1))


def trace_chain(depth):
    frames = {str(i): {"name": "f", "parent": i - 1} for i in range(1, depth)}
    frames["0"] = {"name": "f"}
    return trace.trace(samples=[trace.sample(depth - 1)], stackFrames=frames)


# One stack of `n` frames, for each way that a reader has of building stacks.
STACK_OF = {
    "folded": lambda n: ";".join(["f"] * n) + " 1\n",
    "perf": lambda n: PERF + "\t1 f (/a)\n" * n,
    "pprof": pprof_chain,
    "jfr": lambda n: bytes(jfr.Chunk().sample(["A.f"] * n)),
    "apd": lambda n: apd.trace("@ 0 0 1") + "+ 3 1 1\n" * (n - 1) + "@ 0 0 1\n",
    "callgrind": call_chain,
    "Xdebug": lambda n: callgrind.xdebug(
        callgrind.block("f", 1), callgrind.block("f", 0, ["f"]) * (n - 1)
    ),
    "cfengine": lambda n: cfengine.trace((";".join([cfengine.MAIN] * n), 7)),
    "firefox": lambda n: firefox_stacks([None, *range(n - 1)]),
    "speedscope samples": lambda n: speedscope.document(speedscope.sampled([[0] * n], [1])),
    "speedscope events": lambda n: speedscope.document(speedscope.evented("O0@1 " * n + "C0@2")),
    "trace spans": lambda n: "[" + '{"ph":"B"},' * n + '{"ph":"E","name":"z","ts":1},' * n,
    "trace samples": trace_chain,
    "v8-cpuprofile": lambda n: v8.chain(*[("f",)] * n),
    "v8-heapprofile": heap_chain,
    "v8-log": lambda n: v8.log(v8.code(16, "f"), v8.tick(16, *["+0"] * (n - 1))),
    "v8-ticks": lambda n: v8.processed([0, 0] * n),
    "dtrace": lambda n: dumps.dtrace(1, ["a`f"] * 9) + dumps.dtrace(1, ["a`f"] * n),
    "bpftrace": lambda n: dumps.bpftrace(1, ["f+1"] * n),
    "jstack": lambda n: dumps.java_dump(
        dumps.java_thread("main", "1", "RUNNABLE", *["f(A.java:1)"] * n)
    ),
    "gdb": lambda n: dumps.backtrace(*["f () at a.c:1"] * n),
}


class Reading(Capped):
    def test_a_line_may_take_64_mib_and_no_more(self):
        def ending_in_line_of(size):
            return TEXT * 20 + "main;" + " " * (size - len("main;c 1")) + "c 1\n"

        self.assertEqual(self.top(ending_in_line_of(64 * MIB))["total"], 81)
        self.assert_refused(":41: .*limit of 64 MiB", ending_in_line_of(64 * MIB + 1))

    def test_a_json_value_past_64_mib_is_refused(self):
        self.assert_refused("JSON value .*limit of 64 MiB", v8.flat(note="a" * 65 * MIB))

    def test_a_name_past_64_kib_is_cut_at_a_character_with_a_warning(self):
        self.assertEqual(self.selves("é" * 32768 + " 1\n"), {"é" * 32768: 1})
        name = "é" * 100_000
        for format_name, data in {
            "folded": f"{name} 1\n",
            "perf": f"{PERF}\t1 {name} (/a)\n",
            "pprof": bytes(pprof.cpu().add(name, 1, 1)),
            "jfr": bytes(jfr.Chunk().sample([f"A.{name}"])),
            "callgrind": callgrind.graph({name: (1, {})}),
            "firefox": json.dumps(firefox.processed(firefox.thread([name]))),
            "speedscope": speedscope.document(speedscope.sampled([[0]], [1]), frames=[name]),
            "trace-event": trace.trace(trace.span(name, 0, 1)),
            "v8-cpuprofile": v8.chain((name,)),
            "v8-log": v8.log(v8.code(16, name), v8.tick(16)),
            "gdb": dumps.backtrace("f () at a.c:1", f"{name} () at a.c:1"),
        }.items():
            with self.subTest(format_name):
                longest = max(self.functions(data, warning="limit of 64 KiB"), key=len)
                self.assertRegex(longest, r"\A(é{32768}|A\.é{32767})\Z")

    def test_a_stack_may_be_100_000_deep_in_every_format_and_no_deeper(self):
        for name, stack_of in STACK_OF.items():
            with self.subTest(name):
                stacks = self.run_tool("convert", "--threads=merge", stdin=stack_of(DEEPEST)).out
                depth = max(line.count(b";") + 1 for line in stacks.splitlines())
                self.assertEqual(depth, DEEPEST)
                self.assert_refused("limit of 100,000 frames", stack_of(DEEPEST + 1))

    def test_json_that_nests_deeper_than_any_stack_is_refused(self):
        self.assert_refused("nests past the limit", v8.flat()[:-1] + ', "x": ' + "[" * MIB)

    def test_max_nodes_bounds_the_tree_in_every_format(self):
        self.assertEqual(self.top(TEXT, "--max-nodes", "3")["total"], 4)
        self.assert_refused(":2: .*limit of 2 nodes.*--max-nodes", TEXT, "--max-nodes=2")
        self.assert_refused("--max-nodes", TEXT, "--max-nodes=3", "-", self.file("more", "x 1\n"))
        binary = {"pprof": pprof.labelled(), "jfr": bytes(jfr.simple())}
        for name, data in {**SAMPLES, **binary}.items():
            with self.subTest(name):
                self.assert_refused("raise --max-nodes", data, "--max-nodes=1")

    @too_large_for_a_sanitizer
    def test_a_tree_past_50_million_nodes_is_refused(self):
        self.memory = 4096 * MIB
        tail = gzip.compress(b";f" * (DEEPEST - 1) + b" 1\n")
        stacks = b"".join(gzip.compress(b"root%d" % i) + tail for i in range(501))
        self.assert_refused(":501: .*limit of 50,000,000 nodes.*--max-nodes", stacks)

    def test_there_may_be_256_metrics_and_no_more(self):
        def with_metrics(count):
            names = [f"m{i}" for i in range(count)]
            yield bytes(Pprof(*[(name, "count") for name in names]).add("f", *[1] * count))
            events = names[1:]  # the count of calls is a metric too
            yield callgrind.graph({"f": (" ".join("1" * len(events)), {})}, " ".join(events))

        for data in with_metrics(256):
            self.assertEqual(self.selves(data, "-q", "--metric=m255"), {"f": 1})
        events = "".join(f"app 1 1.0: 1 m{i}:\n\t1 f (/a)\n\n" for i in range(257))
        for data in *with_metrics(257), events:
            self.assert_refused("limit of 256", data)

    def test_a_side_may_have_100_runs_and_no_more(self):
        run = self.file("run", TEXT)
        self.run_tool("check", *[f"--before={run}", f"--after={run}"] * 100)
        for many, one in ("before", "after"), ("after", "before"):
            sides = *[f"--{many}={run}"] * 101, f"--{one}={run}"
            self.assert_refused("100 runs", "", "diff", *sides, status=2)

    def test_a_hundred_million_lines_take_constant_memory(self):
        self.memory = 96 * MIB
        blocks = 10 if INSTRUMENTED else 1000
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([BINARY, "convert"], preexec_fn=self.cap, **pipes) as process:
            process.stdin.writelines([b"main;a;b 1\n" * 100_000] * blocks)
            output, _ = process.communicate()
        self.assertEqual((process.returncode, output), (0, b"main;a;b %d\n" % (blocks * 100_000)))


class Bombs(Capped):
    """Each unpacks to far more than the cap on memory."""

    memory = 768 * MIB
    SIZE = 16 << 30

    def test_the_search_for_a_format_ends_at_256_mib(self):
        for piece in b"nothing to be read here, or on any of the lines below\n", b" " * 99 + b"\n":
            with self.subTest(piece):
                self.assert_refused("first 256 MiB.*--input-format", bomb(b"", piece, self.SIZE))

    def test_a_line_or_a_value_without_end_is_refused(self):
        for start in TEXT * 9000, PERF * 9000, v8.LOG, v8.flat()[:-1] + ', "x": "':
            with self.subTest(start[:20]):
                self.assert_refused("limit of 64 MiB", bomb(start.encode(), b"a", self.SIZE))

    def test_zeros_are_refused(self):
        self.assert_refused(":1: .*limit of 64 MiB", bomb(b"", b"\0", self.SIZE))

    @too_large_for_a_sanitizer
    def test_what_must_be_held_whole_ends_at_2_gib(self):
        self.memory = 4608 * MIB
        strings = bomb(pprof.labelled(), field(6, bytes(1021)), self.SIZE)
        self.assert_refused("limit of 2 GiB", strings)

    def test_a_symbol_that_demangles_to_gigabytes_is_left_alone(self):
        digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        symbol = "_Z1fI1pIiiE" + "".join(f"S0_IS{d}_S{d}_E" for d in digits[1:]) + "Evv"
        self.assertEqual(self.selves(f"{symbol} 1\n"), {symbol: 1})


class Claims(Capped):
    """A number in a file reserves nothing until the data behind it has come."""

    memory = 128 * MIB
    BILLIONS = 4_000_000_000

    def test_the_size_of_a_jfr_chunk(self):
        self.assert_refused("limit of 2 GiB", jfr.patched(jfr.simple(), 8, ">Q", 2**62))
        data = jfr.patched(jfr.simple(), 8, ">Q", 2**31 - 1)
        self.assertEqual(self.stacks(data, warning="truncated"), self.stacks(bytes(jfr.simple())))

    def test_the_length_of_a_jfr_array(self):
        chunk = jfr.simple(types={"Many": "items:long[]"})
        chunk.define("Many", 1, jfr.varint(self.BILLIONS) + bytes(2))
        repaired = self.stacks(bytes(chunk), warning="1 repair.*a pool of constants")
        self.assertEqual(repaired, self.stacks(bytes(jfr.simple())))

    def test_the_length_of_a_pprof_field(self):
        data = pprof.labelled() + b"\x12" + varint(self.BILLIONS)
        self.assertEqual(self.top(data, warning="truncated")["total"], 150 * pprof.MS)

    def test_the_length_of_a_firefox_table(self):
        document = firefox.processed(firefox.thread(["a", "a"], length=self.BILLIONS))
        document["threads"][0]["stackTable"]["length"] = self.BILLIONS
        self.assertEqual(self.selves(json.dumps(document)), {"a": 2})

    def test_ids_and_counts_of_calls(self):
        n = self.BILLIONS
        for name, text in {
            "callgrind": f"events: Ir\nfn=({n}) m\ncfn=(7) f\ncalls={n} 1\n1 5\nfn=(7)\n1 5\n",
            "apd": apd.trace(f"& {n} f 2, + {n} 1 1, @ 0 0 5"),
            "v8": v8.flat(nodes=[v8.node(n, "f", hitCount=n)], samples=None, timeDeltas=None),
            "gdb": f"#0  f () at a.c:1\n#{n} main () at a.c:2\n",
        }.items():
            with self.subTest(name):
                self.assertEqual(list(self.selves(text, "-q")), ["f"])
                self.run_tool("--format=html", stdin=text)


class Graphs(Capped):
    def test_parent_links_that_loop_are_cut(self):
        for size in 1, 2, 1000:
            ring = [(i + 1) % size for i in range(size)]
            parents = [v8.node(i, "f", parent=up) for i, up in enumerate(ring)]
            children = [v8.node(i, "f", children=[down]) for i, down in enumerate(ring)]
            frames = {str(i): {"name": "f", "parent": up} for i, up in enumerate(ring)}
            for name, text in {
                "parents": v8.flat(nodes=parents, samples=[0], timeDeltas=[0]),
                "children": v8.flat(nodes=children, samples=[0], timeDeltas=[0]),
                "chunks": trace.trace(trace.opening(0), trace.chunk(9, [0], [1], parents)),
                "stackFrames": trace.trace(samples=[trace.sample(0)], stackFrames=frames),
                "firefox": firefox_stacks(ring),
            }.items():
                with self.subTest(name, size=size):
                    top = self.top(text, "--metric=samples", warning="own ancestor|prefix', row 0")
                    self.assertEqual(top["total"], 1)

    def test_exponentially_many_paths_make_a_bounded_tree(self):
        layers = [[f"a{i}", f"b{i}"] for i in range(200)] + [[]]
        functions = {"main": (1, dict.fromkeys(layers[0], 1))}
        for layer, below in zip(layers, layers[1:]):
            functions.update({name: (1000003, dict.fromkeys(below, 1)) for name in layer})
        rows = self.functions(callgrind.graph(functions))
        self.assertEqual({rows[name]["self"] for layer in layers for name in layer}, {1000003})
        self.assertEqual(rows["main"]["total"], 400 * 1000003 + 1)

    def test_functions_that_all_call_each_other_keep_their_costs(self):
        names = [f"f{i}" for i in range(60)]
        text = callgrind.graph({name: (1000003, dict.fromkeys(names, 9)) for name in names})
        self.assertEqual(self.selves(text, "-q"), dict.fromkeys(names, 1000003))


class Patterns(Capped):
    ENDLESS = "^(a|aa|a+)+$"
    NAME = "a" * 80 + "b"

    def test_one_that_backtracks_without_end_is_named_whichever_option_has_it(self):
        text = "".join(f"{self.NAME}{i};f 1\n" for i in range(20_000))
        plain = "thread", "focus", "exclude", "root", "hide", "idle", "highlight", "sandwich"
        for arguments in (
            *(["draw", f"--{option}={self.ENDLESS}"] for option in plain),
            ["draw", f"--rename={self.ENDLESS}=x"],
            ["summary", f"--bucket=x={self.ENDLESS}"],
            ["check", f"--budget={self.ENDLESS}=5%"],
        ):
            with self.subTest(arguments):
                self.assert_fails("backtracks", *arguments, stdin=text, status=2)
        labelled = bytes(pprof.cpu().add("f", 1, 1, labels={"key": self.NAME}))
        self.assert_fails("backtracks", f"--label=key={self.ENDLESS}", stdin=labelled)

    def test_a_harmless_one_works_on_the_longest_name(self):
        name = "ab" * 32767 + "c"
        self.assertEqual(self.selves(f"{name} 1\nd 2\n", "--focus=^(a|b)*c$"), {name: 1})
        self.assertEqual(self.selves(f"{name} 1\n", "--rename=(a|b)+=x"), {"xc": 1})


class Pictures(Capped):
    TALL = ";".join(f"f{i}" for i in range(3000)) + " 1\nmain 9\n"

    def test_rows_past_500_are_cut_and_marked_and_the_total_stays(self):
        for rows, arguments in (500, []), (40, ["--max-depth=40"]), (2000, ["--max-depth=2000"]):
            picture = self.picture(self.TALL, *arguments)
            self.assertEqual(len({frame.y for frame in picture.frames}), rows)
            self.assertEqual(picture.tooltips[0], "all (10 samples, 100%)")
            (mark,) = picture.root.iter(f"{SVG}line")
            self.assertAlmostEqual(float(mark.get("y1")), picture.frame(f"f{rows - 2}").y, delta=5)
            self.assertIn("cut", picture.words[-1])

    def test_a_png_may_be_32_767_px_a_side_and_no_more(self):
        png = self.run_tool("--format=png", "--width=32767", stdin=TEXT).out
        self.assertEqual(struct.unpack(">I", png[16:20]), (32767,))
        self.assert_refused("32,767 px.*--width", TEXT, "-o", "a.png", "--width=32768")
        self.assert_refused("32,767 px.*--max-depth", self.TALL, "-o", "a.png", "--max-depth=999")

    def test_a_png_past_256_million_pixels_is_refused(self):
        arguments = "-o", "a.png", "--width=30000"
        self.assert_refused("30,000 x 9,.*256 million pixels.*--width", self.TALL, *arguments)

    def test_a_pdf_past_14_400_pt_is_scaled_down(self):
        self.run_tool("-o", "a.pdf", "--max-depth=2000", stdin=self.TALL)
        facts = subprocess.check_output(["pdfinfo", self.folder / "a.pdf"], text=True)
        self.assertRegex(facts, r"Page size: +[\d.]+ x 14400 pts")

    def test_a_static_svg_past_8_million_px_is_refused(self):
        arguments = "--static", "--height=500", "--max-depth=20000"
        self.assert_refused("8 million px.*--max-depth", STACK_OF["folded"](20_000), *arguments)


class DeepestStack(Capped):
    """One chain of different functions, which doubles from `before` to `after`."""

    NAMES = [f"f{i}" for i in range(DEEPEST)]
    TABLES = "txt", "json", "csv", "md"
    PICTURES = "svg", "html", "png", "pdf"
    STARTS = {"svg": b"<?xml", "html": b"<!", "png": b"\x89PNG", "pdf": b"%PDF"}

    def setUp(self):
        super().setUp()
        self.file("before", ";".join(self.NAMES) + " 1000\n")
        self.file("after", ";".join(self.NAMES) + " 2000\n")

    def written(self, extensions, *arguments, **options):
        """The content of each output. Their size must be linear in the depth."""
        self.run_tool(*arguments, *(f"--output=out.{end}" for end in extensions), **options)
        contents = {end: (self.folder / f"out.{end}").read_bytes() for end in extensions}
        for end, content in contents.items():
            self.assertLess(len(content), 400 * DEEPEST, end)
            self.assertRegex(content[:9], b"^" + re.escape(self.STARTS.get(end, b"")) + b".")
        return contents

    def drawn(self, *arguments):
        """A small PNG is drawn like a large one."""
        return Picture(self.written(self.PICTURES, *arguments, "--scale=0.25")["svg"])

    def tabled(self, *arguments, more=(), **options):
        return json.loads(self.written((*self.TABLES, *more), *arguments, **options)["json"])

    def test_every_view_is_drawn_in_every_format(self):
        for view, shown in (
            ("--view=flame", "f498"),
            ("--view=icicle", "f498"),
            ("--view=chart", "f400"),
            ("--view=sandwich", "f99999"),
            ("--sandwich=f50000", "f50001"),
            ("--reverse", "f99999"),
            ("--static", None),
        ):
            with self.subTest(view):
                if not shown:
                    self.assertIn(b"<path", self.written(["svg"], "after", view)["svg"])
                    continue
                picture = self.drawn("after", view)
                self.assertIn(f"{shown} (2,000 samples, 100.00%)", picture.tooltips)
                self.assertLessEqual(len(picture.frames), 510)

    def test_every_row_is_drawn_on_request(self):
        files = self.written(["svg", "html"], "after", f"--max-depth={DEEPEST + 1}")
        self.assertEqual(files["svg"].count(b" (2,000 samples, 100.00%)</title>"), DEEPEST)

    def test_it_is_folded_or_cut_to_fit_a_size(self):
        for option in "--fold-chains", "--preset=slide":
            with self.subTest(option):
                self.assertLess(len(self.drawn("after", option).frames), 100)

    def test_every_transform_takes_it(self):
        for option, depth in (
            ("--focus=f99999", DEEPEST),
            ("--root=^f60000$", 40_000),
            ("--hide=[13579]$", DEEPEST // 2),
            ("--no-idle", DEEPEST),
            ("--rename=[0-9]+=", DEEPEST),
            ("--fold-recursion", DEEPEST),
        ):
            with self.subTest(option):
                self.assertEqual(self.run_tool("convert", "after", option).out.count(b"f"), depth)

    def test_recursion_as_deep_counts_once(self):
        self.file("after", STACK_OF["folded"](DEEPEST))
        self.assertEqual(self.functions("", "after")["f"]["total"], 1)
        self.assertEqual(self.run_tool("convert", "after", "--fold-recursion").text, "f 1\n")
        for view in "--view=sandwich", "--reverse":
            self.assertIn("f (1 samples, 100.00%)", self.drawn("after", view).tooltips)

    def test_top_lists_every_function(self):
        rows = self.tabled("top", "after")["functions"]
        self.assertEqual((rows[0]["name"], rows[0]["self"], len(rows)), ("f99999", 2000, DEEPEST))

    def test_tree_reaches_its_end(self):
        self.assertEqual(self.tabled("tree", "after")["nodes"][-1]["depth"], DEEPEST - 1)

    def test_a_tree_of_calls_reaches_its_end(self):
        self.file("calls", STACK_OF["trace spans"](DEEPEST))
        self.assertEqual(self.tabled("tree", "--calls", "calls")["calls"][-1]["depth"], DEEPEST - 1)

    def test_summary_and_info_have_its_total(self):
        for command in "summary", "info":
            self.assertEqual(self.tabled(command, "after")["total"], 2000)

    def test_a_diff_lists_every_function_and_draws_every_view(self):
        self.assertEqual(len(self.tabled("diff", "before", "after")["functions"]), DEEPEST)
        for view in "--view=flame", "--view=icicle", "--reverse", "--sandwich=f50000":
            with self.subTest(view):
                self.assertIn("+50.00%", self.drawn("diff", "before", "after", view).tooltips[1])

    def test_a_diff_in_which_it_vanishes(self):
        picture = self.drawn("diff", "before", self.file("after", "g 1000\n"))
        self.assertRegex("\n".join(picture.tooltips), "(?m)^f400 .*removed")

    def test_check_blames_its_end(self):
        verdict = self.tabled("check", "before", "after", more=["xml"], status=3)
        self.assertEqual([failure["name"] for failure in verdict["failures"]], ["f99999", "total"])

    def test_report_writes_every_file_and_blames_its_end(self):
        arguments = "after", "--baseline=before", "--scale=0.25", "-o", "out"
        self.assertIn("f99999", self.run_tool("report", *arguments, status=3).text)
        self.assertEqual(len(list((self.folder / "out").iterdir())), 9)

    def test_every_conversion_reads_back_the_same(self):
        for data in self.written(["folded", "pb.gz", "json"], "convert", "after").values():
            again = self.run_tool("convert", stdin=data).out
            self.assertTrue(again == (self.folder / "after").read_bytes())


if __name__ == "__main__":
    main()
