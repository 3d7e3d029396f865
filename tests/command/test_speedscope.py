import json

from harness import Case, main

PKG = "0123456789abcdef" * 4


def sampled(samples, weights, unit="none", name="one"):
    return {"type": "sampled", "name": name, "unit": unit, "samples": samples, "weights": weights}


def evented(events, **fields):
    """The word O1@5 opens frame 1 at 5."""
    parts = [(word[0], *word[1:].split("@")) for word in events.split()]
    rows = [{"type": kind, "frame": int(frame), "at": float(at)} for kind, frame, at in parts]
    return {"type": "evented", "name": "one", "unit": "nanoseconds", **fields, "events": rows}


def document(*profiles, frames="abc", **fields):
    table = [frame if isinstance(frame, dict) else {"name": frame} for frame in frames]
    return json.dumps({**fields, "shared": {"frames": table}, "profiles": profiles})


def backwards(text):
    return json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(reversed(pairs))))


class Profiles(Case):
    def test_samples_are_scaled_and_empty_stacks_left_out(self):
        stacks = [[0, 1], [], [0], [2], [0, 1.0]]
        text = document(sampled(stacks, [0.1, 9, 0.005, 0, 0.2], "seconds"))
        top = self.top(text)
        self.assertEqual((top["format"], top["metric"]), ("speedscope", "time"))
        self.assertEqual(self.selves(text), {"b": 300e6, "a": 5e6})

    def test_events_give_covered_time_and_calls(self):
        text = document(evented("O0@-10 O1@12 C1@15 O1@15 O1@15 C1@16 C1@16 C0@20 O2@50 C2@50.5"))
        for spelling in (text, backwards(text)):
            self.assertEqual(self.selves(spelling), {"a": 26, "b": 4, "c": 0.5})
            self.assertEqual(self.selves(spelling, "--metric", "calls"), {"a": 1, "b": 3, "c": 1})

    def test_each_profile_is_a_thread(self):
        text = document(sampled([[0]], [1]), sampled([[0]], [2], name=None))
        self.assertEqual(
            self.picture(text).stacks(),
            {"one": "1", "one;a": "1", "profile 2": "2", "profile 2;a": "2"},
        )

    def test_only_units_of_one_kind_add_up_and_the_active_one_is_shown(self):
        profiles = (
            sampled([[0]], [1], "milliseconds"),
            sampled([[1]], [64], "bytes"),
            sampled([[0]], [2], "microseconds"),
        )
        text = document(*profiles, activeProfileIndex=1)
        self.assertEqual(self.selves(text, warning="only 'bytes'.* picks 'time'"), {"b": 64})
        self.assertEqual(self.selves(text, "--metric", "time"), {"a": 1002000})
        text = document(*profiles, activeProfileIndex=7)
        self.assertEqual(self.top(text, warning="picks 'bytes'")["metric"], "time")

    def test_the_lines_of_a_function_are_one_row(self):
        frames = [{"name": "f", "file": "a.py", "line": line, "col": None} for line in (1, 2)]
        (row, *_) = self.top(document(sampled([[0], [1]], [1, 2]), frames=frames))["functions"]
        self.assertEqual((row["name"], row["file"], row["self"]), ("f", "a.py", 3))

    def test_the_name_is_the_title(self):
        self.assertIn("Shop", self.picture(document(sampled([[0]], [1]), name="Shop")).words)

    def test_open_frames_are_closed_at_the_end_value(self):
        text = document(evented("O0@1 O1@3", endValue=10))
        self.assertEqual(self.selves(text, warning="still open"), {"a": 2, "b": 7})

    def test_a_truncated_file_gives_what_is_complete(self):
        events = document(evented("O0@1 O1@3 C1@7 C0@99", endValue=99))
        self.assertEqual(self.selves(events[:-8], warning="truncated"), {"a": 2, "b": 4})
        samples = document(sampled([[0], [1]], [3, 45]))
        self.assertEqual(self.selves(samples[:-5], warning="truncated"), {"a": 3})

        text = backwards(samples)
        self.assertEqual(
            self.selves(text[: text.index('"b"')], warning="truncated"), {"a": 3, "[frame 1]": 45}
        )
        self.assert_fails("before the names", "top", stdin=text[: text.index('"shared"')])

    def test_invalid_profiles_are_refused(self):
        for profile, message in (
            (sampled([], [1]), "weight without a sample(?s:.*)No stack counts"),
            (sampled([[0]], [1e308], "seconds"), "too large"),
            (sampled([[]], [1]), "No stack counts"),
        ):
            with self.subTest(message):
                self.assert_fails(message, "top", stdin=document(profile))


class Averages(Case):
    """Two calls of `a` take 10 ns, 4 of them in `b`. Samples, which count no calls, add 900."""

    EVENTS = evented("O0@0 O1@1 C1@5 C0@6 O0@6 C0@10")
    SAMPLES = sampled([[0], [0, 1], [2]], [500, 300, 100], "nanoseconds")
    EXPECTED = {"a": (506, 2, 3), "b": (304, 1, 4), "c": (100, 0, None)}

    def figures(self, stdin, *arguments):
        rows = self.functions(stdin, "-q", *arguments)
        return {name: (row["self"], row["calls"], row.get("average")) for name, row in rows.items()}

    def test_sampled_weight_stays_out_of_them(self):
        for name in "one", "two":
            text = document({**self.SAMPLES, "name": name}, self.EVENTS)
            for arguments in [], ["--threads=merge"], ["--from=0%"]:
                self.assertEqual(self.figures(text, *arguments), self.EXPECTED)

    def test_they_follow_the_selection_and_give_the_order(self):
        text = document(self.SAMPLES, self.EVENTS)
        self.assertEqual(self.figures(text, "--hide=^b$")["a"], (810, 2, 5))
        self.assertEqual(list(self.figures(text, "--sort=average")), ["b", "a", "c"])
        self.assertRegex(self.run_tool("top", "--sort=average", stdin=text).text, "3 ns +5 ns +a")

    def test_a_metric_without_counted_calls_has_none(self):
        text = document(self.EVENTS, sampled([[0]], [64], "bytes"))
        self.assertEqual(self.figures(text, "--metric=bytes")["a"], (64, 2, None))

    def test_inputs_that_count_no_calls_stay_out_of_them(self):
        events = self.file("events.json", document(self.EVENTS))
        samples = self.file("samples.json", document(self.SAMPLES))
        for inputs in (events, samples), (samples, events):
            self.assertEqual(self.figures("", *inputs), self.EXPECTED)
        both = self.file("both.json", document(self.SAMPLES, self.EVENTS))
        for inputs in (both, samples, events), (samples, both, events), (events, both, samples):
            self.assertEqual(self.figures("", *inputs)["a"], (1012, 4, 3))

    def test_they_survive_a_conversion_to_pprof(self):
        text = document(self.SAMPLES, self.EVENTS)
        for arguments in [], ["--metric=time"]:
            converted = self.run_tool("convert", "--format=pprof", *arguments, stdin=text).out
            self.assertEqual(self.figures(converted), self.EXPECTED)


class Daml(Case):
    NAMES = {
        f"{PKG}:GHC.Num:$u002b": "GHC.Num:+",
        f"{PKG}:Main:$$csignatory": "Main:$csignatory",
        f"<exercise {PKG}:Main:Asset:Give>": "exercise @Main:Asset Give",
        f"<exercise_by_key {PKG}:M:T:C$u0027>": "exerciseByKey @M:T C'",
        f"<create_and_exercise {PKG}:M:T:C>": "createAndExercise @M:T C",
        f"<create {PKG}:M:T>": "create @M:T",
        f"<fetch {PKG}:M:T>": "fetch @M:T",
        f"<lookup_by_key {PKG}:M:T>": "lookupByKey @M:T",
        f"<fetch_by_key {PKG}:M:T": "fetchByKey @M:T",
        "<anonymous closure>": "<lambda>",
        "<submit_must_fail>": "submitMustFail",
        "$U0001d465$$u0041": "\U0001d465$u0041",
        "$uZZZZ$u0000$ud800$U00110000$u00$": "$uZZZZ$u0000$ud800$U00110000$u00$",
    }

    def names(self, frames, exporter, *arguments):
        profile = sampled([[i] for i in range(len(frames))], [1] * len(frames))
        text = backwards(document(profile, frames=frames, exporter=exporter))
        return set(self.selves(text, *arguments))

    def test_early_names_are_tidied_and_unmangled(self):
        self.assertEqual(self.names(self.NAMES, "DAML Engine"), set(self.NAMES.values()))

    def test_other_names_are_left_alone(self):
        self.assertEqual(self.names(self.NAMES, "DAML Engine", "--raw-names"), set(self.NAMES))
        self.assertEqual(self.names(self.NAMES, "py-spy"), set(self.NAMES))
        self.assertEqual(self.names(["Main:$u0041"], "Daml Engine"), {"Main:$u0041"})

    def test_the_title_loses_its_time_and_most_of_its_hash(self):
        name = f"2020-06-02T09:14:07.211Z-exercise:Asset:Give-{PKG}.json"
        text = document(sampled([[0]], [1]), frames=self.NAMES, exporter="DAML Engine", name=name)
        self.assertIn("exercise:Asset:Give-012345", self.picture(text).words)


if __name__ == "__main__":
    main()
