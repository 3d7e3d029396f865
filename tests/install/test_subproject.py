"""The subproject of docs/library.md. Clang builds it, since all else is built with gcc."""

import shutil

from checkout import QUICK, blocks, copy_source, shell
from harness import EXAMPLES, Case, Picture, main


class Subproject(Case):
    def test_a_parent_builds_it_without_warnings_and_links_either_library(self):
        copy_source(self.folder / "subprojects/flamewright")
        shutil.copy(EXAMPLES / "memory_to_svg.c", self.folder)
        self.file("meson.build", *blocks("library.md", "meson"))

        for library in ("shared", "static"):
            with self.subTest(library):
                said = shell(
                    "meson setup build --wrap-mode=forcefallback -Dflamewright:werror=true\n"
                    f"meson configure build -Dflamewright:default_library={library}\n"
                    "ninja -C build\n"
                    "build/memory_to_svg > request.svg",
                    self.folder,
                    {**QUICK, "CC": "clang", "CXX": "clang++"},
                )
                self.assertNotRegex(said, "(?i)warning:")
                linked = shell("ldd build/memory_to_svg", self.folder, {})
                self.assertEqual("libflamewright.so.1" in linked, library == "shared")
                picture = Picture((self.folder / "request.svg").read_bytes())
                self.assertIn("parse (20 ms, 20.00%)", picture.tooltips)
        self.assertFalse((self.folder / "build/subprojects/flamewright/tests").exists())


if __name__ == "__main__":
    main()
