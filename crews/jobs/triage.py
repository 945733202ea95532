"""Whether a request gets a plan, and of which kinds. The classifier proposes; the wording and the tools must agree."""

import re
from collections.abc import Sequence

from crews.calling.english.figures import in_digits
from crews.calling.english.intent import is_writing
from crews.calling.english.words import stems
from crews.calling.evidence.kinds import is_composed
from crews.calling.relevance import Relevance, acts, computes, is_search
from crews.jobs.kinds import kinds_of
from crews.jobs.text import ALSO, CODE, CONDITION, SHARE, TELLS, numbers_in, operands
from crews.models.chat import Tool
from crews.models.embedder import Embedder

_MOST_CHARACTERS = 600  # a longer request is material to work on, which a plan would only lose
_SHORT = 7  # words
_SIMPLE, _SIMPLE_IF_SHORT = 0.7, 0.3  # from this probability on, a request gets no plan
_LEAST, _SECOND = 0.08, 0.2  # a kind's least probability; a second kind's least share of the first's
_LIKELY = 0.2  # the least probability of a kind that acts, or that takes the place of another
_SURE = 0.7  # from this probability on, a calculation needs no word that asks for one
_FEW_WORDS, _RELATED = 2, 0.3
_IN_CURRENCY = r"\bin (?:\w+ )?(?:dollars|pounds|euros|yen|francs)\b"
# With none of these, a request speaks of one thing only, and there is nothing to link or to calculate with.
_LINKS = re.compile(
    r"\d|[.?!;:] +\S|,(?! please)|(?<!\bwhat)(?<!\bit)(?<!\btoday)['’]s\b|\b(?:and|or|vs|versus|than|between|all|both"
    r"|if|unless|where|who\w*|him|her|them|their|half|dozen|couple|into|worth)\b"
    rf"|{_IN_CURRENCY}|{TELLS.pattern}|^\W*(?:order|buy|get|empty|refund)\b",
    re.I,
)
_QUESTIONS = ("chain", "calculate", "compare")
_ACTING = {"act", "pass", "derive", "condition", "choose"}
_HOLD_BACK = re.compile(r"\b(?:don['’]?t|do not|not) (?:actually )?(?:buy|order|book|mov|send|pay|transfer)", re.I)
_SHORTFALL = re.compile(
    r"\b(?:what[\w'’ ]{,8} (?:missing|short|lacking)|the shortfall|(?:only|just) the missing)\b", re.I
)
_WORKED_OUT = re.compile(
    r"%|\b(?:per ?cent|hal(?:f|ves)(?! a dozen)|third|quarter|fifth|tenth|double|twice|split\w*|share|each|per|owes?"
    r"|total|sum|add|combined|together|average|difference|gap|short\w*|missing|rest|remain\w*|excess|surplus|left"
    r"|leav\w+|keep\w*|top\w*|up to|back to|even|round|exactly|over|above|beyond|as m(?:any|uch)|how m(?:any|uch)"
    r"|worth|works? (?:it |that )?out|makes?|comes? to|an? (?:km|kilomet\w+|mile|head|night|day|hour)|times|plus|minus"
    rf")\b|{_IN_CURRENCY}",
    re.I,
)


def likely_kinds(embedder: Embedder, request: str, tools: Sequence[Tool]) -> list[str]:
    """The kinds of plan that are worth a try, the likeliest first. None for a simple request."""
    if len(request) > _MOST_CHARACTERS or is_writing(request) or not _LINKS.search(in_digits(request)):
        return []
    chances = kinds_of(embedder, request)
    if chances.pop("simple") >= (_SIMPLE_IF_SHORT if len(request.split()) <= _SHORT else _SIMPLE):
        return []
    if not _has_look_up(Relevance(embedder), request, tools):
        return []
    can_act = any(acts(tool) and not tool.examples for tool in tools)  # no built-in action takes a looked-up value
    if not can_act and chances["calculate"] >= _LIKELY:
        del chances["several"]  # "get this, then multiply it"
    first = next(iter(chances))
    is_built_in = all(tool.examples for tool in tools)  # one agent manages a chain of those
    if (first in ("act", "several") and not can_act) or (first == "chain" and is_built_in):
        return []
    if first in _ACTING and chances[first] < _LIKELY:
        return []
    barred = _barred(request)
    # An action is never a second guess at a question.
    if first in _QUESTIONS or not can_act or sum(chances[kind] for kind in _QUESTIONS) > sum(chances.values()) / 2:
        barred |= _ACTING
    if first == "calculate" and chances[first] < _SURE and not (operands(request) or _WORKED_OUT.search(request)):
        barred.add(first)
    left = [kind for kind, chance in chances.items() if kind not in barred and chance >= _LEAST]
    # Taken as several requests, a job would lose what links its steps.
    seconds = [kind for kind in left[1:] if kind != "several" or ALSO.search(request)]
    return left[:1] + [kind for kind in seconds[:1] if chances[kind] >= _SECOND * chances[left[0]]]


def looks_up(tool: Tool) -> bool:
    """It gives facts about a thing. A search gives prose, which is full of figures about other things."""
    fields = {name: tool.parameters["properties"][name] for name in tool.parameters["required"]}
    is_given_material = any(
        is_composed(name, field) or field.get("type") == "array" or name == "table" for name, field in fields.items()
    )
    return not (acts(tool) or computes(tool) or is_search(tool) or is_given_material)


def _has_look_up(relevance: Relevance, request: str, tools: Sequence[Tool]) -> bool:
    """A sum whose numbers are all there needs none. Built-in tools have examples, so their fit can be trusted."""
    readers = list(filter(looks_up, tools))
    if len(operands(request)) > 1 and len(stems(request)) <= _FEW_WORDS and not CODE.search(request):
        return False
    return any(not tool.examples or relevance.of(tool, request) >= _RELATED for tool in readers)


def _barred(request: str) -> set[str]:
    # No other kind of plan has a test, so its action would run regardless.
    barred = {"several", *_ACTING} - {"condition"} if CONDITION.search(request) else {"condition"}
    # "Move 250 to savings" must move 250, and no figure that was looked up or worked out.
    if not _WORKED_OUT.search(request):
        barred |= {"derive"} | ({"pass"} if numbers_in(request) and not TELLS.search(request) else set())
    if _SHORTFALL.search(request) and numbers_in(request):
        barred |= {"act", "several", "pass"}  # they would order the whole number
    if SHARE.search(request):
        barred.add("pass")  # it would pass on the whole
    return barred | (_ACTING if _HOLD_BACK.search(request) else set())
