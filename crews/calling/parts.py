"""Which parts of a request the calls have dealt with, and which are still open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from crews.calling.english.figures import Figure, figures, in_digits, labelled_figures, readings
from crews.calling.english.words import clauses, names, stem, stems, words
from crews.calling.evidence.kinds import is_composed
from crews.calling.relevance import fields, leaves, vocabulary
from crews.calling.result import Result
from crews.calling.turn import Done, Turn
from crews.models.chat import Call

# Words that ask for a result and say nothing more about it.
PLAIN = stems(
    """answer result value information details report say calculate compute work figure fetch retrieve check tool call
    return provide short brief plain clear simple sentence line text one question request user exact correct together
    equal number go come make see take next finally after last first second finish start"""
)
_RESULT = re.compile(
    r"\b(?:the|that|this) (?:result|answer|outcome)\b|\b(?:that|this|the previous) (?:total|sum|amount|number)\b"
    r"|\b(?:to|from|by) (?:that|it)\b(?! \w+ing)",
    re.I,
)
_PRONOUN = re.compile(r"\b(?:it|them|that|those|there)\b", re.I)
_LISTED = re.compile(r"(?:,|\b(?:and|or|vs|versus|plus|also|as well as))\.? (?:[\w'\"$]+ ){0,3}['\"$]?$")
_AGAIN = re.compile(
    r"\b(?:same|again|another|other|also|then|too|as well|next|finally|lastly|second|third|about)\b", re.I
)


@dataclass(frozen=True)
class Part:
    text: str
    calls: list[Call]  # those made for it
    loose: frozenset[str]  # stems that no call or result accounts for
    spare: frozenset[str]  # names and numbers that no call used
    has_more: bool  # those look like further items to do, not like background
    is_dependent: bool  # it speaks of an earlier part's outcome


def values_text(calls: Sequence[Call]) -> str:
    return " ; ".join(str(value) for call in calls for value in leaves(call.arguments))


def found_figures(done: Done) -> list[tuple[Figure, frozenset[str]]]:
    """A result's figures with their labels, less the bare ones that only repeat its call."""
    own = {figure.value for figure in figures(values_text([done.call]))}
    return [pair for pair in labelled_figures(done.result[:5000]) if pair[0].unit or pair[0].value not in own]


def home_text(turn: Turn, call: Call) -> str:
    """The clause that a call answers."""
    texts, values, tool = clauses(turn.english), values_text([call]), turn.tools.get(call.name)
    numbers = {abs(figure.value) for figure in figures(values)}

    def fit(text: str) -> float:
        quoted = len(stems(values) & stems(text)) + len(numbers & {abs(number) for number in readings(text)})
        return min(quoted, 3) * 0.2 + (turn.relevance.of(tool, text) if tool else 0)

    return max(texts, key=fit) if len(texts) > 1 else texts[0]


def waits_for_result(turn: Turn, call: Call, first: Call) -> bool:
    """The call's clause speaks of an earlier one's outcome, so its values can't be known yet."""
    own = {name: value for name, value in call.arguments.items() if value not in first.arguments.values()}
    text, arguments = home_text(turn, Call(call.name, own)), turn.tools[call.name].parameters["properties"]
    writes = any(is_composed(name, arguments[name]) for name in call.arguments)
    # A value that the first call had under another name stands in for its result: an amount for a principal.
    stands_in = call.name != first.name and any(
        value == earlier and not stems(name) & stems(other) and isinstance(value, str | int | float)
        for name, value in call.arguments.items()
        for other, earlier in first.arguments.items()
    )
    texts = clauses(turn.english)
    if stands_in and any(map(_PRONOUN.search, texts[1:])):
        return True
    refers = any(map(_is_dependent, texts[1 : texts.index(text) + 1])) or (writes and _PRONOUN.search(text))
    return text != texts[0] and bool(refers or (stands_in and text.startswith("then")))


def _is_dependent(clause: str) -> bool:
    """It speaks of the result so far, if only by leaving it out: "then add 40"."""
    return bool(_RESULT.search(clause) or re.fullmatch(r"(?:then|finally,?) \w+(?: by)? [-$]?[\d,.]+", clause, re.I))


def with_result(turn: Turn, part: Part) -> str:
    """The clause with "it" or "the result" spelled out, where the last result is one figure."""
    value = bare_value(turn.done[-1].result)
    pattern = r"\b(?:(?:the|that|this) (?:result|total|sum|amount|number)|it|that(?=\W*$| (?:to|into|by)\b))\b"
    if not value or part.calls:
        return part.text
    text, found = re.subn(pattern, value, part.text, count=1)
    return f"{text.rstrip('.')} to {value}" if part.is_dependent and not found else text


def bare_value(result: str) -> str:
    """The figure that a result comes down to, or nothing."""
    value = result.value if isinstance(result, Result) else result.strip()
    return value if [(f.start, f.end) for f in figures(value[:2000])] == [(0, len(value))] else ""


@lru_cache(maxsize=16)  # most stages of a step ask
def parts(turn: Turn) -> list[Part]:
    """The request's clauses, set against the calls that have run."""
    return parts_after(turn, [done.call for done in turn.done])


def parts_after(turn: Turn, calls: list[Call]) -> list[Part]:
    """The request's clauses as they would be after these calls."""
    homes, values = [home_text(turn, call) for call in calls], values_text(calls)
    used = {abs(figure.value) for figure in figures(values)}
    tools = [turn.tools[call.name] for call in calls if call.name in turn.tools]
    told = [done.result for done in turn.done if isinstance(done.result, Result)]
    examples = [example for tool in tools for example in tool.examples]
    general = stems(" ".join(examples)) - stems(" ".join(name for example in examples for name in names(example)))
    covered = PLAIN.union(stems(values), general, *map(stems, told), *map(vocabulary, tools))
    codes = {code[0] for code in re.findall(r"\b[A-Z]{2,5}\b", values)}  # TSLA accounts for Tesla
    choices = (field.get("enum", ()) for tool in tools for _, field in fields(tool.parameters))
    unchosen = stems(" ".join(str(choice) for listed in choices for choice in listed)) - stems(values)
    found = []
    for index, clause in enumerate(clauses(turn.english)):
        text = re.sub(r"\bone\b", " ", clause)  # more often a pronoun than a number
        text = in_digits(text)
        spare = {
            text[f.start : f.end]: f.start
            for f in figures(text)
            if f.after not in ("st", "nd", "rd") and not {abs(n) for n in readings(text[f.start : f.end + 12])} & used
        }
        coded = [name for name in names(text) if name[0] in codes]
        spare |= {name: text.find(name) for name in names(text) if not stems(name) <= covered and name not in coded}
        # Choices are no names, but they are listed in the same way: "checking and savings".
        spare |= {word: text.lower().find(word) for word in words(text) if stem(word) in unchosen}
        here = [call for call, home in zip(calls, homes, strict=True) if home == clause]
        is_listed = any(
            _LISTED.search(text[max(0, at - 60) : at]) or text[at + len(item) :].startswith((" and ", " or "))
            for item, at in spare.items()
        )
        is_dependent = index > 0 and _is_dependent(clause)
        has_more = (
            is_listed
            if here
            else bool(spare and (is_dependent or _AGAIN.search(text) or stems(text) & covered - PLAIN))
        )
        loose = stems(text) - covered - stems(" ".join(coded))
        found.append(Part(clause, here, loose, frozenset(spare), has_more, is_dependent))
    return found
