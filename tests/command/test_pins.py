"""What a picture points at: hot spots, a diff's findings and notes; and how it keeps them."""

from harness import SVG, Case, Picture, main

SCATTERED = "main;a;alloc 100\nmain;b;alloc 200\nmain;b 250\nmain;c 435\nmain;rare 15\n"
BEFORE = "main;load;parse 1000\nmain;sum 6000\nmain;other 9000\n"
AFTER = "main;load;parse 2000\nmain;sum 3\nmain;other 9000\n"


def words_of(picture):
    return [text.text for text in picture.part("pins").iter(f"{SVG}text")]


def listed(picture, count):
    words = words_of(picture)[-3 * count :]
    return list(zip(words[::3], words[1::3], words[2::3]))


def rects_of(picture):
    keys = "x", "y", "width", "height"
    return [[float(r.get(key)) for key in keys] for r in picture.part("pins").iter(f"{SVG}rect")]


def edges_of(picture):
    return [(round(x), round(width)) for x, _, width, height in rects_of(picture) if height == 2]


def stems_of(picture):
    return [x + 0.5 for x, _, width, height in rects_of(picture) if width == 1 and height > 2]


def tower(name, depth):
    return ";".join(f"{name}{i}" for i in range(depth))


class HotSpots(Case):
    def test_the_list_has_the_functions_of_two_percent_by_self_weight_in_every_view(self):
        expected = [("1", "c", "43.5%"), ("2", "alloc", "30.0%"), ("3", "b", "25.0%")]
        for view in "--view=flame", "--inverted", "--reverse", "--sandwich=main":
            picture = self.picture(SCATTERED, view)
            self.assertEqual(listed(picture, 3), expected)
            self.assertEqual(len(list(picture.part("pins").iter(f"{SVG}circle"))), 6)

    def test_each_place_of_self_weight_has_an_edge_and_the_widest_has_the_pin(self):
        picture = self.picture(SCATTERED, "--width=1024", "--pins=3")
        self.assertEqual(edges_of(picture), [(12, 99), (312, 249), (112, 199), (562, 434)])
        self.assertTrue(112 < stems_of(picture)[1] < 312)

    def test_there_are_none_if_told_so_or_in_a_classic_or_bare_picture_unless_asked_for(self):
        for option in "--pins=0", "--colors=hot", "--bare":
            self.assertEqual(len(self.picture(SCATTERED, option).part("pins")), 0)
        asked = self.picture(SCATTERED, "--bare", "--pins=1")
        self.assertEqual(listed(asked, 1), [("1", "c", "43.5%")])

    def test_a_function_that_is_too_scattered_to_draw_is_pinned_where_it_is_heaviest(self):
        dust = "".join(f"main;z;f{i};copy {2 if i == 7 else 1}\n" for i in range(5000))
        picture = self.picture("main;a 5001\n" + dust)
        self.assertEqual(listed(picture, 2)[1][1:], ("copy", "50.0%"))
        self.assertGreaterEqual(max(stems_of(picture)), picture.frame("z").x)


class Fitting(Case):
    def test_a_preset_folds_callers_and_keeps_what_is_hot_with_its_true_figure(self):
        text = f"{tower('wrap', 700)};left 30\n{tower('wrap', 700)};{tower('deep', 90)};right 70\n"
        for preset in "readme", "slide", "column", "page":
            picture = self.picture(text, "--preset", preset)
            self.assertIn("left (30 samples, 30.00%)", picture.tooltips)
            self.assertIn("right (70 samples, 70.00%)", picture.tooltips)
            self.assertLess(len({frame.y for frame in picture.frames}), 17)
            self.assertTrue(any(" +" in frame.label for frame in picture.frames))

    def test_library_code_goes_before_the_users_own(self):
        stack = ";".join([tower("own", 6), tower("std::step", 20), "leaf"])
        names = [frame.name for frame in self.picture(f"{stack} 1\n", "--preset=readme").frames]
        self.assertLessEqual({f"own{i}" for i in range(6)} | {"leaf"}, set(names))

    def test_readme_stays_under_700_px_where_every_row_says_something(self):
        stairs = "".join(f"{tower('f', depth + 1)};leaf{depth} 1\n" for depth in range(60))
        for options in [], ["--height=40"], ["--view=chart"], ["--sandwich=f30"]:
            picture = self.picture(stairs, "--preset=readme", *options)
            self.assertLess(float(picture.root.get("height")), 700)

    def test_needles_end_in_dots_unless_the_user_says_what_to_leave_out(self):
        text = f"main;wide 995\nmain;{tower('thin', 50)} 5\n"
        picture = self.picture(text)
        self.assertEqual(picture.frames[-2].name, "thin3")
        self.assertEqual(len(list(picture.part("remarks").iter(f"{SVG}line"))), 1)
        for option in "--minwidth=0.5", "--max-depth=99", "--colors=hot":
            self.assertEqual(self.picture(text, option).frames[-2].name, "thin49")


class Notes(Case):
    def test_a_note_stands_on_the_widest_match_and_its_text_stays_text(self):
        picture = self.picture(SCATTERED, "--pins=0", "--width=1024", "--annotate=alloc=<b> n = 2")
        self.assertEqual(words_of(picture), ["<b> n = 2"])
        self.assertTrue(112 < stems_of(picture)[0] < 312)

    def test_a_noted_caller_is_not_folded(self):
        picture = self.picture(f"{tower('f', 90)} 1\n", "--preset=readme", "--annotate=^f7$=Look")
        self.assertIn("Look", words_of(picture))
        self.assertEqual(picture.frame("f7").tooltip, "f7 (1 samples, 100.00%)")

    def test_a_note_needs_its_text_and_warns_if_nothing_matches(self):
        self.assert_fails("--annotate takes PATTERN=TEXT", "--annotate=main", status=2)
        self.assertIn("--annotate", self.run_tool("--annotate=nope=x", stdin=SCATTERED).err)

    def test_a_highlight_too_narrow_for_a_label_is_named_and_the_legend_is_of_matches(self):
        text = "app::run;db::lock_row 1\napp::run;net::send 9999\n"
        self.assertIn("db::lock_row", words_of(self.picture(text, "--highlight=lock")))
        self.assertEqual(self.picture(text, "--highlight=send").words[2:-1], ["net"])


class Changes(Case):
    def diff(self, before, after, *arguments):
        files = self.file("old", before), self.file("new", after)
        return Picture(self.run_tool("diff", *files, "--format=svg", *arguments).out)

    def test_the_second_line_has_the_regression_before_a_larger_improvement(self):
        picture = self.diff(BEFORE, AFTER)
        self.assertEqual(
            picture.words[1],
            "Regression: parse, 1,000 to 2,000 samples (+100%). "
            "Improvement: sum, 6,000 to 3 samples (-99%).",
        )
        self.assertEqual(
            listed(picture, 2),
            [
                ("1", "parse", "1,000 to 2,000 samples (+100%)"),
                ("2", "sum", "6,000 to 3 samples (-99%)"),
            ],
        )
        self.assertEqual(len(stems_of(picture)), 2)

    def test_noise_is_no_finding(self):
        picture = self.diff(BEFORE, BEFORE.replace("9000", "9020"))
        self.assertEqual(picture.words[1], "No function changed beyond noise.")
        self.assertEqual(words_of(picture), [])

    def test_a_pair_has_both_sides_at_one_scale_and_in_the_same_colours(self):
        picture = self.diff("m;a::f 60\nm;b::g 40\n", "m;b::g 40\n", "--view=pair", "--width=1024")
        before, after = (f for f in picture.frames if f.name == "b::g")
        self.assertEqual((before.width, after.width, after.fill), (400, 400, before.fill))
        self.assertLess(before.y, after.y)
        self.assertEqual([f.width for f in picture.frames if f.name == "all"], [1000, 400])
        self.assertIn("After: 40 samples", picture.words)

    def test_a_pair_needs_two_sides(self):
        self.assert_fails("a pair needs", "--view=pair", stdin=BEFORE, status=2)


class Amounts(Case):
    def test_a_total_may_have_a_unit_which_must_suit_the_profile(self):
        for unit, total in ("ms", "2s"), ("ms", "2000"), ("bytes", "2kB"):
            picture = self.picture("a 500\n", "--unit", unit, "--total", total)
            self.assertRegex(picture.frame("a").tooltip, r"25\.00%")
        self.assert_fails("--total is in time", "--total=2s", stdin="a 500\n", status=2)

    def test_the_legend_never_says_zero_percent(self):
        picture = self.picture("app::run;lib::f 199\napp::run;tiny::g 1\n")
        self.assertEqual(picture.words[2:-1], ["lib", "100%", "tiny", "<1%", "app"])


class Terminal(Case):
    NAME = "ns::Table<" + ", ".join(["std::pair<int, long>"] * 6) + ">::find(int)"

    def test_names_are_short_however_wide_the_terminal_and_shares_have_bars(self):
        self.file("old", f"{self.NAME} 1000\nrest 3000\n")
        self.file("new", f"{self.NAME} 3000\nrest 3000\n")
        for command in ["top", "new"], ["diff", "old", "new"]:
            shown = self.run_on_terminal(*command, columns=250)
            self.assertRegex(shown, r"██▌ .* ns::Table::find ")
        failed = self.run_tool("check", "old", "new", "--columns=250", status=3).text
        self.assertIn("- ns::Table::find grew", failed)
        piped = self.run_tool("top", "new").text
        self.assertIn(self.NAME, piped)
        self.assertNotIn("█", piped)


if __name__ == "__main__":
    main()
