import json

from harness import FIXTURES, Case, main

SITE = (FIXTURES / "site.txt").read_text()
MAIN = "a.cf:1/bundle_agent_default:main"
VARS = f"{MAIN};a.cf:3/promise_vars"
MS = 10**6


def event(callstack, elapsed, **fields):
    """Without other fields, the id has to say what it is."""
    return {"callstack": callstack, "elapsed": elapsed, **fields}


def trace(*events):
    return json.dumps([event(*pair) for pair in events])


def summed(kind, name, elapsed, start, end=0, file="a.cf"):
    offset = {"start": start, "end": end, "line": start // 10}
    return {"type": kind, "name": name, "filename": file, "elapsed": elapsed, "offset": offset}


class Trace(Case):
    def test_frames_have_a_label_a_kind_a_line_and_inclusive_time(self):
        top = self.top(SITE)
        self.assertEqual((top["format"], top["metric"]), ("cfengine", "wall"))
        self.assertEqual(top["total"], 95402 * MS)
        self.assertCountEqual(
            [
                (row["name"], row["kind"], row["line"], row["self"] / MS, row["total"] / MS)
                for row in top["functions"]
            ],
            [
                ("bundle agent default:main", "bundle", 1, 46, 95400),
                ("vars promise", "promise", 4, 12.5, 352.5),
                ("datastate() function call", "function", 4, 340, 340),
                ("vars promise", "promise", 5, 1.5, 1.5),
                ("bundle invocation", "bundle", 7, 10, 95000),
                ("bundle agent web:site", "bundle", 3, 12, 94992),
                ("packages promise", "promise", 6, 92400, 92400),
                ("commands promise", "promise", 9, 2580, 2580),
            ],
        )
        self.assertEqual(top["functions"][0]["file"], "/var/cfengine/inputs/services/web.cf")

    def test_each_event_is_a_call(self):
        calls = self.selves(SITE, "--metric", "calls")
        self.assertEqual((calls["datastate() function call"], calls["packages promise"]), (2, 1))

    def test_children_that_exceed_their_promise_are_scaled_to_fit(self):
        text = trace(
            (f"{VARS};a.cf:3/function_execresult", 50),
            (f"{VARS};a.cf:3/function_maplist", 150),
            (VARS, 100),
            (MAIN, 100),
        )
        self.assertEqual(
            self.selves(text), {"execresult() function call": 25, "maplist() function call": 75}
        )

    def test_a_long_log_around_the_events_and_their_order_change_nothing(self):
        events = json.JSONDecoder().raw_decode(SITE[SITE.index("[\n      {") :])[0]
        for text in (
            "verbose: [x]\n" * 20000 + SITE + "verbose: {x}\n" * 20000,
            json.dumps(events[::-1]),
        ):
            self.assertEqual(self.top(text), self.top(SITE))

    def test_a_path_may_hold_a_semicolon(self):
        bundle = "a;b.cf:1/bundle_edit_line_my_site:put_line"
        rows = self.functions(trace((f"{bundle};a;b.cf:2/promise_vars", 1), (bundle, 3)))
        self.assertEqual(
            {name: (row["file"], row["self"]) for name, row in rows.items()},
            {"bundle edit_line my_site:put_line": ("a;b.cf", 2), "vars promise": ("a;b.cf", 1)},
        )

    def test_appended_runs_are_added_up(self):
        one = trace((MAIN, 5))
        for between in ("", "\n", "R: [again]\n" * 2000):
            self.assertEqual(self.top(one + between + one, warning="2 runs")["total"], 10)

    def test_a_truncated_file_keeps_the_time_of_unfinished_evaluations(self):
        text = trace((VARS, 4), (MAIN, 5), (VARS, 70), (MAIN, 900))[:-3]
        self.assertEqual(
            self.selves(text, warning="truncated"),
            {"vars promise": 74, "bundle agent default:main": 1},
        )

    def test_a_frame_without_an_event_is_reported(self):
        self.assertEqual(self.top(trace((VARS, 4)), warning="has no event.*main'")["total"], 4)

    def test_a_value_of_the_wrong_type_is_absent(self):
        self.assertEqual(self.top(trace((MAIN, 1), ([], 2)), warning="valid string")["total"], 1)


class Sums(Case):
    EVENTS = [
        summed("function", "maplist", 60, 20),
        summed("promise", "methods", 50, 30),
        summed("promise", "commands", 45, 20, file="b.cf"),
        summed("bundle", "main", 100, 10, 40),
        summed("function", "execresult", 20, 20),
        summed("bundle", "web", 48, 10, 40, file="b.cf"),
        summed("promise", "vars", 40, 20),
        summed("promise", "reports", 2, 50),
    ]
    MAIN = {"name": "main", "namespace": "n", "bundleType": "agent", "sourcePath": "a.cf"}
    POLICY = {"bundles": [{**MAIN, "line": 1}]}

    def test_containment_is_rebuilt_from_positions(self):
        for document in (
            {"events": self.EVENTS, "policy": self.POLICY},
            {"policy": self.POLICY, "events": self.EVENTS[::-1]},
        ):
            rows = self.functions("R: done\n" + json.dumps(document), warning="^$|no call stacks")
            self.assertEqual(
                {name: (row["self"], row["total"]) for name, row in rows.items() if row["total"]},
                {
                    "bundle agent n:main": (10, 50),
                    "vars promise": (0, 40),
                    "maplist() function call": (30, 30),
                    "execresult() function call": (10, 10),
                    "bundle web": (3, 48),
                    "commands promise": (45, 45),
                    "reports promise": (2, 2),
                },
            )

    def test_a_file_cut_in_its_policy_keeps_all_events(self):
        text = json.dumps({"events": self.EVENTS, "policy": self.POLICY})[:-30]
        self.assertEqual(self.top(text, warning="truncated")["total"], 100)

    def test_a_file_cut_in_its_events_is_refused(self):
        text = json.dumps({"events": self.EVENTS})[:-30]
        self.assert_fails("truncated.*only with all its events", stdin=text)

    def test_sums_have_no_calls(self):
        text = json.dumps({"events": self.EVENTS})
        self.assert_fails("no metric 'calls'", "top", "--metric", "calls", stdin=text)


if __name__ == "__main__":
    main()
