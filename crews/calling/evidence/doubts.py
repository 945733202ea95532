"""Values that only stand for the one that a tool needs: a name for an id, a person for a town."""

import re

from crews.calling.english.words import stems
from crews.calling.evidence.arguments import Checked
from crews.calling.evidence.kinds import is_id, is_place
from crews.calling.relevance import acts
from crews.calling.turn import Turn
from crews.models.chat import Call, Tool

_PERSONS_PLACE = r"{0}(?:'s (?:home ?)?(?:town|city|home|place|address)|(?: and \w+)? (?:lives?|works?|stays?)\b)"
_DESCRIBED_PLACE = re.compile(r"\b(?:(?<='s )home|home ?town|who(?:ever)?|where)\b", re.I)
_ANY_ID = stems("id number")


def doubted(turn: Turn, call: Call) -> Checked:
    """The call with those values missing."""
    tool = turn.tools[call.name]
    doubts = tuple(name for name, value in call.arguments.items() if _stands_in(turn, tool, name, value))
    kept = {name: value for name, value in call.arguments.items() if name not in doubts}
    return Checked(Call(call.name, kept), doubts)


def _stands_in(turn: Turn, tool: Tool, name: str, value: object) -> bool:
    field = tool.parameters["properties"][name]
    if not isinstance(value, str) or "enum" in field:
        return False
    quoted = re.escape(value.partition("'s ")[0])
    if is_place(name):
        return bool(_DESCRIBED_PLACE.search(value) or re.search(_PERSONS_PLACE.format(quoted), turn.english, re.I))
    found = re.search(rf"(?:\b(\w+)\W{{1,20}})?(?<!\w){quoted}(?!\w)", turn.english, re.I)
    if not found or not is_id(name, field):
        return False
    label = stems(found[1] or "")
    if not any(map(str.isdigit, value)):
        return not label & _ANY_ID
    # "Order 71" is no tracking number where another tool takes an order's number.
    taken = stems(" ".join(n for other in turn.tools.values() if not acts(other) for n in other.parameters["required"]))
    return bool(label & taken - _ANY_ID - (stems(name) - _ANY_ID or stems(tool.name)))
