"""A small profile in every text and JSON format, by the format's name and perhaps a dialect."""

import json

import test_apd as apd
import test_callgrind as callgrind
import test_cfengine as cfengine
import dumps
import test_firefox as firefox
import test_perf as perf
import test_speedscope as speedscope
import test_trace as trace
import test_v8 as v8

TEXT_SAMPLES = {
    "folded": "main;a 3\nmain;b 1\n",
    "folded-diff": "main;a 3 4\nmain;b 1 2\n",
    "perf": perf.TWO,
    "apd": apd.SHOP,
    "apd, old": apd.old_trace("@ 1 2 3, + 3 1 5, @ 2 0 2, - 3"),
    "callgrind": callgrind.DIAMOND,
    "callgrind, Xdebug": callgrind.xdebug(*callgrind.DISPATCH),
    "cfengine, in a log": cfengine.SITE,
    "v8-log": v8.LOG,
    **dumps.CLEAN,
}

STACKS = firefox.thread(["a;b", "a;b", "a;c"], time=[0, 2, 4], weight=[1, 2, 3])
JSON_SAMPLES = {
    "cfengine": cfengine.trace((cfengine.VARS, 1000), (cfengine.MAIN, 3000)),
    "cfengine, sums": json.dumps({"events": cfengine.Sums.EVENTS, "policy": cfengine.Sums.POLICY}),
    "firefox": json.dumps(firefox.processed(STACKS)),
    "firefox, shared tables": json.dumps(firefox.processed(STACKS, is_shared=True)),
    "firefox, raw": json.dumps(firefox.raw(["a;b", "a;c", "a;c"])),
    "speedscope, sampled": speedscope.document(speedscope.sampled([[0, 1], [0, 2]], [3, 1])),
    "speedscope, evented": speedscope.document(speedscope.evented("O0@0 O1@2 C1@5 C0@9")),
    "trace-event, spans": trace.trace(*trace.SPANS, trace.named("thread", "main")),
    "trace-event, profile": trace.trace(*trace.PROFILE),
    "trace-event, samples": trace.trace(**trace.TABLES),
    "trace-event, Clang's bare array": json.dumps(trace.CLANG),
    "v8-cpuprofile": v8.flat(),
    "v8-cpuprofile, legacy": v8.LEGACY,
    "v8-heapprofile": v8.HEAP,
    "v8-ticks": v8.PROCESSED,
}

SAMPLES = {**TEXT_SAMPLES, **JSON_SAMPLES}


def format_of(name):
    return name.partition(",")[0]
