import unicodedata

from harness import Case, main

TEXT = "main;parse;alloc 1200\nmain;parse 300\nmain;write 500\n"


def cells(line):
    return sum(2 if unicodedata.east_asian_width(c) == "W" else 1 for c in line)


class Top(Case):
    def test_json_has_the_documented_keys(self):
        text = "shop 1 1.0: 250 cpu-clock:\n\t1 shop::tax+0x1 (/opt/shop)\n"
        row = {"name": "shop::tax", "self": 250, "total": 250, "kind": "native", "module": "shop"}
        head = {"version": 1, "format": "perf", "metric": "cpu-clock", "unit": "nanoseconds"}
        totals = {"total": 250, "file_total": 250}
        self.assertEqual(self.top(text), {**head, **totals, "functions": [row]})

    def test_text_is_aligned(self):
        self.assertEqual(
            self.run_tool("top", "--top", "3", self.file("app.folded", TEXT)).text,
            "app.folded: 2,000 samples\n\n"
            " Self  Self %  Total  Total %  Function  Kind\n"
            "1,200  60.00%  1,200   60.00%  alloc     native\n"
            "  500  25.00%    500   25.00%  write     native\n"
            "  300  15.00%  1,500   75.00%  parse     native\n"
            "… and 1 more; --top 0 lists all\n",
        )

    def test_rows_sort_by_self_total_or_name(self):
        for sort, names in (
            ("self", "alloc write parse main"),
            ("total", "main parse alloc write"),
            ("name", "alloc main parse write"),
        ):
            self.assertEqual(list(self.functions(TEXT, "--sort", sort)), names.split())

    def test_people_get_twenty_rows_and_programs_all(self):
        text = "".join(f"f{i} 1\n" for i in range(30))
        self.assertEqual(self.run_tool("top", stdin=text).text.count("native"), 20)
        self.assertEqual(self.run_tool("top", "--top", "0", stdin=text).text.count("native"), 30)
        self.assertEqual(len(self.functions(text)), 30)
        self.assertEqual(len(self.functions(text, "--top", "5")), 5)

    def test_text_fits_the_terminal_by_shortening_names(self):
        name = "com/acme/" + "deep/" * 30 + "Codec.parse"
        path = self.file("in", f"{name} 2\n{'関数' * 50} 1\n")
        for columns in 30, 60, 100:
            shown = self.run_on_terminal("top", path, columns=columns)
            self.assertLessEqual(max(map(cells, shown.splitlines())), columns)
            self.assertIn("Codec.parse", shown)
        self.assertIn(name, self.run_tool("top", path).text)
        self.assertNotIn(name, self.run_tool("top", path, env={"COLUMNS": "80"}).text)

    def test_names_cannot_drive_a_terminal(self):
        text = "main;\x1b[2J\x9bx 1\n"
        self.assertIn(r"\x1b[2J\x9bx", self.run_tool("top", stdin=text).text)
        self.assertTrue(self.run_tool("top", "--format", "json", stdin=text).out.isascii())
        self.assertIn("\x1b[2J\x9bx", self.functions(text))


if __name__ == "__main__":
    main()
