"""The true value of a sum that a request spells out, to check what a model works out in its head."""

import re
from decimal import Context, Decimal

from crews.calling.english.calculation import evaluate
from crews.calling.english.figures import figures, in_digits
from crews.errors import ToolError

_MOST_CHARACTERS = 500
_ONE_NUMBER = re.compile(r"(?:what(?:'s| is) )?\W*[\d.,]+\W*", re.I)


def value_of(request: str) -> Decimal | None:
    """None unless the request is one calculation and nothing more."""
    if len(request) > _MOST_CHARACTERS or not figures(text := in_digits(request)) or _ONE_NUMBER.fullmatch(text):
        return None
    try:
        value, _ = evaluate(request)
    except ToolError:
        return None
    return Context(prec=200).divide(value.numerator, value.denominator)
