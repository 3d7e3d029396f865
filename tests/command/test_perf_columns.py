"""The columns of `perf script -F`, and the events whose names say how they add up."""

import gzip
import json

from harness import FIXTURES, Case, main
from test_perf import FRAMES, HEADER, sample

RECORDINGS = json.loads(gzip.decompress((FIXTURES / "perf" / "columns.json.gz").read_bytes()))
START = "             app    10     1.000000:       1000 cycles: "
WORK = "           401000 work+0x21 (/app)"


class Recorded(Case):
    def test_every_choice_of_columns_gives_the_figures_of_perf_report(self):
        for name, recording in RECORDINGS.items():
            for fields, text in recording["texts"].items():
                with self.subTest(name, fields=fields):
                    expected = recording["periods" if "period" in fields else "samples"]
                    self.assertEqual(self.selves(text), expected)

    def test_no_column_changes_a_stack_or_a_thread(self):
        for name, recording in RECORDINGS.items():
            (usual, text), *others = recording["texts"].items()
            expected = self.stacks(text)
            self.assertEqual({stack.split(";")[0] for stack in expected}, {"shop"})
            for fields, text in others:
                if set(usual.split(",")) < set(fields.split(",")):
                    with self.subTest(name, fields=fields):
                        self.assertEqual(self.stacks(text), expected)


class Written(Case):
    """Laid out as perf's source does, for what takes a newer perf or a hardware counter."""

    def test_columns_after_the_frame_are_skipped_with_a_call_chain_or_without(self):
        for later in (
            " 0x401020/0x401000/P/-/-/3/COND/-  0x401120/0x401100/M/X/A/0//- ",
            " 0x1020 (/app+0x1020)/0x1000 (/app+0x1000)/PN/-/-/3/COND/- ",
            "f+0x9 (/app)/g+0x0 (/app)/P/-/-/3/CALL/-  ",
            "f+0x9(/app)/g+0x0(/app)/P/-/-/3 ",
            "\t\tadd $0x1, (%rax)",
            " \t IPC: 0.52 (104/200) ",
            " 4K /system.slice/app.service",
            " =>           401200 g+0x0 (/app)",
            "      BPF output: 0000: 68 65 6c 6c 6f 20 74 68  hello th\n"
            f'{"":18}0008: 65 72 65 00              ere.\n      BPF string: "hello there"\n',
            "\n\tadd+12:\n\t0000000000401020\tinsn: 75 e0\t# PRED 3 cycles [3]\n"
            "\t0000000000401000\tadd %eax, %edx\n\t... not reaching sample ...\n",
            "\n             app    10     1.000000: \tmetric:    0.52  insn per cycle",
        ):
            with self.subTest(later):
                self.assertEqual(self.stacks(f"{START}{WORK}{later}\n" * 2), {"app;work": 2000})
                chained = f"{START.lstrip()}\n{FRAMES}{later}\n" * 2
                self.assertEqual(self.stacks(chained), {"app;main;f": 2000})

    def test_columns_before_the_frame_are_skipped(self):
        for earlier in f"{7:16}{3:16} /user.slice", " unknown", "  call                  ":
            with self.subTest(earlier):
                self.assertEqual(self.stacks(f"{START}{earlier}{WORK}\n"), {"app;work": 1000})

    def test_the_frame_is_found_where_the_padding_is_lost(self):
        for rest in (
            "7f0000001000 401000 fill+0x1 (/app)",
            "601040 table+0x0 (/app) 401000 fill+0x1 (/app)",
            "0 401000 fill+0x1 (/app)",
            "ffff888000001000 [unknown] ([unknown]) 401000 fill+0x1 (/app)",
            "401000 fill+0x21 (/app) 4K",
            "401000 fill+0x21 (/app) 1a2b3000 2M 4K",
            "prev_comm=app prev_pid=1234 ==> next_prio=120 ffffffff81000010 fill+0x10 ([ext4])",
        ):
            for end in "\n", "":
                with self.subTest(rest + end):
                    line = f"app 10 1.0: 1 page-faults:u: {rest}"
                    self.assertEqual(self.stacks(f"{line}\n{line}{end}"), {"app;fill": 2})

    def test_the_text_of_a_tracepoint_is_no_frame(self):
        for text in (
            "NR 231 (0, e7, 3c, 7ffd1000, 0, 0)",
            "259,0 WS 4096 () 123456 + 8 [jbd2]",
            "work struct ffff888100123456 function vmstat_update",
            "sock ffff888100123456 state=1",
        ):
            with self.subTest(text):
                line = f"app 10 [000] 1.0: some:event: {text}\n"
                self.assertEqual(self.stacks(line), {"app;[no stack]": 1})

    def test_a_data_address_does_not_stand_in_for_an_empty_call_chain(self):
        header = "app 10 1.0: 1 page-faults:           601040 table+0x0 (/app)"
        text = sample("401000 fill+0x1 (/app)", header=header) + sample(header=header)
        self.assertEqual(self.stacks(text), {"app;fill": 1, "app;[no stack]": 1})

    def test_an_offset_in_the_module_is_dropped(self):
        modules = "/app+0x1fe7", "/app+0x1ff0", "/app (deleted)+0x10"
        text = "".join(sample(f"401000 main+0xe7 ({module})") for module in modules)
        (row,) = self.top(text)["functions"]
        self.assertEqual((row["name"], row["module"], row["self"]), ("main", "app", 750000))

    def test_columns_before_the_time_are_no_part_of_the_thread(self):
        for header in (
            "app 10 [000] 2026-01-05 10:57:41.50512{} 1005.066283: 1000 cpu-clock:",
            "VM: 4242 VCPU:00{} app 10 [000] 1005.066283: 1000 cpu-clock:",
            "     app    10   {}  1005.066283: 1000 cpu-clock:",
        ):
            with self.subTest(header):
                text = "".join(f"{header.format(i)}\n{FRAMES}\n" for i in (1, 2))
                self.assertEqual(self.stacks(text, "--threads", "id"), {"app tid=10;main;f": 2000})

    def test_the_time_of_day_is_a_clock_where_there_is_no_other(self):
        text = sample("1 f (/a)", header="app 10 2026-01-05 23:59:59.500000 7 cycles:")
        text += sample("1 g (/a)", header="app 10 2026-01-06 00:00:00.500000 9 cycles:")
        self.assertEqual(self.selves(text, "--from", "900ms"), {"g": 9})

    def test_code_is_inlined_even_if_its_source_line_says_so_for_it(self):
        text = f"{HEADER}\n\t1236 mix+0xb\n  a.c:8 (inlined)\n\t1236 sum+0xb (/shop)\n  a.c:9\n"
        row = self.functions(text, "--split-states")["mix"]
        self.assertEqual((row["state"], row["module"]), ("inlined", "shop"))


def samples(*rows):
    """Each row is an event, a period and a function. They are a second apart."""
    return "".join(
        sample(f"1 {name} (/a)", header=f"app 10 {second}.0: {period} {event}:")
        for second, (event, period, name) in enumerate(rows, 1)
    )


class Events(Case):
    HYBRID = samples(
        ("cpu_atom/cycles/P", 100, "f"),
        ("cpu_core/cycles/P", 8000, "f"),
        ("cpu_core/cycles/P", 10000, "g"),
    )

    def test_one_event_on_two_kinds_of_core_is_added_up_and_each_stays_a_metric(self):
        for arguments, expected in (
            ([], {"f": 8100, "g": 10000}),
            (["--metric", "cycles"], {"f": 8100, "g": 10000}),
            (["--metric", "samples"], {"f": 2, "g": 1}),
            (["--metric", "cpu_atom/cycles/P"], {"f": 100}),
            (["--metric", "cpu_core/cycles/P samples"], {"f": 1, "g": 1}),
            (["--to", "1.5s"], {"f": 8100}),
            (["--from", "0.5s", "--metric", "samples"], {"f": 1, "g": 1}),
        ):
            with self.subTest(arguments):
                self.assertEqual(self.selves(self.HYBRID, *arguments), expected)

    def test_every_spelling_of_a_hybrid_event_is_added_up(self):
        for little, big, name in (
            ("armv8_cortex_a53/cycles/", "armv8_cortex_a72/cycles/", "cycles"),
            ("armv8_pmuv3_0/cycles:Pu/", "armv9_cortex_x2/cycles:Pu/", "cycles:u"),
            ("apple_icestorm_pmu/cycles/u", "apple_firestorm_pmu/cycles/u", "cycles:u"),
            ("cpu_lowpower/cycles/:pp", "cpu_core/cycles/:ppp", "cycles"),
            ("cpu_atom/loads,ldlat=30/P", "cpu_core/loads,ldlat=30/", "loads/ldlat=30/"),
        ):
            with self.subTest(little):
                top = self.top(samples((little, 1, "f"), (big, 2, "f")))
                self.assertEqual((top["metric"], top["total"]), (name, 3))

    def test_unlike_events_are_not_added_up(self):
        for first, second in (
            ("cpu_atom/cycles/P", "cpu_core/instructions/P"),
            ("cpu_atom/cycles/u", "cpu_core/cycles/k"),
            ("cpu_core/cycles/p", "cpu_core/cycles/pp"),
            ("cpu_atom/event=0x3c/", "cpu_core/event=0x3c/"),
            ("cpu_atom/r3c/", "cpu_core/r3c/"),
            ("arm_cmn_0/cycles/", "arm_dsu_0/cycles/"),
        ):
            with self.subTest(first):
                text = samples((first, 1, "f"), (second, 2, "f"))
                self.assertEqual(self.top(text, warning="picks another")["total"], 1)

    def test_runs_add_up_whichever_cores_they_ran_on(self):
        other = self.file("other.txt", samples(("cpu_atom/cycles/P", 5, "f")))
        top = self.top(self.HYBRID, "-", other, warning="only some inputs have 'cpu_core/cycles/P'")
        self.assertEqual(top["total"], 18105)

    def test_clocks_and_waits_are_time(self):
        for event in "offcpu-time", "offcpu-time:u", "software/cpu-clock/", "task-clock/freq=9/u":
            with self.subTest(event):
                top = self.top(samples((event, 10**9, "f")))
                self.assertEqual((top["unit"], top["total"]), ("nanoseconds", 1e9))

    def test_summed_waits_do_not_stretch_the_clock(self):
        text = samples(("cycles", 1, "f"), ("cycles", 2, "g"))
        text += sample("1 h (/a)", header="app 10 18446744069.414584: 500 offcpu-time:")
        self.assertEqual(self.selves(text, "--from", "50%", warning="has no time"), {"g": 2})

    def test_a_damaged_header_does_not_lose_the_file(self):
        text = samples(("cycles", 5, "f"), ("cycles", "", "g"), ("cycles", 7, "f"))
        self.assertEqual(self.selves(text, warning="have a period.*: 1;"), {"f": 12, "g": 5})
        text = sample("1 f (/a)") + sample("1 g (/a)", header="app 10 1.5:")
        self.assertEqual(self.selves(text, warning="Ignored 1 "), {"f": 250000})


if __name__ == "__main__":
    main()
