"""Reads an Arrow stream by the words of Arrow's C interfaces, with no Arrow library."""

import ctypes as c
import struct

NUMBERS = {'c': 'b', 's': 'h', 'i': 'i', 'l': 'q', 'f': 'f'}
RELEASE = c.CFUNCTYPE(None, c.c_void_p)
FILL = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_void_p)


class Schema(c.Structure):
    pass


class Array(c.Structure):
    pass


class Stream(c.Structure):
    _fields_ = [('schema', FILL), ('next', FILL), ('error', c.CFUNCTYPE(c.c_char_p, c.c_void_p))]


ENDING = [('dictionary', c.c_void_p), ('release', RELEASE), ('private', c.c_void_p)]
Schema._fields_ = [
    *((name, c.c_char_p) for name in ('format', 'name', 'metadata')),
    *((name, c.c_int64) for name in ('flags', 'n_children')),
    ('children', c.POINTER(c.POINTER(Schema))),
    *ENDING,
]
Array._fields_ = [
    *((name, c.c_int64) for name in ('length', 'null_count', 'offset', 'n_buffers', 'n_children')),
    ('buffers', c.POINTER(c.c_void_p)),
    ('children', c.POINTER(c.POINTER(Array))),
    *ENDING,
]


def numbers(address, code, count):
    return struct.unpack(f'{count}{code}', c.string_at(address, count * struct.calcsize(code)))


def bits(address, count):
    packed = c.string_at(address, (count + 7) // 8)
    return [bool(packed[i // 8] >> i % 8 & 1) for i in range(count)]


def values(schema, array):
    kind, count = schema.format.decode(), array.length
    assert (array.offset, array.n_children) == (0, schema.n_children)
    assert array.n_buffers == {'+s': 1, 'u': 3}.get(kind, 2)
    children = {
        schema.children[i][0].name.decode(): values(schema.children[i][0], array.children[i][0])
        for i in range(schema.n_children)
    }
    if kind == '+s':
        found = [dict(zip(children, row)) for row in zip(*children.values(), strict=True)]
    elif kind == 'b':
        found = bits(array.buffers[1], count)
    elif kind in NUMBERS:
        found = numbers(array.buffers[1], NUMBERS[kind], count)
    else:
        ends = numbers(array.buffers[1], 'i', count + 1)
        [items] = children.values() or [c.string_at(array.buffers[2], ends[-1])]
        convert = {'u': bytes.decode, '+l': list, '+m': lambda entries: {e['key']: e['value'] for e in entries}}[kind]
        found = [convert(items[first:end]) for first, end in zip(ends, ends[1:])]
    valid = bits(array.buffers[0], count) if array.buffers[0] else [True] * count
    assert valid.count(False) == array.null_count
    return [value if is_valid else None for value, is_valid in zip(found, valid, strict=True)]


def batches(table):
    """Each as a list of dicts. A failure raises OSError."""
    capsule = table.__arrow_c_stream__()
    get_pointer = c.PYFUNCTYPE(c.c_void_p, c.py_object, c.c_char_p)(('PyCapsule_GetPointer', c.pythonapi))
    address = get_pointer(capsule, b'arrow_array_stream')
    stream, schema, array = Stream.from_address(address), Schema(), Array()
    assert stream.schema(address, c.addressof(schema)) == 0
    while True:
        if status := stream.next(address, c.addressof(array)):
            assert stream.next(address, c.addressof(array)) != 0
            raise OSError(status, stream.error(address).decode())
        if not array.release:
            break
        yield values(schema, array)
        array.release(c.addressof(array))
    schema.release(c.addressof(schema))


def rows(table):
    return [row for batch in batches(table) for row in batch]
