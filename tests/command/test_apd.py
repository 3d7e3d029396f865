from harness import FIXTURES, Case, main

SHOP = (FIXTURES / "shop.apd").read_text()
START = "END_HEADER\n! 1 /my site/a.php\n& 1 main 2\n& 3 f 2\n& 4 md5 1\n+ 1 1 2\n"
FOOTER = "END_TRACE\ntotal_user=9\ntotal_sys=9\ntotal_wall=9\nEND_FOOTER\n"
US = 1000


def trace(records, header=""):
    """Commas stand for the ends of lines."""
    lines = "".join(f"{record}\n" for record in records.split(", "))
    return f"#Pprof [APD] v0.9\n{header}caller=/my site/a.php\n\n{START}{lines}"


def old_trace(records):
    return trace(records, "hz=100\n") + FOOTER


class Apd(Case):
    def top(self, stdin, *arguments, warning=None):
        """Allows the remark about the clock, which goes with every trace."""
        return super().top(stdin, *arguments, warning=warning or r"\A(.*reads the clock.*\n)?\Z")

    def test_a_recorded_trace_gives_every_metric(self):
        for metric, total in (
            ("wall", 699536 * US),
            ("user", 639236 * US),
            ("system", 11959 * US),
            ("cpu", 651195 * US),
            ("calls", 524),
            ("memory", 720368),
        ):
            self.assertEqual(self.top(SHOP, "--metric", metric)["total"], total)
        rows = self.functions(SHOP)
        self.assertEqual(rows["sprintf"]["self"], 247492 * US)
        self.assertEqual(rows["render"]["total"], 503675 * US)
        self.assertEqual(rows["fib"]["total"], 105297 * US)
        self.assertEqual(self.selves(SHOP, "--metric", "calls")["fib"], 287)

    def test_the_layout_decides_the_unit(self):
        for text, wall in (
            (old_trace("@ 1 2 5"), 50000 * US),
            (trace("@ 1 2 5") + FOOTER, 5 * US),
            (trace("@ 0 7 1 2 5"), 5 * US),
        ):
            self.assertEqual(self.selves(text), {"main": wall})

    def test_only_user_functions_have_a_file(self):
        sites = [(3, 2, 1), (3, 2, 2), (4, 1, 3), (4, 2, 4), (5, 1, 5), (5, 2, 6)]
        calls = ", ".join(f"+ {callee} {file} {line}, - {callee}" for callee, file, line in sites)
        top = self.top(trace(f"! 2 my lib/b.php, & 5 require 2, {calls}"), "--metric", "calls")
        self.assertCountEqual(
            [(row["name"], row["kind"], row.get("file"), row["self"]) for row in top["functions"]],
            [
                ("main", "app", None, 1),
                ("f", "app", "my lib/b.php", 2),
                ("md5", "builtin", None, 2),
                ("require", "app", None, 2),
            ],
        )

    def test_a_stray_exit_closes_nothing_and_a_deep_one_unwinds(self):
        text = trace("- 2, - 3, + 3 1 1, + 4 1 1, @ 0 0 1, - 3, - 4, @ 0 0 2")
        self.assertEqual(self.picture(text).stacks()["main;f;md5"], "1 µs")
        self.assertEqual(self.selves(text), {"md5": 1 * US, "main": 2 * US})

    def test_a_change_in_memory_goes_to_the_function_that_returns(self):
        text = trace("- 2 100, + 3 1 1, + 4 1 1, - 4 150, - 3 120")
        self.assertEqual(
            self.selves(text, "--metric", "memory"), {"main": 100, "md5": 50, "f": -30}
        )

    def test_a_constant_limit_is_not_memory(self):
        for reading in ("", " 8388608", " -1"):
            text = trace(f"+ 3 1 1, - 3{reading}, - 1{reading}")
            self.assert_fails("no metric 'memory'", "top", "--metric", "memory", stdin=text)

    def test_each_trace_of_a_file_has_its_own_ids_and_unit(self):
        text = old_trace("+ 3 1 1, @ 0 0 1") + trace("& 3 g 2, + 3 1 1, @ 1 1 0 0 7")
        self.assertEqual(self.selves(text), {"f": 10000 * US, "g": 7 * US})
        self.assertEqual(self.functions(text)["f"]["total"], 10000 * US)

    def test_a_truncated_trace_gives_its_whole_records(self):
        cut = trace("@ 0 0 1") + "@ 0 12"
        for text, total in (
            (cut, 1 * US),
            (cut + trace("@ 0 0 2"), 3 * US),
            (trace("@ 0 0 1", "hz=100\n"), 10000 * US),
        ):
            self.assertEqual(self.top(text, warning="truncated")["total"], total)

    def test_bad_records_are_reported(self):
        text = trace("@ 0 0 1, @ 1 2, @ 1 2 3 4, @ 0 0 -1, + x 1 1, what")
        self.assertEqual(self.top(text, warning="Ignored 5 lines")["total"], 1 * US)
        self.assertEqual(
            self.selves(trace("+ 9 1 1, @ 0 0 1"), warning="no '&' line"), {"???": 1 * US}
        )
        self.assert_fails(":2: 'hz' must be", "top", stdin=trace("@ 0 0 1", "hz=0\n"))
        self.assert_fails("No stack counts", "top", stdin="#Pprof [APD] v0.9\n")

    def test_a_deep_stack_with_many_stray_exits_is_read_up_to_the_limit(self):
        deep = trace("@ 0 0 1") + "+ 3 1 1\n" * 99999
        self.assertEqual(self.top(deep + "- 4\n" * 200000 + "@ 0 0 1\n")["total"], 2 * US)


if __name__ == "__main__":
    main()
