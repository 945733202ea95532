"""Calls that are not made, however well the gate thinks of them. Each kind of tool has its own reasons."""

import re

from crews.calling.deciding.gate import Signals
from crews.calling.deciding.gist import commands
from crews.calling.english.figures import readings
from crews.calling.english.intent import is_sorting
from crews.calling.english.statements import clearly_states
from crews.calling.english.words import clauses, stems, words
from crews.calling.evidence.kinds import is_id
from crews.calling.parts import PLAIN, home_text, values_text
from crews.calling.relevance import acts, computes, is_ruled_out, is_search, purpose
from crews.calling.turn import Turn
from crews.models.chat import Call, Tool

NAMED, _MEANT = 0.55, 0.6  # signals from which a request speaks of a tool's own subject
_REMARK = re.compile(r"(?:\S+ ){1,2}(?:is|was) an? ")  # "Order 71 is a present"
_CODE = re.compile(r"(?=.*\d)[\w-]{3,40}")
_ANY_KIND = PLAIN | stems("id code status info")
_TIME = stems("date time datetime clock")
_MAKES, _PICTURE = stems("generate create draw"), stems("image picture")
_WANTS_FACT = re.compile(r"(?:who|where|why(?! not| don))\b", re.I)  # "Who wrote 1984?"


def is_vetoed(turn: Turn, call: Call, seen: Signals, focus: str) -> bool:
    tool, text = turn.tools[call.name], focus or home_text(turn, call)
    return bool(
        is_ruled_out(tool, text)
        or (acts(tool) and (_is_by_product(turn, tool, text) or _is_other_action(tool, text, seen)))
        or (_knows_no_facts(tool) and _WANTS_FACT.match(text))
        or (computes(tool) and _only_sorts(turn, tool))
        or (is_search(tool) and _is_unasked_search(turn, tool))
    )


def _knows_no_facts(tool: Tool) -> bool:
    """It calculates, tells the time or makes a picture."""
    name = stems(tool.name) - PLAIN
    return computes(tool) or (bool(name) and name <= _TIME) or bool(name & _MAKES and name & _PICTURE)


def _only_sorts(turn: Turn, tool: Tool) -> bool:
    """Numbers that are to be put in order are not to be added up as well. Code may do the sorting."""
    is_named = stems(turn.english) & stems(purpose(tool)) - PLAIN
    is_whole = is_sorting(turn.english) and len(clauses(turn.english)) == 1
    return is_whole and not is_named and tool.parameters["required"] != ["code"]


def _is_by_product(turn: Turn, tool: Tool, text: str) -> bool:
    """Once other calls have run, an action's own clause has to ask for it."""
    is_named = stems(text) & stems(purpose(tool)) or set(words(text)) & set(words(tool.name)[:1])
    return bool(turn.done) and bool(_REMARK.match(text) or not (is_named or commands(turn.engine, text)))


def _is_other_action(tool: Tool, text: str, seen: Signals) -> bool:
    """The verb or the thing differs: blinds are in the home, as a light is, but to close them switches no light."""
    is_unnamed = max(seen.named, seen.head) < NAMED and not set(words(text)[:1]) & set(words(tool.name)[1:])
    return not seen.agrees or (is_unnamed and seen.meant < _MEANT)


def _is_unasked_search(turn: Turn, tool: Tool) -> bool:
    """Our searches, which have examples, go out on the network. Who only states something has not asked for that."""
    return bool(tool.examples) and not turn.leans and clearly_states(turn.english)


def is_misdirected(turn: Turn, call: Call, rivals: list[Call]) -> bool:
    """It hands on a code that a rival call takes as something else, and the request does not speak of its kind.

    Shown many tools, a small model gives a parcel's code to the one for flights as well.
    """
    codes = {name: value for name, value in call.arguments.items() if _CODE.fullmatch(str(value))}
    return not is_spoken_of(turn, call) and any(
        value in rival.arguments.values() and name not in rival.arguments
        for rival in rivals
        if rival.name != call.name and home_text(turn, rival) == home_text(turn, call)
        for name, value in codes.items()
        if is_id(name, turn.tools[call.name].parameters["properties"][name])
    )


def is_spoken_of(turn: Turn, call: Call) -> bool:
    return bool(stems(" ".join([call.name, *call.arguments])) & stems(turn.english) - _ANY_KIND)


def leaks(turn: Turn, call: Call) -> bool:
    """The call carries private text to a tool that the user did not ask for. Figures may still be worked on."""
    results = [done for done in (*turn.earlier, *turn.done) if getattr(done.result, "private", False)]
    private = " ".join(done.result for done in results if done.call.name != call.name)
    tool, values = turn.tools[call.name], values_text([call])
    if not private or stems(turn.english) & stems(tool.name) - PLAIN:
        return False
    has_figures = is_search(tool) and readings(values) & readings(private) - readings(turn.ask)
    return bool(stems(values) & stems(private) - stems(turn.ask) or has_figures)
