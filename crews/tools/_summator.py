"""Exact addition."""

import re
import reprlib
from decimal import Context, Decimal
from functools import reduce
from typing import Annotated

from pydantic import WithJsonSchema

from crews.calling.result import Result
from crews.errors import ToolError

MAX_NUMBERS = 10_000
MAX_DIGITS = 1_000  # on each side of the decimal point
_MAX_SHOWN = 200  # characters of the terms
_EXACT = Context(prec=2 * MAX_DIGITS + len(str(MAX_NUMBERS)))  # room for any sum within the limits

# `object`, because pydantic would turn True into 1 before we could refuse it.
Number = Annotated[object, WithJsonSchema({"anyOf": [{"type": "number"}, {"type": "string"}]})]

_CURRENCY = "[$€£¥₹₽]"
_NUMBER = re.compile(
    rf"""(?P<sign>[-+]?) \s? {_CURRENCY}? \s?
    (?P<digits>
        (?: [1-9]\d{{0,2}} (?P<separator>[,\s_']) (?:\d{{2,3}}(?P=separator))* \d{{3}} | \d+ | (?=\.\d) )
        (?:\.\d*)? (?:[eE][-+]?\d{{1,12}})?
    ) \s? {_CURRENCY}?""",
    re.VERBOSE,
)


def summator(numbers: list[Number]) -> Result:
    if not numbers:
        raise _refusal("the list is empty. Give the numbers to add.")
    if len(numbers) > MAX_NUMBERS:
        raise _refusal(f"there are more than {MAX_NUMBERS:,}. Add them in parts.")
    terms = [_read(number) for number in numbers]
    if len({sign for n in numbers if isinstance(n, str) for sign in re.findall(_CURRENCY, n)}) > 1:
        raise _refusal("they are in different currencies. Convert them to one first.")
    total = _written(reduce(_EXACT.add, terms))
    shown = _written(terms[0]) + "".join(f" {'-' if t < 0 else '+'} {_written(t.copy_abs())}" for t in terms[1:])
    if len(shown) > _MAX_SHOWN:
        return Result(f"The sum of the {len(terms)} numbers is {total}", value=total)
    return Result(f"{shown} = {total}", value=total)


def _read(item: object) -> Decimal:
    too_long = _refusal(f"one has more than {MAX_DIGITS:,} digits before or after its decimal point.")
    if isinstance(item, int) and item.bit_length() > 4 * MAX_DIGITS:  # too long even to print
        raise too_long
    # A float prints as the shortest digits that give it, so 0.1 is read as written.
    text = str(item).strip().replace("−", "-")
    if len(text) > 3 * MAX_DIGITS:
        raise too_long
    match = _NUMBER.fullmatch(text)
    if not match:
        problem = "could be read in more than one way" if re.search(r"\d,\d", text) else "is not a number"
        raise _refusal(f"{reprlib.repr(item)} {problem}. Write each number in digits, with a point for decimals.")
    number = Decimal(match["sign"] + re.sub(r"[,\s_']", "", match["digits"]))
    if number.adjusted() >= MAX_DIGITS or int(number.as_tuple().exponent) < -MAX_DIGITS:
        raise too_long
    if isinstance(item, float) and abs(item) > 2**53 and len(number.as_tuple().digits) > 15:
        raise _refusal("a long one was rounded on its way here. Pass it as text, in quotes.")
    return number


def _written(number: Decimal) -> str:
    """Plain digits. A whole number has no decimals; others keep theirs, as money does."""
    return str(int(number)) if number == int(number) else f"{number:f}"


def _refusal(reason: str) -> ToolError:
    return ToolError(f"Could not add the numbers: {reason}")
