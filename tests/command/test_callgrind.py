import gzip
import random
import unittest
from collections import Counter

from harness import SANITIZED, Case, files_up_to, main

CAVEAT = "Call paths are estimated from caller-callee costs; self costs are exact."
VALGRIND = "# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\ncmd: ./a\n"
XDEBUG = "version: 1\ncreator: xdebug 3.2.0 (PHP 8.2.0)\ncmd: /a.php\npositions: line\n\n"
XDEBUG_EVENTS = "events: Time_(10ns) Memory_(bytes)\n\n"


def lines(text):
    """Commas stand for the ends of lines."""
    return "".join(f"{line}\n" for line in text.split(", "))


def graph(functions, events="Ir"):
    """From {name: (own costs, {callee: costs})}, with one call on each link."""
    text = [f"events: {events}\n"]
    for name, (own, callees) in functions.items():
        text.append(f"fn={name}\n1 {own}\n")
        text += [f"cfn={callee}\ncalls=1 1\n1 {cost}\n" for callee, cost in callees.items()]
    return "".join(text)


def block(name, time, callees=(), memory=0):
    """One call as Xdebug writes it. The exact tree has no use for the costs of links."""
    calls = "".join(f"cfl=/a.php\ncfn={callee}\ncalls=1 0 0\n2 1 0\n" for callee in callees)
    return f"fl=/a.php\nfn={name}\n1 {time} {memory}\n{calls}\n"


def xdebug(*blocks):
    return XDEBUG + XDEBUG_EVENTS + "".join(blocks) + "summary: 1 1\n\n"


DIAMOND = graph(
    {
        "main": (1, {"save": 92, "load": 33}),
        "save": (2, {"run": 90}),
        "load": (3, {"run": 30}),
        "run": (40, {"io": 80}),
        "io": (80, {}),
    }
)
# Here `run` calls `write` only for `save`, which no graph could tell.
DISPATCH = (
    block("write", 7, memory=64),
    block("run", 1, ["write"]),
    block("save", 2, ["run"]),
    block("read", 5),
    block("run", 3, ["read"]),
    block("load", 4, ["run"]),
    block("{main}", 6, ["save", "load"]),
)


class Callgrind(Case):
    def report(self, command, stdin, *arguments, warning=None):
        """Allows the caveat."""
        warning = warning or r"\A(.*Call paths are estimated.*\n)?\Z"
        return super().report(command, stdin, *arguments, warning=warning)


class Syntax(Callgrind):
    def test_indented_or_gzipped_lines_read_as_plain_ones(self):
        for clean in DIAMOND, xdebug(*DISPATCH):
            for text in clean.replace("\n", "\n  "), gzip.compress(clean.encode()):
                self.assertEqual(self.stacks(text), self.stacks(clean))

    def test_ids_belong_to_three_spaces_and_any_key_may_give_one(self):
        text = lines(
            "events: Ir, ob=(1) /bin/a, fl=(1) a.c, fn=(1) (below main), 3 1, jfi=(2) b.c, "
            "jfn=(3) g, jump=1 9, *, jcnd=1/2 +1, *, cob=(2) /lib/libb.so, cfi=(2), cfn=(2) f, "
            "calls=4 7, +1 10, ob=(2), fl=(2), fn=(2), 7 10, fn=(3), 9 5"
        )
        self.assertEqual(self.stacks(text), {"(below main)": 1, "(below main);f": 10, "g": 5})
        f = self.functions(text)["f"]
        self.assertEqual(
            [f[key] for key in ("module", "file", "calls", "kind")],
            ["libb.so", "b.c", 4, "native"],
        )

    def test_inlined_code_stays_in_its_function_and_places_its_callees(self):
        text = lines(
            "events: Ir, fl=a.c, fn=main, fi=b.h, 90 2, cfn=f, calls=1 1, * 4, fe=a.c, -80 1, "
            "cfi=c.c, cfn=f, calls=1 1, * 8, cfn=f, calls=1 1, * 16, "
            "fn=f, 1 16, fl=b.h, fn=f, 1 4, fl=c.c, fn=f, 1 8"
        )
        rows = self.top(text)["functions"]
        self.assertEqual(
            {(row["name"], row["file"], row["self"], row["total"]) for row in rows},
            {
                ("main", "a.c", 3, 31),
                ("f", "a.c", 16, 16),
                ("f", "b.h", 4, 4),
                ("f", "c.c", 8, 8),
            },
        )

    def test_every_event_is_a_metric_and_missing_costs_are_zero(self):
        text = lines(
            "positions: instr line, events: Ir Dr Dw, summary: 999, fn=f, 0x4a0 7 1 2 3, "
            "+4 * 0x10 ., -2 +1 100 5, * *"
        )
        for metric, total in (("Ir", 117), ("instructions", 117), ("Dr", 7), ("Dw", 3)):
            self.assertEqual(self.selves(text, "--metric", metric), {"f": total})

    def test_events_that_name_a_unit_are_converted(self):
        text = lines(
            "event: sysTime : sysTime (elapsed us), events: cpu(ms) sysTime ns space(B), "
            "fn=f, 1 2 3 4 5"
        )
        for metric, unit, total in (
            ("cpu", "nanoseconds", 2000000),
            ("sysTime", "nanoseconds", 3000),
            ("ns", "nanoseconds", 4),
            ("space(B)", "bytes", 5),
        ):
            top = self.top(text, "--metric", metric)
            self.assertEqual((top["unit"], top["total"]), (unit, total))

    def test_parts_are_added_up_by_the_names_of_their_events(self):
        text = VALGRIND + lines(
            "part: 1, events: Ir, fn=(1) f, 1 5, totals: 5, "
            "part: 2, events: Dr Ir, fn=(1), 1 2 30, totals: 2 30"
        )
        self.assertEqual(self.selves(text), {"f": 35})
        self.assertEqual(self.selves(text, "--metric", "Dr"), {"f": 2})

    def test_each_thread_has_its_own_graph(self):
        first = "thread: 1\n" + graph({"run": (1, {"a": 2}), "a": (2, {})})
        second = "thread: 2\n" + graph({"run": (4, {})})
        self.assertEqual(
            self.stacks(first + second), {"Thread 1;run": 1, "Thread 1;run;a": 2, "Thread 2;run": 4}
        )
        self.assertEqual(self.stacks(first), {"run": 1, "run;a": 2})

    def test_names_lose_their_context_and_unless_raw_their_arguments(self):
        names = ["a::f(int) const'2", "(anonymous namespace)::g(char)'b'c", "<R<'a> as T>::h'2"]
        text = graph({name: (1, {}) for name in names})
        self.assertEqual(
            set(self.selves(text)), {"a::f", "(anonymous namespace)::g", "<R<'a> as T>::h"}
        )
        self.assertEqual(
            set(self.selves(text, "--raw-names")),
            {"a::f(int) const", "(anonymous namespace)::g(char)", "<R<'a> as T>::h"},
        )

    def test_negative_costs_make_a_signed_metric(self):
        text = graph({"f": (-5, {}), "g": (2, {})})
        self.assertEqual(self.selves(text), {"f": -5, "g": 2})
        self.assert_fails("can be negative", stdin=text)

    def test_folded_stacks_that_mention_events_stay_folded(self):
        self.assertEqual(self.top("events: poll 3\nmain;fn=x 4\n")["format"], "folded")


class Unfolding(Callgrind):
    def test_a_function_is_shared_out_by_what_each_caller_paid(self):
        self.assertEqual(
            self.stacks(DIAMOND),
            {
                "main": 1,
                "main;save": 2,
                "main;save;run": 30,
                "main;save;run;io": 60,
                "main;load": 3,
                "main;load;run": 10,
                "main;load;run;io": 20,
            },
        )

    def test_each_metric_has_its_own_shares(self):
        functions = {"a": ("0", {"f": "9 1"}), "b": ("0", {"f": "1 3"}), "f": ("10 4", {})}
        text = graph(functions, "Ir Dr")
        self.assertEqual(self.stacks(text), {"a;f": 9, "b;f": 1})
        self.assertEqual(self.stacks(text, "--metric", "Dr"), {"a;f": 1, "b;f": 3})
        self.assertEqual(self.stacks(text, "--metric", "calls"), {"a;f": 1, "b;f": 1})

    def test_a_cycle_appears_once_and_its_calls_all_count(self):
        text = graph({"b": (4, {"a": 90, "b": 70}), "a": (2, {"b": 95}), "main": (1, {"a": 6})})
        self.assertEqual(self.stacks(text), {"main": 1, "main;a": 2, "main;a;b": 4})
        self.assertEqual(self.selves(text, "--metric", "calls"), {"a": 2, "b": 2})

    def test_a_cycle_that_nobody_calls_starts_at_its_costliest(self):
        text = graph({"a": (1, {"b": 2}), "b": (5, {"a": 3})})
        self.assertEqual(self.stacks(text), {"b": 5, "b;a": 1})

    def test_levels_of_recursion_stay_apart(self):
        text = graph({"f": (1, {"f'2": 6}), "f'2": (2, {"f'2": 3, "g": 4}), "g": (4, {})})
        self.assertEqual(self.stacks(text), {"f": 1, "f;f": 2, "f;f;g": 4})

    def test_only_estimates_have_the_caveat(self):
        self.assertIn(CAVEAT, self.picture(DIAMOND).words)
        self.assertEqual(self.top(DIAMOND)["caveat"], CAVEAT)
        self.assertIn(CAVEAT, self.run_tool("top", stdin=DIAMOND).text)
        flat = graph({"f": (1, {}), "g": (2, {})})
        for text in (flat, graph({"f": (1, {"g": 2}), "g": (2, {})}), xdebug(*DISPATCH)):
            self.assertNotIn("caveat", self.top(text))
        self.assertNotIn("calls", self.functions(flat)["f"])

    def test_small_paths_are_pooled_under_the_last_call_they_share(self):
        functions = {
            "main": (10**9, {"top": 7}),
            "top": (0, {"a": 3, "b": 4}),
            "a": (1, {"f": 2}),
            "b": (1, {"f": 3}),
            "f": (5, {}),
        }
        text = graph(functions).replace("calls=1", "calls=0")
        self.assertEqual(
            self.stacks(text),
            {"main": 10**9, "main;top;a": 1, "main;top;b": 1, "main;top;[small calls];f": 5},
        )

    def test_self_costs_are_exact_and_whole_in_any_graph(self):
        chance = random.Random(1)
        for size in (5, 20, 60):
            names = [f"f{i}" for i in range(size)]
            own = {name: chance.randrange(1, 10 ** chance.randint(1, 12)) for name in names}
            links = {a: {b: chance.randrange(999) for b in chance.sample(names, 3)} for a in names}
            text = graph({name: (own[name], links[name]) for name in names})
            self.assertEqual(self.selves(text), own)
            calls = Counter(callee for callees in links.values() for callee in callees)
            self.assertEqual(self.selves(text, "--metric", "calls"), calls)
            self.assertTrue(all(cost == int(cost) for cost in self.stacks(text).values()))


class Xdebug(Callgrind):
    def test_the_tree_is_exact_and_in_nanoseconds(self):
        text = xdebug(*DISPATCH, block("shutdown", 9))
        self.assertEqual(
            self.stacks(text),
            {
                "{main}": 60,
                "{main};save": 20,
                "{main};save;run": 10,
                "{main};save;run;write": 70,
                "{main};load": 40,
                "{main};load;run": 30,
                "{main};load;run;read": 50,
                "shutdown": 90,
            },
        )
        self.assertEqual(self.top(text, "--metric", "Time_(10ns)")["unit"], "nanoseconds")
        self.assertEqual(self.selves(text, "--metric", "memory"), {"write": 64})
        self.assertEqual(self.functions(text)["run"]["calls"], 2)

    def test_merging_finished_calls_loses_nothing(self):
        chance = random.Random(2)
        blocks, times, calls = [], Counter(), Counter()

        def call(path):
            callees = chance.choices("abc", k=chance.randint(1, 4) if len(path) < 9 else 0)
            for callee in callees:
                call([*path, callee])
            time = chance.randint(1, 99)
            blocks.append(block(path[-1], time, callees))
            times[";".join(path)] += 10 * time
            calls[";".join(path)] += 1

        for _ in range(5):
            call(["{main}"])
        self.assertEqual(self.stacks(xdebug(*blocks)), times)
        self.assertEqual(self.stacks(xdebug(*blocks), "--metric", "calls"), calls)

    def long_loops(self):
        """Only the last two blocks tell which calls of `f` were made by `inner`."""
        return xdebug(
            (block("g", 1) + block("f", 2, ["g"])) * 100000,
            (block("h", 3) + block("f", 4, ["h"])) * 50000,
            block("inner", 5, ["f"] * 50001),
            block("{main}", 6, ["f"] * 99999 + ["inner"]),
        )

    def test_any_number_of_calls_may_wait_for_their_caller(self):
        self.assertEqual(
            self.stacks(self.long_loops()),
            {
                "{main}": 60,
                "{main};f": 20 * 99999,
                "{main};f;g": 10 * 99999,
                "{main};inner": 50,
                "{main};inner;f": 20 + 40 * 50000,
                "{main};inner;f;g": 10,
                "{main};inner;f;h": 30 * 50000,
            },
        )

    @unittest.skipIf(SANITIZED, "it reads the same large input as another test")
    def test_without_room_for_waiting_calls_paths_are_estimated(self):
        result = self.run_tool("top", stdin=self.long_loops(), **files_up_to(1 << 20))
        self.assertRegex(result.err, "needs a temporary file, which failed")
        self.assertIn(CAVEAT, result.text)

    def test_deep_recursion_keeps_every_level(self):
        text = xdebug(block("f", 1), (block("g", 1) + block("f", 1, ["f", "g"])) * 50000)
        rows = self.functions(text)
        self.assertEqual((rows["f"]["calls"], rows["f"]["total"]), (50001, 1000010))
        self.assertNotIn("caveat", self.top(text))

    def test_calls_out_of_order_are_unfolded(self):
        swapped = (*DISPATCH[:-1], block("{main}", 6, ["load", "save"]))
        for blocks in (DISPATCH[::-1], swapped):
            text = xdebug(*blocks)
            self.assertEqual(self.top(text)["caveat"], CAVEAT)
            self.assertEqual(self.functions(text)["{main}"]["total"], 280)
            self.assertEqual(self.selves(text)["run"], 40)
            self.assert_fails("needs the order of calls", "tree", "--calls", stdin=text)

    def test_callees_follow_each_other_from_the_start_of_their_caller(self):
        text = xdebug(
            block("g", 1), block("f", 2, ["g"]), block("f", 4), block("{main}", 8, ["f", "f"])
        )
        calls = self.report("tree", text, "--calls", "--no-join")["calls"]
        self.assertEqual(
            [(row["name"], row["depth"], row["start"], row["duration"]) for row in calls],
            [("{main}", 0, 0, 150), ("f", 1, 0, 30), ("g", 2, 0, 10), ("f", 1, 30, 40)],
        )

    def test_names_are_kept_and_kinds_follow_the_file(self):
        name = "require::/o'neil (old)/a.php"
        text = xdebug(
            lines("fl=php:internal, fn=php::md5, 9 1 0, fl=/a/vendor/b.php, fn=B->c, 4 1 0"),
            block(name, 1),
        )
        self.assertEqual(
            {key: (row["kind"], row.get("line")) for key, row in self.functions(text).items()},
            {"php::md5": ("builtin", None), "B->c": ("dependency", 4), name: ("app", 1)},
        )

    def test_version_2_counts_microseconds_and_may_free_memory(self):
        text = lines(
            "version: 1, creator: xdebug 2.5.5, events: Time Memory, fl=a, fn=f, 1 2 -64, "
            "fl=a, fn={main}, , summary: 5 9, , 1 3 8, cfn=f, calls=1 0 0, 1 2 -64"
        )
        self.assertEqual(self.stacks(text), {"{main}": 3000, "{main};f": 2000})
        self.assertEqual(self.selves(text, "--metric", "memory"), {"{main}": 8})

    def test_appended_runs_have_their_own_ids(self):
        runs = (xdebug(block(f"(1) {name}", 1), block("{main}", 2, ["(1)"])) for name in "fg")
        text = "".join(f"\n==== NEW PROFILING FILE ======\n{run}" for run in runs)
        self.assertEqual(self.stacks(text), {"{main}": 40, "{main};f": 10, "{main};g": 10})


class BadInput(Callgrind):
    def test_a_cut_file_gives_its_whole_lines(self):
        for head, end in ((VALGRIND, "totals"), ("cmd: ./a\n", "summary")):
            text = head + "events: Ir Dr\nfn=f\n1 5\n2 12"
            self.assertEqual(self.selves(text, warning=f"truncated.*'{end}:'"), {"f": 5})
        text = lines("events: Ir, fn=f, 1 5, cfn=g, calls=1 1")
        self.assertEqual(self.selves(text, warning="last call has no costs"), {"f": 5})

    def test_a_cut_xdebug_file_keeps_its_exact_subtrees(self):
        text = xdebug(*DISPATCH)
        stacks = self.stacks(text[: text.index("cfn=load")], warning="truncated")
        self.assertEqual((stacks["save;run;write"], stacks["load;run;read"]), (70, 50))

    def test_malformed_lines_are_reported_and_never_become_self_costs(self):
        text = lines(
            "events: Ir, 1 9, fn=f, 1 5, 1 2 3, 1 nan, 1 1e99, what, cfn=g, calls=x, 1 70, "
            "cfn=g, calls=1 1, 1 x, 1 2"
        )
        self.assertEqual(self.selves(text, warning="Ignored 7 lines.*line 2 '1 9'"), {"f": 7})

    def test_an_id_without_a_name_is_reported(self):
        text = lines("events: Ir, fn=(4000000000), 1 5")
        self.assertEqual(self.selves(text, warning="no earlier line.*line 2"), {"(4000000000)": 5})

    def test_unusable_events_are_refused(self):
        many = " ".join(f"e{i}" for i in range(300))
        for text, cause in (
            (VALGRIND + "fn=f\n1 5\n", ":5: no 'events:' line"),
            ("events: Ir Ir\nfn=f\n1 5\n", ":1: the event 'Ir' has the name of another"),
            (f"events: {many}\nfn=f\n1 5\n", "more metrics than the limit"),
            (VALGRIND + "events: Ir\ntotals: 0\n", "No stack counts found"),
        ):
            self.assert_fails(cause, "top", stdin=text)


if __name__ == "__main__":
    main()
