"""The numbers in a text, however they are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from text_to_num import alpha2digit

from crews.calling.english.words import stem, stems, words
from crews.database import whole_characters

_LABEL_WORDS = 2
_NUMBER = re.compile(
    r"(?P<sign>(?<![\w.)])[-−–]|\b(?:minus|negative) )?(?P<currency>[$€£¥])?"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)(?P<power>[eE][-+]?\d{1,3}(?!\w))?"
    r"(?=\s?(?P<unit>%|°\s?[CF]?|degrees?(?: [CF]\w*)?|(?:miles|\w+) per \w+|[^\W\d_]+(?:/[^\W\d_]+)?)?)"
)
_UNITS = {
    "°C": "°c degreesc degreec degreescelsius degreecelsius celsius c",
    "°F": "°f degreesf degreef degreesfahrenheit degreefahrenheit fahrenheit f",
    "°": "° degree degrees",
    "%": "% percent",
    "m/s": "m/s meterspersecond metrespersecond",
    "km/h": "km/h kmh kph kilometersperhour kilometresperhour",
    "mph": "mph milesperhour mp/h",
    "mm": "mm millimeters millimetres",
    "cm": "cm centimeters centimetres",
    "m": "m meter meters metre metres",
    "km": "km kilometer kilometers kilometre kilometres",
    "inch": "inch inches",
    "ft": "ft foot feet",
    "mile": "mi mile miles",
    "g": "g gram grams",
    "kg": "kg kilo kilos kilogram kilograms",
    "lb": "lb lbs pounds",
    "second": "sec second seconds",
    "minute": "min mins minute minutes",
    "hour": "h hr hrs hour hours",
    "day": "day days",
    "week": "week weeks",
    "month": "month months",
    "year": "year years",
    "$": "$ usd dollar dollars",
    "€": "€ eur euro euros",
    "£": "£ gbp",
    "¥": "¥ jpy yen",
}
UNIT_OF = {spelling: unit for unit, spellings in _UNITS.items() for spelling in spellings.split()}
# The factors by which a tool may want a figure restated.
_FACTORS = {
    "%": ".01", "k": "1e3", "thousand": "1e3", "million": "1e6", "billion": "1e9", "bn": "1e9", "trillion": "1e12",
    "m": "100 .001 1e6", "km": "1e3", "cm": ".01 10", "mm": ".001 .1", "kg": "1e3", "g": ".001", "ft": "12",
    "minute": "60", "hour": "60 3600", "day": "24", "week": "7", "month": "30", "year": "12 365", "$": "100",
    "liter": "1e3", "litre": "1e3", "ml": ".001", "decade": "10",
}  # fmt: skip
_SCALES = (
    {"second": 1, "minute": 60, "hour": 3600},
    {"day": 1, "week": 7},
    {"month": 1, "year": 12},
    {"g": 1, "kg": 1000},
    {"mm": 1, "cm": 10, "m": 1000, "km": 1_000_000},
)
_PREFIXES = {"kilo": "1e3", "mega": "1e6", "milli": ".001", "micro": "1e-6", "nano": "1e-9"}
_SYMBOL_PREFIXES = {"k": "1e3", "M": "1e6", "G": "1e9", "m": ".001", "µ": "1e-6", "μ": "1e-6", "n": "1e-9"}
_AMOUNTS = {
    "an? (?=(?:hour|day|week|month|year) and a half)": "1.5 ", "(?:three|3) quarters of an?": "0.75",
    "half a dozen": "6", "half(?! an?\\b)(?<!and a half)": "50%",
    "half an|half a|half": "0.5", "a quarter of an?": "0.25", "a dozen|dozen": "12", "a couple of|a pair of": "2",
    "twice|double|both|couple": "2", "triple": "3", "once|single|annually|yearly|myself|alone": "1",
    "monthly": "12", "quarterly": "4", "a fortnight": "14 days", "noon|midday": "12",
    "rest|stationary|standstill|dropped|midnight|no|none|free": "0",
    r"(?:an?|next|last|past|this|per|every|each)(?= (?:minute|hour|day|night|week|month|year|decade)\b)": "1",
}  # fmt: skip


@dataclass(frozen=True)
class Figure:
    value: Decimal
    unit: str  # one of the known units, or empty
    start: int
    end: int
    after: str  # the word that follows


def figures(text: str) -> list[Figure]:
    """The numbers written in digits."""
    found = []
    for match in _NUMBER.finditer(text):
        value = Decimal(("-" if match["sign"] else "") + match["digits"].replace(",", "") + (match["power"] or ""))
        after = match["unit"] or ""
        unit = UNIT_OF.get(match["currency"] or after.lower().replace(" ", ""), "")
        found.append(Figure(value, unit, match.start(), match.end(), after))
    return found


def labelled_figures(text: str) -> list[tuple[Figure, frozenset[str]]]:
    found, previous = [], 0
    for figure in figures(text):
        lead = re.split(r"[,;.(\n]", text[max(previous, figure.start - 60) : figure.start])[-1]
        meaningful = [stem(word) for word in words(lead) if stems(word)]
        found.append((figure, frozenset(meaningful[-_LABEL_WORDS:])))
        previous = figure.end + len(figure.after) + 1
    return found


def unit_kind(unit: str) -> str:
    return "°" if unit.startswith("°") else "speed" if unit in ("m/s", "km/h", "mph") else unit


def units_agree(unit: str, other: str) -> bool:
    return not unit or not other or unit == other or ("°" in (unit, other) and unit_kind(unit) == unit_kind(other))


def in_digits(text: str) -> str:
    """The text with its number words as digits."""
    return str(alpha2digit(whole_characters(text), "en", threshold=0))


def readings(text: str) -> set[Decimal]:
    """Every number that the text can be taken to give: "seventy" gives 70, "5%" 0.05, "2 hours" 120."""
    worded = text
    for pattern, digits in _AMOUNTS.items():
        worded = re.sub(rf"\b(?:{pattern})\b", digits, worded, flags=re.IGNORECASE)
    values = {value for form in (text, in_digits(worded)) for f in figures(form) for value in _restated(f)}
    for whole, unit in re.findall(r"(\d{1,9}) and (?:a )?0\.5 (\w+)", in_digits(worded)):
        values.update(_restated(figures(f"{whole}.5 {unit}")[0]))
    for top, bottom in re.findall(r"(?<![\d.])(\d{1,9})/([1-9]\d{0,8})\b", text):
        values.add(Decimal(top) / Decimal(bottom))
    for base, power in re.findall(r"(?:(?<!\d)(\d+(?:\.\d+)?) ?[x×*] ?)?10\^\(?(-?\d{1,2})\b", text):
        values.add(Decimal(f"{base or 1}e{power}"))
    # 1.250,50 and 1 250, as much of the world writes them
    for whole, part in re.findall(r"(?<![\d.,])(\d{1,3}(?:[. \u00a0\u202f]\d{3})+|\d+)(?:,(\d{1,2}))?(?![\d,])", text):
        values.add(Decimal(re.sub(r"\D", "", whole) + "." + part))
    return values


def converted(number: Decimal, text: str, field: str) -> Decimal:
    """The number in the unit that a field names, if the text gives it only in another unit of the same kind."""
    given = {figure.unit for figure in figures(in_digits(text)) if figure.value == number}
    wanted = {UNIT_OF[word] for word in re.findall("[a-z]{2,}", field.lower()) if word in UNIT_OF}
    for scale in _SCALES:
        if len(given) == len(wanted) == 1 and given | wanted <= scale.keys():
            return number * scale[given.pop()] / scale[wanted.pop()]
    return number


def _restated(figure: Figure) -> Iterator[Decimal]:
    yield figure.value
    word = figure.after.lower()
    factors = [_FACTORS.get(key, "") for key in {figure.unit, word.removesuffix("s")}]
    factors += [factor for prefix, factor in _PREFIXES.items() if word.startswith(prefix)]
    if 2 <= len(word) <= 3 and figure.after[1].isupper():
        factors.append(_SYMBOL_PREFIXES.get(figure.after[0], ""))
    yield from (figure.value * Decimal(factor) for factor in " ".join(factors).split())
    if word == "pm" and figure.value < 12:
        yield figure.value + 12
