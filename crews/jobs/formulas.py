"""The calculation that a job needs. The model writes it once the figures are known, and may use no others."""

import re
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal

from crews.calling import trace
from crews.calling.english.calculation import evaluate
from crews.calling.english.figures import figures, in_digits
from crews.calling.english.words import stem, stems, words
from crews.errors import ToolError
from crews.jobs.currencies import with_codes
from crews.jobs.plans import examples, fill_in
from crews.jobs.text import operands
from crews.models.engine import Engine

_INSTRUCTION = "Write the formula that gives the figure which is asked for."
_SHARES = {"half|halves": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_NEEDED = _SHARES | {"and back|round trip": 2}
_FACTORS = _SHARES | {  # what a request implies that one multiplies or divides by
    r"per ?cent\w*": 100,
    r"split\w*|back|return|round trip|each way|both|between us|and (?:I|me)": 2,
    r"minutes": 60,
    r"(?:a|per|each) week": 7,
    r"year\w*|annual\w*": 12,
}
_AVERAGE = re.compile(r"\b(?:average|mean|typical)\b", re.I)
_TOTAL = re.compile(r"\b(?:total|sum|(?:al)?together|combined|add|in all|all (?:in|told)|comes? to|both)\b", re.I)
_LESS = re.compile(r"\b(?:left|leaves?|short|difference|gap|each|per|split\w*|percent\w*|times|than)\b", re.I)
_CHANGES = {
    "-": r"off|discount|reduc\w+|down|drops?|cut",
    "+": r"up|rises?|increase\w*|on top|plus|VAT|tax|tip|interest",
}
_NEW_WHOLE = re.compile(r"\b(?:new|comes? (?:down )?to|pay|cost|price|total|be then|end up|after|set me back)\b", re.I)
_PART = re.compile(
    r"\b(?:sav(?:e|ing)|knock\w*"
    r"|(?:much|what)(?:'s| is| would)? (?:the |my )?(?:tip|tax|VAT|discount|interest|extra|more|less))\b",
    re.I,
)
_INCLUDED = re.compile(r"\binclu\w+ (?:of |an? |the )?[\d.]+ ?(?:%|percent) (?!off|discount)", re.I)
_NET = re.compile(r"\b(?:net|without|before|excluding)\b", re.I)
_LEFT = re.compile(r"\bleaves? (?:me|us|in)\b|\bleft (?:in|on|there|after)|\bhave left\b", re.I)
_UNUSUAL = re.compile(
    r"\b(?:without|includ\w+|minus|less|above|below|except)\b|(?:%|percent) of (?!the way)(?!that)|much is \d", re.I
)
_TRIES = 4


def needs_formula(request: str) -> bool:
    """It gives or implies some number to work with."""
    return bool(operands(request) or _implied(request, _NEEDED | {r"split\w*": 2}))


def write_formula(engine: Engine, request: str, found: Mapping[str, Decimal], is_acted_on: bool) -> str:
    """Empty if no try is sound. A figure that will be acted on must come out of two tries."""
    if (formula := _usual(request, found)) and not (is_acted_on and "100" in formula.split()):
        return formula
    pattern = _pattern(request, found)
    fields = {"formula": {"type": "string", "pattern": pattern}}
    worked = {asked: {"formula": formula} for asked, formula in examples()["formulas"].items()}
    facts = "; ".join(f"{label}: {term(value)}" for label, value in found.items())
    sound: list[Decimal] = []
    for attempt in range(_TRIES):
        written = fill_in(engine, _INSTRUCTION, worked, f"{request} ({facts})", fields, attempt)
        formula = str(written.get("formula", "")) if isinstance(written, dict) else ""
        if not re.fullmatch(pattern, formula) or _divides_by_zero(formula):
            continue
        if not trace.is_on("reviewer"):
            return formula
        objection = _objection(formula, request, found)
        trace.note("formula", text=formula, objection=objection)
        if not objection and (not is_acted_on or value_of(formula) in sound):
            return formula
        sound += [] if objection else [value_of(formula)]
    return ""


def _usual(request: str, found: Mapping[str, Decimal]) -> str:
    """An average, a sum or a change by a percentage. Small models forget the brackets, or the whole."""
    counts = {label: _count(request, label) for label in found}
    terms = [f"{counts[label]} * " * (counts[label] > 1) + term(value) for label, value in found.items()]
    stated = operands(request) - {*counts.values()}
    rates = [figure.value for figure in figures(in_digits(request)) if figure.unit == "%"]
    if len(terms) == len(rates) == 1 and stated == {*rates} and _INCLUDED.search(request) and _NET.search(request):
        return f"{terms[0]} / (1 + {rates[0]} / 100)"
    if _UNUSUAL.search(request):
        return ""
    if terms[1:] and not stated and not _implied(request, _SHARES) and not any("rate" in label for label in found):
        if _AVERAGE.search(request):
            return f"({' + '.join(terms)}) / {sum(counts.values())}"
        if _TOTAL.search(request) and not _LESS.search(request):
            return " + ".join(terms)
    if (
        len(terms) == len(stated) == 1
        and re.search(r"\bwhat (?:per ?cent\w*|%)(?! of (?:my|our) \w+ is)", request, re.I)
        and min(stated)
    ):
        return f"{terms[0]} / {term(min(stated))} * 100"
    signs = [sign for sign, cue in _CHANGES.items() if re.search(rf"\b(?:{cue})\b", request, re.I)]
    if len(terms) == len(rates) == len(signs) == 1 and stated == {*rates} and _NEW_WHOLE.search(request):
        return "" if _PART.search(request) else f"{terms[0]} {signs[0]} {terms[0]} * {rates[0]} / 100"
    return ""


def _count(request: str, label: str) -> int:
    """How many of a priced thing the request wants: "3 tins of wall paint"."""
    thing = stem("".join(words(label)[-1:])) if label.startswith("price of") else ""
    counted = re.findall(r"(?<![\w.-])(\d{1,4})(?=((?: (?!and\b|plus\b)[a-z-]+){1,4}))", in_digits(request))
    return next((int(count) for count, after in counted if thing in stems(after)), 1)


def term(value: Decimal) -> str:
    return f"({value:f})" if value < 0 else f"{value:f}"


def value_of(formula: str) -> Decimal:
    exact = evaluate(formula)[0]
    return Decimal(exact.numerator) / exact.denominator


def _implied(request: str, cues: Mapping[str, int]) -> set[Decimal]:
    text = request.replace("%", " percent")
    return {Decimal(number) for cue, number in cues.items() if re.search(rf"\b(?:{cue})\b", text, re.I)}


def _pattern(request: str, found: Mapping[str, Decimal]) -> str:
    """Sums and products of the known figures, with brackets one deep."""
    rates = [figure.value / 100 for figure in figures(request) if figure.unit == "%"]
    known = {*found.values(), *operands(request), *rates, *[Decimal(1)] * bool(rates)}
    factors = known | _implied(request, _FACTORS) | ({Decimal(len(found))} if _AVERAGE.search(request) else set())
    figure, factor = ("|".join(sorted(re.escape(term(value)) for value in each)) for each in (known, factors))
    inner = rf"\((?:{figure})(?: [-+] (?:{figure})| [*/] (?:{factor})){{1,4}}\)"
    return rf"^(?:{figure}|{inner})(?: [-+] (?:{figure}|{inner})| [*/] (?:{factor}|{inner})){{1,5}}$"


def _divides_by_zero(formula: str) -> bool:
    try:
        value_of(formula)
    except ToolError:
        return True
    return False


def _conversions(request: str, found: Mapping[str, Decimal]) -> list[tuple[str, Decimal]]:
    """Each amount of money in the request, with the rate from its currency."""
    amounts = re.findall(r"([\d.]+) ([A-Z]{3})\b", with_codes(request))
    return [(amount, rate) for amount, code in amounts for label, rate in found.items() if f"from {code}" in label]


def _objection(formula: str, request: str, found: Mapping[str, Decimal]) -> str:
    used = [figure.value for figure in figures(formula)]
    needed = [*found.values(), *_implied(request, _NEEDED), *operands(" ".join(found))]
    if _conversions(request, found):  # a fee or a budget beside the amount
        needed += map(Decimal, re.findall(r"(\d+(?:\.\d+)?) [A-Z]{3}\b", with_codes(request).replace(",", "")))
    if unused := [value for value in needed if value not in used]:
        return f"It does not use {unused[0]}."
    # A percentage is taken of a figure and then added to it; nothing else needs one twice.
    spare = Counter(used) - Counter(
        [*found.values(), *{*used} - {*found.values()}, *operands(request) & {*found.values()}]
    )
    if spare.total() > (100 in used or any(figure.unit == "%" for figure in figures(request))):
        return "It uses a figure twice for no reason."
    held = [value for label, value in found.items() if "balance" in label] or [*found.values()]
    if len(held) == 1 and (used[0] != held[0] or "-" not in formula) and _LEFT.search(request):
        return "What is left is what there was, less the rest."
    if any(f"{amount} / {term(rate)}" in formula for amount, rate in _conversions(request, found)):
        return "An amount is multiplied by the rate from its currency."
    if value_of(formula) < 0 and min(used) > 0 and not re.search(r"\b(?:leaves?|left|minus|subtract)\b", request):
        return "It is the wrong way round."
    return ""
