import json

from harness import FIXTURES, Case, main

MAIN = "file:///app/main.js"
LOG = (FIXTURES / "app.v8.log").read_text()


def call_frame(name, url="", line=-1, column=-1):
    return {"functionName": name, "url": url, "lineNumber": line, "columnNumber": column}


def node(number, *function, **members):
    return {"id": number, "callFrame": call_frame(*function), **members}


def flat(**changes):
    """Samples at 100, 110, 130 and 160 µs of 200: f lasts 10 + 30, g 20 and (idle) 40."""
    profile = {
        "nodes": [
            node(1, "(root)", children=[70, 3]),
            node(70, "f", MAIN, 0, 9, children=[5], hitCount=3),
            node(5, "g", MAIN, 4, 9, hitCount=1),
            node(3, "(idle)", hitCount=1),
        ],
        "startTime": 1000,
        "endTime": 1200,
        "samples": [70, 5, 70, 3],
        "timeDeltas": [100, 10, 20, 30],
        **changes,
    }
    return json.dumps({key: value for key, value in profile.items() if value is not None})


def chain(*functions):
    """One sample of one stack, the outermost function first."""
    nodes = [node(i + 1, *function, parent=i) for i, function in enumerate(functions)]
    return flat(nodes=[node(0, "(root)"), *nodes], samples=[len(nodes)], timeDeltas=[0])


def legacy_node(number, name, line, hits, *children):
    members = {"functionName": name, "url": "/app/main.js" if line else "", "lineNumber": line}
    return {**members, "id": number, "hitCount": hits, "children": children}


def heap_node(name, size, *children):
    return {"callFrame": call_frame(name), "selfSize": size, "children": children}


def log(*lines, version=11):
    return "".join(f"{line}\n" for line in (f"v8-version,{version},0,0,0,0", *lines))


def code(address, name, size=16, state="~"):
    return f"code-creation,JS,10,1,{address:#x},{size},{name},0x1,{state}"


def tick(counter, *callers):
    return ",".join([f"tick,{counter:#x},1,0,0x0,0", *callers])


def processed(*stacks):
    entries = [
        {"name": "f /app/main.js:1:10", "type": "JS", "kind": "Unopt"},
        {"name": "f /app/main.js:1:10", "type": "JS", "kind": "Opt"},
        {"name": "a+", "type": "CODE", "kind": "RegExp"},
        {"name": "ArrayMap", "type": "CODE", "kind": "Builtin"},
        {"name": "v8::internal::Heap::Scavenge()", "type": "CPP"},
        {"name": "node::Read(v8::internal::Isolate*)", "type": "CPP"},
        {"name": "malloc@@GLIBC_2.2.5", "type": "CPP"},
        {"name": "/lib/libc.so.6", "type": "SHARED_LIB"},
    ]
    ticks = [{"tm": time, "vm": 0, "s": stack} for time, stack in enumerate(stacks)]
    return json.dumps({"code": entries, "functions": [], "ticks": ticks})


FLAT_TIMES = {"f": 40e3, "g": 20e3, "(idle)": 40e3}
LEGACY = json.dumps(
    {
        "head": legacy_node(
            1, "(root)", 0, 0, legacy_node(2, "f", 7, 3, legacy_node(3, "g", 9, 1))
        ),
        "startTime": 5,
        "endTime": 6,
        "samples": [2, 3, 2],
        "timestamps": [5_999_000, 5_999_100, 5_999_300],
    }
)
HEAP = json.dumps(
    {
        "head": heap_node("(root)", 0, heap_node("f", 100, heap_node("g", 28)), heap_node("h", 8)),
        "samples": [{"size": 999, "nodeId": 2}],
    }
)
PROCESSED = processed([2, 0, -1, 7, 0, 0], [1, 4], [-1, 0])


class CpuProfiles(Case):
    def test_a_sample_lasts_until_the_next_and_start_up_is_nobodys(self):
        top = self.top(flat())
        self.assertEqual((top["format"], top["metric"]), ("v8-cpuprofile", "cpu"))
        self.assertEqual(self.selves(flat()), FLAT_TIMES)
        self.assertEqual(self.picture(flat()).caption, "100 µs in 4 samples · cpu")
        stacks = self.picture(flat(), "--metric", "samples").stacks()
        self.assertEqual(stacks, {"f": "3", "f;g": "1", "(idle)": "1"})

    def test_calls_are_listed_in_order_for_either_metric(self):
        for metric in "cpu", "samples":
            calls = self.report("tree", flat(), "--calls", "--metric", metric)["calls"]
            self.assertEqual(
                [(call["name"], call["start"], call["duration"]) for call in calls],
                [("f", 0, 60e3), ("g", 10e3, 20e3), ("(idle)", 60e3, 40e3)],
            )

    def test_the_clock_never_runs_backwards(self):
        text = flat(timeDeltas=[100, 10, -5, 25], endTime=1120)  # at 100, 110, 110 and 130
        self.assertEqual(self.selves(text), {"f": 30e3})

    def test_parents_may_be_named_instead_of_children_or_as_well(self):
        for children in [], [5]:
            nodes = [node(5, "g", parent=70), node(70, "f", children=children), node(3, "(idle)")]
            self.assertEqual(self.functions(flat(nodes=nodes))["f"]["total"], 60e3)

    def test_hit_counts_stand_in_for_samples_and_give_only_estimated_time(self):
        for absent in None, []:
            text = flat(samples=absent, timeDeltas=absent)
            self.assertEqual(self.selves(text), {"f": 3, "g": 1, "(idle)": 1})
            times = self.selves(text, "--metric", "cpu")
            self.assertEqual(times, {"f": 120e3, "g": 40e3, "(idle)": 40e3})

    def test_samples_without_times_share_the_length_of_the_recording(self):
        times = self.selves(flat(timeDeltas=None), "--metric", "cpu")
        self.assertEqual(times, {"f": 100e3, "g": 50e3, "(idle)": 50e3})
        text = flat(timeDeltas=None, endTime=None)
        self.assert_fails("no metric 'cpu'", "--metric", "cpu", stdin=text)

    def test_an_end_without_a_start_is_not_trusted(self):
        self.assertEqual(self.selves(flat(startTime=None)), {"f": 40e3, "g": 20e3})

    def test_lists_of_unequal_length_are_reported(self):
        times = self.selves(flat(timeDeltas=[100, 10]), warning="2 repairs.*without a time")
        self.assertEqual(times, {"f": 40e3, "g": 30e3, "(idle)": 30e3})
        times = self.selves(flat(samples=[70, 5]), warning="2 repairs.*without a sample")
        self.assertEqual(times, {"f": 10e3, "g": 20e3})

    def test_long_lists_of_mixed_numbers_are_read_whole(self):
        text = flat(samples=[70, 5.0, 3] * 3000, timeDeltas=[1, 2_000_000_000, 3] * 3000)
        self.assertEqual(self.selves(text), {"f": 6e15, "g": 9e6, "(idle)": 2999e3})

    def test_ids_that_lead_nowhere_are_reported(self):
        times = self.selves(flat(samples=[70, 5, 70, 99]), warning="missing node")
        self.assertEqual(times, {"f": 40e3, "g": 20e3, "[no stack]": 40e3})
        for link in {"parent": 99}, {"children": [99]}:
            text = flat(nodes=[node(1, "f", **link)], samples=[1], timeDeltas=[0])
            self.assertEqual(self.selves(text, warning="at node 99"), {"f": 200e3})

    def test_a_profile_without_nodes_is_refused(self):
        self.assert_fails("No stack counts", stdin=flat(nodes=[], samples=[1], timeDeltas=[0]))

    def test_a_list_of_samples_that_breaks_off_gives_way_to_hit_counts(self):
        text = flat()[: flat().index("70, 3], \"timeDeltas")]
        self.assertEqual(self.selves(text, warning="truncated"), {"f": 3, "g": 1, "(idle)": 1})

    def test_the_legacy_tree_ends_in_seconds_and_counts_lines_from_one(self):
        self.assertEqual(self.selves(LEGACY), {"f": 800e3, "g": 200e3})
        self.assertEqual(self.functions(LEGACY)["f"]["line"], 7)
        early = LEGACY.replace('"endTime": 6', '"endTime": 5')
        self.assertEqual(self.selves(early), {"f": 100e3, "g": 200e3})


class Frames(Case):
    def test_the_kind_is_the_tier(self):
        for name, url, kind in (
            ("f", MAIN, "app"),
            ("f", "/app/main.cjs", "app"),
            ("f", "https://example.com/main.ts", "app"),
            ("f", "[eval]", "app"),
            ("f", "file:///app/internal/modules/module.js", "app"),
            ("f", "file:///app/node_modules/x/index.cjs", "dependency"),
            ("f", "node:fs", "core"),
            ("f", "internal/url.js", "core"),
            ("f", "events.js", "core"),
            ("f", "node:internal/modules/esm/loader", "init"),
            ("f", "module.js", "init"),
            ("f", "native array.js", "native"),
            ("f", "", "native"),
            ("f", "wasm://wasm/0578", "wasm"),
            ("RegExp: a+", "", "regexp"),
            ("(garbage collector)", "", "v8"),
        ):
            with self.subTest(url or name):
                self.assertEqual(self.functions(chain((name, url, 3, 3)))[name]["kind"], kind)

    def test_start_up_is_init_but_the_code_that_it_runs_is_not(self):
        text = chain(
            ("Module._load", "node:internal/modules/cjs/loader", 9, 9),
            ("", MAIN, 0, 0),
            ("f", MAIN, 3, 9),
            ("fetch", "node:http", 3, 9),
            ("", "node:net", 0, 0),
        )
        kinds = {(row["file"], row["line"]): row["kind"] for row in self.top(text)["functions"]}
        expected = {
            ("node:internal/modules/cjs/loader", 10): "init",
            ("/app/main.js", 1): "app",
            ("/app/main.js", 4): "app",
            ("node:http", 4): "core",
            ("node:net", 1): "init",
        }
        self.assertEqual(kinds, expected)

    def test_functions_of_one_name_stay_apart_by_place(self):
        rows = self.top(chain(("", MAIN, 1, 1), ("", MAIN, 1, 8), ("", MAIN, 1, 1)))["functions"]
        self.assertEqual([(row["name"], row["line"]) for row in rows], [("(anonymous)", 2)] * 2)

    def test_only_file_urls_are_decoded(self):
        for url, file in (
            ("file:///my%20app/gr%C3%B6%C3%9Fe.js", "/my app/größe.js"),
            ("file:///C:/app/a.js", "C:/app/a.js"),
            ("file:///100%/a.js", "/100%/a.js"),
            ("/my%20app/a.js", "/my%20app/a.js"),
        ):
            with self.subTest(url):
                self.assertEqual(self.functions(chain(("f", url, 0, 0)))["f"]["file"], file)

    def test_a_logged_name_is_parted_from_its_place(self):
        for text, name, file, kind in (
            ("get size /my app/a.js:2:3", "get size", "/my app/a.js", "app"),
            (r"f C:\\my app\\a.js:2:3", "f", r"C:\my app\a.js", "app"),
            ("get httpVersion _http.js:2:3", "get httpVersion", "_http.js", "core"),
            ("sort native array.js:2:3", "sort", "native array.js", "native"),
            ("/app/a.js", "(anonymous)", "/app/a.js", "app"),
            ("dyn :1:15", "dyn", "", "native"),
            ("add", "add", "", "wasm"),
            (r"\xf6\x2C\u4e16\ud83d\ude00\ud83d /a.js:2:3", "ö,世😀\ufffd", "/a.js", "app"),
        ):
            with self.subTest(text):
                row = self.functions(log(code(16, text), tick(16)))[name]
                self.assertEqual((row.get("file", ""), row["kind"]), (file, kind))


class HeapProfiles(Case):
    def test_the_weight_is_each_nodes_own_size(self):
        top = self.top(HEAP)
        self.assertEqual((top["format"], top["metric"]), ("v8-heapprofile", "memory"))
        self.assertEqual((top["unit"], top["total"]), ("bytes", 136))
        self.assertEqual(self.functions(HEAP)["f"]["total"], 128)

    def test_a_cut_file_keeps_the_nodes_that_are_complete(self):
        text = HEAP[: HEAP.index('"h"')]
        self.assertEqual(self.selves(text, warning="truncated"), {"f": 100, "g": 28})


class TickLogs(Case):
    def test_ticks_are_counted_by_function_with_its_tier(self):
        rows = {name: (row["self"], row.get("kind")) for name, row in self.functions(LOG).items()}
        expected = {
            "Module._load": (0, "init"),
            "(anonymous)": (0, "app"),
            "fib": (6, "app"),
            "parse": (3, "dependency"),
            "readFileSync": (2, "core"),
            r"RegExp: \s*,\s*": (1, "regexp"),
            "Builtin: ArrayMap": (1, "v8"),
            "/usr/bin/node": (1, "cpp"),
            "/usr/lib/libc.so.6": (1, "cpp"),
            "(unknown)": (1, None),
        }
        self.assertEqual(rows, expected)
        self.assertEqual(self.picture(LOG).stacks()["Module._load;(anonymous);parse"], "5")

    def test_the_interval_gives_time(self):
        self.assertEqual(self.top(LOG, "--metric", "cpu")["total"], 16e6)
        self.assert_fails("no metric 'cpu'", "--metric", "cpu", stdin=log(tick(1)))

    def test_calls_are_listed_in_order_for_either_metric(self):
        ticks = "tick,0x10,100,0,0x0,0", "tick,0x20,110,0,0x0,0"
        text = log("profiler,begin,10", code(16, "a"), code(32, "b"), *ticks)
        for metric in "cpu", "samples":
            calls = self.report("tree", text, "--calls", "--metric", metric)["calls"]
            self.assertEqual(
                [(call["name"], call["start"], call["duration"]) for call in calls],
                [("a", 0, 10e3), ("b", 10e3, 10e3)],
            )

    def test_states_part_on_request(self):
        frames = self.picture(LOG, "--split-states").frames
        self.assertEqual(sum(frame.tooltip.startswith("fib") for frame in frames), 3)

    def test_code_is_replaced_moved_and_deleted_in_order(self):
        text = log(
            *(code(0x100, "a"), code(0x110, "b"), code(0x120, "c"), tick(0x10F), tick(0x110)),
            *(code(0x108, "d"), tick(0x100), tick(0x108), tick(0x11F)),
            *("code-move,0x120,0x200", tick(0x120), tick(0x20F)),
            *("code-delete,0x200", "code-move,0x999,0x108", tick(0x200), tick(0x108)),
        )
        self.assertEqual(self.selves(text), {"a": 1, "b": 1, "c": 1, "d": 2, "(unknown)": 4})

    def test_a_library_keeps_what_another_does_not_cover(self):
        libraries = "shared-library,/a,0x100,0x400,0", "shared-library,/b,0x200,0x300,0"
        text = log(*libraries, tick(0x100), tick(0x200), tick(0x300))
        self.assertEqual(self.selves(text), {"/a": 2, "/b": 1})

    def test_callbacks_offsets_and_overflow(self):
        lines = code(0x100, "a"), code(0x200, "b"), code(0x300, "c")
        text = log(*lines, "tick,0x100,1,1,0x200,0,+200,-0x200,0x999,overflow")
        self.assertEqual(list(self.picture(text).stacks()), ["a", "a;c", "a;c;b"])

    def test_only_old_logs_quote_their_text(self):
        old = log(code(16, '"a,b /a.js:1:2"'), tick(16), version=6)
        self.assertEqual(self.selves(old), {"a,b": 1})
        new = log('code-creation,RegExp,3,1,0x10,8,"a*"', tick(16))
        self.assertEqual(self.selves(new), {'RegExp: "a*"': 1})

    def test_malformed_lines_are_reported(self):
        bad = "tick,0x10", tick(16, "zz"), tick(2**64), code(16, "b", -1), code(2**64 - 1, "c")
        text = log(code(16, "a"), *bad, tick(16))
        self.assertEqual(self.selves(text, warning="Ignored 5 lines"), {"a": 1})

    def test_a_tick_that_is_cut_short_is_left_out(self):
        text = LOG[: LOG.index(",0x1010\ntick,0x3120")]
        self.assertEqual(self.selves(text, warning="truncated"), {"fib": 1})

    def test_much_code_in_falling_order_is_read_quickly(self):
        lines = (code(16 * i, "a") for i in range(200_000, 0, -1))
        self.assertEqual(self.selves(log(*lines, tick(16))), {"a": 1})


class ProcessedTicks(Case):
    def test_stacks_start_at_the_leaf_and_skip_what_is_unresolved(self):
        self.assertEqual(self.top(PROCESSED)["format"], "v8-ticks")
        stacks = self.picture(PROCESSED).stacks()
        self.assertEqual(stacks, {"f": "2", "f;RegExp: a+": "1", "(unknown)": "1"})
        self.assertEqual(len(self.picture(PROCESSED, "--split-states").frames), 5)

    def test_machine_code_is_v8s_or_other(self):
        rows = self.functions(processed(*([index, 0] for index in range(3, 8))))
        expected = {
            "Builtin: ArrayMap": "v8",
            "v8::internal::Heap::Scavenge": "v8",
            "node::Read": "cpp",
            "malloc": "cpp",
            "/lib/libc.so.6": "cpp",
        }
        self.assertEqual({name: row["kind"] for name, row in rows.items()}, expected)

    def test_bad_stacks_are_reported(self):
        self.assertEqual(self.selves(processed([8, 0, 0, 0]), warning="entry 8"), {"f": 1})
        self.assertEqual(self.selves(processed([-2, 0, 0, 0]), warning="1 repair"), {"f": 1})
        self.assertEqual(self.selves(processed([0, 0, 0]), warning="not pairs"), {"f": 1})


class Files(Case):
    def test_names_survive_escapes_and_the_ends_of_buffers(self):
        names = [f"f{i}" + "é\\"[: i % 3] + "x" * (i % 97) for i in range(500)]
        text = json.dumps({"head": heap_node("(root)", 0, *(heap_node(n, 1) for n in names))})
        self.assertEqual(self.selves(text, "--top", "0"), dict.fromkeys(names, 1))

    def test_half_of_a_surrogate_pair_is_replaced(self):
        names = {"a\ud83d": "a\ufffd", "\ude00b": "\ufffdb", "c😀": "c😀", "\\ud83d": "\\ud83d"}
        text = json.dumps({"head": heap_node("(root)", 0, *(heap_node(n, 1) for n in names))})
        self.assertEqual(self.selves(text), dict.fromkeys(names.values(), 1))

    def test_a_long_run_of_escapes_survives_at_any_offset(self):
        runs = "😀" * 700, "\\ud800" * 900, "é\n\\" * 900
        names = ["a" * shift + run for shift in range(1, 13) for run in runs]
        text = json.dumps({"head": heap_node("(root)", 0, *(heap_node(n, 1) for n in names))})
        self.assertEqual(self.selves(text), dict.fromkeys(names, 1))

    def test_a_long_list_of_numbers_reads_the_same_however_it_is_spaced(self):
        profile = json.loads(flat())
        deltas = [(0, 7, 999_999_999, 1_000_000_000, 12, 2.5)[i * i // 7 % 6] for i in range(5000)]
        profile |= {"samples": profile["samples"][:1] * 5000, "timeDeltas": deltas}
        profile["endTime"] = profile["startTime"] + sum(deltas)
        for separators in (",", ":"), (", ", ": "):
            total = self.top(json.dumps(profile, separators=separators))["total"]
            self.assertEqual(total, 1000 * sum(deltas[1:]))

    def test_cut_json_is_used_with_a_warning_once_a_record_is_whole(self):
        for text, whole in (
            (flat(), '{"id": 5'),
            (LEGACY, '{"functionName": "g"'),
            (HEAP, '{"callFrame": {"functionName": "g"'),
            (PROCESSED, '{"tm": 1'),
        ):
            for size in range(text.index(whole), len(text), 7):
                with self.subTest(text[:size]):
                    self.assertGreater(self.top(text[:size], warning="truncated")["total"], 0)
        self.assert_fails("No stack counts", stdin=flat()[:60])

    def test_a_heap_snapshot_is_refused_by_name(self):
        self.assert_fails("heap snapshot", stdin='{"snapshot":{"meta":{}},"nodes":[1],"edges":[]}')


if __name__ == "__main__":
    main()
