import shutil
import struct
import subprocess
import unittest

from harness import Case, Picture, main

TEXT = "main;parse 3\nmain;write 1\n"


def png_size(data):
    return struct.unpack(">II", data[16:24])


class Destinations(Case):
    def test_one_read_gives_several_formats_by_extension(self):
        self.run_tool("-o", "a.svg", "-o", "a.PNG", "-o", "a.pdf", stdin=TEXT)
        starts = {path.name: path.read_bytes()[:4] for path in self.folder.iterdir()}
        self.assertEqual(starts, {"a.svg": b"<?xm", "a.PNG": b"\x89PNG", "a.pdf": b"%PDF"})

    def test_format_beats_the_extension(self):
        self.run_tool("--format", "pdf", "-o", "a.out", stdin=TEXT)
        self.assertEqual((self.folder / "a.out").read_bytes()[:4], b"%PDF")
        self.assert_fails(r"a.jpg: .*--format svg\|html", "-o", "a.jpg", stdin=TEXT, status=2)

    def test_on_a_terminal_the_picture_goes_to_a_file(self):
        self.assertIn("wrote flamegraph.svg", self.run_on_terminal(self.file("in", TEXT)))
        self.assertEqual(len(Picture((self.folder / "flamegraph.svg").read_bytes()).frames), 4)


class Backends(Case):
    def test_a_png_is_twice_the_size_unless_pixels_are_asked_for(self):
        height = int(self.picture(TEXT).root.get("height"))
        for options, size in (
            ([], (2400, 2 * height)),
            (["--width", "800"], (800, height)),
            (["--width", "800", "--scale", "3"], (2400, 3 * height)),
        ):
            png = self.run_tool("--format", "png", *options, stdin=TEXT).out
            self.assertEqual(png_size(png), size)

    def test_static_svg_has_outlines_and_no_text(self):
        svg = self.run_tool("--static", stdin=TEXT).text
        self.assertIn("<path", svg)
        self.assertNotRegex(svg, "<text|<title|<script")

    def pdf_text(self, stdin):
        self.run_tool("-o", "a.pdf", stdin=stdin)
        return subprocess.check_output(["pdftotext", self.folder / "a.pdf", "-"], text=True)

    @unittest.skipUnless(shutil.which("pdftotext"), "needs poppler-utils")
    def test_a_pdf_has_selectable_text_in_an_embedded_font(self):
        words = self.pdf_text(TEXT + "main;Привет_0x7f->é 4\n").split()
        self.assertLessEqual({"parse", "37.5%", "Привет_0x7f->é"}, set(words))
        fonts = subprocess.check_output(["pdffonts", self.folder / "a.pdf"], text=True)
        self.assertRegex(fonts, r"FlamewrightSans-Regular .* yes yes yes")

    @unittest.skipUnless(shutil.which("pdftotext"), "needs poppler-utils")
    def test_other_scripts_are_drawn_with_system_fonts(self):
        if not subprocess.check_output(["fc-list", ":charset=65e5"]):
            self.skipTest("needs a CJK font")
        self.assertIn("日本語", self.pdf_text("main;日本語 1\n"))


if __name__ == "__main__":
    main()
