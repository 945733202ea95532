"""The value of an expression, exact wherever it can be."""

import re
from decimal import Context, Inexact
from fractions import Fraction

from crews.calling.english.calculation import MAX_DIGITS, evaluate
from crews.calling.result import Result
from crews.tools._text import failing_to, given

_SIGNIFICANT = 10
_MOST_DECIMALS = 20  # of an exact result; one with more is rounded


def calculator(expression: str) -> Result:
    with failing_to("calculate that"):
        text = given(expression, "the expression", 1_000).rstrip(" ?=")
        # People mean base 10 by "log", and Python does not. The result shows which was used.
        text = re.sub(r"(?i)(?<!\.)\blog\b(?!\([^()]*,)", "log10", text)
        digits, is_exact = _written(*evaluate(text))
    return Result(f"{text} {'=' if is_exact else '≈'} {digits}", value=digits)


def _written(number: Fraction, is_exact: bool) -> tuple[str, bool]:
    whole_digits = len(str(abs(int(number))))
    context = Context(prec=min(whole_digits, MAX_DIGITS + 1) + _MOST_DECIMALS)
    digits = context.divide(number.numerator, number.denominator)
    if is_exact and not context.flags[Inexact]:
        return f"{digits:f}", True
    # A fraction's whole digits and cents are all true. Those of a logarithm are not.
    context.prec = max(_SIGNIFICANT, whole_digits + 2) if is_exact else _SIGNIFICANT + 2 * (whole_digits > 8)
    digits = context.normalize(digits)
    return f"{digits:f}" if -10 < digits.adjusted() < context.prec else f"{digits:e}", False
