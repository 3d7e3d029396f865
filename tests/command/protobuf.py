"""Just enough of protobuf's wire format to write and read pprof without the product's help."""

import gzip


def varint(number):
    number &= (1 << 64) - 1
    out = bytearray()
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    return bytes(out + bytes([number]))


def field(number, value):
    """An integer, some bytes, or a list of integers, which is packed."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = b"".join(map(varint, value)) if isinstance(value, list) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def message(*values):
    """Fields 1, 2 and so on."""
    return b"".join(field(number, value) for number, value in enumerate(values, 1))


def take_varint(data, at):
    number = shift = 0
    while True:
        number |= (data[at] & 127) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 128:
            return number - (number >> 63 << 64), at


def unpack(data):
    numbers, at = [], 0
    while at < len(data):
        number, at = take_varint(data, at)
        numbers.append(number)
    return numbers


def parse(data):
    """From each field's number to the list of its values."""
    fields, at = {}, 0
    while at < len(data):
        tag, at = take_varint(data, at)
        value, at = take_varint(data, at)
        if tag & 7 == 2:
            value, at = data[at : at + value], at + value
        fields.setdefault(tag >> 3, []).append(value)
    return fields


class Pprof:
    """Builds a profile. Ids are sparse, and samples come before all that they refer to."""

    def __init__(self, *types):
        self.strings, self.samples, self.tables, self.ids = {b"": 0}, [], [], {}
        for name, unit in types:
            self.tables.append(field(1, message(self.string(name), self.string(unit))))

    def string(self, text):
        data = text.encode() if isinstance(text, str) else text
        return self.strings.setdefault(data, len(self.strings))

    def define(self, number, body):
        if (number, body) not in self.ids:
            self.ids[number, body] = (len(self.ids) + 1) * 0x1_0000_0001
            self.tables.append(field(number, field(1, self.ids[number, body]) + body))
        return self.ids[number, body]

    def function(self, name, file="", line=0, system_name=""):
        parts = zip((2, 3, 4), map(self.string, (name, system_name, file)))
        return self.define(5, b"".join(field(*part) for part in parts) + field(5, line))

    def location(self, *functions, module=None, address=0):
        """The innermost function comes first."""
        mapping = self.define(3, field(5, self.string(module))) if module else 0
        lines = b"".join(field(4, message(function, 99)) for function in functions)
        return self.define(4, field(2, mapping) + field(3, address) + lines)

    def add(self, stack, *values, labels=()):
        """`stack` is "main;leaf", or a list of locations from the root.

        A label is a text, a number, or a number and its unit.
        """
        if isinstance(stack, str):
            stack = [self.location(self.function(name)) for name in stack.split(";") if name]
        body = b"".join(field(1, location) for location in reversed(stack)) + field(2, list(values))
        for key, value in dict(labels).items():
            if isinstance(value, tuple):
                content = field(3, value[0]) + field(4, self.string(value[1]))
            elif isinstance(value, int):
                content = field(3, value)
            else:
                content = field(2, self.string(value))
            body += field(3, field(1, self.string(key)) + content)
        self.samples.append(field(2, body))
        return self

    def set(self, number, text):
        self.tables.append(field(number, self.string(text)))
        return self

    def __bytes__(self):
        return b"".join(self.samples + self.tables + [field(6, text) for text in self.strings])


class Decoded:
    """A gzipped profile, as far as pprof's own fields go. A sample is (stack, values, labels)."""

    def __init__(self, data):
        self.fields = parse(gzip.decompress(data))
        self.strings = [text.decode() for text in self.fields[6]]
        self.types = [self.value_type(each) for each in self.fields[1]]
        self.period_type = self.value_type(self.fields[11][0]) if 11 in self.fields else None
        self.period = self.fields.get(12, [0])[0]
        self.mappings, self.locations, self.functions = (
            {each[1][0]: each for each in map(parse, self.fields.get(number, []))}
            for number in (3, 4, 5)
        )
        self.samples = [self.sample(parse(each)) for each in self.fields.get(2, [])]

    def text(self, fields, number):
        return self.strings[fields.get(number, [0])[0]]

    def value_type(self, data):
        return self.text(parse(data), 1), self.text(parse(data), 2)

    def name(self, location):
        """Code without symbols goes by the path of its mapping."""
        if 4 not in location:
            return self.text(self.mappings[location[2][0]], 5)
        return self.text(self.functions[parse(location[4][0])[1][0]], 2)

    def label(self, fields):
        number, unit = fields.get(3, [0])[0], self.text(fields, 4)
        return self.text(fields, 1), self.text(fields, 2) or ((number, unit) if unit else number)

    def sample(self, fields):
        ids = reversed(unpack(fields.get(1, [b""])[0]))
        labels = dict(self.label(parse(each)) for each in fields.get(3, []))
        return ";".join(self.name(self.locations[i]) for i in ids), unpack(fields[2][0]), labels
