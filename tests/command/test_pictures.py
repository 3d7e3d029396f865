import re

from harness import SVG, Case, main

TEXT = "main;a;malloc 1\nmain;b;malloc;brk 1204\nmain;b 795\n"


class Views(Case):
    def test_tooltips_have_the_wording_that_scripts_parse(self):
        svg = self.run_tool(stdin=TEXT).text
        found = re.findall(r"<title>(.*?) \(([\d,]+) samples, ([\d.]+)%\)</title>", svg)
        self.assertEqual(
            sorted(found),
            [
                ("a", "1", "0.05"),
                ("all", "2,000", "100"),
                ("b", "1,999", "99.95"),
                ("brk", "1,204", "60.20"),
                ("main", "2,000", "100.00"),
                ("malloc", "1", "0.05"),
                ("malloc", "1,204", "60.20"),
            ],
        )
        self.assertIn("all (2,000 calls, 100%)", self.picture(TEXT, "--countname=calls").tooltips)

    def test_a_flame_grows_up_and_an_icicle_down(self):
        for options, step in ([], -18), (["--view", "icicle"], 18), (["--inverted"], 18):
            picture = self.picture(TEXT, *options)
            self.assertEqual(picture.frame("main").y - picture.frame("all").y, step)

    def test_reversed_stacks_merge_from_their_leaves(self):
        stacks = self.picture("m;a;x 1\nm;b;x 2\nm;b 4\n", "--reverse").stacks()
        self.assertEqual(
            stacks,
            {"x": "3", "x;a": "1", "x;a;m": "1", "x;b": "2", "x;b;m": "2", "b": "4", "b;m": "4"},
        )

    def test_the_search_for_detail_ends_whatever_the_least_width(self):
        nothing = self.picture("a;b;c 1 0\nd;e 2 0\n", "--minwidth=5000", "--detail=1")
        self.assertEqual(nothing.frames, [])
        root = self.picture(TEXT, "--minwidth=1e-320", "--max-depth=1", "--detail=4")
        self.assertEqual(root.tooltips, ["all (2,000 samples, 100%)"])

    def test_siblings_go_by_name_or_by_weight(self):
        for order, expected in ("name", "abc"), ("weight", "bca"):
            frames = self.picture("c 2\na 1\nb 3\n", "--order", order).frames[1:]
            self.assertEqual("".join(f.name for f in sorted(frames, key=lambda f: f.x)), expected)

    def test_thin_frames_are_left_out_but_keep_their_place(self):
        picture = self.picture("a 1\nb 99\n", "--minwidth", "12")
        self.assertEqual([(f.name, f.x) for f in picture.frames], [("all", 12), ("b", 23.76)])
        self.assertEqual(len(self.picture("a 1\nb 99\n", "--minwidth", "1%").frames), 3)


class Sandwich(Case):
    def halves(self, text, *arguments):
        picture = self.picture(text, *arguments)
        (bar,) = (g for g in picture.by_id("frames") if g[2].get("font-weight"))
        y = float(bar[1].get("y"))
        callers = sorted(frame.tooltip for frame in picture.frames if frame.y < y)
        callees = sorted(frame.tooltip for frame in picture.frames if frame.y > y)
        return callers, bar[0].text, callees

    def test_callers_are_above_and_callees_below(self):
        text = "m;a;f;x 1\nm;b;f;x 2\nm;b;f 3\nm 4\n"
        callers, bar, callees = self.halves(text, "--sandwich", "f")
        self.assertEqual(bar, "f (6 samples, 60.00%)")
        self.assertEqual([c[:4] for c in callers], ["a (1", "b (5", "m (1", "m (5"])
        self.assertEqual(callees, ["x (3 samples, 30.00%)"])
        svg = self.run_tool("--sandwich", "f", stdin=text).text
        self.assertIn("total 6 samples (60.0%) · self 3 samples (30.0%)", svg)

    def test_recursion_counts_once(self):
        text = "m;f;f;g 5\nm;a;b;a;b;c 5\n"
        for name in "f", "a":
            self.assertEqual(self.halves(text, "--sandwich", name)[1][:12], f"{name} (5 samples")
            self.assertEqual(self.functions(text)[name]["total"], 5)

    def test_eight_rows_of_callers_unless_more_are_asked_for(self):
        text = ";".join(f"c{i}" for i in range(20)) + ";f 1\n"
        self.assertEqual(len(self.halves(text, "--sandwich", "f")[0]), 8)
        self.assertEqual(len(self.halves(text, "--sandwich", "f", "--max-depth", "15")[0]), 15)

    def test_the_function_is_an_exact_name_else_one_match_else_an_error(self):
        text = "m;malloc 1\nm;_int_malloc 5\nm;op(int) 2\n"
        for wanted, name in ("malloc", "malloc"), ("int_m", "_int_malloc"), ("op(int)", "op(int)"):
            self.assertEqual(self.halves(text, "--sandwich", wanted)[1].split()[0], name)
        self.assertRegex(self.halves(text, "--view", "sandwich")[1], "^_int_malloc ")
        several = r"matches 2 functions.*\n +_int_malloc\n +malloc\n"
        self.assert_fails(several, "--sandwich", "alloc", stdin=text)
        self.assert_fails("matches no function", "--sandwich", "free(", stdin=text)


class Words(Case):
    def test_labels_tell_functions_apart(self):
        text = "m;com/acme/web/Codec.parse 5\nm;com/acme/web/Codec.write 5\nm;rest 90\n"
        picture = self.picture(text)
        for name in "parse", "write":
            self.assertEqual(picture.frame(f"com/acme/web/Codec.{name}").label, name)

    def test_users_text_stays_text(self):
        names = ["</script><b>", "]]>", "a&amp;\"'", "<!--"]
        text = "".join(f"main;{name} 3\n" for name in names).replace("&amp;", "&amp")
        text += "main;blk\x01x\u202e\uffff 3\n"
        options = "--title", "R&D <v2>", "--subtitle", "\x1b", "--notes", "run --fast -->-"
        picture = self.picture(text, *options, "--countname", "<n>")
        self.assertEqual(
            {frame.name for frame in picture.frames[2:]},
            {"</script><b>", "]]>", "a&amp\"'", "<!--", r"blk\x01x\u202e\uffff"},
        )
        self.assertEqual(picture.words[:3], ["R&D <v2>", r"\x1b", "15 <n>"])
        self.assertIn("<!-- NOTES: run - -fast", self.run_tool(*options, stdin=text).text)

    def test_shaped_labels_are_cut_to_their_box(self):
        names = "日本語の関数" * 9, "مرحبا بالعالم" * 9, "🔥👩‍👩‍👧" * 30, "e\u0301" * 90
        picture = self.picture("".join(f"{name} 1\n" for name in names), "--width", "700")
        for _, rect, text in picture.by_id("frames")[1:]:
            self.assertRegex(text.text, "[^\u200d]…$")
            self.assertLess(float(text.get("textLength")), float(rect.get("width")) - 4)
            self.assertGreater(float(text.get("textLength")), float(rect.get("width")) / 3)

    def test_the_header_names_the_file_and_the_legend_gives_self_shares(self):
        path = self.file("app.folded", "io/netty/A.f;sys_[k] 30\nio/netty/A.f 60\n[unknown] 10\n")
        self.assertEqual(
            self.picture("", path).words[:-1],
            ["app.folded", "100 samples", "io.netty", "60%", "kernel", "30%", "other", "10%"],
        )

    def test_the_legend_has_seven_groups_and_any_more_of_five_percent(self):
        words = self.picture("".join(f"p{i}::f {i + 1}\n" for i in range(10))).words
        self.assertEqual(words[2:-1:2], ["p9", "p8", "p7", "p6", "p5", "p4", "p3", "p2", "other"])
        self.assertEqual(self.picture(TEXT).words[:-1], ["Flame Graph", "2,000 samples"])


class Themes(Case):
    def test_auto_is_light_without_styles_and_dark_on_request(self):
        auto, light, dark = (self.picture(TEXT, "--theme", t) for t in ("auto", "light", "dark"))
        self.assertEqual(auto.frames, light.frames)
        style = auto.root.find(f"{SVG}style").text
        rules = style.partition("prefers-color-scheme:dark")[2]
        for by_day, by_night in zip(light.frames, dark.frames):
            self.assertIn(f'[fill="{by_day.fill}"]{{fill:{by_night.fill}}}', rules)
        self.assertNotIn("@media", dark.root.find(f"{SVG}style").text)
        self.assertEqual(dark.root.find(f"{SVG}rect").get("fill"), "#0d1117")

    def test_every_view_of_a_profile_has_the_same_colours(self):
        text = "".join(f"main;p{i}::f {i + 1}\n" for i in range(6))
        flame = self.picture(text)
        for i in range(6):
            sandwich = self.picture(text + f"p{i}::f;x 1\n", "--sandwich", "x")
            self.assertEqual(sandwich.frame(f"p{i}::f").fill, flame.frame(f"p{i}::f").fill)

    def test_nothing_but_font_and_dark_theme_depends_on_styles(self):
        for element in self.picture(TEXT).root.iter():
            self.assertIsNone(element.get("style"))


if __name__ == "__main__":
    main()
