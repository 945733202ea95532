"""Does the conversation support each value of a call? What it does not support is never sent to a tool."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import Any

from rapidfuzz import fuzz, process

from crews.calling.english.dates import CLOCK, ISO_DATE, clocked, dated, months_in
from crews.calling.english.figures import converted, figures, readings
from crews.calling.english.words import FILLER, names, stem, stems, words
from crews.calling.evidence.kinds import PLACES, is_code, is_composed, is_id
from crews.calling.relevance import Relevance, acts, field_text, leaves, purpose
from crews.calling.schemas import branch
from crews.models.chat import Call, Schema, Tool

_PLACEHOLDERS = stems(
    "location place name unknown example default string value outside nearby local item thing someone something"
)
_PATHS = stems("path file filename folder directory")
_ADDRESS = re.compile(r"\S+@\S+\.\w+|https?://\S+")
_EXAMPLES = re.compile(r"\b(?:e\.?g\b|i\.e\b|for example|for instance|examples?|such as|like)\b.*", re.I | re.S)
_CODE_NUMBER = re.compile(r"\b[A-Z]+-\d+\b")  # W-7011 is a name, and no amount
_FILE = re.compile(r"[\w-]+\.[a-z]{2,4}")
_CONSTANTS = {0, 1, 2, 12, 24, 60, 100, 365, 1000}  # what a formula may bring along
_SHARE = re.compile(r"(?:(\d+(?:\.\d+)?) ?(?:%|percent)|\bhalf) of (?:my|the|our|what)\b", re.I)
_SAME_MEANING, _SAME_CODE, _POINTS_TO = 0.72, 0.5, 0.4
_UNSUPPORTED = object()


@dataclass(frozen=True)
class Checked:
    call: Call  # without the unsupported values
    missing: tuple[str, ...]  # required arguments that nothing supports


def _has_form(value: str, name: str, field: Schema) -> bool:
    """A name is no e-mail address, phone number or id, however faithfully it was copied."""
    last, described = "".join(words(name)[-1:]), field.get("description", "").lower()
    if last == "email" or field.get("format") == "email" or ("email address" in described and " or " not in described):
        return "@" in value
    if "phone" in words(name)[:1] + words(name)[-1:] and last in ("phone", "number"):
        return (
            bool(re.fullmatch(r"\+?[\d() .-]+(?: ?(?:x|ext\.?) ?\d+)?", value)) and len(re.findall(r"\d", value)) >= 3
        )
    if last in ("id", "sku", "no"):
        return "@" not in value and (" " not in value or any(map(str.isdigit, value)))
    return not (stems(last) & PLACES and ISO_DATE.match(value))


class Evidence:
    def __init__(self, asked: str, known: str, relevance: Relevance) -> None:
        """`asked` is what the user said; `known` is the rest: instructions, context and results."""
        self._asked, self._text, self._relevance = asked, f"{asked}\n{known}", relevance

    @cached_property
    def _numbers(self) -> set[Decimal]:
        numbers = readings(_CODE_NUMBER.sub(" ", self._text))
        if re.search(r"\b(?:minus|subtract|less|take|deduct|below|difference|loss|south|west)\b|\d ?[-−] ?\d|° ?[SW]",
                     self._asked, re.I):  # fmt: skip
            numbers |= {number.copy_negate() for number in numbers}
        return numbers

    @cached_property
    def _words(self) -> dict[str, str]:
        return {word: stem(word) for word in words(self._text)}

    def check(self, call: Call, tool: Tool) -> Checked:
        kept, missing = self._fields(call.arguments, tool.parameters, tool, call)
        return Checked(Call(call.name, kept), missing)

    def _fields(
        self, values: dict[str, Any], schema: Schema, tool: Tool, call: Call
    ) -> tuple[dict[str, Any], tuple[str, ...]]:
        known = schema.get("properties", {})
        kept = {name: self._value(value, name, known.get(name, {}), tool, call) for name, value in values.items()}
        kept = {
            name: value
            for name, value in kept.items()
            if value is not _UNSUPPORTED
            and (
                not self._is_pure_guess(value, known.get(name, {}), tool, call)
                if name in schema.get("required", values)
                else self._is_chosen(value, name, known.get(name, {}), tool)
            )
        }
        return kept, tuple(name for name in schema.get("required", ()) if name not in kept)

    def _is_pure_guess(self, value: Any, field: Schema, tool: Tool, call: Call) -> bool:
        """A choice for an action, where the request has no word left that could point to it."""
        if not isinstance(value, str) or len(field.get("enum", ())) < 2 or not acts(tool):
            return False
        if set(words(value)) & set(words(self._text)) or not words(value):
            return False
        others = " ".join(str(leaf) for leaf in leaves(call.arguments))
        return not stems(self._asked) - stems(f"{purpose(tool)} {others} update change set modify edit")

    def _is_chosen(self, value: Any, name: str, field: Schema, tool: Tool) -> bool:
        """An optional choice needs no quotation, but something in the request has to point to it."""
        if not (value is True or (isinstance(value, str) and "enum" in field)):
            return True
        cues = stems(field_text(name, field)) - stems(tool.name) if value is True else stems(value)
        if not cues or cues & stems(self._text) or value == field.get("default"):
            return True
        hints = stems(field.get("description", "")) - stems(purpose(tool))
        spare = [word for word in words(self._asked) if stems(word) - stems(f"{purpose(tool)} {names(self._asked)}")][
            :200
        ]
        meaning = " ".join(words(name if value is True else value))
        return bool(hints & stems(self._asked)) or self._relevance.alike([meaning], spare) >= _POINTS_TO

    def _value(self, value: Any, name: str, field: Schema, tool: Tool, call: Call) -> Any:
        field = branch(value, field)
        if isinstance(value, bool) or value is None or {"enum", "const"} & field.keys():
            return value
        if "default" in field and value == field["default"]:
            return value
        if isinstance(value, dict):
            kept, missing = self._fields(value, field, tool, call)
            return _UNSUPPORTED if missing or (value and not kept) else kept
        if isinstance(value, list):
            item = {"description": field.get("description", "")} | field.get("items", {})
            items = [self._value(each, name, item, tool, call) for each in value]
            return _UNSUPPORTED if not items or any(each is _UNSUPPORTED for each in items) else items
        if isinstance(value, str):
            return self._string(value.strip(), name, field, tool, call) or _UNSUPPORTED
        # "10% of my savings" gives no amount: not 10, nor what the savings come to.
        if name in ("amount", "quantity") and _SHARE.search(self._asked) and not self._is_worked_out(value):
            return _UNSUPPORTED
        if is_id(name, field) and re.search(rf"-0*{value}\b", self._text):
            return value
        if not self._has_number(given := Decimal(str(value)), field):
            return _UNSUPPORTED
        number = converted(given, self._asked, field_text(name, field))
        is_whole = number == number.to_integral_value()
        return (
            value
            if number == given
            else int(number)
            if is_whole
            else float(number)
            if field.get("type") == "number"
            else _UNSUPPORTED
        )

    def _is_worked_out(self, value: float) -> bool:
        share = _SHARE.search(self._asked)
        factor = Decimal(share[1]) / 100 if share and share[1] else Decimal("0.5")
        return any(figure.value * factor == Decimal(str(value)) for figure in figures(self._text))

    def _has_number(self, number: Decimal, field: Schema) -> bool:
        stated = re.findall(r"default[^.]*?(-?\d[\d,]*\.?\d*)", field.get("description", ""), re.I)
        if number in self._numbers or number in readings(" ".join(stated)):
            return True
        # A fraction, such as 1/6, has to be rounded somewhere.
        return any(n.as_tuple().exponent < -20 and abs(n - number) < abs(n) / 100 for n in self._numbers)  # type: ignore[operator]

    def _string(self, value: str, name: str, field: Schema, tool: Tool, call: Call) -> str | None:
        described = field.get("description", "")
        if any(address.rstrip(".,)").lower() not in self._text.lower() for address in _ADDRESS.findall(value)):
            return None
        is_addressee = name in ("to", "recipient") and "mail" in tool.name.lower()
        if not _has_form(value, "email" if is_addressee else name, field):
            return None
        if name == "expression" and re.fullmatch(r"[-+*/^%()\d., ]+", value):
            return self._expression(value)
        if is_composed(name, field):
            grounded = stems(value) & (
                set(self._words.values()) - stems(f"{tool.name} {name}") - _PLACEHOLDERS
            ) or figures(value)
            is_quoted = len(value.split()) > 2 and value in self._text
            return value if is_quoted or is_code(name, field) or (grounded and self._has_figures(value)) else None
        if ISO_DATE.match(value):
            return dated(value, self._text, date.today())
        if CLOCK.fullmatch(value) and (time := clocked(value, self._asked)):
            return time
        if "/" in value and stems(name) & _PATHS:
            # Models put made-up folders before a path.
            tails = (value.split("/", depth)[-1] for depth in range(value.count("/") + 1))
            return next(
                (tail for tail in tails if tail and re.search(rf"(?<![\w/]){re.escape(tail)}", self._text)), None
            )
        if is_id(name, field) and any(map(str.isdigit, value)) and (code := self._whole_code(value)):
            return code
        if (
            _FILE.fullmatch(value)
            and stems(name) & _PATHS
            and not acts(tool)
            and value.lower() not in self._text.lower()
        ):
            return None
        if words(name)[-1:] in (["id"], ["sku"], ["no"]) and re.search(r"_|\d", value) and value not in self._text:
            return None
        if re.fullmatch(r"[a-z]+(?:[-_][a-z]+)+", value) and value not in self._text.lower():
            value = self._as_written(value, stems(f"{name} {tool.name} {described}"))
        # Small models stop at a letter such as the ø of Tromsø.
        if cut := re.search(rf"\b{re.escape(value)}[À-ɏ]\w*", self._asked):
            return cut[0]
        if self._is_option(value, described):
            return value
        # "Paris, France" for "Paris" is a guess, unless the tool asks for that form.
        head = value.partition(",")[0]
        if not self._is_given(head, name, tool, call):
            return None
        keeps_tail = re.search(r"\w, [A-Z]|\band (?:state|country)|format", described)
        return value if head == value or keeps_tail or self._is_quoted(value) else head if stems(head) else None

    def _expression(self, value: str) -> str | None:
        terms = [abs(figure.value) for figure in figures(value.replace(",", ", "))]
        given = {abs(number) for number in self._numbers}
        given |= {1 + sign * number for number in given for sign in (1, -1)} | {
            Decimal(len(terms) - 1)
        }  # 15% off is 0.85
        if not given & set(terms) or (set(terms) - given - _CONSTANTS and not self._has_figures(value)):
            return None
        # Small models forget an average's division, or its brackets.
        added = re.fullmatch(r"([-\d. ]+(?:\+[-\d. ]+)+?) ?(?:/ ?\d+)?", value)
        if added and re.search(r"\b(?:average|mean) of\b", self._asked, re.I):
            return f"({added[1].strip()}) / {added[1].count('+') + 1}"
        return value

    def _whole_code(self, value: str) -> str | None:
        """The code as it was written. Models drop the "RX-" of RX-48820, or a hyphen."""
        loose = "[- ]?".join(map(re.escape, re.sub("[- ]", "", value[:80])))
        found = re.search(rf"(?<![\w-])(?:(?-i:[A-Z]{{1,4}})-)?{loose}(?!\w)", self._text, re.I)
        return found and (value if found[0].replace(" ", "") == value else found[0])

    def _as_written(self, value: str, generic: frozenset[str]) -> str:
        """Models glue the kind of a thing to its name, and misspell it: "thumbniler-deployment"."""
        own = [word for word in words(value) if stem(word) not in generic]
        found = len(own) == 1 and process.extractOne(own[0], list(self._words), scorer=fuzz.ratio, score_cutoff=82)
        return str(found[0]) if found else value

    def _has_figures(self, value: str) -> bool:
        # 0 and 1 pad times and counts.
        allowed = {abs(number) for number in self._numbers} | self._numbers | {0, 1} | months_in(self._text)
        allowed |= {f.value for code in _CODE_NUMBER.findall(self._text) if code in value for f in figures(code)}
        return all(f.value in allowed or value[f.start : f.end] in self._text.split() for f in figures(value))

    def _is_quoted(self, value: str, ignored: frozenset[str] = frozenset()) -> bool:
        said = set(self._words.values())
        return self._has_figures(value) and all(
            stem(word) in said or (len(word) > 4 and process.extractOne(word, list(self._words), scorer=fuzz.ratio,
                                                                        score_cutoff=82))
            for word in words(value)
            if word not in FILLER and stem(word) not in ignored
        )  # fmt: skip

    def _is_option(self, value: str, described: str) -> bool:
        """The description lists it as a choice or the default. Its examples are what models invent from."""
        listing = _EXAMPLES.sub("", described)
        lists_choices = re.search(r"default|\bor\b|one of|either|options|can be", listing, re.I)
        is_listed = re.search(rf"(?:['\"`:,(]|\bor|\bis|\bto|\bbe|either) ?{re.escape(value)}\b", listing, re.I)
        return bool(lists_choices and is_listed and stems(value) - _PLACEHOLDERS)

    def _is_given(self, value: str, name: str, tool: Tool, call: Call) -> bool:
        generic = stems(f"{name} {tool.name}") | _PLACEHOLDERS | (PLACES if stems(name) & PLACES else set())
        is_marked = value != value.lower() or not value.isascii() or f"'{value}'" in self._asked
        if not stems(value) - generic and not figures(value) and not stems(name) & stems("unit"):
            # "the city" is no city, but a name stays a name: US, May, Mexico City.
            is_subject = stems(value) - stems(name) - _PLACEHOLDERS - PLACES and words(name)[-1:] not in (
                ["name"],
                ["id"],
            )
            is_subject = is_subject and len(tool.parameters["properties"]) > 1
            return bool(is_marked or is_subject) and bool(re.search(rf"(?<=\W){re.escape(value)}\b", self._text))
        if self._is_quoted(value, generic | stems("am pm")) or re.search(rf"\b{re.escape(value)}\b", self._text):
            return True
        if not self._has_figures(value):
            return False
        others = stems(" ".join(str(leaf) for leaf in leaves(call.arguments) if leaf != value))
        spare = [word for word in words(self._asked) if word not in FILLER and stem(word) not in others][:200]
        spare = [word for word in spare if stem(word) not in stems(purpose(tool)) | generic]
        phrases = [*spare, *map(" ".join, pairwise(spare))]
        if not re.fullmatch(r"[A-Z]{1,5}(?:[.-][A-Z]{1,3})?|[a-z]{2}", value):
            return self._relevance.alike([value], phrases) >= _SAME_MEANING
        # A code stands for a name: TSLA for Tesla, es for Spanish, USD for dollars.
        return (
            any(stems(found) & stems(" ".join(spare)) for found in names(self._asked))
            or any(word[0] == value[0].lower() and set(value.lower()) <= set(word) for word in spare)
            or self._relevance.alike([value], phrases) >= _SAME_CODE
        )
