from harness import OPTION, Case, Picture, main

TEXT = "main;a 3\n"


class Usage(Case):
    def test_wrong_usage_exits_with_two_and_names_the_option(self):
        for arguments, pattern in (
            (["--bogus"], "no option --bogus; see .*--help"),
            (["help", "nonsense"], "no command 'nonsense'"),
            (["-qx"], "no option -qx"),
            (["--width"], "--width"),
            (["--width", "wide"], "--width takes a number from 100 to 100000, not 'wide'"),
            (["--view", "pie"], "--view takes one of flame, icicle, sandwich"),
            (["--minwidth", "-1"], "--minwidth takes"),
            (["--encoding", "klingon"], "--encoding takes"),
            (["--input-format", "x"], "--input-format takes one of .*folded"),
            (["--format", "json"], r"--format takes svg\|html"),
            (["top", "--reverse"], "--reverse means nothing to `top`"),
            (["top", "--top", "1.5"], "whole number"),
            (["--sandwich", "a", "--reverse"], "leave out --reverse"),
        ):
            with self.subTest(arguments):
                self.assert_fails(pattern, *arguments, stdin=TEXT, status=2)

    def test_options_may_come_anywhere_and_in_either_form(self):
        path = self.file("top", TEXT)
        expected = self.run_tool("draw", "--title", "é", "--view", "icicle", "top").out
        self.assertEqual(self.run_tool(path, "--view=ICICLE", "--title=é").out, expected)
        self.assertIn("é", expected.decode())

    def test_flamegraph_pl_flags_may_be_spelled_as_it_allows(self):
        full = ["--colors", "java", "--inverted", "--title", "X", "--width", "500"]
        expected = self.run_tool(*full, stdin=TEXT).out
        for words in (
            "--color=java --inv -title X --wid 500",
            "--COLORS java -Inverted --TITLE=X -w 500",
            "-c java -vi -ti=X -width=500",
        ):
            with self.subTest(words):
                self.assertEqual(self.run_tool(*words.split(), stdin=TEXT).out, expected)

    def test_an_ambiguous_prefix_lists_the_candidates(self):
        listed = "--font is ambiguous.* --fontsize, --fonttype, --fontwidth$"
        self.assert_fails(listed, "--font=9", status=2)
        self.assert_fails("-r is ambiguous.* --random, --reverse$", "-r", status=2)

    def test_other_options_may_not_be_shortened(self):
        for word in ("--vie=icicle", "-view=icicle", "--VIEW=icicle", "--colordiff"):
            self.assert_fails("there is no option", word, stdin=TEXT, status=2)

    def test_an_exact_name_wins_over_a_prefix(self):
        self.assert_fails("--to takes a time", "--to", "x", status=2)
        self.assert_fails("--total takes an amount", "--tot", "x", status=2)

    def test_a_value_or_a_file_is_never_taken_for_a_flag(self):
        self.file("--inv", TEXT)
        self.run_tool("--tit", "--font", "-sub", "--", "-qo", "-r", "--format=svg", "--", "--inv")
        words = Picture((self.folder / "-r").read_bytes()).words
        self.assertLessEqual({"--font", "--"}, set(words))

    def test_a_flag_takes_true_or_false_after_an_equals_sign(self):
        text = "main;pthread_cond_wait 5\nmain;work 1\n"
        self.file("config.json", '{"no-idle": true}')
        self.assertEqual(self.top(text, "--no-idle=true")["total"], 1)
        self.assertEqual(self.top(text, "--config", "config.json")["total"], 1)
        self.assertEqual(self.top(text, "--config", "config.json", "--no-idle=false")["total"], 6)
        self.assertIn("warning", self.run_tool("-q", "--quiet=false", stdin=text + "x\n").err)
        for word in ("--no-idle=banana", "--quiet=", "--inv=1"):
            self.assert_fails("takes true or false", word, stdin=text, status=2)

    def test_a_value_may_join_its_letter_but_a_long_name_is_not_taken_for_that(self):
        self.run_tool("-qoa.svg", "-o=b.svg", stdin=TEXT)
        self.assert_fails("did you mean --order", "-order", "weight", stdin=TEXT, status=2)
        self.assert_fails("did you mean --output", "-ouput", "c.svg", stdin=TEXT, status=2)
        self.assertCountEqual([path.name for path in self.folder.iterdir()], ["a.svg", "b.svg"])

    def test_after_two_dashes_a_commands_name_is_a_file(self):
        for name in ("top", "help"):
            self.file(name, TEXT)
            self.assertIn("all (3 samples, 100%)", self.picture("", "--", name).tooltips)

    def test_a_side_file_is_a_path_of_any_bytes_and_fails_alike_in_a_config(self):
        self.file("n\udcff", "a\ttitle=Mine\n")
        self.assertIn(b"Mine", self.run_tool("--nameattr", "n\udcff", stdin=TEXT).out)
        self.file("config.json", '{"nameattr": "none"}')
        for words in ("--nameattr none", "--config config.json"):
            self.assert_fails("none", *words.split(), stdin=TEXT, status=1)

    def test_a_file_may_start_with_a_dash(self):
        self.file("-x", TEXT)
        self.assertEqual(self.top("", "--", "-x")["total"], 3)

    def test_a_mistyped_word_gets_the_nearest_match(self):
        self.file("config.json", '{"no_idle": true}')
        text = "[worker tid=1];main;shop::checksum 3\n"
        for words, status, meant in (
            ("tpo --sort total", 2, "`top`"),
            ("help sumary", 2, "`summary`"),
            ("--colour=java", 2, "--colors"),
            ("--depth 3", 2, "--max-depth"),
            ("--config config.json", 2, '"no-idle"'),
            ("--view icicel", 2, "'icicle'"),
            ("--format pgn", 2, "'png'"),
            ("--input-format foldid", 2, "'folded'"),
            ("--hide-kind kernal", 2, "'kernel'"),
            ("--colors jaav", 2, "'java'"),
            ("--metric smaples", 1, "'samples'"),
            ("--sandwich chekcsum", 1, "'shop::checksum'"),
            ("--focus Checksum", 1, "'shop::checksum'"),
            ("--root mian", 1, "'main'"),
            ("--thread wroker", 1, "'[worker tid=1]'"),
            ("--highlight mian", 0, "'main'"),
            ("check --budget mian=5%", 0, "'main'"),
        ):
            with self.subTest(words):
                said = self.run_tool(*words.split(), stdin=text, status=status).err
                self.assertTrue(said.endswith(f"did you mean {meant}?\n"), said)

    def test_nothing_is_suggested_for_a_word_that_is_near_nothing_or_is_right(self):
        for words in ("missing.folded", "--metric zebra", "--focus zebra", "--focus a --root b"):
            with self.subTest(words):
                said = self.run_tool(*words.split(), stdin="a 1\nb 1\n", status=1).err
                self.assertNotIn("did you mean", said)

    def test_a_file_whose_name_is_nearly_a_command_is_read(self):
        self.file("tpo", TEXT)
        self.assertIn("all (3 samples, 100%)", self.picture("", "tpo").tooltips)

    def test_a_config_takes_only_true_or_false_for_a_flag_and_cannot_ask_for_help(self):
        for config, pattern in (
            ('{"quiet": "no"}', "--quiet takes true or false, not 'no'"),
            ('{"help": true}', "only on the command line"),
        ):
            self.file("config.json", config)
            self.assert_fails(pattern, "--config", "config.json", stdin=TEXT, status=2)

    def test_help_fits_two_screens_and_says_how_much_more_there_is(self):
        commands = self.commands()
        self.assertEqual(len(commands), 11)
        for words in [[], *([command] for command in commands)]:
            with self.subTest(words):
                short = self.run_tool(*words, "--help").text
                whole = self.run_tool(*words, "--help-all").text
                self.assertEqual(self.run_tool("help", *words).text, short)
                self.assertIn("flamewright ", short.splitlines()[2])
                self.assertLessEqual(len(short.splitlines()), 48)
                self.assertLessEqual(max(map(len, (short + whole).splitlines())), 80)
                more = len(OPTION.findall(whole)) - len(OPTION.findall(short))
                self.assertIn(f"--help-all lists {more} more", short)

    def test_each_command_has_its_own_help(self):
        general, top = self.run_tool("--help").text, self.run_tool("top", "-h").text
        self.assertRegex(general, r"(?s)perf script \| flamewright.*  top .*--sandwich")
        self.assertIn("--sort", top)
        self.assertNotIn("--sandwich", top)

    def test_run_bare_on_a_terminal_it_does_not_wait(self):
        self.assertIn("Usage:", self.run_on_terminal())

    def test_version(self):
        self.assertRegex(self.run_tool("--version").text, r"^flamewright \d+\.\d+\.\d+\n$")


if __name__ == "__main__":
    main()
