import json
import random
from collections import Counter

from harness import Case, main

THREADS = (
    "[main tid=1];run;paint 30\n[main tid=1];run;getNextEvent;park 170\n"
    "[pool-1 tid=2];run;getTask;park 200\n[pool-2 tid=3];run;sparkline 20\n"
)
TEXT = "m;parse;lex 5\nm;parse;alloc 3\nm;write;alloc 2\nm;write;sys_[k] 6\nm 4\n"


class Stacks(Case):
    def test_the_caption_says_what_was_removed_and_why(self):
        options = "--thread", "main", "--no-idle"
        caption = "30 of 420 samples: 220 on other threads, 170 idle"
        self.assertEqual(self.picture(THREADS, *options).caption, caption)
        self.assertIn(caption, self.run_tool("top", *options, stdin=THREADS).text)
        top = self.top(THREADS, *options)
        self.assertEqual((top["total"], top["file_total"]), (30, 420))

    def test_a_thread_pattern_falls_back_on_frames(self):
        totals = {"pool": 220, "1": 200, "^main$": 200, "tid=3": 20, "get": 370}
        for pattern, total in totals.items():
            with self.subTest(pattern):
                self.assertEqual(self.top(THREADS, "--thread", pattern)["total"], total)
        merged = self.picture(THREADS, "--thread", "pool-2", "--threads", "merge")
        self.assertEqual(merged.stacks(), {"run": "20", "run;sparkline": "20"})

    def test_focus_and_exclude_may_be_repeated_and_combined(self):
        self.assertEqual(self.selves(TEXT, "--focus=lex", "--focus=sys"), {"lex": 5, "sys": 6})
        options = "--focus", "parse|write", "--exclude", "alloc"
        self.assertEqual(self.selves(TEXT, *options), {"lex": 5, "sys": 6})
        self.assertEqual(
            self.picture(TEXT, *options).caption,
            "11 of 20 samples: 4 outside the focus (parse|write), 5 excluded",
        )

    def test_root_starts_at_the_outermost_match(self):
        stacks = self.picture("m;f;g;f;h 1\nm;x;f 2\nm;y 4\n", "--root", "^f$").stacks()
        self.assertEqual(stacks, {"f": "3", "f;g": "1", "f;g;f": "1", "f;g;f;h": "1"})

    def test_a_selection_that_leaves_nothing_names_its_option(self):
        for options, pattern in (
            (["--thread", "z"], "--thread 'z' leaves nothing.*info"),
            (["--focus", "paint", "--exclude", "run"], "--exclude 'run' leaves nothing"),
            (["--focus", "z", "--exclude", "run"], "--focus 'z' leaves nothing"),
            (["--root", "z"], "--root 'z' leaves nothing"),
            (["--thread", "pool-1", "--no-idle"], "--no-idle leaves nothing"),
            (["--idle", "run"], "--idle 'run' leaves nothing"),
            (["--hide", "."], "--hide '.' leaves nothing"),
            (["--hide-kind", "native"], "--hide-kind leaves nothing"),
            (["--rename", ".*="], "--rename .*leaves nothing"),
        ):
            with self.subTest(options):
                self.assert_fails(pattern, *options, stdin=THREADS)

    def test_bad_patterns_are_usage_errors(self):
        self.assert_fails("--focus: .*backslash", "--focus", "f(", stdin=TEXT, status=2)
        self.assert_fails("PATTERN=TEXT", "--rename", "x", stdin=TEXT, status=2)
        self.assert_fails("one of .*kernel", "--hide-kind", "x", stdin=TEXT, status=2)


class Idle(Case):
    def test_names_are_compared_whole(self):
        self.assertEqual(self.selves(THREADS, "--no-idle"), {"paint": 30, "sparkline": 20})

    def test_your_own_patterns_replace_the_list(self):
        self.assertEqual(self.top(THREADS, "--idle", "getTask")["total"], 220)

    def test_the_list_knows_each_runtime(self):
        for stack in (
            "java/lang/Object.wait_[j];JVM_MonitorWait",
            "jdk.internal.misc.Unsafe.park(ZJ)V",
            "java/util/concurrent/locks/LockSupport:::parkNanos",
            "___pthread_cond_timedwait;x",
            "pthread_cond_wait@@GLIBC_2.3.2",
            "__new_sem_wait_slow64.constprop.0",
            "__GI___poll;__syscall_cancel;do_sys_poll_[k]",
            "do_idle_[k];x_[k]",
            "libsystem_kernel.dylib`__psynch_cvwait",
            "runtime.gopark",
            "wait (lib/threading.py:320)",
            "_worker (concurrent/futures/thread.py:81)",
            "(idle)",
        ):
            with self.subTest(stack):
                self.assertEqual(self.top(f"m;{stack} 5\nm 1\n", "--no-idle")["total"], 1)

    def test_work_that_sounds_like_waiting_is_kept(self):
        for stack in (
            "org/apache/spark/Job.run",
            "LockSupport.unpark",
            "tokio::Task::poll",
            "java/util/Queue.poll",
            "poll;handle",
            "select (app/query.py:3)",
            "_worker (concurrent/futures/thread.py:83);run (a.py:1)",
        ):
            with self.subTest(stack):
                self.assertEqual(self.top(f"m;{stack} 5\nm 1\n", "--no-idle")["total"], 6)


class Frames(Case):
    def test_a_hidden_frames_weight_goes_to_its_caller(self):
        options = "--hide", "parse|alloc", "--hide-kind", "kernel"
        self.assertEqual(self.selves(TEXT, *options), {"m": 7, "lex": 5, "write": 8})
        caption = "20 samples · hidden: 2 names, kernel frames"
        self.assertEqual(self.picture(TEXT, *options).caption, caption)
        self.assertEqual(self.selves(TEXT, "--hide", "^m$")["[no stack]"], 4)

    def test_recursion_folds_whether_direct_or_mutual(self):
        picture = self.picture("m;f;f;g 5\nm;a;b;a;b;c 5\n", "--fold-recursion")
        self.assertEqual(set(picture.stacks()), {"m", "m;f", "m;f;g", "m;a", "m;a;b", "m;a;b;c"})
        self.assertEqual(picture.caption, "10 samples · recursion folded")

    def test_equal_names_merge_after_renaming(self):
        text = "m;Job$1.run 1\nm;Job$2.run 2\nm;Job.run 4\n"
        self.assertEqual(self.selves(text, "--rename", r"\$\d+="), {"Job.run": 7})
        rules = "--rename", r"(\w+)\$(\d)=\2:\1", "--rename", "1:=one ", "--focus", "one"
        self.assertEqual(self.selves(text, *rules), {"one Job.run": 1})

    def test_renamed_functions_merge_although_their_files_differ(self):
        text = "".join(
            f"node 1 cycles:\n\t1 JS:*{name} /app/{name}.js:1:1 (/tmp/perf-1.map)\n\n"
            for name in ("getA", "getB")
        )
        (row,) = self.top(text, "--rename", "get.=get")["functions"]
        self.assertEqual(row, {"name": "get", "self": 2, "total": 2, "kind": "app"})

    def test_a_pool_of_threads_can_be_renamed_into_one(self):
        stacks = self.picture(THREADS, "--threads", "name", "--rename", r"-\d+=").stacks()
        self.assertEqual(stacks["pool"], "220")

    def test_splitting_states_that_are_not_there_is_pointed_out(self):
        self.assertEqual(self.top(TEXT, "--split-states", warning="has no states")["total"], 20)


def select(stack, focus, exclude, root, hide):
    """What the options mean for one stack, spelled out plainly. None if it is dropped."""
    if focus not in stack or exclude in stack or root not in stack:
        return None
    folded = []
    for frame in stack[stack.index(root) :]:
        if frame in folded:
            del folded[folded.index(frame) + 1 :]
        elif frame != hide:
            folded.append(frame)
    return tuple(folded)


class Properties(Case):
    def test_selection_agrees_with_applying_it_to_each_stack(self):
        for seed in range(25):
            generator = random.Random(seed)
            names = "abcdefg"
            stacks = [generator.choices(names, k=generator.randint(1, 14)) for _ in range(200)]
            chosen = generator.sample(names, 4)
            expected = Counter(filter(None, (select(stack, *chosen) for stack in stacks)))

            options = [f"--{o}={n}" for o, n in zip(("focus", "exclude", "root", "hide"), chosen)]
            text = "".join(";".join(stack) + " 1\n" for stack in stacks)
            found = self.paths(text, *options, "--fold-recursion")
            self.assertEqual(found, expected, f"seed {seed}")


class Config(Case):
    def config(self, content):
        return "--config", self.file("c.json", content)

    def test_it_does_what_the_flags_do_and_may_serve_several_commands(self):
        settings = {"exclude": ["lex", "sys"], "top": 2.0, "Sort": "total", "width": 500}
        settings.update({"no-idle": True, "strict": False, "title": None})
        config = self.config("\ufeff" + json.dumps(settings, indent=1).replace("\n", "\r\n"))
        flags = "--exclude=lex", "--exclude=sys", "--no-idle"
        self.assertEqual(self.top(TEXT, *config), self.top(TEXT, *flags, "--top=2", "--sort=total"))
        self.assertEqual(self.picture(TEXT, *config).root.get("width"), "500")

    def test_a_flag_replaces_what_the_config_says_under_its_name(self):
        config = self.config('{"focus": ["lex", "sys"], "format": "csv", "top": 1}')
        selves = self.selves(TEXT, "--top", "0", *config, "--focus", "alloc")
        self.assertEqual(selves, {"alloc": 5})
        self.assertRegex(self.run_tool("top", *config, stdin=TEXT).text, "^name,self,")

    def test_mistakes_name_the_file_and_the_key(self):
        for content, pattern in (
            ('{"focuss": "x"}', 'c.json: there is no option "focuss"'),
            ('{"top": "many"}', "c.json: --top takes a whole number"),
            ('{"top": [1, 2]}', "one value"),
            ('{"focus": {}}', "must be a string"),
            ('{\n"top": 1,\n"top": 2}', "c.json:3: duplicate"),
            ("[]", "one JSON object"),
        ):
            with self.subTest(content):
                self.assert_fails(pattern, "top", *self.config(content), stdin=TEXT, status=2)
        self.assert_fails("--config: .*missing", "--config", "missing", stdin=TEXT)


if __name__ == "__main__":
    main()
