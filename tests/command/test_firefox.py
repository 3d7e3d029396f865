import csv
import gzip
import json

from harness import FIXTURES, Case, main

CATEGORIES = [
    {"name": "Idle"},
    {"name": "Other"},
    {"name": "JavaScript", "subcategories": ["Other", "Interpreter", "JIT (ion)"]},
    {"name": "Kernel"},
    {"name": "Baseline"},
    {"name": "Turbofan"},
]
IDLE, OTHER, SCRIPT, KERNEL, BASELINE, TURBOFAN = range(6)
SAMPLY = {"preprocessedProfileVersion": 49, "interval": 2, "categories": CATEGORIES}
GECKO = {"version": 27, "stackwalk": 1, "interval": 2, "categories": CATEGORIES}
LIBRARIES = ["libc.so.6", "shop", "[kernel.kallsyms]", "perf-12.map"]
LIBC, SHOP, VMLINUX, PERF_MAP = range(4)


class Tables:
    """Numbers stacks such as "main;parse". `details` describes a frame, and may rename it."""

    def __init__(self, details):
        self.details = details or {}
        self.strings, self.frames, self.stacks = [], [], []

    @staticmethod
    def row(rows, item):
        if item is not None and item not in rows:
            rows.append(item)
        return None if item is None else rows.index(item)

    def stack(self, text):
        prefix = None
        for name in text.split(";") if text else []:
            frame = self.row(self.frames, {"name": name, **self.details.get(name, {})})
            prefix = self.row(self.stacks, (prefix, frame))
        return prefix

    def column(self, key, default=None):
        return [frame.get(key, default) for frame in self.frames]

    def texts(self, key):
        return [self.row(self.strings, text) for text in self.column(key)]

    def processed(self, is_shared):
        rows = list(range(len(self.frames)))
        frames = {key: self.column(key) for key in ("category", "subcategory", "line")}
        frames.update(func=rows, inlineDepth=self.column("inlineDepth", 0))
        funcs = {key: self.column(key) for key in ("lineNumber", "columnNumber")}
        funcs.update(name=self.texts("name"), isJS=self.column("isJS", False))
        stacks = {"frame": [frame for _, frame in self.stacks]}
        result = {"frameTable": frames, "funcTable": funcs, "stackTable": stacks}
        if is_shared:
            parents = enumerate(prefix for prefix, _ in self.stacks)
            stacks["prefixOffset"] = [0 if up is None else row - up for row, up in parents]
            frames["lib"] = self.column("lib", -1)
            funcs["source"] = [row if "file" in self.frames[row] else None for row in rows]
            result["sources"] = {"filename": self.texts("file")}
        else:
            stacks["prefix"] = [prefix for prefix, _ in self.stacks]
            funcs.update(resource=self.column("lib", -1), fileName=self.texts("file"))
            result["resourceTable"] = {"lib": list(range(len(LIBRARIES)))}
        return {**result, "stringArray": self.strings}


def thread(stacks, name="main", tid=1, more=None, **columns):
    return {"name": name, "tid": tid, "samples": {"stack": stacks, **columns}, **(more or {})}


def processed(*threads, details=None, is_shared=False, meta=SAMPLY, **fields):
    tables, written = Tables(details), []
    for given in threads:
        tables = tables if is_shared else Tables(details)
        own = dict(given)
        for key in given.keys() & {"samples", "jsAllocations", "nativeAllocations"}:
            own[key] = {**given[key], "stack": list(map(tables.stack, given[key]["stack"]))}
        written.append(own if is_shared else {**own, **tables.processed(False)})
    shared = {"shared": tables.processed(True)} if is_shared else {}
    libs = [{"name": name} for name in LIBRARIES]
    return {"meta": {**meta, **fields}, "libs": libs, **shared, "threads": written}


def table(schema, rows):
    """Like Gecko, leaves out the nulls at the end of a row."""
    data = [list(row) for row in rows]
    for row in data:
        while row and row[-1] is None:
            row.pop()
    return {"schema": {name: at for at, name in enumerate(schema.split())}, "data": data}


def raw(stacks, details=None, process="Parent", cpu=None, start=1000, libs=(), processes=()):
    tables = Tables(details)
    samples = [(2 * at, tables.stack(stack), {}, cpu) for at, stack in enumerate(stacks)]
    frames = zip(tables.texts("name"), tables.texts("tier"), tables.column("category"))
    only = {
        "name": "GeckoMain",
        "processName": process,
        "markers": {"schema": {"name": 0}, "data": [[0, {"stack": {"samples": 7}}]]},
        "samples": table("time stack unknown threadCPUDelta", samples),
        "stackTable": table("frame prefix", (reversed(stack) for stack in tables.stacks)),
        "frameTable": table("location implementation category", frames),
        "stringTable": tables.strings,
    }
    meta = {**GECKO, "startTime": start, "sampleUnits": {"threadCPUDelta": "ns"}}
    return {"libs": list(libs), "meta": meta, "threads": [only], "processes": list(processes)}


def spellings(document):
    text = json.dumps(document, ensure_ascii=False)
    yield text
    yield gzip.compress(text.encode())
    yield json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(reversed(pairs))))
    yield json.dumps(json.loads(text, parse_int=float))
    yield "\ufeffSaved\r\n\r\n" + json.dumps(document, indent=1, sort_keys=True).replace(
        "\n", " \r\n"
    )


class FirefoxCase(Case):
    def run_tool(self, *arguments, stdin=b"", **options):
        text = json.dumps(stdin) if isinstance(stdin, dict) else stdin
        return super().run_tool(*arguments, stdin=text, **options)

    def described(self, document, keys, *arguments):
        rows = self.functions(document, "-q", *arguments)
        return {name: tuple(map(row.get, keys.split())) for name, row in rows.items()}

    def states(self, document):
        rows = self.top(document, "--split-states")["functions"]
        return {(row["name"], row.get("state")): row["self"] for row in rows if row["self"]}

    def calls(self, document):
        """Each call's name, start and duration, in milliseconds."""
        text = self.run_tool("tree", "--calls", "--format", "csv", stdin=document).text
        return [
            (row["name"], int(row["start"]) / 1e6, int(row["duration"]) / 1e6)
            for row in csv.DictReader(text.splitlines())
            if row["kind"] != "thread"
        ]


class Shapes(FirefoxCase):
    def test_every_layout_and_spelling_gives_the_same_stacks(self):
        stacks = ["a;b", "a", None, "a;b", "c;b"]
        documents = (
            processed(thread(stacks, weight=None)),
            processed(thread(stacks), is_shared=True, preprocessedProfileVersion=70),
            raw(stacks),
            {"label": "", "profile": raw(stacks), "fileType": "Recorded Performance Data"},
        )
        for document in documents:
            self.assertEqual(self.top(document)["format"], "firefox")
            for text in spellings(document):
                self.assertEqual(
                    self.described(text, "self total"), {"a": (1, 3), "b": (3, 3), "c": (0, 1)}
                )

    def test_child_processes_count_at_any_depth_and_name_their_main_threads(self):
        child = raw(["b", "b"], process="Web", processes=[raw(["c"], process="GPU")])
        for text in spellings(raw(["a"], processes=[child, None, raw(["b"], process="Web")])):
            self.assertEqual(self.selves(text), {"a": 1, "b": 3, "c": 1})
        self.assertEqual(self.selves(raw(["a"], processes=[child]), "--thread", "Web"), {"b": 2})

    def test_threads_and_libraries_may_be_strings_of_json(self):
        document = raw(["a"])
        document["libs"] = json.dumps([{"start": 16, "end": 32, "name": "/lib/old.so"}])
        document["threads"] += [json.dumps(raw(["b"])), json.dumps(raw(["0x11"])["threads"][0])]
        self.assertEqual(self.selves(document, "-q"), {"a": 1, "b": 1, "0x11 in old.so": 1})

    def test_threads_that_share_tables_keep_their_own_stacks(self):
        threads = thread(["a;b"], "x", 1), thread(["a;b"] * 2, "y", 2), thread(["a"], "x", "3.1")
        document = processed(*threads, thread([None], "empty"), is_shared=True)
        self.assertEqual(
            self.picture(document).stacks(),
            {"x": "2", "x;a": "2", "x;a;b": "1", "y": "2", "y;a": "2", "y;a;b": "2"},
        )
        self.assertEqual(self.picture(document, "--threads", "id").stacks()["x tid=3.1;a"], "1")

    def test_the_only_thread_with_samples_gets_no_root(self):
        document = processed(thread([], "empty"), thread(["a"]))
        self.assertEqual(self.picture(document).stacks(), {"a": "1"})

    def test_other_json_with_threads_is_not_taken(self):
        self.assert_fails("unknown format", stdin={"meta": {"version": 1}, "threads": [{}]})


class Flags(FirefoxCase):
    """The frames have `flags` from version 71, and the functions from 75."""

    @staticmethod
    def version(number):
        """Between the two fixtures, of which the profiler's upgrader made the second."""
        old, new = (json.loads((FIXTURES / f"firefox-v{n}.json").read_text()) for n in (70, 75))
        for table, since in ("frameTable", 71), ("funcTable", 75):
            old["shared"][table] = (new if number >= since else old)["shared"][table]
        old["meta"]["preprocessedProfileVersion"] = number
        return old

    def test_every_version_gives_the_same_functions(self):
        expected = {
            "main": (0, "native", "libxul.so", None, None),
            "work": (3, "native", "libxul.so", None, None),
            "fib": (1, "app", None, "https://a.test/a.js", 3),
        }
        for number in range(70, 76):
            for text in spellings(self.version(number)):
                with self.subTest(number):
                    keys = "self kind module file line"
                    self.assertEqual(self.described(text, keys, "--no-idle", "--strict"), expected)

    def test_a_cell_counts_only_if_its_flag_is_set(self):
        document = self.version(75)
        frames, funcs = document["shared"]["frameTable"], document["shared"]["funcTable"]
        frames.update(flags=[0, 2 | 16, 0], line=[7, 8, 9])
        funcs.update(flags=[0, 8, 1 | 8], lineNumber=[4, 5, 6])
        self.assertEqual(
            self.described(document, "module line", "--lines"),
            {"main": (None, None), "work": ("libxul.so", 8), "fib": (None, None)},
        )

    def test_the_first_flag_of_a_frame_says_that_it_is_inlined(self):
        document = self.version(71)
        document["shared"]["frameTable"]["flags"][1] |= 1
        self.assertEqual(self.states(document)["work", "inlined"], 3)

    def test_a_version_newer_than_any_known_is_said_to_be_so(self):
        document = self.version(76)
        selves = self.selves(document, warning="warning: .*version 76 .* is newer")
        self.assertEqual(selves, {"work": 3, "fib": 1})
        del document["shared"]["stackTable"]
        self.assert_fails("newer than any known", "-q", stdin=document)


class Weights(FirefoxCase):
    def test_the_weight_type_gives_the_metric(self):
        for kind, metric, scale in (
            ("samples", "samples", 1),
            ("tracing-ms", "time", 1e6),
            ("bytes", "bytes", 1),
        ):
            document = processed(thread(["a", None, "b"], weight=[3, 9, 0.5], weightType=kind))
            self.assertEqual(self.top(document)["metric"], metric)
            self.assertEqual(self.selves(document), {"a": 3 * scale, "b": 0.5 * scale})

    def test_threads_with_other_weight_types_are_not_added(self):
        document = processed(thread(["a"], weight=[64], weightType="bytes"), thread(["b"]))
        self.assertEqual(self.selves(document, warning="only 'samples'"), {"b": 1})
        self.assertEqual(self.selves(document, "--metric", "bytes"), {"a": 64})

    def test_negative_weights_are_listed_but_not_drawn(self):
        document = processed(thread(["a", "b"], weight=[-2, 5]))
        self.assertEqual(self.selves(document), {"a": -2, "b": 5})
        self.assert_fails("can be negative", stdin=document)

    def test_cpu_use_is_scaled_and_the_first_reading_ignored(self):
        busy = thread(["a", "a", "b", None, "c"], threadCPUDelta=[900, 7, 2, 50, None])
        for unit, metric, scale in (
            ("µs", "cpu", 1000),
            ("ns", "cpu", 1),
            ("variable CPU cycles", "cycles", 1),
        ):
            document = processed(busy, sampleUnits={"threadCPUDelta": unit})
            self.assertEqual(self.top(document)["metric"], "samples")
            self.assertEqual(
                self.selves(document, "--metric", metric), {"a": 7 * scale, "b": 2 * scale}
            )
        for text in spellings(raw(["a", "b", "b"], cpu=30)):
            self.assertEqual(self.selves(text, "--metric", "cpu"), {"b": 60})

    def test_allocations_are_metrics_of_their_own(self):
        native = {
            "stack": ["a", "b", "c", "b", None],
            "weight": [8, 16, -8, 32, -16],
            "memoryAddress": [100, 200, 100, 100, 200],
        }
        more = {"nativeAllocations": native, "jsAllocations": {"stack": ["j"], "weight": [24]}}
        document = processed(thread(["a"], more=more))
        self.assertEqual(self.selves(document), {"a": 1})
        for metric, expected in (
            ("allocated", {"a": 8, "b": 48}),
            ("freed", {"c": 8}),
            ("retained", {"b": 32}),
            ("js-allocated", {"j": 24}),
        ):
            self.assertEqual(self.selves(document, "--metric", metric), expected)


class Frames(FirefoxCase):
    def test_native_frames_have_libraries_places_and_tidy_names(self):
        details = {
            "shop::pay(int) const": {"lib": SHOP, "file": "pay.cpp", "line": 7},
            "inner": {"lib": SHOP, "inlineDepth": 1, "file": "git:host/repo:src/a.rs:abc123"},
            "fault": {"lib": VMLINUX},
        }
        for is_shared in (False, True):
            stacks = ["shop::pay(int) const;inner", "fault"]
            document = processed(thread(stacks), details=details, is_shared=is_shared)
            self.assertEqual(
                self.described(document, "kind module file line", "--lines"),
                {
                    "shop::pay": ("native", "shop", "pay.cpp", 7),
                    "inner": ("native", "shop", "src/a.rs", None),
                    "fault": ("kernel", "[kernel.kallsyms]", None, None),
                },
            )
            self.assertEqual(self.states(document), {("inner", "inlined"): 1, ("fault", None): 1})
            self.assertIn("shop::pay(int) const", self.functions(document, "--raw-names"))

    def test_raw_locations_are_taken_apart(self):
        cases = {
            "fib (file:///app/a%20b.js:1:13)[5]": ("fib", "app", "/app/a b.js", 1, None),
            "f/< (http://h:80/a(1).js:3)": ("f/<", "app", "http://h:80/a(1).js", 3, None),
            "emit (chrome://l.js -> chrome://e.js:5:0)": ("emit", "core", "chrome://e.js", 5, None),
            "next (self-hosted:392:27)": ("next", "core", "self-hosted", 392, None),
            "file:///app/top.js[5]": ("file:///app/top.js", "app", "/app/top.js", None, None),
            "run(int) (in libx.so) + 123": ("run", "native", None, None, "libx.so"),
            "walk (in libx.so) (w.c:9)": ("walk", "native", "w.c", None, "libx.so"),
            "Layout http://h/a:1": ("Layout http://h/a:1", "label", None, None, None),
            "notify (Settings)": ("notify (Settings)", "label", None, None, None),
        }
        self.assertEqual(
            self.described(raw(list(cases)), "kind file line module"),
            {name: tuple(rest) for name, *rest in cases.values()},
        )
        self.assertEqual(self.described(raw(list(cases)), "line", "--lines")["walk"], (9,))

    def test_top_level_code_is_a_script_in_a_processed_profile_too(self):
        document = processed(thread(["file:///a.js[5]"]))
        self.assertEqual(self.described(document, "kind file"), {"file:///a.js": ("app", "/a.js")})

    def test_tiers_are_states_of_one_function(self):
        place = "fib (file:///a.js:1:13)"
        tiers = {tier: {"name": place, "tier": tier} for tier in ("ion", "baseline", "blinterp")}
        document = raw(["ion", "ion", "ion", "baseline", "blinterp", place], tiers)
        self.assertEqual(self.selves(document), {"fib": 6})
        self.assertEqual(
            self.states(document),
            {("fib", "optimized"): 3, ("fib", "baseline"): 1, ("fib", "interpreted"): 2},
        )
        fib = {"isJS": True, "file": "/a.js", "category": SCRIPT, "subcategory": 2}
        document = processed(thread(["fib"]), details={"fib": fib}, is_shared=True)
        self.assertEqual(self.states(document), {("fib", "optimized"): 1})

    def test_node_under_samply_merges_tiers_in_callers_and_shows_them_in_leaves(self):
        fib, nameless = "fib /app/work.js:1:13", " /app/node_modules/x.js:2:99"
        details = {
            "slow": {"name": fib, "isJS": True, "category": BASELINE},
            "slow code": {"name": "JS:^" + fib, "lib": PERF_MAP, "category": BASELINE},
            "fast": {"name": fib, "isJS": True, "category": TURBOFAN},
            "fast code": {"name": "JS:*" + fib, "lib": PERF_MAP, "category": TURBOFAN},
            "alone": {"name": "JS:~" + nameless, "lib": PERF_MAP},
        }
        stacks = ["slow;slow code;fast;fast code", "slow;slow code", "slow;slow code;alone"]
        document = processed(thread(stacks), details=details)
        slow, fast, alone = "JS:^" + fib, "JS:*" + fib, "JS:~" + nameless
        self.assertEqual(
            self.picture(document).stacks(),
            {
                "fib": "3",
                f"fib;{slow}": "1",
                "fib;fib": "1",
                f"fib;fib;{fast}": "1",
                "fib;(anonymous)": "1",
                f"fib;(anonymous);{alone}": "1",
            },
        )
        rows = self.described(document, "kind file line")
        self.assertEqual(rows["fib"], ("app", "/app/work.js", 1))
        self.assertEqual(rows["(anonymous)"], ("dependency", "/app/node_modules/x.js", 2))
        self.assertEqual(
            self.states(document),
            {(fast, "optimized"): 1, (slow, "baseline"): 1, (alone, "interpreted"): 1},
        )

    def test_addresses_are_shown_with_their_library_and_a_remedy(self):
        details = {"x": {"name": "0x26a2", "lib": LIBC}, "y": {"name": "0x26a2", "lib": SHOP}}
        document = processed(thread(["x", "y", "y", "named"]), details=details)
        result = self.run_tool("top", "--strict", stdin=document)
        self.assertEqual(result.err.count("samply load"), 1)
        self.assertIn("addresses for names", self.top(document, "-q")["caveat"])
        self.assertEqual(
            self.selves(document, "-q"), {"0x26a2 in libc.so.6": 1, "0x26a2 in shop": 2, "named": 1}
        )
        few = processed(thread(["x", "named", "named"]), details=details, symbolicated=True)
        self.assertNotIn("caveat", self.top(few))

    def test_a_raw_address_belongs_to_the_library_around_it(self):
        libs = [{"start": 48, "end": 64, "name": "b.so"}, {"start": 16, "end": 32, "name": "a.so"}]
        document = raw(["0x10", "0x1f", "0x20", "0x30"], libs=libs)
        self.assertEqual(
            set(self.selves(document, warning="profiler.firefox.com")),
            {"0x10 in a.so", "0x1f in a.so", "0x20", "0x30 in b.so"},
        )

    def test_the_idle_category_holds_until_a_frame_has_another(self):
        details = {"Wait": {"category": IDLE}, "Task": {"category": OTHER}}
        stacks = ["Task;Wait", "Task;Wait;lock", "Task;lock", "Task;Wait;Task;work"]
        for document in (raw(stacks, details), processed(thread(stacks), details=details)):
            self.assertEqual(self.selves(document), {"Wait": 1, "lock": 2, "work": 1})
            self.assertEqual(self.selves(document, "--no-idle"), {"lock": 1, "work": 1})
            summary = self.report("summary", document)
            self.assertEqual((summary["idle"], summary["running"]), (2, 2))


class Order(FirefoxCase):
    def test_times_and_their_deltas_place_the_calls(self):
        stacks, weights = ["a", "b", None, "a"], [1, 3, 1, 1]
        for times in ({"time": [10, 16, 18, 20]}, {"timeDeltas": [10, 6, 2, 2]}):
            document = processed(thread(stacks, weight=weights, **times))
            self.assertEqual(self.calls(document), [("a", 0, 2), ("b", 2, 6), ("a", 10, 2)])

    def test_a_range_selects_by_the_recorded_times(self):
        for times in ({"time": [10, 12, 110]}, {"timeDeltas": [10, 2, 98]}):
            document = processed(thread(["a", "b", "c"], **times))
            self.assertEqual(self.selves(document, "--to", "50ms"), {"a": 1, "b": 1})
            self.assertEqual(self.selves(document, "--from", "50ms"), {"c": 1})

    def test_every_output_with_an_order_uses_the_recorded_times(self):
        forwards = processed(thread(["a", "b"], time=[10, 12]))
        backwards = processed(thread(["b", "a"], time=[12, 10]))
        for arguments in (["--view", "chart"], ["--format", "html"]):
            first, second = (
                self.run_tool(*arguments, stdin=document).out for document in (forwards, backwards)
            )
            self.assertTrue(first == second, arguments)

    def test_processes_are_put_on_one_clock(self):
        document = raw(["a"], processes=[raw(["b"], process="Web", start=1500)])
        self.assertEqual(self.calls(document), [("a", 0, 2), ("b", 500, 2)])


class BadInput(FirefoxCase):
    def test_damage_is_refused_with_its_place(self):
        for member, column, cells, pattern in (
            ("samples", "stack", [[0]], r"should be a finite number.*at byte \d+"),
            ("samples", "weightType", "ells", "weightType is not.*thread 1, 'ells'"),
            ("stackTable", "prefix", None, "thread 1 has samples but no 'stackTable.prefix'"),
        ):
            document = processed(thread(["a;b"]))
            document["threads"][0][member][column] = cells
            self.assert_fails(pattern, stdin=document)

    def test_a_missing_member_is_named(self):
        document = raw(["a"])
        del document["threads"][0]["stringTable"]
        self.assert_fails("thread 1 has samples but no 'stringTable'", stdin=document)
        del document["threads"][0]["samples"]["schema"]
        self.assert_fails("rows and no schema", stdin=document)

    def test_a_profile_without_samples_says_so(self):
        self.assert_fails("No stack counts found", stdin=processed(thread([None])))

    def test_a_truncated_file_gives_its_whole_threads(self):
        text = json.dumps(raw(["a"], processes=[raw(["bee"])]))
        self.assertEqual(self.selves(text[: text.index("bee")], warning="truncated"), {"a": 1})
        self.assert_fails("truncated before", stdin=text[: text.index("stringTable")])

    def test_samples_that_are_cut_before_their_weights_are_left_out(self):
        second = thread(["b"], weightType="samples", weight=[77], eventDelay=[88])
        text = json.dumps(processed(thread(["a"]), second, is_shared=True))
        self.assertEqual(self.selves(text[: text.index("77")], warning="truncated"), {"a": 1})
        self.assertEqual(self.selves(text[: text.index("88")], "-q"), {"a": 1, "b": 77})

    def test_processes_nest_deeply_without_recursion(self):
        text = '{"meta":{"stackwalk":0},"processes":[' * 50000 + json.dumps(raw(["a"]))
        self.assertEqual(self.selves(text + "]}" * 50000), {"a": 1})

    def test_a_perfetto_trace_gets_a_remedy(self):
        packet = b"\x0a\x09\x40\xe8\x07\x50\x01\x5a\x02\x48\x01"  # a time, a sequence, an event
        self.assert_fails("Perfetto.*traceconv json", stdin=packet * 3)
        self.assertEqual(self.selves("\n\nP1 2\n\nP1 3\n"), {"P1": 5})


if __name__ == "__main__":
    main()
