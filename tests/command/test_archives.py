"""Files as they are mailed: compressed, in archives, and in UTF-16."""

import bz2
import gzip
import io
import lzma
import os
import random
import subprocess
import tarfile
import zipfile

import test_jfr as jfr
import test_pprof as pprof
from harness import Case, main
from samples import SAMPLES

ONE = b"main;a 3\nmain;b 1\n"
TWO = b"main;b 5\nmain;c 2\n"
BOTH = {"a": 3, "b": 6, "c": 2}
PROSE = b"Recorded on the staging host.\nAsk if anything is unclear.\n"


def through(*command):
    return lambda data: subprocess.check_output(command, input=data)


zstd = through("zstd", "-qc")
COMPRESSORS = {
    "gzip": gzip.compress,
    "zstd": zstd,
    "xz": lzma.compress,
    "bzip2": lambda data: bz2.compress(data, 1),
    "lz4": through("lz4", "-qc", "-B4"),
}


def tar(members, kind=tarfile.PAX_FORMAT):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=kind) as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return packed.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return packed.getvalue()


def stored(members):
    return zipped(members, zipfile.ZIP_STORED)


ARCHIVERS = {
    "zip": zipped,
    "stored zip": stored,
    "tar": tar,
    "GNU tar": lambda members: tar(members, tarfile.GNU_FORMAT),
    **{f"tar, {name}": lambda m, pack=pack: pack(tar(m)) for name, pack in COMPRESSORS.items()},
}


def noise(lines):
    """Stacks of weight 1,000 that compress badly."""
    names = random.Random(1)
    return b"".join(b"main;f%x 1000\n" % names.getrandbits(64) for _ in range(lines))


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]


class Compressed(Case):
    def test_each_kind_reads_as_the_clean_file_from_a_file_or_a_pipe(self):
        for name, pack in COMPRESSORS.items():
            with self.subTest(name):
                self.assertEqual(self.selves(pack(ONE)), {"a": 3, "b": 1})
                self.assertEqual(self.selves("", self.file("in", pack(ONE) + pack(TWO))), BOTH)
                self.assert_fails("the input is empty", stdin=pack(b""))

    def test_a_cut_gives_whole_lines_and_one_warning(self):
        for name, pack in COMPRESSORS.items():
            with self.subTest(name):
                packed = pack(noise(20_000))
                warning = rf"\A.*the {name} data is truncated.*\n\Z"
                cut = packed[: len(packed) * 3 // 4]
                weights = self.selves(cut, "--top=20000", warning=warning)
                self.assertEqual(set(weights.values()), {1000})
                self.assertGreater(len(weights), 8000)
                self.assert_fails("truncated", stdin=packed[:12])

    def test_damage_is_refused(self):
        for name, pack in COMPRESSORS.items():
            with self.subTest(name):
                packed = pack(noise(2000))
                self.assert_fails(f"{name} data is damaged", stdin=flipped(packed, 9000))

    def test_what_follows_the_data_is_not_dropped_in_silence(self):
        for data in bz2.compress(ONE) + TWO, tar({"a": ONE}) + tar({"b": TWO}):
            self.assertEqual(self.top(data, warning="ignored what follows")["total"], 4)

    def test_eight_layers_are_undone_and_no_more(self):
        data = ONE
        for _ in range(2):
            data = zstd(tar({"b": zipped({"a": gzip.compress(data)})}))
        self.assertEqual(self.top(data)["total"], 4)
        self.assert_fails("limit of 8 layers", stdin=gzip.compress(data))

    def test_libarchive_is_loaded_only_when_needed_and_starts_no_program(self):
        def trace(data):
            env = {"LD_DEBUG": "files", "PATH": "/none"}
            return self.run_tool("top", stdin=data, env=env).err

        self.assertNotIn("libarchive", trace(gzip.compress(ONE)))
        for name in "zstd", "xz", "bzip2", "lz4":
            self.assertIn("libarchive", trace(COMPRESSORS[name](ONE)))

    def test_a_libarchive_that_cannot_be_loaded_is_named(self):
        env = self.hide_library("libarchive.so.13")
        self.assert_fails("zstd .*libarchive.* is missing; install", stdin=zstd(ONE), env=env)


class Archives(Case):
    def test_every_format_reads_as_the_clean_file(self):
        samples = {name: text.encode() for name, text in SAMPLES.items()}
        samples |= {"pprof": pprof.labelled(), "jfr": bytes(jfr.simple())}
        for name, data in samples.items():
            with self.subTest(name):
                clean = self.report("tree", data, "-q")
                self.assertEqual(self.report("tree", zipped({"x": zstd(data)}), "-q"), clean)

    def test_profiles_are_added_and_other_files_are_named(self):
        others = {
            "run/README.md": b"Lines look like this:\n\nmain;a 1000\n",
            "__MACOSX/run/._one.txt": b"\0\5\x16\7 1\n",
            "run/build": b"build 42\n",
            "run/app": b"\177ELF\2\1\1\0",
            "run/meta.json": b'{"host": "a"}',
            "run/tsconfig.json": b'{"strict": true // a comment\n}',
            "run/cut.json": b'{"host":',
            "run/empty": b"",
            "run/notes": PROSE,
        }
        members = {"run/one.txt": ONE, **others, "long" * 40 + "/two.gz": gzip.compress(TWO)}
        for name, pack in ARCHIVERS.items():
            with self.subTest(name):
                self.assertEqual(self.selves(pack(members), "--strict", warning="skipped"), BOTH)
                said = self.run_tool("top", self.file("in", pack(members))).err
                named = said.strip().partition("in: skipped what is no profile: ")[2].split(", ")
                self.assertEqual(set(named), set(others))
                self.assertEqual(os.listdir(self.folder), ["in"])

    def test_the_real_tools_folders_and_links_add_nothing(self):
        (self.folder / "run").mkdir()
        self.file("run/one", ONE)
        self.file("run/two", TWO)
        streamed = subprocess.check_output("zip -qr - run".split(), cwd=self.folder)
        self.assertEqual(self.selves(streamed), BOTH)
        # Some builds of zip cannot write a link to a pipe.
        (self.folder / "run/soft").symlink_to("one")
        for command in "zip -qry a.zip", "zip -qry0 stored.zip", "tar --format=v7 -cf v7.tar":
            with self.subTest(command):
                subprocess.run([*command.split(), "run"], cwd=self.folder, check=True)
                data = (self.folder / command.split()[-1]).read_bytes()
                self.assertEqual(self.selves(data, warning="no profile: run/soft\n"), BOTH)
        os.link(self.folder / "run/two", self.folder / "hard")
        data = subprocess.check_output("tar -c run hard".split(), cwd=self.folder)
        self.assertEqual(self.selves(data, warning="run/soft, hard\n"), BOTH)

    def test_stacks_without_callers_count_if_so_named_or_if_there_is_nothing_else(self):
        self.assertEqual(self.top(tar({"a": b"f 1\n", "b": b"g 2\n"}))["total"], 3)
        self.assertEqual(self.top(tar({"a.folded": b"f 1\n", "b": ONE}))["total"], 5)

    def test_input_format_does_not_make_a_profile_of_a_note(self):
        data = tar({"notes": PROSE, "a": ONE})
        self.assertEqual(self.top(data, "--input-format=folded", warning="notes")["total"], 4)

    def test_members_give_their_names_to_titles_and_messages(self):
        for pack in zipped, tar:
            data = pack({"d/café.folded": ONE, "d/two": TWO + b"stray\n"})
            self.assertEqual(self.picture(data).words[0], "café.folded and 1 more")
            self.top("", self.file("in", data), warning=r"in\(d/two\): Ignored 1 lines")

    def test_a_damaged_profile_is_an_error(self):
        for name, data in {
            "a.gz": flipped(gzip.compress(ONE, 0), 20),
            "b": b'{"traceEvents": [{"ph" "X"}]}',
            "c.cpuprofile": PROSE,
            "d": b"app 1 1.0: 9 cycles:\n\t4010 a (/app)\n",  # whole, but of another unit
        }.items():
            with self.subTest(name):
                self.assert_fails(rf"<stdin>\({name}\)", stdin=tar({"one": ONE, name: data}))

    def test_a_damaged_archive_is_an_error(self):
        members = {"one": ONE, "two": TWO, "three": ONE}
        in_zip, in_tar = stored(members), tar(members)
        for data in (
            in_zip.replace(b"b 5", b"b 6"),
            flipped(in_zip, in_zip.index(b"PK\3\4", 1)),
            flipped(in_tar, 1024),
            gzip.compress(in_tar + bytes(1 << 20), 0).replace(b"b 5", b"b 6"),
        ):
            self.assert_fails("data is damaged", stdin=data)

    def test_a_cut_anywhere_gives_what_is_whole_with_a_warning(self):
        members = {"one": ONE, "two": b"main;b 50\nmain;c 2000\n"}
        for data, end, step in (stored(members), None, 3), (tar(members), 2048 + 512, 64):
            first, second = (data.index(text) for text in members.values())
            cuts = [*range(first + len(ONE), end or len(data), step), second + 12, second + 19]
            for cut in cuts:
                with self.subTest(cut=cut):
                    expected = 4 + 50 * (cut >= second + 10) + 2000 * (cut >= second + 22)
                    self.assertEqual(self.top(data[:cut], warning="truncated")["total"], expected)
            self.assert_fails("--strict", "--strict", stdin=data[: second + 3])

    def test_a_cut_in_the_compression_is_told_once(self):
        data = gzip.compress(tar({"one": ONE, "two": noise(9000)}))
        top = self.top(data[:50_000], warning=r"\A.*gzip data is truncated.*\n\Z")
        self.assertEqual(top["total"] % 1000, 4)

    def test_an_encrypted_member_is_named(self):
        self.file("one", ONE)
        subprocess.check_call("zip -q -P word in.zip one".split(), cwd=self.folder)
        self.assert_fails("in.zip: its member one is encrypted; unpack", "in.zip")

    def test_a_profile_that_is_not_read_gets_its_remedy(self):
        data = b"PERFILE2" + bytes(99)
        self.assert_fails("unpack it.*perf script -i", stdin=zstd(data))
        warning = r"warning: <stdin>\(perf.data\): skipped: .*perf script -i"
        self.assertEqual(self.top(tar({"perf.data": data, "a": ONE}), warning=warning)["total"], 4)

    def test_an_archive_without_a_profile_says_what_it_holds(self):
        self.assert_fails("holds no profile.*only notes", stdin=zipped({"notes": PROSE}))
        self.assert_fails("holds no profile", stdin=zipped({}))

    def test_a_member_that_was_appended_again_is_told_of(self):
        self.top(tar({"a": ONE})[:1024] + tar({"a": TWO}), warning="a is in it more than once")


class ByteOrderMarks(Case):
    def test_every_format_reads_as_the_clean_file(self):
        for name, text in SAMPLES.items():
            with self.subTest(name):
                marked = ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16le")
                self.assertEqual(self.report("tree", marked, "-q"), self.report("tree", text, "-q"))

    def test_the_mark_says_which_encoding(self):
        for encoding in "utf-16le", "utf-16be", "utf-32le", "utf-32be":
            with self.subTest(encoding):
                data = ("\ufeff" + "main;é🔥 1\n" * 30_000).encode(encoding)
                self.assertEqual(self.selves(data), {"é🔥": 30_000})
                packed = zipped({"a": data})
                self.assertEqual(self.selves(packed, "--encoding=latin1"), {"é🔥": 30_000})

    def test_half_a_character_does_not_lose_the_file(self):
        data = "\ufeffmain;a\udc00 3\nmain;\ud83db 1\n".encode("utf-16le", "surrogatepass")
        self.assertEqual(self.selves(data, warning="2 repairs.*at byte 14"), {"a": 3, "b": 1})

    def test_text_that_belies_its_mark_is_refused(self):
        self.assert_fails("not valid UTF-16; save", stdin=b"\xff\xfe" + b"\0\xdc" * 20_000)
        self.assert_fails("byte 4: .*not valid UTF-32; save", stdin=b"\xff\xfe\0\0main;a 3\n")


if __name__ == "__main__":
    main()
