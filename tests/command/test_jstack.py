from dumps import Dumps, java_dump, java_thread
from harness import main


class Jstack(Dumps):
    BUSY = java_thread("main", "0x10", "RUNNABLE", "A.f(A.java:2)", "A.main(A.java:9)")
    IDLE = java_thread('say "hi"', "17", "WAITING (parking)", "B.g(B.java:1)", "- locked <0x1>")

    def test_threads_count_in_any_state_and_runnable_ones_apart(self):
        text = java_dump(self.BUSY, self.IDLE, java_thread("JIT", "3", "RUNNABLE")) * 2
        expected = {"main;A.main;A.f": 2, 'say "hi";B.g': 2}
        self.assertEqual(self.stacks(text), expected)
        self.assertEqual(self.stacks(text, "--metric", "threads"), expected)
        self.assertEqual(self.selves(text, "--metric", "runnable"), {"A.f": 2})
        self.assertIn("main tid=16;A.main;A.f", self.stacks(text, "--threads", "id"))

    def test_frames_have_a_module_and_a_place(self):
        frames = (
            "java.lang.Object.wait(java.base@17.0.15/Native Method)",
            "java.util.TreeMap.put(java.base@17.0.15/TreeMap.java:814)",
            "java.sql@17/java.sql.Date.of(Date.java:5)",
            "app//Shop.main(Shop.java:17)",
        )
        text = java_thread("main", "1", "RUNNABLE", *frames)
        self.assertEqual(
            self.facts(text, "kind", "module", "file", "line"),
            {
                "java.lang.Object.wait": ("java", "java.base", None, None),
                "java.util.TreeMap.put": ("java", "java.base", "TreeMap.java", 814),
                "java.sql.Date.of": ("java", "java.sql", "Date.java", 5),
                "Shop.main": ("java", None, "Shop.java", 17),
            },
        )

    def test_a_lambda_loses_its_address_unless_names_are_raw(self):
        for raw, name in (
            ("A$$Lambda$103/0x00007f4af4008a08.run", "A$$Lambda.run"),
            ("A$$Lambda/0x00007f4af4008a08.accept", "A$$Lambda.accept"),
            ("A$$Lambda$1/1831932724.run", "A$$Lambda.run"),
            ("j.LambdaForm$MH/0x0000000800c0c400.invoke", "j.LambdaForm$MH.invoke"),
            ("A.lambda$main$2", "A.lambda$main$2"),
        ):
            with self.subTest(raw):
                text = java_thread("main", "1", "RUNNABLE", f"{raw}(Unknown Source)")
                self.assertEqual(self.selves(text), {name: 1})
                self.assertEqual(self.selves(text, "--raw-names"), {raw: 1})

    def test_deadlock_reports_and_logged_exceptions_are_not_samples(self):
        deadlock = 'Found one Java-level deadlock:\n====\n"main":\n\tat A.f(A.java:2)\n\n'
        logged = "java.io.IOException: gone\n\tat C.h(C.java:1)\n"
        text = logged + java_dump(self.BUSY) + deadlock + logged + self.BUSY + logged
        self.assertEqual(self.stacks(text), {"A.main;A.f": 2})

    def test_a_dump_is_found_at_the_end_of_a_long_log(self):
        text = "the server is still up\n" * 100000 + java_dump(self.BUSY)
        self.assertEqual(self.selves(text), {"A.f": 1})

    def test_a_virtual_thread_runs_on_top_of_its_carrier(self):
        text = java_dump(
            '"worker" #25 [9] daemon\n   Carrying virtual thread #24\n\tat C.run(C.java:1)\n'
            "\tat P.scan(P.java:1)\n   Mounted virtual thread #24\n\tat A.f(A.java:1)\n"
            "\tat A.task(A.java:2)\n\n"
        )
        self.assertEqual(self.stacks(text, "--metric", "runnable"), {"P.scan;C.run;A.task;A.f": 1})

    def test_each_dump_is_one_count_on_the_track_of_each_thread(self):
        late = java_thread("late", "0x20", "BLOCKED", "B.g(B.java:1)")
        text = java_dump(self.BUSY) + java_dump(late, self.BUSY) + java_dump(late)
        busy = [("main", 0, 2), ("A.main", 0, 2), ("A.f", 0, 2)]
        self.assertEqual(self.calls(text), busy + [("late", 1, 2), ("B.g", 1, 2)])
        self.assertEqual(self.calls(text, "--metric", "runnable"), busy)


if __name__ == "__main__":
    main()
