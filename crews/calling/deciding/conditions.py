"""An action that the request makes conditional. Small models act regardless, so code reads the condition."""

import operator
import re
from dataclasses import dataclass

from crews.calling.english.figures import figures, in_digits, units_agree
from crews.calling.english.words import stems
from crews.calling.parts import PLAIN, found_figures, home_text, values_text
from crews.calling.relevance import acts, purpose
from crews.calling.turn import Done, Turn
from crews.models.chat import Call

_IF = re.compile(
    r"(?<!check )(?<!see )(?<!know )(?<!ask )(?<!me )(?<!even )\b(if|unless|provided|as long as) "
    r"(?!you\b|(?:\w+ |it's |that's )?(?:possible|needed|necessary|available)\b)"
    r"((?:(?! then )[^,.;?!]|(?<=\d)[.,](?=\d))+)",
    re.I,
)
OTHERWISE = re.compile(r"\b(?:otherwise|else|if not)\b", re.I)
_COMPARISONS = {
    r"at least|or (?:more|above|higher)": operator.ge,
    r"at most|or (?:less|fewer|below|lower)": operator.le,
    r"below|under|(?:less|fewer|lower|colder|cheaper|shorter|smaller) than|<": operator.lt,
    r"above|over|exceeds?|(?:more|higher|greater|warmer|hotter|longer|further) than|>": operator.gt,
}
_NOT = re.compile(r"\b(?:no|not|never|out of)\b|n['’]t\b", re.I)
_FALSE = re.compile(rf"{_NOT.pattern}|\b(?:false|none|null)\b|(?<![\d.])0(?![\d.])", re.I)


@dataclass(frozen=True)
class Condition:
    said: str  # with its "if"
    text: str
    subject: str  # the request up to the condition's end, which says what "it" is
    wanted: bool  # False for "unless" and "otherwise"


def is_conditional(text: str) -> bool:
    return bool(_IF.search(text))


def condition_of(turn: Turn, call: Call) -> Condition | None:
    if not acts(turn.tools[call.name]):
        return None
    text = turn.english
    home = home_text(turn, call)
    start = text.find(home)
    for found in reversed(list(_IF.finditer(text))):
        between = text[found.end() : start] if start > found.end() else text[start + len(home) : found.start()]
        is_inverse = start >= found.end() and bool(OTHERWISE.search(text[found.end() : start + len(home)]))
        is_apart = re.search(r"[.?!](?:\s|$)", between) or (start < found.start() and "and" in between.split())
        is_quoted = found[2] in values_text([call])  # it is part of a message
        if (is_inverse or not is_apart) and not is_quoted and found[2].lower() != "not":
            return Condition(found[0], found[2], text[: found.end()], (found[1].lower() == "unless") == is_inverse)
    return None


def is_met(turn: Turn, condition: Condition) -> bool | None:
    """None where the results do not settle it."""
    read = [done for done in turn.done if done.call.name in turn.tools and not acts(turn.tools[done.call.name])]
    read.sort(key=lambda done: -turn.relevance.of(turn.tools[done.call.name], condition.subject))
    text = in_digits(condition.text)
    holds = _compared(text, read) if figures(text) else None
    holds = _stated(turn, text, read) if holds is None else holds
    return None if holds is None else (holds != bool(_NOT.search(text))) == condition.wanted


def _compared(text: str, read: list[Done]) -> bool | None:
    signs = ((re.search(rf"(?<!\w)(?:{words})(?!\w)", text, re.I), sign) for words, sign in _COMPARISONS.items())
    found, compare = next((pair for pair in signs if pair[0]), (None, None))
    if not found or not compare:
        return None
    limit = min(figures(text), key=lambda figure: min(abs(figure.start - found.end()), abs(found.start() - figure.end)))
    rivals = []
    for done in read:
        given = found_figures(done)
        for figure, label in given:
            is_named, has_unit = bool(label & stems(text)), bool(limit.unit and figure.unit)
            if units_agree(limit.unit, figure.unit) and (is_named or has_unit or len(given) == 1):
                is_about = bool(stems(values_text([done.call])) & stems(text))
                rivals.append(((is_about, is_named, has_unit), figure.value))
    return compare(max(rivals, key=lambda rival: rival[0])[1], limit.value) if rivals else None


def _stated(turn: Turn, text: str, read: list[Done]) -> bool | None:
    """ "It has shipped" is settled by a result that says "shipped", or "shipped: false"."""
    for done in read:
        wanted = stems(_NOT.sub("", text)) - stems(f"{values_text([done.call])} {done.call.name} yet still") - PLAIN
        wanted -= stems(purpose(turn.tools[done.call.name])) - stems(done.result[:5000])  # "rain is forecast"
        pieces = re.split(r"[,;\n]|\.\s", f"{done.result[:5000]}. {getattr(done.result, 'meaning', '')}")
        said = {not _FALSE.search(piece) for piece in pieces if wanted and wanted <= stems(piece) and "%" not in piece}
        if len(said) == 1 and not figures(text):
            return said.pop()
    return None
