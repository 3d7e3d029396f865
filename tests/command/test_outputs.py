import os
import resource
import shutil
import struct
import subprocess
import threading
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

    def test_a_link_is_followed_and_permissions_are_kept(self):
        target = self.file("real.svg", "old")
        target.chmod(0o640)
        (self.folder / "link.svg").symlink_to("real.svg")
        self.run_tool("-o", "link.svg", stdin=TEXT)
        self.assertTrue((self.folder / "link.svg").is_symlink())
        self.assertEqual((target.read_text()[:5], target.stat().st_mode & 0o777), ("<?xml", 0o640))

    def test_a_fifo_and_standard_output_are_written_in_place(self):
        expected = self.run_tool(stdin=TEXT).out
        self.assertEqual(self.run_tool("-o", "/dev/stdout", stdin=TEXT).out, expected)
        fifo, received = self.folder / "fifo", []
        os.mkfifo(fifo)
        reader = threading.Thread(target=lambda: received.append(fifo.read_bytes()), daemon=True)
        reader.start()
        self.run_tool("-o", fifo, stdin=TEXT)
        reader.join()
        self.assertEqual(received, [expected])


class Failures(Case):
    def assert_keeps_old_file(self, pattern, *arguments, **options):
        old = self.file("old.svg", "precious")
        self.assert_fails(pattern, "-o", old, *arguments, **options)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["precious"])

    def test_bad_input(self):
        self.assert_keeps_old_file("empty")
        self.assert_keeps_old_file("unknown format", stdin="hello\n")

    def test_another_output_that_cannot_be_written(self):
        self.assert_keeps_old_file("no/a.png: cannot write: .*folder", "-o", "no/a.png", stdin=TEXT)
        self.assert_keeps_old_file("No space left", "-o", "/dev/full", stdin=TEXT)

    def test_a_disk_that_fills_in_mid_write(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.assert_keeps_old_file("old.svg: cannot write", stdin=TEXT, preexec_fn=limit)

    def test_a_png_past_its_limit(self):
        arguments = "-o", "a.png", "--width", "40000"
        self.assert_keeps_old_file("32,767 px.*--width", *arguments, stdin=TEXT)

    def test_a_full_standard_output(self):
        with open("/dev/full", "wb") as full:
            self.assert_fails("No space left", stdin=TEXT, stdout=full)

    def test_an_output_that_is_also_an_input(self):
        path = self.file("profile", TEXT)
        self.assert_fails("also an input", path, "-o", "profile", status=2)
        self.assertEqual(path.read_text(), TEXT)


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

    def test_no_fonts_and_no_home_change_nothing(self):
        bare = {"FONTCONFIG_FILE": str(self.file("fonts.conf", "<fontconfig/>")), "HOME": "/none"}
        for name in "svg", "png", "pdf":
            expected = self.run_tool("--format", name, stdin=TEXT)
            self.assertEqual(self.run_tool("--format", name, stdin=TEXT, env=bare), expected)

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
