"""Hypothesis strategies that spoil a sound input in one place, which reaches deeper than random input does."""

from hypothesis import strategies as st

ODD = [None, True, 0, -1, 1.5, 10**30, 10**400, float("nan"), float("inf"), "", "x", "\0", "\ud800", [], [[]], [7], {}]
_GONE = object()


def _places(value, path=()):
    yield path
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield from _places(item, (*path, key))


def _with(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = _with(value[path[0]], path[1:], new)
    if copy[path[0]] is _GONE:
        del copy[path[0]]
    return copy


def spoiled(value):
    """The JSON value with one of its parts replaced or left out."""
    places = st.sampled_from(list(_places(value))[1:])
    return st.builds(_with, st.just(value), places, st.sampled_from([*ODD, {"a": 1}, _GONE]))


def garbled(data):
    """The bytes cut short, partly overwritten, or replaced by JSON too deep to read."""
    places, noises = st.integers(0, len(data) - 1), st.binary(min_size=1, max_size=8)
    overwritten = st.builds(lambda at, noise: data[:at] + noise + data[at + len(noise) :], places, noises)
    return places.map(lambda at: data[:at]) | overwritten | st.just(b'{"a":' * 100_000)
