"""Whether a call is the expected one."""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import Any

from crews.bench.cases import Case, Expected, Made


def pair_up[A, B](left: Sequence[A], right: Sequence[B], fits: Callable[[A, B], bool]) -> dict[int, int]:
    """The largest one-to-one matching, as right index to left index. First fit alone can miss it."""
    partner: dict[int, int] = {}

    def place(i: int, tried: set[int]) -> bool:
        for j, candidate in enumerate(right):
            if j not in tried and fits(left[i], candidate):
                tried.add(j)
                if j not in partner or place(partner[j], tried):
                    partner[j] = i
                    return True
        return False

    for i in range(len(left)):
        place(i, set())
    return partner


def matches(case: Case, expected: Expected, made: Made) -> bool:
    if made.tool != expected.tool or not isinstance(made.arguments, dict):
        return False
    return not wrong_arguments(case, expected, made.arguments)


def wrong_arguments(case: Case, expected: Expected, given: dict[str, Any]) -> list[str]:
    if case.bfcl:
        return _bfcl_wrong(expected.arguments, given)
    tool = case.tool(expected.tool)
    properties = tool.parameters.get("properties", {}) if tool else {}
    wrong = [key for key in given if key not in properties]
    for key, schema in properties.items():
        # Leaving an argument out and giving its default are the same call.
        default = schema.get("default")
        value = default if given.get(key) in (None, "") else given[key]
        accepted = [default if option == "" else option for option in expected.arguments.get(key, [""])]
        if not any(_loosely_equal(option, value) for option in accepted):
            wrong.append(key)
    return wrong


def squeezed(text: str) -> str:
    return re.sub(r"[\s,./\-_*^]", "", text).casefold()


def as_options(label: dict[str, Any]) -> dict[str, list[Any]]:
    """BFCL gives the accepted values as a list, but a lone one may stand bare."""
    return {key: value if isinstance(value, list) else [value] for key, value in label.items()}


def _loosely_equal(option: Any, value: Any) -> bool:
    if option is None or value is None:
        return option is value
    if isinstance(option, list):
        same_length = isinstance(value, list) and len(value) == len(option)
        return same_length and len(pair_up(option, value, _loosely_equal)) == len(option)
    if isinstance(option, dict):
        same_keys = isinstance(value, dict) and value.keys() == option.keys()
        return same_keys and all(_loosely_equal(option[key], value[key]) for key in option)
    if isinstance(option, str) and (isinstance(value, str) or "*" in option):
        pattern = "*".join(re.sub(r"([?[])", r"[\1]", squeezed(part)) for part in option.split("*"))
        return fnmatchcase(squeezed(str(value)), pattern)
    try:
        return float(option) == float(re.sub(r",(?=\d{3})", "", str(value)))
    except ValueError:
        return str(option).lower() == str(value).lower()


def _bfcl_wrong(accepted: dict[str, list[Any]], given: dict[str, Any]) -> list[str]:
    absent = [key for key, options in accepted.items() if key not in given and "" not in options]
    return absent + [k for k, v in given.items() if not any(_bfcl_equal(o, v) for o in accepted.get(k, []))]


def _bfcl_equal(option: Any, value: Any) -> bool:
    if isinstance(option, dict) and isinstance(value, dict):
        return not _bfcl_wrong(as_options(option), value)
    if isinstance(option, list) and isinstance(value, list):
        return len(option) == len(value) and all(map(_bfcl_equal, option, value))
    if isinstance(option, str) and isinstance(value, str):
        return squeezed(option) == squeezed(value)
    return isinstance(option, bool) == isinstance(value, bool) and bool(option == value)
