"""The Python end of python_test.go.

Usage: peer.py msgpack|cbor write|check|echo

write prints a map of the sample values, check reads one and exits with the
differences, and echo decodes its input and encodes it again.
"""

import sys
from datetime import datetime, timedelta, timezone

import cbor2
import msgpack

UTC = timezone.utc

COMMON = {
    "null": None,
    "true": True,
    "least int64": -(2**63),
    "greatest uint64": 2**64 - 1,
    "float": 0.1,
    "whole float": 3.0,
    "text": "godwit \U0001f426 é",
    "bytes": b"\x00\xff\xfe",
    "empty bytes": b"",
    "empty list": [],
    "nested": {"a": [1, {"b": None}]},
    "integer keys": {1: "one", -300: "less"},
    "whole time": datetime(2022, 4, 30, 8, 55, 25, tzinfo=UTC),
    "fine time": datetime(2022, 4, 30, 10, 55, 25, 123456, tzinfo=timezone(timedelta(hours=2))),
    "old time": datetime(1815, 12, 10, 0, 0, 0, 500000, tzinfo=UTC),
    "far time": datetime(2600, 1, 1, tzinfo=UTC),
}

FORMATS = {
    "msgpack": (
        lambda value: msgpack.packb(value, datetime=True),
        lambda data: msgpack.unpackb(data, timestamp=3, strict_map_key=False),
        {"unknown": [msgpack.ExtType(42, b"\x01\x02\x03"), msgpack.ExtType(0, b"")]},
    ),
    "cbor": (
        cbor2.dumps,
        cbor2.loads,
        {
            "big": 2**64,
            "huge": 10**40,
            "below int64": -(2**63) - 1,
            "big negative": -(2**64) - 1,
            "unknown": [cbor2.CBORTag(40000, "payload"), cbor2.CBORTag(2**40, cbor2.CBORTag(999, 7)), cbor2.CBORSimpleValue(99)],
        },
    ),
}


def same(got, want):
    """Like ==, but 3 is not 3.0 and 1 is not True."""
    if type(got) is not type(want):
        return False
    if isinstance(want, dict):
        return got.keys() == want.keys() and all(same(got[key], want[key]) for key in want)
    if isinstance(want, list):
        return len(got) == len(want) and all(map(same, got, want))
    return got == want


def main(format_name, action):
    dumps, loads, own = FORMATS[format_name]
    samples = COMMON | own
    if action == "write":
        sys.stdout.buffer.write(dumps(samples))
        return
    got = loads(sys.stdin.buffer.read())
    if action == "echo":
        sys.stdout.buffer.write(dumps(got))
        return
    missing = object()
    for name in sorted(samples.keys() | got.keys()):
        if not same(got.get(name, missing), samples.get(name, missing)):
            sys.exit(f"{name} is {got.get(name, 'missing')!r}, want {samples.get(name, 'none')!r}")


if __name__ == "__main__":
    main(*sys.argv[1:])
