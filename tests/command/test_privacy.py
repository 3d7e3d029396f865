"""No byte of any output holds a secret, a home folder, or what an option removed."""

import gzip
import json
import re
import subprocess
import zlib

import harness
import test_firefox as firefox
import test_speedscope as speedscope
import test_trace as trace
import test_v8 as v8
from jfr_writer import Chunk
from protobuf import Pprof

URL = "https://bob:hunter2@example.com/app.js?token=SECRET#ANCHOR"
URL_SECRETS = "bob", "hunter2", "token=", "SECRET", "ANCHOR"
PICTURES = "-o", "a.svg", "-o", "a.html", "-o", "a.png", "-o", "a.pdf"
TABLES = "-o", "a.txt", "-o", "a.json", "-o", "a.csv", "-o", "a.md"


def unpack(path):
    """A file's bytes, with all that is compressed in it, and the text of a PDF."""
    data = path.read_bytes()
    if path.suffix == ".gz":
        return gzip.decompress(data)
    if path.suffix == ".pdf":
        for stream in re.findall(rb"/FlateDecode.*?stream\n(.*?)endstream", data, re.S):
            data += zlib.decompressobj().decompress(stream)
        for command in (["pdftotext", path, "-"], ["pdfinfo", path]):
            data += subprocess.run(command, capture_output=True, check=True).stdout
    return data


class Case(harness.Case):
    def written(self, *commands):
        """From each output of each command, its messages included, to the bytes in it."""
        outputs = {}
        for command in commands:
            before = set(self.folder.rglob("*"))
            result = self.run_tool(*command)
            label = " ".join(map(str, command))
            outputs[label] = result.out + result.err.encode()
            for path in set(self.folder.rglob("*")) - before:
                if path.is_file():
                    outputs[f"{path.name} of {label}"] = unpack(path)
                    path.unlink()
        return outputs

    def published(self, data, *options):
        """All that is made to be shown to others."""
        self.file("in", data if isinstance(data, (str, bytes)) else bytes(data))
        commands = [
            ("in", *PICTURES),
            ("in", "--view", "sandwich", "-o", "a.svg"),
            ("in", "--reverse", "--preset", "readme", "-o", "a.svg", "-o", "a.html"),
            ("diff", "in", "in", "-o", "a.svg", "-o", "a.html", "-o", "a.md"),
            ("check", "in", "in", "-o", "a.xml", "-o", "a.md"),
            ("report", "in", "-o", "site"),
            ("report", "in", "--baseline", "in", "-o", "site"),
            ("top", "in", "-o", "a.md"),
        ]
        return self.written(*((*command, *options) for command in commands))

    def everything(self, data, *options, has_time=False):
        outputs = self.published(data, *options)
        commands = [(name, "in", *TABLES) for name in ("top", "tree", "summary", "info")]
        commands += [("diff", "in", "in", *TABLES), ("check", "in", "in", *TABLES)]
        commands += [("convert", "in", "-o", "a.folded", "-o", "a.pb.gz", "-o", "a.json")]
        if has_time:
            commands += [("in", "--view", "chart", *PICTURES), ("tree", "in", "--calls", *TABLES)]
        return {**outputs, **self.written(*((*command, *options) for command in commands))}

    def assert_lacks(self, outputs, *words):
        found = [
            f"{word} in {name}"
            for name, data in outputs.items()
            for word in words
            if word.encode() in data
        ]
        self.assertEqual(found, [])

    def assert_some_hold(self, outputs, word, *names):
        """Shows that the search would find a word in each of these files."""
        holders = {name.split()[0] for name, data in outputs.items() if word.encode() in data}
        self.assertLessEqual(set(names), holders)


def in_each_format(path):
    """Profiles of one function, in a file at `path`."""
    pprof = Pprof(("cpu", "nanoseconds"))
    pprof.add([pprof.location(pprof.function("work", path))], 5, labels={"page": path})
    threads = firefox.thread(["work"], name=path, time=[0])
    details = {"work": {"isJS": True, "file": path}}
    frames = [{"name": "work", "file": path}]
    return {
        "v8": v8.chain(("work", path, 3, 4)),
        "folded": f"main;work ({path}:3) 5\n",
        "perf": f"node 10 1.0: 1000 cycles:\n\t1000 JS:*work {path}:3:4 (/tmp/perf-10.map)\n\n",
        "pprof": bytes(pprof),
        "firefox": json.dumps(firefox.processed(threads, details=details)),
        "speedscope": speedscope.document(
            speedscope.sampled([[0]], [5], name=path), frames=frames, name=f"run {path}"
        ),
        "trace": trace.trace(trace.span(f"load {path}", 0, 10), trace.named("thread", path)),
    }


class Urls(Case):
    def test_no_output_holds_credentials_a_query_or_a_fragment(self):
        for name, data in in_each_format(URL).items():
            with self.subTest(name):
                outputs = self.everything(data, has_time=name != "pprof")
                self.assert_lacks(outputs, *URL_SECRETS)
                self.assert_some_hold(outputs, "example.com/app.js", "a.html", "a.json", "a.pb.gz")

    def test_raw_names_keeps_them(self):
        self.assertEqual(self.functions(v8.chain(("f", URL)), "--raw-names")["f"]["file"], URL)

    def test_only_the_private_parts_go(self):
        cases = {
            URL: "https://example.com/app.js",
            "f (https://x.org/a.js?k=1:12:5)": "f (https://x.org/a.js:12:5)",
            "f (https://x.org/a.js?k=(1)&t=S:12)": "f (https://x.org/a.js:12)",
            "https://x.org/a.js#t=S:12:5": "https://x.org/a.js:12:5",
            "https://x.org/a.js?db=host:5432": "https://x.org/a.js",
            "https://x.org?SECRET": "https://x.org",
            "https://TOKEN@x.org:8080/@scope/a.js": "https://x.org:8080/@scope/a.js",
            "postgres://bob:p@ss@db/shop": "postgres://db/shop",
            "redis://bob:a/b?c@db:6379/0": "redis://db:6379/0",
            "http://u:p@[::1]:80/a?b": "http://[::1]:80/a",
            "//bob:pw@x.org/a.js": "//x.org/a.js",
            "blob:https://bob:pw@x.org/1": "blob:https://x.org/1",
            "copy ftp://a:b@x/1?k=S to ftp://c:d@y/2#S": "copy ftp://x/1 to ftp://y/2",
            "https://proxy.org/https://bob:pw@x.org/a": "https://proxy.org/https://x.org/a",
            "GET /cart?token=S": "GET /cart",
            "GET /find?q=two words&token=S done": "GET /find done",
            "/back#access_token=S": "/back",
            "https://x.org/a;jsessionid=S": "https://x.org/a",
            "app.js?3f9a": "app.js",
        }
        ordinary = [
            "webpack://@scope/app/./src/a.js",
            "https://unpkg.com/@scope/a@1.2/a.js",
            "Foo::Bar#valid?",
            "lib/user.rb:User#name=",
            "File.exist?",
            "clojure.core/nil?",
            "?run@Job@@QEAAXXZ",
            "app.dll!?run@Job@@QEAAXXZ",
            "shop::run::{closure#0}",
            "memcpy@@GLIBC_2.14",
            r"RegExp: ^https?:\/\/(a.b?c|d)$",
        ]
        cases.update({name: name for name in ordinary})
        for given, shown in cases.items():
            with self.subTest(given):
                data = speedscope.document(speedscope.sampled([[0]], [5]), frames=[given])
                self.assertEqual(self.selves(data), {shown: 5})

    def test_a_file_url_loses_its_query_too(self):
        data = v8.chain(("f", "file:///app/my%20job?SECRET#x", 3, 4))
        self.assertEqual(self.functions(data)["f"]["file"], "/app/my job")

    def test_a_message_that_quotes_the_input_holds_none(self):
        text = f"main;a 5\n{'x' * 36};{URL} oops\nmain;b 5\n"
        said = self.run_tool("top", stdin=text).err
        self.assertIn("https://example.com", said)
        self.assert_lacks({"message": said.encode()}, *URL_SECRETS)


class Homes(Case):
    def test_nothing_published_names_the_user(self):
        for name, data in in_each_format("/home/alice/acme/app.js").items():
            with self.subTest(name):
                outputs = self.published(data)
                self.assert_lacks(outputs, "alice")
                self.assert_some_hold(outputs, "~/acme/app.js", "a.svg", "a.html", "summary.json")

    def test_the_lanes_of_a_chart_do_not(self):
        self.file("in", in_each_format("/home/alice/acme/app.js")["trace"])
        self.assert_lacks(self.written(("in", "--view", "chart", *PICTURES)), "alice")

    def test_tables_and_converted_files_keep_the_path_that_opens_the_file(self):
        path = "/home/alice/acme/app.js"
        converted = self.run_tool("convert", "--format", "pprof", stdin=v8.chain(("f", path))).out
        self.assertEqual(self.functions(converted)["f"]["file"], path)

    def test_each_kind_of_home_becomes_a_tilde(self):
        homes = [
            "/home/alice",
            "/Users/alice.smith",
            "/root",
            "/var/home/alice",
            "/data/users/alice",
            "../../home/alice",
            "file:///home/alice",
            "webpack:///Users/alice",
            "C:/Users/Alice Smith",
            "/c:/users/alice",
            "/mnt/c/Users/Alice Smith",
        ]
        cases = {f"f ({home}/acme/a.js:3)": "f (~/acme/a.js:3)" for home in homes}
        for home in (r"C:\Users\Alice Smith", r"\\?\D:\users\alice", r"\\wsl$\Debian\home\alice"):
            cases[rf"f ({home}\acme\a.js:3)"] = "f (~/acme/a.js:3)"
        cases[r"C:\\Users\\alice\\acme\\a.js"] = "~/acme/a.js"
        cases["require::/home/alice/a.php"] = "require::~/a.php"
        cases["cp /home/alice/a /home/bob"] = "cp ~/a ~"
        cases["http://localhost/@fs/Users/alice/a.js"] = "http://localhost/@fs~/a.js"
        ordinary = [
            "/app/src/home/page/a.js",
            "app/(shop)/home/page/a.js",
            "https://x.org/home/page/a.js",
            "https://home/page/a.js",
            "com/acme/home/ui/Page.draw",
            "GET /home/feed",
            "/users/42/cart",
            "/home/index.js",
        ]
        cases.update({name: name for name in ordinary})
        for given, shown in cases.items():
            with self.subTest(given):
                data = speedscope.document(speedscope.sampled([[0]], [5]), frames=[given])
                self.assertEqual(self.picture(data).frames[1].name, shown)

    def test_options_take_the_real_path_and_do_not_repeat_it(self):
        name = "f (/home/alice/acme/a.py:3)"
        self.file("in", f"main;{name} 3\nmain;g 1\n")
        self.file("attributes", f"{name}\ttitle=mine\n")
        for option, value, expected in [
            ("--focus", "/home/alice/acme", "1 outside the focus (~/acme)"),
            ("--highlight", "/home/alice/acme", "75.0% matches ~/acme"),
            ("--sandwich", name, "f (~/acme/a.py:3) (3 samples"),
            ("--nameattr", "attributes", "<title>mine</title>"),
        ]:
            with self.subTest(option):
                svg = self.run_tool("in", option, value).text
                self.assertIn(expected, svg)
                self.assertNotIn("alice", svg)

    def test_a_function_is_the_same_under_two_homes(self):
        before = self.file("a", "main;f (/home/alice/a.py:3) 300\n")
        after = self.file("b", "main;f (/Users/bob/a.py:3) 300\n")
        rows = self.report("diff", "", before, after)["functions"]
        totals = [(row["before"]["total"], row["after"]["total"]) for row in rows]
        self.assertEqual(totals, [(300, 300), (300, 300)])


def recording():
    """Four milliseconds on two threads. Each name is a word that no output has of its own."""
    chunk = Chunk()
    threads = chunk.thread("Zebra", 1), chunk.thread("Yak", 2)
    for time, thread, stack in [
        (0, 0, "Shop.serve Shop.Okapi"),
        (1, 1, "Shop.serve Shop.Lemur Shop.Tapir"),
        (2, 0, "Shop.serve Shop.Okapi"),
        (3, 0, "Shop.serve Shop.Ibex"),
    ]:
        chunk.sample(stack.split(), thread=threads[thread], startTime=time * 10**6)
    stack, thread = ["Shop.serve", "Shop.Marmot"], chunk.thread("Walrus", 3)
    return chunk.add("jdk.ObjectAllocationSample", stack, thread, weight=64)


class Removed(Case):
    def assert_gone(self, options, *words):
        outputs = self.everything(recording(), *options.split(), has_time=True)
        self.assert_lacks(outputs, *words)
        self.assert_some_hold(outputs, "Shop.serve", "a.svg", "a.pdf", "a.pb.gz", "report.pdf")

    def test_without_an_option_the_page_has_it_all(self):
        self.file("in", bytes(recording()))
        outputs = self.written(("in", "-o", "a.html"))
        for word in ("Zebra", "Yak", "Okapi", "Lemur", "Tapir", "Ibex", "Marmot"):
            self.assert_some_hold(outputs, word, "a.html")

    def test_merged_threads(self):
        self.assert_gone("--threads merge", "Zebra", "Yak", "Walrus")

    def test_other_threads(self):
        self.assert_gone("--thread Zebra", "Yak", "Lemur", "Tapir", "Walrus", "Marmot")

    def test_hidden_functions_and_threads(self):
        self.assert_gone("--hide Okapi --hide Yak --focus Okapi|Tapir", "Okapi", "Yak", "Ibex")

    def test_hidden_kinds(self):
        self.assert_gone("--hide-kind thread", "Zebra", "Yak", "Walrus")

    def test_former_names(self):
        self.assert_gone("--rename Okapi=x --rename Zebra=y", "Okapi", "Zebra")

    def test_excluded_stacks_with_the_callers_that_only_they_have(self):
        self.assert_gone("--exclude Tapir", "Tapir", "Lemur", "Yak")

    def test_idle_stacks(self):
        self.assert_gone("--idle Tapir", "Tapir", "Lemur", "Yak")

    def test_what_is_outside_a_range(self):
        self.assert_gone("--to 0.5ms", "Tapir", "Lemur", "Yak", "Ibex")

    def test_other_metrics(self):
        self.assert_gone("--metric cpu", "Marmot", "Walrus")

    def test_other_labels(self):
        pprof = Pprof(("cpu", "nanoseconds"))
        pprof.add("main;Okapi", 5, labels={"user": "Zebra"})
        pprof.add("main;Lemur", 5, labels={"user": "Yak"})
        self.assert_lacks(self.everything(pprof, "--label", "user=Zebra"), "Lemur", "Yak")

    def test_what_is_above_the_root(self):
        outputs = self.everything("Okapi;main;work 5\nLemur 1\n", "--root", "main", has_time=True)
        self.assert_lacks(outputs, "Okapi", "Lemur")

    def test_a_bare_picture_has_no_title_or_caption(self):
        self.file("Okapi", "main;work 5\nLemur 1234\n")
        options = "--bare", "--focus", "work|Tapir", "--subtitle", "Ibex", *PICTURES
        outputs = self.written(("Okapi", *options), ("diff", "Okapi", "Okapi", *options))
        self.assert_lacks(outputs, "Okapi", "Tapir", "Ibex", "1,234", "outside the focus")


if __name__ == "__main__":
    harness.main()
