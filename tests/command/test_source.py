"""`source`, the search for source files, and lines and links in pages and reports."""

import subprocess

from harness import FIXTURES, Case, Picture, main

PROFILE = "main (/build/app/main.py:1);work (/build/app/job.py:7) 90\n"
PROFILE += "main (/build/app/main.py:1);work (/build/app/job.py:8) 10\n"
TEXT = "".join(f"\tstep_{n} = a < b\n" for n in range(1, 31))
LINK = "--link=https://example.com/blob/abc/{file}#L{line}"


class Source(Case):
    def put(self, path, content=TEXT):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        return self.file(path, content)

    def rows(self, stdin, *arguments):
        return self.report("source", stdin, "--top=1", *arguments)["lines"]

    def text_at(self, line, stdin, *arguments):
        return next(row.get("text") for row in self.rows(stdin, *arguments) if row["line"] == line)


class Listing(Source):
    def test_each_line_has_its_text_and_figures_and_the_hot_one_is_marked(self):
        lines = FIXTURES / "lines"
        arguments = lines / "orders.jfr.gz", "--source", lines, "--function=^Orders.valid$"
        rows = {row["line"]: row for row in self.rows(b"", *arguments)}
        self.assertEqual([rows[n]["total"] for n in (6, 7, 8)], [0, 94, 145])
        self.assertEqual([rows[n].get("mark") for n in (6, 8)], [None, "hot"])
        self.assertRegex(self.run_tool("source", *arguments).text, r"145  >> +8 +return o.email")

    def test_without_the_source_the_lines_stand_alone(self):
        found = [(row["line"], row["self"], row.get("text")) for row in self.rows(PROFILE)]
        self.assertEqual(found, [(7, 90, None), (8, 10, None)])
        self.assertIn("--source", self.run_tool("source", stdin=PROFILE).text)

    def test_files_as_users_save_them_give_the_same_text(self):
        for content in TEXT, "\ufeff" + TEXT.replace("\n", "\r\n"):
            self.put("job.py", content)
            self.assertEqual(self.text_at(7, PROFILE), "    step_7 = a < b")

    def test_source_stays_text_in_a_terminal_in_markdown_and_in_a_picture(self):
        self.put("job.py", "\n" * 6 + "x = `|<img>\x1b[2J\n")
        self.assertIn(r"\x1b[2J", self.run_tool("source", stdin=PROFILE).text)
        self.assertNotIn("<img>", self.run_tool("source", "--format=markdown", stdin=PROFILE).text)
        picture = Picture(self.run_tool("source", "--format=svg", stdin=PROFILE).out)
        self.assertIn(r"x = `|<img>\x1b[2J", picture.words)

    def test_no_lines_or_no_such_function_is_an_error_that_says_so(self):
        self.assert_fails("has no lines", "source", stdin="a;b 1\n")
        self.assert_fails("matches no function", "source", "--function=nope", stdin=PROFILE)
        self.assert_fails("a folder that exists", "source", "--source=nope", status=2)


class Search(Source):
    def test_the_file_with_the_longest_matching_end_is_taken(self):
        self.put("one/job.py", "wrong\n" * 9)
        self.put("two/deep/app/job.py")
        self.assertIn("step_7", self.text_at(7, PROFILE, "--source=one", "--source=two"))

    def test_of_two_that_match_equally_neither_is_taken(self):
        self.put("a/job.py")
        self.put("b/job.py")
        self.assertIsNone(self.text_at(7, PROFILE))

    def test_no_path_in_a_profile_leads_outside_the_folders_or_to_a_hidden_file(self):
        secret = self.put("secret.py")
        self.put("src/.hidden/key.py")
        (self.folder / "src/link.py").symlink_to(secret)
        (self.folder / "src/up").symlink_to(self.folder)
        for path in secret, "../secret.py", "link.py", "up/secret.py", ".hidden/key.py":
            self.assertIsNone(self.text_at(1, f"f ({path}:1) 1\n", "--source=src"), path)


class Publishing(Source):
    def published(self, *options):
        self.run_tool("report", "-o", "out", *options, stdin=PROFILE)
        pdf = subprocess.check_output(["pdftotext", self.folder / "out/report.pdf", "-"], text=True)
        return [pdf] + [(self.folder / "out" / n).read_text() for n in ("index.html", "summary.md")]

    def test_text_goes_in_only_with_source_and_only_around_lines_with_weight(self):
        self.put("job.py")
        for content in self.published():
            self.assertNotIn("step_", content)
        for content in self.published("--source=."):
            self.assertIn("step_7", content)
            self.assertNotIn("step_20", content)

    def test_a_link_has_the_path_within_the_folder(self):
        self.put("pkg/job.py")
        for command in ["top", "--lines"], ["source"]:
            text = self.run_tool(*command, "--format=markdown", LINK, stdin=PROFILE).text
            self.assertIn("](https://example.com/blob/abc/pkg/job.py#L7)", text)

    def test_a_name_cannot_break_out_of_a_link(self):
        stdin = "f (../a b)[x].py:3) 1\n"
        text = self.run_tool("top", "--lines", "--format=markdown", LINK, stdin=stdin).text
        self.assertIn("(https://example.com/blob/abc/a%20b%29%5Bx%5D.py#L3)", text)

    def test_only_http_and_https_with_a_fixed_host_will_do(self):
        for link in "javascript:alert('{file}')", "file:///{file}", "https://{file}", "http://a/":
            self.assert_fails("--link takes an http", "top", "--link", link, status=2)


if __name__ == "__main__":
    main()
