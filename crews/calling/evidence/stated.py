"""What the user did state, and a call lacks. Left out, it would make the tool answer another question."""

import re
from typing import Any

from crews.calling.english.dates import days_in
from crews.calling.english.figures import UNIT_OF, figures, in_digits, labelled_figures
from crews.calling.english.intent import is_question
from crews.calling.english.words import clauses, marks, stems, words
from crews.calling.evidence.arguments import Checked
from crews.calling.relevance import is_search, leaves, purpose, vocabulary
from crews.calling.schemas import mistake
from crews.models.chat import Call, Schema, Tool

_DAYS = {"day", "date", "when"}
_FORMATTED = re.compile(r"format|yyyy|\biso\b|\d-\d|\d/\d", re.I)
_SPANS = {"period", "span", "timeframe"}
_FREQUENCY = re.compile(r"(?:dai|week|month|quarter|year)ly|annual(?:ly)?", re.I)
_SPAN = re.compile(r"\b(?:last|past|previous|this) (?:\w+ )?(?:day|week|month|quarter|year)s?\b", re.I)
_DESCENDING = re.compile(
    r"\b(?:descending|decreasing|z to a|(?:high|larg|bigg|great)est (?:first|to (?:the )?(?:lowest|smallest|least)))\b",
    re.I,
)
_ASK = object()


def with_stated(checked: Checked, written: Call, tool: Tool, request: str) -> Checked:
    """The call with such values in the user's own words. Where that is not clear enough, they are asked for."""
    values, missing = dict(checked.call.arguments), list(checked.missing)
    for name, field in tool.parameters["properties"].items():
        others = " ; ".join(str(leaf) for key, value in values.items() if key != name for leaf in leaves(value))
        is_dropped, is_required = name in written.arguments and name not in values, name in tool.parameters["required"]
        stated: Any = None
        if is_dropped and is_required:
            stated = _question(request, written.arguments[name], tool)
        elif field.get("type") == "string" and "enum" not in field and _DAYS.intersection(words(name)[-1:]):
            stated = _day(values.get(name), is_dropped, field, _clause(request, others), others)
        elif name == "descending" and field.get("type") == "boolean" and _is_descending(request):
            stated = True
        elif _is_frequency(name, written) and (span := _span(written.arguments[name], field, _clause(request, others))):
            stated = span
        elif is_dropped:
            stated = _named(name, field, _clause(request, others), others, tool)
        if stated is _ASK:
            missing = [*dict.fromkeys([*missing, name])]
        elif stated is not None:
            values[name], missing = stated, [other for other in missing if other != name]
    return Checked(Call(written.name, values), tuple(missing))


def _clause(request: str, values: str) -> str:
    """The part of the request that a call's other values come from."""
    return " ".join(clause for clause in clauses(request) if marks(clause) & marks(values)) or request


def _question(request: str, written: Any, tool: Tool) -> str | None:
    """A search's query, where the model wrote nothing but its guess at the answer: a name or a figure."""
    is_guess = is_search(tool) and "sql" not in vocabulary(tool) and not str(written).islower()
    is_whole = is_question(request) and len(clauses(request)) == 1 and len(stems(request)) > 1
    return request if is_guess and is_whole else None


def _day(value: str | None, is_dropped: bool, field: Schema, text: str, others: str) -> Any:
    days = [day for day in days_in(text) if not marks(day) & marks(others)]
    takes_words = "format" not in field and "pattern" not in field and not _FORMATTED.search(str(field))
    if value and value != field.get("default"):
        # Models make "tomorrow" of "the day after tomorrow", and "three days" of "in three days".
        longer = [day for day in days if re.fullmatch(rf"(?:day \w+|in|last) {re.escape(value)}\b.*", day, re.I)]
        return longer[0] if takes_words and longer and value.lower() not in map(str.lower, days) else None
    if not days or (not is_dropped and {day.lower() for day in days} & {"now", "today"}):
        return None
    return days[0] if takes_words and len(days) == 1 else _ASK if is_dropped else None


def _is_descending(request: str) -> bool:
    """It asks for that order, and for no other."""
    is_mixed = re.search(r"\b(?:not|ascending|increasing|a to z|(?:low|small)est (?:first|to))\b|n't", request, re.I)
    return bool(_DESCENDING.search(request)) and not is_mixed


def _is_frequency(name: str, call: Call) -> bool:
    return bool(_SPANS.intersection(words(name)[-1:]) and _FREQUENCY.fullmatch(str(call.arguments.get(name))))


def _span(value: str, field: Schema, text: str) -> Any:
    """Models make "monthly" of "the last month", and of "the last 6 months" too."""
    is_meant = value.lower() in f"{text} {field}".lower() or {"enum", "pattern", "format"} & field.keys()
    if is_meant or not (spans := _SPAN.findall(text)):
        return None
    return spans[0] if len(spans) == 1 else _ASK


def _named(name: str, field: Schema, text: str, others: str, tool: Tool) -> Any:
    """The value of an argument that the request names: "a budget of 150", "3 nights"."""
    label = stems(name) - stems("number num count max min")
    if field.get("type") not in ("integer", "number"):
        # Letter for letter: "the chain that I like" means one, and "different chains" does not.
        is_named = set(words(name)) <= set(words(text)) and label - stems(f"{purpose(tool)} {others}")
        return _ASK if is_named and field.get("type") == "string" and "enum" not in field else None
    used = {figure.value for figure in figures(others)}
    given = labelled_figures(text if figures(text) else in_digits(text))
    if not (found := [f for f, before in given if label & (before | stems(f.after)) and f.value not in used]):
        return None
    first = found[0]
    # "2 hours" or "3 million" would have to be converted.
    is_plain = not first.unit or first.unit in map(UNIT_OF.get, words(name))
    is_plain = is_plain and not re.fullmatch(r"k|thousand|\w+illion", first.after) and first.value == int(first.value)
    return int(first.value) if is_plain and len(found) == 1 and not mistake(int(first.value), field) else _ASK
