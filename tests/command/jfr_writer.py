"""Writes Java Flight Recorder files: `Chunk` event by event, and `write_samples` in bulk."""

import functools
import itertools
import struct

JDK_FRAME_TYPES = ("Interpreted", "JIT compiled", "Inlined", "Native")
ASYNC_FRAME_TYPES = (*JDK_FRAME_TYPES, "C++", "Kernel", "C1 compiled")
HEADER = struct.Struct(">4sHHQQQQQQQI")
METADATA, CHECKPOINT = 0, 1

STRING = "java.lang.String"
CLASS = "java.lang.Class"
THREAD = "java.lang.Thread"
SYMBOL = "jdk.types.Symbol"
METHOD = "jdk.types.Method"
TRACE = "jdk.types.StackTrace"
FRAME = "jdk.types.StackFrame"
FRAME_TYPE = "jdk.types.FrameType"
STATE = "jdk.types.ThreadState"

# Each type's fields, as NAME:TYPE. A key into TYPE's pool is *TYPE, and an array is TYPE[].
SAMPLE = f"startTime:long sampledThread:*{THREAD} stackTrace:*{TRACE} state:*{STATE}"
EVENT = f"startTime:long duration:long eventThread:*{THREAD} stackTrace:*{TRACE}"
ALLOCATION = f"{EVENT} objectClass:*{CLASS}"
TYPES = {
    "jdk.ExecutionSample": SAMPLE,
    "jdk.NativeMethodSample": SAMPLE,
    "jdk.CPUTimeSample": f"{EVENT} failed:boolean samplingPeriod:long",
    "jdk.CPUTimeSamplesLost": f"startTime:long lostSamples:int eventThread:*{THREAD}",
    "profiler.WallClockSample": f"{SAMPLE} samples:int",
    "profiler.WallClockSleeping": f"{EVENT} samplesCount:int",
    "jdk.ObjectAllocationSample": f"{ALLOCATION} weight:long",
    "jdk.ObjectAllocationInNewTLAB": f"{ALLOCATION} allocationSize:long tlabSize:long",
    "jdk.ObjectAllocationOutsideTLAB": f"{ALLOCATION} allocationSize:long",
    "profiler.LiveObject": f"{ALLOCATION} allocationSize:long",
    "profiler.Malloc": f"{EVENT} address:long size:long",
    "profiler.Free": f"{EVENT} address:long",
    "jdk.JavaMonitorEnter": f"{EVENT} monitorClass:*{CLASS}",
    "jdk.ThreadPark": f"{EVENT} parkedClass:*{CLASS}",
    "jdk.ActiveRecording": f"startTime:long name:{STRING}",
    "jdk.ActiveSetting": f"startTime:long id:long name:{STRING} value:{STRING}",
    "jdk.InitialEnvironmentVariable": f"startTime:long key:{STRING} value:{STRING}",
    TRACE: f"truncated:boolean frames:{FRAME}[]",
    FRAME: f"method:*{METHOD} lineNumber:int bytecodeIndex:int type:*{FRAME_TYPE}",
    METHOD: f"type:*{CLASS} name:*{SYMBOL} descriptor:*{SYMBOL}",
    CLASS: f"name:*{SYMBOL}",
    SYMBOL: f"string:{STRING}",
    FRAME_TYPE: f"description:{STRING}",
    STATE: f"name:{STRING}",
    THREAD: f"osName:{STRING} osThreadId:long javaName:{STRING} javaThreadId:long virtual:boolean",
    **dict.fromkeys(("boolean", "byte", "char", "short", "int", "long", "float", "double"), ""),
    STRING: "",
}


def varint(number):
    number &= 2**64 - 1
    out = bytearray()
    while number > 127 and len(out) < 8:
        out.append(number & 127 | 128)
        number >>= 7
    out.append(number)
    return bytes(out)


def padded(number):
    """A varint of four bytes, whatever its value."""
    low, middle, high = number & 127, number >> 7 & 127, number >> 14 & 127
    return bytes((low | 128, middle | 128, high | 128, number >> 21))


def counted(items):
    return varint(len(items)) + b"".join(items)


def string(text):
    if not text:
        return b"\0" if text is None else b"\1"
    data = text.encode(errors="surrogatepass")
    return b"\3" + varint(len(data)) + data


def framed(type_id, payload):
    body = varint(type_id) + payload
    return padded(len(body) + 4) + body


@functools.lru_cache(maxsize=None)
def fields_of(layout):
    return [field.split(":") for field in layout.split()]


class Chunk:
    """
    Values are given by the names of fields, and those left out are zero or null. Bytes stand for
    themselves, so a test can put anything anywhere. `bytes(chunk)` is a whole file.
    """

    def __init__(self, frame_types=JDK_FRAME_TYPES, types=None, first_id=20, start=0, rate=10**9):
        self.types = {**TYPES, **(types or {})}
        self.ids = dict(zip(self.types, itertools.count(first_id)))
        self.start, self.rate = start, rate
        self.events = []
        self.pools = {}
        self.keys = {}
        self.frame_types = frame_types
        self.frame = functools.lru_cache(maxsize=None)(self.encode_frame)
        for key, description in enumerate(frame_types):
            self.define(FRAME_TYPE, key, {"description": description})

    def encode(self, kind, value):
        if isinstance(value, bytes):
            return value
        if kind.endswith("[]"):
            return counted([self.encode(kind[:-2], item) for item in value or ()])
        if kind == STRING:
            return string(value)
        if kind in ("boolean", "byte", "float", "double"):
            return struct.pack({"float": ">f", "double": ">d"}.get(kind, "B"), value or 0)
        if kind[0] == "*" or kind in ("char", "short", "int", "long"):
            return varint(value or 0)
        fields = fields_of(self.types[kind])
        return b"".join(self.encode(each, (value or {}).get(name)) for name, each in fields)

    def define(self, kind, key, value):
        self.pools.setdefault(kind, []).append(varint(key) + self.encode(kind, value))

    def constant(self, kind, value):
        """The key of a constant, which is added if it is new."""
        data = self.encode(kind, value)
        if (kind, data) not in self.keys:
            self.keys[kind, data] = len(self.keys) + 1
            self.define(kind, len(self.keys), data)
        return self.keys[kind, data]

    def symbol(self, text):
        return self.constant(SYMBOL, {"string": text})

    def java_class(self, name):
        return self.constant(CLASS, {"name": self.symbol(name)})

    def thread(self, name, tid, **others):
        return self.constant(THREAD, {"javaName": name, "osThreadId": tid, **others})

    def encode_frame(self, frame):
        """`frame` is "java/util/Map.get", or a tuple of a class, a method and a frame type."""
        is_plain = isinstance(frame, str)
        owner, name, how = (*frame.rpartition(".")[::2], "JIT compiled") if is_plain else frame
        method = self.constant(METHOD, {"type": self.java_class(owner), "name": self.symbol(name)})
        entry = {"method": method, "lineNumber": 42, "type": self.frame_types.index(how)}
        return self.encode(FRAME, entry)

    def stack(self, frames, truncated=False):
        """The key of a stack trace, whose frames are given from the outermost on."""
        entries = counted(list(map(self.frame, reversed(frames))))
        return self.constant(TRACE, {"truncated": truncated, "frames": entries})

    def add(self, event, stack=None, thread=None, **values):
        """Adds an event, by default on the thread "main". Returns the chunk."""
        thread = self.thread("main", 1) if thread is None else thread
        values = {"sampledThread": thread, "eventThread": thread, **values}
        if stack is not None:
            values["stackTrace"] = self.stack(stack)
        self.events.append(framed(self.ids[event], self.encode(event, values)))
        return self

    def sample(self, stack=None, **values):
        return self.add("jdk.ExecutionSample", stack, **values)

    def setting(self, event, name, value):
        return self.add("jdk.ActiveSetting", id=self.ids[event], name=name, value=value)

    def metadata(self):
        texts = {}

        def text(value):
            return varint(texts.setdefault(str(value), len(texts)))

        def element(tag, attributes, children=()):
            pairs = [text(key) + text(value) for key, value in attributes.items()]
            return text(tag) + counted(pairs) + counted(children)

        def field(name, kind):
            attributes = {"name": name, "class": self.ids.get(kind.strip("*[]"), 9999)}
            attributes.update({"constantPool": "true"} if kind[0] == "*" else {})
            attributes.update({"dimension": 1} if kind.endswith("[]") else {})
            return element("field", attributes, [element("annotation", {"class": 0})])

        def declare(name, layout):
            fields = [field(*each) for each in fields_of(layout)]
            return element("class", {"id": self.ids[name], "name": name}, fields)

        classes = element("metadata", {}, [declare(*each) for each in self.types.items()])
        root = element("root", {}, [classes, element("region", {"locale": "en"})])
        return framed(METADATA, bytes(3) + counted([string(each) for each in texts]) + root)

    def checkpoint(self):
        pools = [varint(self.ids[kind]) + counted(pool) for kind, pool in self.pools.items()]
        return framed(CHECKPOINT, bytes(4) + counted(pools))

    def __bytes__(self):
        parts = b"".join(self.events), self.checkpoint(), self.metadata()
        _, checkpoint, metadata, size = itertools.accumulate(map(len, parts), initial=HEADER.size)
        clock = 1_700_000_000 * 10**9 + self.start, 0, 0, self.rate
        return HEADER.pack(b"FLR\0", 2, 1, size, checkpoint, metadata, *clock, 1) + b"".join(parts)


def write_samples(file, stacks, samples, threads=4, per_chunk=1_000_000):
    """
    Writes CPU samples, 10 ms apart, to a binary file. Each of `stacks` is a list of names such as
    "java.util.Map.get", from the outermost on. Each of `samples` is a position in `stacks`, and
    that modulo `threads` is its thread. A sample takes some 11 bytes, and a frame 6 in each chunk
    that has its stack.
    """
    samples = iter(samples)
    done = 0
    times = [padded(tick) for tick in range(per_chunk)]
    while batch := list(itertools.islice(samples, per_chunk)):
        chunk = Chunk(start=done * 10**7, rate=100)
        workers = [varint(chunk.thread(f"worker-{i}", 100 + i)) for i in range(threads)]
        state = varint(chunk.constant(STATE, {"name": "STATE_RUNNABLE"}))
        kind = varint(chunk.ids["jdk.ExecutionSample"])
        ends = [None] * len(stacks)  # what goes before and after the time, in each stack's events
        for at in dict.fromkeys(batch):
            tail = workers[at % threads] + varint(chunk.stack(stacks[at])) + state
            ends[at] = varint(1 + len(kind) + len(times[0]) + len(tail)) + kind, tail
        chunk.events = [time.join(ends[at]) for at, time in zip(batch, times)]
        file.write(bytes(chunk))
        done += len(batch)
