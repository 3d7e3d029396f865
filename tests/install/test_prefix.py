"""The recipes of docs/install.md and docs/library.md, on a checkout that is then deleted."""

import re
import shutil
import struct
import tempfile
from pathlib import Path

from checkout import QUICK, blocks, copy_source, shell
from harness import ENV, Case, Picture, main

EXAMPLES, STATIC = blocks("library.md", "sh")


class Installed(Case):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.prefix = Path(scratch.name) / "prefix"
        source = copy_source(Path(scratch.name) / "checkout")
        (recipe,) = blocks("install.md", "sh")
        shell(recipe.replace("~/.local", str(cls.prefix)), source, QUICK)
        shutil.rmtree(source)
        (cls.shared,) = cls.prefix.rglob("libflamewright.so")

    def setUp(self):
        super().setUp()
        examples = self.prefix / "share/doc/flamewright/docs/examples"
        shutil.copytree(examples, self.folder, dirs_exist_ok=True)

    def shell(self, script):
        env = {
            "PATH": f"{self.prefix / 'bin'}:{ENV['PATH']}",
            "PKG_CONFIG_PATH": self.shared.parent / "pkgconfig",
            "LD_LIBRARY_PATH": self.shared.parent,
        }
        return shell(script, self.folder, env)

    def test_the_command_needs_no_variable_and_no_font(self):
        self.file("a.folded", "main;parse 3\nmain 1\n")
        self.shell(f"env -i {self.prefix}/bin/flamewright a.folded -o a.svg -o a.png -o a.pdf")
        picture = Picture((self.folder / "a.svg").read_bytes())
        self.assertIn("parse (3 samples, 75.00%)", picture.tooltips)
        self.assertIn("parse", self.shell("pdftotext a.pdf -"))

    def test_the_man_page_completions_and_licences_are_where_they_are_looked_for(self):
        for path in (
            "man/man1/flamewright.1",
            "bash-completion/completions/flamewright",
            "zsh/site-functions/_flamewright",
            "fish/vendor_completions.d/flamewright.fish",
        ):
            self.assertIn("sandwich", (self.prefix / "share" / path).read_text())
        for path in ("CHANGELOG.md", "LICENSE", "fonts/OFL.txt"):
            self.assertTrue((self.prefix / "share/doc/flamewright" / path).is_file())

    def test_the_examples_build_and_draw(self):
        self.assertEqual(self.shell(EXAMPLES), "")
        self.assertIn(str(self.shared), self.shell("ldd file_to_png"))

        self.shell("flamewright shop.perf.txt --view icicle -o same.png")
        png = (self.folder / "shop.png").read_bytes()
        self.assertEqual(struct.unpack(">I", png[16:20]), (2400,))
        self.assertEqual(png, (self.folder / "same.png").read_bytes())

        tooltips = Picture((self.folder / "request.svg").read_bytes()).tooltips
        self.assertIn("query (75 ms, 75.00%)", tooltips)
        self.assertIn("pread (45 ms, 45.00%)", tooltips)

        self.assertIn("595 x 842", self.shell("pdfinfo board.pdf"))
        self.assertRegex(self.shell("pdftotext board.pdf -"), r"(?s)^Where the time went\n.*Board")

    def test_the_example_walks_rows_and_stacks(self):
        self.shell(EXAMPLES)
        said = self.shell("printf 'm;a 5\\nm;b;c 3\\nm;b;c;d 2\\n' > small && ./walk small")
        self.assertEqual(said.splitlines(), ["5 a", "3 c", "2 d", "mean depth: 2.70"])

    def test_the_examples_report_a_failure(self):
        self.shell(EXAMPLES)
        said = self.shell(
            "./file_to_png none a.png || echo $? >> statuses\n"
            "./own_page board.collapsed no/a.pdf || echo $? >> statuses\n"
            "./memory_to_svg 2>&1 >/dev/full || echo $? >> statuses"
        )
        self.assertRegex(said, "error: none: cannot open.*\nerror: no/a.pdf.*\nerror: .*No space")
        self.assertEqual((self.folder / "statuses").read_text().split(), ["1", "1", "1"])

    def test_the_static_library_links(self):
        self.shell(STATIC + "./file_to_png shop.perf.txt shop.png")
        self.assertNotIn("flamewright", self.shell("ldd file_to_png"))
        self.assertTrue((self.folder / "shop.png").read_bytes().startswith(b"\x89PNG"))

    def test_pkg_config_asks_for_no_library_that_is_loaded_on_use(self):
        flags = self.shell("pkg-config --libs --static flamewright")
        self.assertIn("-ljansson", flags)
        self.assertNotRegex(flags, "-l(archive|cairo|pango|png)")

    def test_neither_library_defines_a_name_outside_its_prefix(self):
        for listing in (f"-D {self.shared}", f"-g {self.shared.with_suffix('.a')}"):
            # C++'s inline functions are weak (V, W, u), and cannot clash.
            listed = self.shell(f"nm --defined-only {listing}")
            names = re.findall(r"^\w+ [^AVWu] (\w+)", listed, re.M)
            self.assertIn("fw_scene_new", names)
            ours = re.compile("fw_|_Z.*fw_boost_json")
            self.assertEqual([name for name in names if not ours.match(name)], [])

    def test_the_header_stands_alone_in_c_and_in_cxx(self):
        self.file("alone", "#include <flamewright.h>\nint main(void) { return !fw_version(); }\n")
        for compiler in ("gcc", "clang"):
            for language in ("c -std=c11", "c++ -std=c++11", "c++ -std=c++20"):
                with self.subTest(compiler=compiler, language=language):
                    self.shell(
                        f"{compiler} -x {language} -Wall -Wextra -pedantic -Werror alone "
                        f"-I{self.prefix}/include $(pkg-config --libs flamewright) && ./a.out"
                    )

    def test_pkg_config_and_the_command_give_one_version(self):
        version = self.shell("pkg-config --modversion flamewright")
        self.assertEqual(self.shell("flamewright --version"), f"flamewright {version}")


if __name__ == "__main__":
    main()
