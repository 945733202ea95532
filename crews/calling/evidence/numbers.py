"""Numbers and formulas in a call: each has to come from the conversation."""

import re
from decimal import Decimal

from crews.calling.english.figures import converted, figures, readings
from crews.calling.evidence.kinds import is_id
from crews.calling.evidence.said import Said
from crews.calling.relevance import field_text
from crews.models.chat import Schema

_CONSTANTS = {0, 1, 2, 12, 24, 60, 100, 365, 1000}  # what a formula may bring along
_SHARE = re.compile(r"(?:(?<!\d)(\d+(?:\.\d+)?) ?(?:%|percent)|\bhalf) of (?:my|the|our|what)\b", re.I)
_DEFAULT = re.compile(r"default[^.]{0,200}?(-?\d[\d,]*\.?\d*)", re.I)
_ADDED = re.compile(r"([-\d. ]+(?:\+[-\d. ]+)+?) ?(?:/ ?\d+)?")


def supported_number(said: Said, value: float, name: str, field: Schema) -> float | None:
    """The number in the unit that its field names. None if nothing supports it."""
    given = Decimal(str(value))
    if not given.is_finite() or (name in ("amount", "quantity") and _misses_share(said, given)):
        return None
    if is_id(name, field) and re.search(rf"-0*{re.escape(str(value))}\b", said.text):
        return value
    if not _is_given(said, given, field):
        return None
    number = converted(given, said.asked, field_text(name, field))
    if number == given:
        return value
    if number == number.to_integral_value():
        return int(number)
    return float(number) if field.get("type") == "number" else None


def _misses_share(said: Said, amount: Decimal) -> bool:
    """For "10% of my savings" the amount is neither 10 nor what the savings come to."""
    if not (share := _SHARE.search(said.asked)):
        return False
    factor = Decimal(share[1]) / 100 if share[1] else Decimal("0.5")
    return not any(figure.value * factor == amount for figure in figures(said.text))


def _is_given(said: Said, number: Decimal, field: Schema) -> bool:
    if number in said.numbers or number in readings(" ".join(_DEFAULT.findall(field.get("description", "")))):
        return True
    # A fraction, such as 1/6, has to be rounded somewhere.
    return any(int(n.as_tuple().exponent) < -20 and abs(n - number) < abs(n) / 100 for n in said.numbers)


def supported_expression(said: Said, value: str) -> str | None:
    terms = [abs(figure.value) for figure in figures(value.replace(",", ", "))]
    given = {abs(number) for number in said.numbers}
    given |= {1 + sign * number for number in given for sign in (1, -1)}  # 15% off is 0.85
    given.add(Decimal(len(terms) - 1))  # an average's divisor
    if not given & set(terms) or (set(terms) - given - _CONSTANTS and not said.has_figures(value)):
        return None
    # Small models forget an average's division, or its brackets.
    if re.search(r"\b(?:average|mean) of\b", said.asked, re.I) and (added := _ADDED.fullmatch(value)):
        return f"({added[1].strip()}) / {added[1].count('+') + 1}"
    return value
