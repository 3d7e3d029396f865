"""pprof's protobuf."""

import gzip

from harness import Case, main
from protobuf import Pprof, field, message

MS = 1_000_000


def cpu():
    return Pprof(("samples", "count"), ("cpu", "nanoseconds"))


def labelled():
    profile = cpu()
    profile.add("main;cart", 1, 10 * MS, labels={"route": "/cart", "size": 16})
    profile.add("main;search", 2, 20 * MS, labels={"route": "/search", "size": 160})
    profile.add("main;search", 4, 40 * MS, labels={"route": "/search/all"})
    return bytes(profile.add("gc", 8, 80 * MS))


def heap(in_use):
    names = "alloc_objects", "alloc_space", "inuse_objects", "inuse_space"
    profile = Pprof(*zip(names, ("count", "bytes") * 2))
    return bytes(profile.add("main;f", 2, 960, in_use // 64, in_use))


class Metrics(Case):
    def test_the_last_type_is_the_default_and_samples_are_its_companion(self):
        data = bytes(cpu().add("main;f", 3, 30 * MS).add("main", 1, 10 * MS).add("main;f", 1, MS))
        for content in data, gzip.compress(data):
            self.assertEqual(self.top(content)["format"], "pprof")
            self.assertEqual(self.picture(content).caption, "41 ms in 5 samples · cpu")
        self.assertEqual(self.selves(data, "--metric=samples"), {"f": 4, "main": 1})

    def test_the_file_may_name_its_default(self):
        heap = Pprof(("alloc_objects", "count"), ("alloc_space", "bytes"), ("inuse", "bytes"))
        heap.add("kept", 1, 64, 64).add("freed", 2, 960, 0).add("nothing", 0, 0, 0)
        self.assertEqual(self.picture(bytes(heap)).tooltips[1:], ["kept (64 B, 100.00%)"])
        self.assertEqual(self.report("info", bytes(heap))["functions"], 2)
        self.assertEqual(self.top(bytes(heap.set(14, "alloc_space")))["total"], 1024)
        self.assertEqual(self.top(bytes(heap.set(14, "unheard of")))["total"], 64)

    def test_units_are_scaled_and_an_unknown_one_is_shown_as_written(self):
        for unit, caption in ("microseconds", "3 µs"), ("KB", "3 KiB"), ("joules", "3 joules"):
            self.assertEqual(
                self.picture(bytes(Pprof(("m", unit)).add("f", 3))).caption, f"{caption} · m"
            )

    def test_a_default_that_is_all_zero_gives_way_to_the_last_metric_with_weight(self):
        top = self.top(heap(0), warning="all of 'inuse_space' is 0, so using 'alloc_space'")
        self.assertEqual((top["metric"], top["total"]), ("alloc_space", 960))
        self.assertEqual(self.top(bytes(cpu().add("f", 3, 0)), warning="'samples'")["total"], 3)
        self.assert_fails("all of 'inuse_space' is 0", "--metric=inuse_space", stdin=heap(0))

    def test_an_empty_default_stays_the_default_of_a_sum_that_has_weight_in_it(self):
        stored = self.run_tool("convert", "--format=pprof", stdin=heap(0)).out
        for empty in heap(0), stored:
            files = self.file("empty", empty), self.file("full", heap(64))
            for order in files, files[::-1]:
                top = self.top("", "-q", *order)
                self.assertEqual((top["metric"], top["total"]), ("inuse_space", 64))

    def test_a_default_that_a_label_emptied_stays(self):
        p = Pprof(("alloc", "bytes"), ("inuse", "bytes")).add("f", 8, 0, labels={"k": "a"})
        data = bytes(p.add("g", 4, 4))
        self.assert_fails("--label leaves nothing", "--label=k=a", stdin=data)

    def test_types_of_one_name_stay_apart(self):
        data = bytes(Pprof(("wall", "count"), ("wall", "ms")).add("f", 1, 2))
        totals = {row["name"]: row["total"] for row in self.report("info", data)["metrics"]}
        self.assertEqual(totals, {"wall": 1, "wall-2": 2 * MS})


class Frames(Case):
    def test_inlined_functions_are_frames_from_the_last_line_in(self):
        p = cpu()
        inner, outer = p.function("inner", "a.go", 7), p.function("outer", "a.go", 3)
        data = bytes(
            p.add([p.location(p.function("main")), p.location(inner, outer, module="/b/app")], 1, 5)
        )
        self.assertEqual(
            self.picture(data).stacks().keys(), {"main", "main;outer", "main;outer;inner"}
        )
        row = self.functions(data, "--split-states")["inner"]
        self.assertEqual(
            [row[key] for key in ("file", "line", "module", "state")], ["a.go", 7, "app", "inlined"]
        )

    def test_names_are_not_tidied_but_a_system_name_stands_in_and_is_demangled(self):
        p = cpu().add("main.(*Store[go.shape.int]).Add", 1, 1)
        p.add([p.location(p.function("", system_name="_ZN4shop3taxEi"))], 1, 2)
        self.assertEqual(
            self.selves(bytes(p)), {"main.(*Store[go.shape.int]).Add": 1, "shop::tax": 2}
        )

    def test_code_without_symbols_is_named_after_its_mapping_or_its_address(self):
        p = cpu().add("", 1, 8)
        for address, module in (0x10, "/lib/libc.so.6"), (0x20, "/lib/libc.so.6"), (0x30, None):
            p.add([p.location(module=module, address=address)], 1, 1)
        self.assertEqual(self.selves(bytes(p)), {"[libc.so.6]": 2, "<unknown>": 1, "[no stack]": 8})
        self.assertEqual(
            self.selves(bytes(p), "--addresses").keys(),
            {"[libc.so.6] 0x10", "[libc.so.6] 0x20", "<unknown> 0x30", "[no stack]"},
        )

    def test_dropped_frames_give_their_weight_to_the_caller(self):
        p = cpu().add("main;malloc;mmap", 1, 1).add("main;calloc", 1, 2).add("main;xmalloc", 1, 4)
        data = bytes(p.set(7, ".alloc").set(8, "calloc"))
        self.assertEqual(self.selves(data), {"main": 1, "calloc": 2, "xmalloc": 4})

    def test_frames_at_the_root_are_never_dropped(self):
        data = bytes(cpu().add("runtime.goexit;main;runtime.malloc", 1, 1).set(7, "runtime[.].*"))
        self.assertEqual(self.run_tool("convert", stdin=data).text, "runtime.goexit;main 1\n")

    def test_function_id_zero_and_bytes_that_are_not_utf8_are_accepted(self):
        p = cpu()
        p.tables.append(field(5, field(2, p.string(b"caf\xe9"))))
        self.assertEqual(
            self.selves(bytes(p.add([p.location(0)], 1, 1)), warning="UTF-8"), {"caf\ufffd": 1}
        )


class Labels(Case):
    def test_a_label_selects_and_the_caption_says_what_went(self):
        self.assertEqual(self.selves(labelled(), "--label", "route=^/search"), {"search": 60 * MS})
        self.assertEqual(
            self.picture(labelled(), "--label=route=cart").caption,
            "10 ms of 150 ms: 140 ms with other labels · 1 sample · cpu",
        )

    def test_one_key_takes_any_of_its_patterns_and_all_keys_must_match(self):
        routes = "--label=route=cart", "--label=route=search$"
        self.assertEqual(self.top(labelled(), *routes)["total"], 30 * MS)
        self.assertEqual(self.top(labelled(), *routes, "--label=size=^16$")["total"], 10 * MS)

    def test_no_match_is_an_error_only_if_no_input_has_one(self):
        plain = self.file("plain", bytes(cpu().add("f", 1, MS)))
        self.assert_fails("--label leaves nothing.*info", plain, "--label=route=.")
        top = self.top(labelled(), plain, "-", "--label=route=.")
        self.assertEqual((top["total"], top["file_total"]), (70 * MS, 151 * MS))
        self.assert_fails("folded has none", "--label=route=.", stdin="f 1\n")
        self.assert_fails("KEY=PATTERN", "--label=route", status=2)

    def test_info_lists_the_labels(self):
        self.assertIn(
            {"name": "route", "value": "/cart"}, self.report("info", labelled())["labels"]
        )

    def test_threads_are_merged_unless_asked_for(self):
        p = cpu().add("f", 1, 1, labels={"thread name": "io", "thread_id": 7})
        data = bytes(p.add("f", 1, 2, labels={"thread name": "ui", "thread_id": 8}))
        self.assertEqual(self.picture(data).stacks().keys(), {"f"})
        self.assertEqual(self.top(data, "--thread=ui")["total"], 2)
        self.assertIn("io tid=7;f", self.picture(data, "--threads=id").stacks())


class Diffs(Case):
    def test_a_diff_base_file_is_a_before_and_after_pair(self):
        base = {"pprof::base": "true"}
        p = cpu().add("m;keep", -6, -60, labels=base).add("m;gone", -4, -40, labels=base)
        data = bytes(p.add("m;keep", 7, 70))
        self.assertEqual(self.selves(data), {"keep": 70})
        self.assertEqual(self.selves(data, "--metric=before"), {"keep": 60, "gone": 40})
        self.assertRegex(self.picture(data).caption, "^100 ns to 70 ns .* 10 and 7 samples")

    def test_bare_differences_never_become_huge_widths(self):
        data = bytes(cpu().add("grew", 1, 10).add("shrank", -4, -40))
        self.assertEqual(self.selves(data), {"grew": 10})
        self.assertEqual(self.selves(data, "--metric=before"), {"shrank": 40})
        self.assertIn("only differences", self.top(data)["caveat"])


class Repairs(Case):
    def test_each_flaw_costs_one_frame_and_is_counted_once(self):
        def nameless(p):
            return p.location(p.define(5, field(2, 999)))

        def unmapped(p, lines):
            return p.define(4, field(2, 777) + lines)

        for flawed, name in (
            (lambda p: p.location(777), "<unknown>"),
            (lambda p: 777, "<unknown>"),
            (nameless, "<unknown>"),
            (lambda p: unmapped(p, b""), "<unknown>"),
            (lambda p: unmapped(p, field(4, message(p.function("known")))), "known"),
        ):
            p = cpu().add("main;good", 1, 1)
            main, leaf = (p.location(p.function(each)) for each in ("main", "leaf"))
            p.add([main, flawed(p), leaf], 1, 2).add([main, flawed(p)], 1, 4)
            self.assertEqual(
                self.stacks(bytes(p), warning=r"\A[^\n]*made 1 repair [^\n]*\n\Z"),
                {"main;good": 1, f"main;{name};leaf": 2, f"main;{name}": 4},
            )

    def test_values_that_are_missing_count_as_zero_and_one_warning_has_all(self):
        data = bytes(cpu().add("few", 3).add("many", 1, 2, 9).add([777], 1, 4).add("f", 1, 8))
        warning = r"\A[^\n]*made 3 repairs[^\n]*\n\Z"
        self.assertEqual(self.selves(data, warning=warning), {"many": 2, "<unknown>": 4, "f": 8})
        self.assertEqual(self.top(data, "--metric=samples", warning=warning)["total"], 6)
        self.assert_fails("made 3 repairs", "--strict", stdin=data)


class BadInput(Case):
    def test_damage_is_refused(self):
        good = bytes(cpu().add("f", 1, 1))
        for data, cause in (
            (good + field(1, message(999, 1)), "string table|each type"),
            (gzip.compress(good) * 2, "joined with cat"),
        ):
            self.assert_fails(cause, stdin=data)
        self.assert_fails(
            "byte 5: this is not a field", "--input-format=pprof", stdin=b"main;f 1\n"
        )

    def test_a_truncated_file_is_used_if_its_names_are_there(self):
        p = cpu()
        for i in range(40):
            p.add(f"main;f{i}", 1, 1)
        self.assert_fails("truncated", stdin=bytes(p)[:-2])
        self.assertEqual(self.top(bytes(p) + p.samples[0][:-1], warning="truncated")["total"], 40)

    def test_text_that_starts_like_protobuf_is_text(self):
        for start in "\n", "H", "Z", "\n\n2":
            self.assertEqual(self.top(f"{start}main;f 1\n" * 200)["format"], "folded")

    def test_older_formats_get_their_remedy(self):
        words = b"".join(n.to_bytes(8, "little") for n in (0, 3, 0, 10000, 0))
        for data in words, b"heap profile: 1: 8 [1: 8] @ heap/1\n", b"goroutine profile: total 4\n":
            self.assert_fails("go tool pprof -proto", stdin=data)


if __name__ == "__main__":
    main()
