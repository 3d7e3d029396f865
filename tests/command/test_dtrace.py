from dumps import CLEAN, Dumps, dtrace
from harness import main


class DTrace(Dumps):
    KERNEL = ["zfs`zfs_write+0x4", "unix`sys_syscall+0x17a"]
    USER = ["libc.so.1`write+0xa", "app`main"]

    def test_kernel_and_user_halves_are_one_stack_in_either_order(self):
        text = dtrace(2, self.KERNEL, self.USER) + dtrace(3, self.USER, self.KERNEL)
        stack = "app`main;libc.so.1`write;unix`sys_syscall;zfs`zfs_write"
        self.assertEqual(self.stacks(text), {stack: 5})
        facts = self.facts(text, "kind", "module")
        self.assertEqual(facts["zfs`zfs_write"], ("kernel", "zfs"))
        self.assertEqual(facts["libc.so.1`write"], ("native", "libc.so.1"))

    def test_a_blank_line_more_or_less_changes_no_stack_and_no_kind(self):
        for halves in (self.KERNEL, self.USER), (self.USER, self.KERNEL):
            lines = dtrace(2, *halves).splitlines(keepends=True)
            texts = [lines[:at] + ["\n"] + lines[at:] for at in range(len(lines))]
            for text in map("".join, texts + [lines[:3] + lines[4:]]):
                with self.subTest(text):
                    stack = "app`main;libc.so.1`write;unix`sys_syscall;zfs`zfs_write"
                    self.assertEqual(self.stacks(text), {stack: 2})
                    rows = self.functions(text).values()
                    kernel = {row["module"] for row in rows if row["kind"] == "kernel"}
                    self.assertEqual(kernel, {"zfs", "unix"})

    def test_earlier_records_tell_a_driver_from_a_program(self):
        text = dtrace(1, self.KERNEL) + dtrace(2, self.KERNEL[:1], self.KERNEL[1:])
        text += dtrace(4, ["app`f"], self.KERNEL[1:])
        expected = {"unix`sys_syscall;zfs`zfs_write": 3, "app`f;unix`sys_syscall": 4}
        self.assertEqual(self.stacks(text), expected)

    def test_names_are_tidied(self):
        for frame, name in (
            ("a`Node::edge(Node*, int)+0x4f", "a`Node::edge"),
            ("a`operator+", "a`operator+"),
            ("a`A::operator->+0x1", "a`A::operator->"),
            ("a`_ZN4shop3taxEd+0x1", "a`shop::tax"),
            ("a`Core<T,S>::poll::ha1b200ead37ecb81 (.llvm.95)+0x3e", "a`Core<T,S>::poll"),
            ("unix`0xfffffffffb8001d6", "unix`0xfffffffffb8001d6"),
            ("0x104d08831", "0x104d08831"),
        ):
            with self.subTest(frame):
                self.assertEqual(self.selves(dtrace(1, [frame])), {name: 1})
        self.assertEqual(self.selves(dtrace(1, ["a`f(int)+0x1"]), "--raw-names"), {"a`f(int)": 1})

    def test_a_java_chain_is_several_frames(self):
        text = dtrace(1, ["La/B;::f->La/C;::g", "libjvm.so`call"])
        stacks = self.stacks(text, "--split-states")
        self.assertEqual(list(stacks), ["libjvm.so`call;a/B:::f;a/C:::g"])
        rows = self.functions(text, "--split-states")
        self.assertEqual((rows["a/C:::g"]["kind"], rows["a/C:::g"]["state"]), ("java", "inlined"))

    def test_other_keys_are_the_root_and_never_a_weight(self):
        text = (
            dtrace(1, ["a`f"], before=f"  {'bash':50}")
            + dtrace(2, ["a`f"], after=f"  {'my app':50}")
            + dtrace(4, [], ["a`f"], before=f" {1234:8}")
            + dtrace(8, ["a`f"], before=f" {99:16}")
            + dtrace(16, ["a`f"], before=f"  {'sh':50} {7:8}")
        )
        self.assertEqual(
            self.stacks(text),
            {"bash;a`f": 1, "my app;a`f": 2, "1234;a`f": 4, "99;a`f": 8, "sh, 7;a`f": 16},
        )

    def test_a_record_without_frames_keeps_its_count(self):
        text = dtrace(1, []) + dtrace(2, ["a`f"]) + dtrace(4, [])
        self.assertEqual(self.selves(text, "--metric", "count"), {"[no stack]": 5, "a`f": 2})

    def test_values_take_a_unit(self):
        top = self.top(CLEAN["dtrace"], "--unit", "us")
        self.assertEqual((top["unit"], top["total"]), ("nanoseconds", 3000))

    def test_what_is_no_weight_is_reported(self):
        histogram = "\n              a`h\n\n  value  --- Distribution --- count\n    8 |@@   5\n"
        for other in dtrace(-4, ["a`h"]), histogram, "dtrace: 12 drops on CPU 0\n":
            with self.subTest(other):
                text = dtrace(1, ["a`f"]) + other + dtrace(2, ["a`g"])
                self.assertEqual(self.stacks(text, warning="Ignored 1 "), {"a`f": 1, "a`g": 2})

    def test_a_value_that_has_lost_digits_is_left_out(self):
        text = dtrace(1, ["a`f"]) + dtrace(250, ["a`g"])[:-2]
        self.assertEqual(self.selves(text, warning="truncated"), {"a`f": 1})


if __name__ == "__main__":
    main()
