"""Standing in for flamegraph.pl and inferno-flamegraph."""

import colorsys
import re
import shutil
import subprocess
import unittest
from collections import Counter
from pathlib import Path

from harness import EXAMPLES, FIXTURES, SVG, Case, Picture, main

TEXT = "main;parse 3\nmain;print 1\n"
XLINK = "{http://www.w3.org/1999/xlink}"
DEBIAN_COPY = Path("/usr/share/perl5/Devel/NYTProf/flamegraph.pl")  # libdevel-nytprof-perl
ORIGINAL = DEBIAN_COPY if DEBIAN_COPY.exists() else shutil.which("flamegraph.pl")
HUES = dict(red=0, orange=33, yellow=60, lime=82, green=120, aqua=180, blue=240, purple=300)


def channels(fill):
    return tuple(bytes.fromhex(fill[1:]))


def degrees(fill):
    return 360 * colorsys.rgb_to_hsv(*channels(fill))[0]


def hue(fill):
    return min(HUES, key=lambda name: abs((degrees(fill) - HUES[name] + 180) % 360 - 180))


def tooltips(markup):
    """By the pattern that scripts apply to the raw file."""
    return Counter(re.findall(r"<title>(.*?) \(([\d,]+) samples, ([\d.]+)%\)</title>", markup))


@unittest.skipUnless(ORIGINAL, "flamegraph.pl is not installed")
class Original(Case):
    def assert_same_tooltips(self, text):
        for flags in ([], ["--reverse"], ["--inverted"], ["--factor=3", "--total=9000"]):
            for width in ("0", "0.1", "5"):
                with self.subTest(flags=flags, width=width):
                    arguments = [*flags, "--minwidth", width]
                    theirs = subprocess.check_output(
                        ["perl", ORIGINAL, *arguments], input=text.encode()
                    ).decode()
                    ours = self.run_tool(*arguments, stdin=text).text
                    self.assertGreater(len(tooltips(theirs)), 3)
                    self.assertEqual(tooltips(ours), tooltips(theirs))

    def test_tooltips_equal_those_of_flamegraph_pl(self):
        folded = ("plain.folded", "server.folded", "wall.collapsed")
        for path in (*(FIXTURES / name for name in folded), EXAMPLES / "board.collapsed"):
            # Debian's copy is too old for suffixes, turns <> into (), and knows no comments.
            text = re.sub(r"(?m)_\[[01ijkw]\]|[<>]|^#.*\n", "", path.read_text("utf-8"))
            with self.subTest(path.name):
                self.assert_same_tooltips(text)

    def test_awkward_names_and_large_counts_read_the_same(self):
        self.assert_same_tooltips('a&b;"q";it\'s 1234\na&b;x (y, 5%) 1\nПривет;é 4321\n')


class Palettes(Case):
    def fills(self, text, *arguments):
        return {frame.name: frame.fill for frame in self.picture(text, *arguments).frames}

    def assert_hues(self, palette, expected):
        text = ";".join(expected) + ";leaf 1\n"
        for theme in ("light", "dark"):
            frames = self.picture(text, "--colors", palette, "--theme", theme).frames
            frames.sort(key=lambda frame: -frame.y)
            self.assertEqual(dict(zip(expected, (hue(f.fill) for f in frames[1:]))), expected)

    def test_a_plain_palette_keeps_its_hue_in_both_themes(self):
        own = {name: name for name in HUES if name != "lime"}
        for palette, expected in {**own, "io": "blue", "wakeup": "aqua"}.items():
            self.assert_hues(palette, {f"f{n}": expected for n in range(30)})

    def test_hot_and_mem_spread_over_their_ranges(self):
        text = "".join(f"f{n} 1\n" for n in range(100))
        for palette, low, high in (("hot", 0, 60), ("mem", 120, 190)):
            found = sorted(map(degrees, self.fills(text, "--colors", palette).values()))
            self.assertTrue(low <= found[0] < low + 10 and high - 20 < found[-1] <= high, found)

    def test_java_is_coloured_by_suffix_and_by_the_look_of_a_name(self):
        self.assert_hues(
            "java",
            {
                **{"a_[j]": "green", "b_[i]": "aqua", "c_[1]": "lime", "d_[0]": "green"},
                **{"Ljava/util/Map.get": "green", "e:::f": "green", "Heap::grow": "yellow"},
                **{"sys_read_[k]": "orange", "malloc": "red"},
            },
        )

    def test_js_tells_scripts_from_built_ins_and_native_code(self):
        self.assert_hues(
            "js",
            {
                **{"f /a/b_[j]": "green", "g_[j]": "aqua", "v8::Run": "yellow", "read": "red"},
                **{"h /a/b.js:3": "green", "Builtin:Call": "aqua", "sys_read_[k]": "orange"},
            },
        )

    def test_perl_python_and_rust_tell_their_libraries_by_name(self):
        self.assert_hues(
            "perl",
            {"A::b": "yellow", "Perl_run": "green", "x.pl": "green", "k_[k]": "orange", "c": "red"},
        )
        self.assert_hues(
            "python",
            {
                **{"f (/lib/python3.11/site-packages/a.py)": "aqua", "<frozen os>": "yellow"},
                **{"g (/lib/python3.11/json.py)": "yellow", "h (/pythonic/a.py)": "red"},
            },
        )
        self.assert_hues(
            "rust",
            {"app`std::rt::run": "orange", "<core::A as B>::f": "orange", "a::b": "aqua"},
        )
        self.assert_hues("rust", {"mystd::f": "aqua", "main": "yellow"})

    def test_a_file_counts_as_part_of_the_name(self):
        profile = (
            '{"nodes":[{"id":1,"callFrame":{"functionName":"(root)"},"children":[2]},{"id":2,'
            '"callFrame":{"functionName":"run","url":"file:///app/a.js","lineNumber":1}}],'
            '"startTime":0,"endTime":20,"samples":[2,2],"timeDeltas":[5,5]}'
        )
        self.assertEqual(hue(self.fills(profile, "--colors=js")["run"]), "green")

    def test_merged_states_take_the_colour_that_async_profiler_gives_them(self):
        for weights, state in (
            ({"i": 1, "j": 2}, "i"),
            ({"i": 1, "j": 3}, "j"),
            ({"1": 2, "0": 2}, "1"),
            ({"0": 2, "j": 1, "i": 1}, "0"),
            ({"0": 2, "1": 2, "j": 1}, "j"),
        ):
            text = "".join(f"m;f_[{key}];g {weight}\n" for key, weight in weights.items())
            for palette in ("--colors=java", "--colors=js"):
                alone = self.fills(f"m;f_[{state}];g 1\n", palette)
                self.assertEqual(self.fills(text, palette)["f"], alone["f"], weights)

    def test_chain_marks_wakers_and_adds_no_separator(self):
        picture = self.picture("a;f;--;f;b 2\nc 1\n", "--colors=chain")
        found = sorted((f.name, hue(f.fill)) for f in picture.frames if f.name != "--")
        self.assertEqual(
            found,
            [("a", "blue"), ("all", "blue"), ("b", "aqua"), ("c", "blue")]
            + [("f", "aqua"), ("f", "blue")],
        )
        self.assertEqual(picture.frame("--").tooltip, "-- (2 samples, 66.67%)")

    def test_separators_are_grey(self):
        for flag in ("--colors=java", "--colordiffusion", "--cp"):
            fills = self.fills("a;-;b;--;c 1\n", flag)
            self.assertEqual((fills["-"], fills["--"]), ("#c8c8c8", "#a0a0a0"))

    def test_hash_goes_by_the_ends_of_a_name_and_wins_over_random(self):
        text = "".join(f"get_{n}_all 1\n" for n in range(20))
        fills = self.fills(text, "--hash", "--random")
        self.assertEqual(len({fills[name] for name in fills if name != "all"}), 1)
        self.assertGreater(len(set(self.fills(text, "--deterministic").values())), 5)

    def test_random_repeats_for_one_input_and_only_it_varies_with_the_input(self):
        one, two = ("".join(f"f{n} {weight}\n" for n in range(20)) for weight in (1, 2))
        self.assertEqual(self.fills(one, "--random"), self.fills(one, "--random"))
        self.assertNotEqual(self.fills(one, "--random"), self.fills(two, "--random"))
        for flag in ("--hash", "--deterministic", "--colors=hot"):
            self.assertEqual(self.fills(one, flag), self.fills(two, flag))

    def test_diffusion_is_redder_where_heavier(self):
        fills = self.fills("a 80\nb 18\nc 2\n", "--colordiffusion")
        self.assertEqual({hue(fill) for fill in fills.values()}, {"red"})
        self.assertTrue(channels(fills["a"])[1] < channels(fills["b"])[1] < channels(fills["c"])[1])

    def test_the_background_follows_the_palette_unless_it_is_given(self):
        for arguments, expected in (
            ("--colors=hot", ["#f9f9f9", "#f9f9dc"]),
            ("--colors=io", ["#f9f9f9", "#ececff"]),
            ("--colors=mem", ["#f7faf7", "#e9fbe9"]),
            ("--colors=red", ["#fbfbfb", "#efefef"]),
            ("--bgcolors=#123456 --bgcolor=blue", ["#f9f9f9", "#ececff"]),
            ("--colors=hot --bgcolors=#FAFAFA", ["#fafafa"]),
            ("--colors=hot --bgcolors=none", ["none"]),
        ):
            root = self.picture(TEXT, *arguments.split()).root
            stops = [stop.get("stop-color") for stop in root.iter(f"{SVG}stop")]
            self.assertEqual(stops or [root.find(f"{SVG}rect").get("fill")], expected)

    def test_a_wrong_name_lists_the_right_ones(self):
        self.assert_fails("auto, hot, .*rust, .*orange, not 'x'", "--colors=x", status=2)
        self.assert_fails("yellow, blue, green, grey", "--bgcolors=#12", status=2)


class PaletteMap(Case):
    def lines(self):
        return (self.folder / "palette.map").read_text().splitlines()

    def test_colours_are_written_in_order_and_then_hold(self):
        text = "main;X->y;sys_read_[k] 1\n"
        first = self.run_tool("--cp", "--colors=java", stdin=text).out
        entries = dict(line.rsplit("->", 1) for line in self.lines())
        self.assertEqual(list(entries), ["", "X->y", "main", "sys_read_[k]"])
        fill = Picture(first).frame("X->y").fill
        self.assertEqual(entries["X->y"], "rgb(%d,%d,%d)" % channels(fill))
        self.assertEqual(self.run_tool("--cp", "--colors=java", stdin=text).out, first)
        self.assertEqual(self.picture(text, "--cp", "--colors=blue").frame("X->y").fill, fill)

    def test_given_colours_are_exact_and_every_line_is_kept(self):
        old = ["zeta->rgb(1,2,3)", "parse->rgb(10, 20, 130)", "print->teal", "stray", "->#ff0000"]
        self.file("palette.map", "\ufeff" + "\r\n\r\n".join(old))
        for theme in ("light", "dark"):
            result = self.run_tool("--cp", "--theme", theme, stdin=TEXT)
            self.assertRegex(result.err, r"palette.map:\d: 'print->teal' is ignored.*1 more")
            picture = Picture(result.out)
            self.assertEqual(picture.frame("parse").fill, "#0a1482")
            self.assertEqual(picture.frame("all").fill, "#ff0000")
        (added,) = Counter(self.lines()) - Counter(old)
        self.assertRegex(added, r"^main->rgb\(")
        self.assertEqual(len(self.lines()), len(old) + 1)

    def test_a_suffix_tells_entries_apart(self):
        self.file("palette.map", "read->rgb(0,0,1)\nread_[k]->rgb(0,0,2)\nf_[j]->rgb(0,0,3)\n")
        frames = self.picture("read;read_[k];f_[j] 1\nread;read_[k];f_[i] 9\n", "--cp").frames
        self.assertEqual([f.fill for f in frames[1:]], ["#000001", "#000002", "#000003"])

    def test_auto_keeps_the_default_colours(self):
        text = "a::f;b::g 1\n"
        kept = self.picture(text, "--cp", "--colors=auto", "--bare")
        self.assertEqual(kept.frames, self.picture(text, "--bare").frames)

    def test_a_map_that_cannot_be_read_is_left_alone(self):
        content = "main->rgb(1,2,3)\n".encode("utf-16")
        path = self.file("palette.map", content)
        self.assert_fails("palette.map: .*UTF-8", "--cp", stdin=TEXT)
        self.assertEqual(path.read_bytes(), content)

    def test_without_cp_it_is_not_touched(self):
        self.run_tool("--colors=hot", stdin=TEXT)
        self.assertEqual(list(self.folder.iterdir()), [])


class NameAttributes(Case):
    def containers(self, attributes, text=TEXT, warning="^$"):
        result = self.run_tool("--nameattr", self.file("attrs", attributes), stdin=text)
        self.assertRegex(result.err, warning)
        return {item[0].text: item for item in Picture(result.out).by_id("frames")}

    def test_every_key_has_its_effect_and_values_stay_text(self):
        found = self.containers(
            '\ufeffparse\ttitle=<a> & "b"\thref=x.html?a=1&b="2"\tid=p\ta_extra=rel="next"\r\n\r\n'
            'print\ttitle=P\tclass="hot x"\tg_extra=data-a="1 <2>" b=\'"\'\ta_extra=c="3"\n'
            "main\ttitle=M\thref=https://example.org/javascript:\ttarget=_blank\n"
            "\ttitle=Everything\n"
        )
        link = found['<a> & "b"']
        self.assertEqual(link.tag, f"{SVG}a")
        self.assertEqual(
            link.attrib,
            {f"{XLINK}href": 'x.html?a=1&b="2"', "id": "p", "rel": "next", "target": "_top"},
        )
        self.assertEqual(found["P"].attrib, {"class": "hot x", "data-a": "1 <2>", "b": '"'})
        self.assertEqual(found["M"].get("target"), "_blank")
        self.assertIn("Everything", found)

    def test_what_could_run_fetch_or_break_the_file_is_left_out(self):
        links = ["javascript:f()", " JaVaScRiPt:f()", "java\rscript:f()", "\x01data:text/html,x"]
        extras = [
            *('onclick="f()"', "ONLOAD=f()", 'style="fill:red"', 'href="x"', 'xlink:HREF="x"'),
            *('fill="URL(x)"', r'mask="\75rl(x)"', 'xmlns="x"', 'xml:base="x"', 'a:b="1"'),
            *('1a="1"', 'a>b="1"', '"><script>', 'ID="again"', 'b="unclosed'),
        ]
        fields = [f"href={link}" for link in (*links, '"javascript:f()"')]
        for field in (*fields, *(f"g_extra={extra}" for extra in extras), "onclick=f()"):
            with self.subTest(field):
                found = self.containers(f"\nparse\ttitle=T\tid=p\t{field}\n", warning="attrs:2: ")
                self.assertEqual((found["T"].tag, found["T"].attrib), (f"{SVG}g", {"id": "p"}))

    def test_names_match_as_the_profile_spells_them(self):
        found = self.containers(
            "read_[k]\ttitle=K\nf_[j]\ttitle=J\n_Z3foov\ttitle=C\nwrite\ttitle=U\n",
            "read;read_[k];write_[k];f_[j];_Z3foov 1\n",
        )
        self.assertEqual(
            {title.split()[0] for title in found}, {"all", "read", "K", "write", "J", "C"}
        )

    def test_a_line_without_a_tab_is_reported_once_and_fails_only_under_strict(self):
        arguments = ["--nameattr", self.file("attrs", "parse title=T\n")]
        result = self.run_tool(*arguments, "--format=html", stdin="f_[j] 1\n")
        self.assertEqual(result.err.count("attrs:1: 'parse title=T' is ignored"), 1)
        self.assert_fails("a tab", *arguments, "--strict", stdin=TEXT)

    def test_a_missing_file_is_an_error(self):
        self.assert_fails("absent.*check the path", "--nameattr=absent", stdin=TEXT)


class Flags(Case):
    def test_base_keeps_stacks_from_its_deepest_call_even_as_leaf_or_root(self):
        text = "main;a+;b 1\nmain;c;a+;d 2\nmain;a+ 4\na+;x;a+;b 8\na+;x 16\nmain;a+b 32\ne;f 64\n"
        expected = {"a+": "31", "a+;b": "9", "a+;d": "2", "a+;x": "16"}
        self.assertEqual(self.picture(text, "--base", "a+").stacks(), expected)
        self.file("config.json", '{"base": ["a+", "f"]}')
        both = self.picture(text, "--config=config.json").stacks()
        self.assertEqual(both, {**expected, "f": "64"})

    def test_base_means_the_same_before_and_after_raw_names(self):
        text = "main;_Z3foov;a 3\nmain;b 1\n"
        for flags in ("--base=_Z3foov", "--raw-names"), ("--raw-names", "--base=_Z3foov"):
            stacks = self.picture(text, *flags).stacks()
            self.assertEqual(stacks, {"_Z3foov": "3", "_Z3foov;a": "3"})

    def test_some_are_other_names_for_our_own(self):
        trace = '[{"name":"f","ph":"X","ts":0,"dur":5,"pid":1,"tid":1}]'
        for theirs, ours in (("--flamechart", "--view=chart"), ("--no-javascript", "--no-script")):
            expected = self.run_tool(ours, stdin=trace).out
            self.assertEqual(self.run_tool(theirs, stdin=trace).out, expected)

    def test_some_have_nothing_to_do(self):
        flags = "--no-sort --pretty-xml --truncate-text-right -vvv --fontwidth=0.7 --negate"
        expected = self.run_tool(stdin=TEXT)
        self.assertEqual(self.run_tool(*flags.split(), "--colors=auto", stdin=TEXT), expected)
        self.assert_fails("--fontwidth takes a number", "--fontwidth=wide", status=2)


if __name__ == "__main__":
    main()
