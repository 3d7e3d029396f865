from dumps import Dumps, bpftrace
from harness import main


class Bpftrace(Dumps):
    KERNEL = ["vfs_read+9", "entry_SYSCALL_64_after_hwframe+118"]

    def test_plain_keys_are_the_root_wherever_they_stand(self):
        text = (
            bpftrace(1, ["f+0"], "db worker 2")
            + bpftrace(2, "db worker 2", [], ["f+0"])
            + bpftrace(4, "sh", ["f+0"], "77")
            + bpftrace(8, "sh", [], "77")
            + bpftrace(16, [])
        )
        self.assertEqual(
            self.stacks(text),
            {"db worker 2;f": 3, "sh, 77;f": 4, "sh, 77;[no stack]": 8, "[no stack]": 16},
        )
        self.assertEqual(self.top(text, "--thread", "db")["total"], 3)

    def test_the_kernel_is_known_by_its_way_in_and_goes_on_top(self):
        text = bpftrace(1, self.KERNEL, ["read+1"]) + bpftrace(2, ["read+1"], self.KERNEL)
        self.assertEqual(self.stacks(text), {"read;entry_SYSCALL_64_after_hwframe;vfs_read": 3})
        kinds = self.facts(text, "kind")
        self.assertEqual((kinds["vfs_read"], kinds["read"]), (("kernel",), ("native",)))

    def test_frames_keep_their_module_place_and_state(self):
        frames = [
            "[inlined] mix+4@src/a.h:7",
            "55d0 shop::sum(int, int)+21 (/my app/shop)",
            "7f3a 0x7f3a (/lib/libc.so.6)",
            "7f3b 0x7f3b ([unknown])",
            "memcpy@plt+0",
        ]
        text = bpftrace(1, frames)
        self.assertEqual(list(self.stacks(text)), ["memcpy@plt;0x7f3b;[libc.so.6];shop::sum;mix"])
        rows = self.functions(text, "--split-states", "--lines")
        mix = rows["mix"]
        self.assertEqual((mix["file"], mix["line"], mix["state"]), ("src/a.h", 7, "inlined"))
        self.assertEqual(rows["shop::sum"]["module"], "shop")

    def test_each_map_is_a_metric_and_the_first_with_stacks_the_default(self):
        text = (
            "@total: 9\n@[sh]:\n[4, 8)     2 |@@@@|\n\n"
            + bpftrace(123456, "77", name="start")
            + bpftrace(3, ["f+0"], name="reads")
            + bpftrace(5, ["g+0"], name="writes")
        )
        note = "using the map 'reads'.*'start', 'writes'"
        self.assertEqual(self.selves(text, warning=note), {"f": 3})
        self.assertEqual(self.selves(text, "--metric", "writes"), {"g": 5})
        self.assertEqual(self.selves(text, "--metric", "@writes"), {"g": 5})

    def test_values_take_a_unit(self):
        top = self.top(bpftrace(7, ["f+0"], name="waited"), "--unit", "ms")
        self.assertEqual((top["metric"], top["unit"], top["total"]), ("waited", "nanoseconds", 7e6))

    def test_a_stack_without_a_usable_value_is_reported(self):
        for other in bpftrace(-4, ["h+0"]), bpftrace("", ["h+0"]), "@[\n  h+0\n", "  h+0\n]: 4\n":
            with self.subTest(other):
                text = other + bpftrace(2, ["g+0"])
                self.assertEqual(self.stacks(text, warning="Ignored 1 "), {"g": 2})


if __name__ == "__main__":
    main()
