"""Pictures for a place: presets, exact sizes, chains, highlights, backgrounds and fonts."""

import re
import struct
import subprocess
import zlib
from random import Random
from xml.etree import ElementTree

from harness import BINARY, EXAMPLES, FIXTURES, ROOT, SVG, Case, main
from protobuf import Pprof

SERVER = (FIXTURES / "server.folded").read_text()
BOARD = (EXAMPLES / "board.collapsed").read_text()
CHAIN = "main;a;b;c;x 3\nmain;a;b;c;y 1\nmain;z 4\n"


def staircase(depth):
    """No two frames are equally wide, so nothing folds."""
    return "".join(";".join(f"f{i}" for i in range(n + 1)) + " 1\n" for n in range(depth))


def size_of(picture):
    return tuple(float(picture.root.get(side)) for side in ("width", "height"))


def rows_of(picture):
    return sorted({frame.y for frame in picture.frames})


def chunks_of(png):
    at, chunks = 8, {}
    while at < len(png):
        (size,) = struct.unpack_from(">I", png, at)
        name = png[at + 4 : at + 8].decode()
        chunks[name] = chunks.get(name, b"") + png[at + 8 : at + 8 + size]
        at += size + 12
    return chunks


class Documents(Case):
    def png(self, stdin, *arguments):
        return chunks_of(self.run_tool("--format=png", *arguments, stdin=stdin).out)

    def pixels(self, stdin, *arguments):
        return struct.unpack_from(">II", self.png(stdin, *arguments)["IHDR"])

    def pdf_info(self, stdin, *arguments):
        self.run_tool("-o", "out.pdf", *arguments, stdin=stdin)
        return subprocess.check_output(["pdfinfo", self.folder / "out.pdf"], text=True)


class Presets(Documents):
    def test_readme_is_830_wide_and_has_no_script(self):
        picture = self.picture(SERVER, "--preset=readme")
        self.assertEqual(size_of(picture)[0], 830)
        self.assertIsNone(picture.root.find(f".//{SVG}script"))
        self.assertEqual(self.pixels(SERVER, "--preset=readme")[0], 1660)

    def test_readme_stays_under_300_kb_and_says_what_that_cost(self):
        rng = Random(3)
        bushy = "".join(
            ";".join(f'ns::Type<"{rng.randrange(3)}">::é{depth}' for depth in range(30)) + " 1\n"
            for _ in range(900)
        )
        tall = ";".join(f"{'x' * 2000}{i}" for i in range(400)) + " 1\n"
        for text, remark in (bushy, "are left out"), (tall, "folded callers"):
            options = "--preset=readme", "--minwidth=0.1"
            markup = self.run_tool(*options, stdin=text).out
            self.assertLess(len(markup), 300_000)
            self.assertGreater(len(markup), 30_000)
            self.assertIn(remark, " ".join(self.picture(text, *options).words))

    def test_readme_counts_links_towards_its_300_kb(self):
        text = "".join(f"main;f{i} {1 + i % 7}\n" for i in range(900))
        links = "".join(f"f{i}\thref=https://example.com/{'x' * 300}\n" for i in range(900))
        flags = "--preset=readme", "--nameattr", self.file("links", links)
        self.assertLess(len(self.run_tool(*flags, stdin=text).out), 300_000)

    def test_readme_counts_outlines_towards_its_300_kb(self):
        text = "".join(";".join(f"{c}{i}" for c in "abcdef") + " 1\n" for i in range(300))
        flags = "--preset=readme", "--stroke-color=#000000"
        self.assertLess(len(self.run_tool(*flags, stdin=text).out), 300_000)

    def test_slide_is_full_hd_with_20_px_text_however_deep_the_graph(self):
        for text in "f 1\n", BOARD, staircase(300):
            picture = self.picture(text, "--preset=slide")
            self.assertEqual(size_of(picture), (1920, 1080))
            self.assertEqual(picture.by_id("frames").get("font-size"), "20")
        self.assertEqual(self.pixels(BOARD, "--preset=slide"), (1920, 1080))

    def test_column_and_page_are_their_width_in_points_with_7_pt_text(self):
        for preset, points in ("column", 240), ("page", 504):
            self.assertRegex(self.pdf_info(SERVER, "--preset", preset), rf"Page size: +{points} x")
            size = self.picture(SERVER, "--preset", preset).by_id("frames").get("font-size")
            self.assertAlmostEqual(float(size) * 72 / 96, 7, places=2)

    def test_an_option_wins_over_the_preset_in_any_order(self):
        for flags in ["--width=500", "--preset=readme"], ["--preset=readme", "--width=500"]:
            self.assertEqual(size_of(self.picture(SERVER, *flags))[0], 500)
        self.assertEqual(size_of(self.picture(SERVER, "--preset=slide", "--width=1280"))[1], 720)


class Sizes(Documents):
    def test_any_view_is_exactly_the_size_with_everything_inside(self):
        rng = Random(4)
        perf = (EXAMPLES / "shop.perf.txt").read_text()
        for view in ("flame", "icicle", "sandwich", "chart") * 6:
            width, height = rng.randint(400, 2000), rng.randint(300, 1200)
            text = perf if view == "chart" else rng.choice([BOARD, SERVER, staircase(80)])
            with self.subTest(view=view, width=width, height=height):
                picture = self.picture(text, "--view", view, f"--size={width}x{height}")
                self.assertEqual(size_of(picture), (width, height))
                for shape in picture.root.iter():
                    self.assertLessEqual(float(shape.get("y", 0)), height)
                    self.assertLessEqual(float(shape.get("x", 0)), width)
        self.assertEqual(self.pixels(SERVER, "--size=641x333"), (641, 333))
        self.assertEqual(self.pixels(SERVER, "--size=641x333", "--scale=2"), (1282, 666))

    def test_rows_tighten_and_then_callers_fold_so_that_nothing_is_cut(self):
        text = ";".join(f"c{i}" for i in range(10)) + ";" + staircase(20).replace("\n", "\n!")[:-1]
        text = text.replace("!", ";".join(f"c{i}" for i in range(10)) + ";")

        def fitted(height):
            picture = self.picture(text, f"--size=900x{height}", "--bare")
            rows = rows_of(picture)
            cuts = picture.root.findall(".//*[@class='fw-cut']")
            return len(rows), rows[1] - rows[0], len(cuts)

        # Margins take 23 px, and there are 31 rows.
        self.assertEqual(fitted(23 + 31 * 18), (31, 18, 0))
        self.assertEqual(fitted(23 + 31 * 16), (31, 16, 0))
        self.assertEqual(fitted(23 + 21 * 16), (21, 16, 0))
        self.assertEqual(fitted(23 + 10 * 16), (10, 16, 0))

    def test_the_footer_and_the_legend_give_way_before_the_graph_does(self):
        small, large = (self.picture(BOARD, "--size", size) for size in ("300x150", "900x500"))
        self.assertGreaterEqual(len(rows_of(small)), 3)
        self.assertEqual(small.words[1:], [small.caption])
        self.assertIn("other", large.words)
        self.assertIn("Width is share", " ".join(large.words))

    def test_matches_that_were_all_cut_are_mentioned(self):
        for depth, is_said in (3, True), (9, False):
            options = "--highlight=f7", "--pins=0", f"--max-depth={depth}"
            picture = self.picture(staircase(8), *options)
            self.assertEqual("No match is drawn" in " ".join(picture.words), is_said)

    def test_html_with_its_viewer_is_not_cut_to_a_size(self):
        free, bound = (
            self.run_tool("--format=html", *flags, stdin=staircase(40)).out
            for flags in ([], ["--size=400x300"])
        )
        self.assertTrue(free == bound)

    def test_a_size_that_cannot_work_is_refused(self):
        self.assert_fails("not even one row fits.*--bare", "--size=200x60", stdin=SERVER, status=2)
        for size in "800", "0x600", "800x600x2", "80.5x600":
            self.assert_fails("--size takes pixels", "--size", size, status=2)


class Chains(Documents):
    def test_callers_of_equal_width_share_the_row_of_their_callee(self):
        picture = self.picture(CHAIN, "--fold-chains")
        self.assertEqual([f.label for f in picture.frames], ["all", "main", "c +2", "x", "y", "z"])
        self.assertEqual(picture.frame("c").tooltip, "c (4 samples, 50.00%)")
        self.assertIn("+N: folded callers", picture.words[-1])

    def test_reversed_the_leaf_keeps_its_name(self):
        labels = [f.label for f in self.picture(CHAIN, "--fold-chains", "--reverse").frames]
        self.assertEqual(labels, ["all", "x +4", "y +4", "z +1"])

    def test_self_weight_a_thread_or_a_highlight_ends_a_chain(self):
        picture = self.picture(
            "[t tid=1];a;b;c;d 3\n[t tid=1];a 1\n", "--fold-chains", "--highlight=c"
        )
        self.assertEqual([f.label for f in picture.frames], ["all", "[t tid=1]", "a", "c +1", "d"])


class Looks(Documents):
    def test_a_highlight_keeps_its_colour_and_states_its_share_counting_recursion_once(self):
        text = "m;f;f;g 2\nm;h 6\n"
        plain, lit = self.picture(text), self.picture(text, "--highlight=^f$")
        self.assertEqual(lit.caption, "8 samples · 25.0% matches ^f$")
        kept = [a.name for a, b in zip(plain.frames, lit.frames) if a.fill == b.fill]
        self.assertEqual(kept, ["f", "f"])
        self.assertIn("matches no frame", self.run_tool("--highlight=zz", stdin=text).err)

    def test_bare_has_only_the_graph_but_keeps_a_caveat(self):
        self.assertEqual(self.picture(SERVER, "--bare").words, [])
        differences = bytes(Pprof(("cpu", "ms")).add("grew", 1).add("shrank", -1))
        self.assertIn("only differences", self.picture(differences, "--bare").words[0])

    def test_a_png_is_at_least_one_pixel_high(self):
        flags = "--preset=column", "--bare", "--height=2", "--minwidth=90%", "--scale=0.1"
        self.assertEqual(self.pixels("a 1\nb 1\n", *flags), (32, 1))

    def test_a_transparent_png_has_clear_corners_and_opaque_frames(self):
        chunks = self.png("f 1\n", "--background=transparent", "--bare", "--width=100")
        self.assertEqual(chunks["IHDR"][9], 6)  # RGBA
        rows = zlib.decompress(chunks["IDAT"])
        alpha = [[rows[y * 401 + 4 + 4 * x] for x in range(100)] for y in range(30)]
        self.assertEqual((alpha[0][0], alpha[20][50]), (0, 255))
        picture = self.picture("f 1\n", "--background=none")
        self.assertEqual(picture.root.find(f"{SVG}rect").get("fill"), "none")

    def test_a_dark_background_brings_the_dark_theme(self):
        picture = self.picture("f 1\n", "--background=#102030")
        self.assertEqual(picture.root.find(f"{SVG}rect").get("fill"), "#102030")
        self.assertEqual(picture.frames, self.picture("f 1\n", "--theme=dark").frames)

    def test_total_leaves_room_and_factor_multiplies_and_rounds(self):
        picture = self.picture("a 30\nb 10\n", "--total=80", "--factor=0.26")
        self.assertEqual(
            picture.tooltips,
            ["all (21 samples, 100%)", "a (8 samples, 37.50%)", "b (3 samples, 12.50%)"],
        )
        self.assertAlmostEqual(picture.frame("a").width, 1176 * 3 / 8 - 1)
        self.assertIn("ignored", self.run_tool("--total=5", stdin="a 30\n").err)


class Fonts(Documents):
    def test_an_installed_family_is_measured(self):
        """Each letter of DejaVu Sans Mono is 1233 units of 2048 wide."""
        picture = self.picture("iiiiiiiiii 1\n", "--fonttype", "Nowhere, 'dejavu sans mono'")
        self.assertTrue(picture.root.get("font-family").startswith("'DejaVu Sans Mono',"))
        label = picture.by_id("frames")[1][2]
        self.assertAlmostEqual(float(label.get("textLength")), 10 * 12 * 1233 / 2048, delta=0.1)
        self.run_tool("--fonttype=DejaVu Sans Mono", "-o", "a.pdf", stdin="f 1\n")
        self.assertIn(
            b"DejaVuSansMono", subprocess.check_output(["pdffonts", self.folder / "a.pdf"])
        )

    def test_a_missing_family_falls_back_with_a_warning(self):
        result = self.run_tool("--fonttype=No Such Font", stdin="f 1\n")
        self.assertIn("'No Such Font' is not installed", result.err)
        self.assertEqual(result.out, self.run_tool(stdin="f 1\n").out)


class Metadata(Documents):
    def test_an_svg_has_a_name_and_a_description(self):
        for flags in [], ["--static"], ["--bare"]:
            caption = "" if "--bare" in flags else " of 10 samples"
            markup = self.run_tool("--title=A & B", *flags, stdin="m;<f> 6\nm;g 3\nm 1\n").out
            root = ElementTree.fromstring(markup)
            self.assertEqual((root.get("role"), root.get("aria-label")), ("img", "A & B"))
            self.assertEqual(
                root.find(f"{SVG}desc").text,
                f"Flame Graph{caption}. Heaviest by self weight: <f> 60.0%, g 30.0%, m 10.0%.",
            )

    def test_a_png_has_its_resolution_and_a_pdf_its_title(self):
        per_metre = round(3 * 96 / 0.0254)
        self.assertEqual(
            struct.unpack(">IIB", self.png("f 1\n", "--scale=3")["pHYs"]), (per_metre, per_metre, 1)
        )
        self.assertRegex(self.pdf_info("f 1\n", "--title=Größe", "--bare"), "Title: +Größe\n")

    def test_static_pictures_share_no_id(self):
        one, two = (
            set(re.findall(r' id="(.*?)"', self.run_tool("--static", stdin=text).text))
            for text in ("abc 1\n", "xyz 1\n")
        )
        self.assertTrue(one and two)
        self.assertFalse(one & two)


class Gallery(Documents):
    def test_the_pictures_in_the_manual_are_what_its_commands_draw(self):
        subprocess.run([EXAMPLES / "draw-gallery", BINARY, self.folder], check=True)
        shown = re.findall(r"\(images/(.*?)\)", (ROOT / "docs/gallery.md").read_text())
        self.assertCountEqual([path.name for path in self.folder.iterdir()], shown)
        for path in self.folder.glob("*.svg"):
            with self.subTest(f"{path.name}: run ./dev gallery"):
                self.assertTrue(
                    path.read_bytes() == (ROOT / "docs/images" / path.name).read_bytes()
                )


if __name__ == "__main__":
    main()
