"""Small models stop early: after a call or two, and before a call's optional arguments. So they are made to go on."""

import re
from dataclasses import replace
from functools import partial

from crews.calling import trace
from crews.calling.english.figures import UNIT_OF, readings
from crews.calling.english.words import stems
from crews.calling.parts import parts_after, values_text
from crews.calling.proposing.proposal import MOST_CALLS, Proposal, propose
from crews.calling.relevance import acts, field_text, purpose
from crews.calling.turn import Turn
from crews.models.chat import Call, Chat, Tool

_SWITCHING = stems("include enable return")
_IN_UNITS = re.compile(rf"\bin (?:{'|'.join(re.escape(unit) for unit in UNIT_OF if len(unit) > 1)})\b", re.I)


def whole_proposal(turn: Turn, chat: Chat, tools: list[Tool], focus: str) -> Proposal:
    """Calls for all the items that the request lists, with the optional arguments that it speaks of."""

    def is_hopeless(calls: list[Call]) -> bool:
        return len(calls) > 1 and all(turn.checked(call).missing for call in calls[-2:])

    most, text = MOST_CALLS if turn.request.parallel else 1, focus or turn.english
    proposal = propose(turn.engine, chat, tools, partial(_cued, text), most, is_hopeless)
    while trace.is_on("continuation") and not turn.done and 0 < len(calls := proposal.calls) < most:
        is_unfinished = any(part.has_more and not part.is_dependent for part in parts_after(turn, calls))
        if turn.checked(calls[-1]).missing or not is_unfinished:
            break
        longer = propose(turn.engine, chat, tools, partial(_cued, turn.english), most, is_hopeless, tuple(calls))
        added = [call for call in longer.calls if call not in calls and not turn.checked(call).missing]
        if not added or _listed(turn, calls) <= {item for p in parts_after(turn, calls + added) for item in p.spare}:
            break
        proposal = replace(proposal, calls=calls + added)
    return Proposal([_with_counts(turn, chat, proposal.calls[0], text)]) if len(proposal.calls) == 1 else proposal


def _listed(turn: Turn, calls: list[Call]) -> set[str]:
    """The items that these calls leave to do."""
    return {item for part in parts_after(turn, calls) if part.has_more for item in part.spare}


def _cued(ask: str, tool: Tool) -> list[str]:
    """The arguments that the request speaks of."""
    fields = tool.parameters["properties"]
    texts = {name: stems(field_text(name, field)) for name, field in fields.items()}

    def is_cued(name: str) -> bool:
        others = stems(purpose(tool)).union(*(text for other, text in texts.items() if other != name))
        choices = stems(str(fields[name].get("items", fields[name]).get("enum", "")))
        is_named = fields[name].get("type") == "boolean" and stems(name) - _SWITCHING <= stems(ask)
        wants_unit = "unit" in stems(name) and _IN_UNITS.search(ask)
        return bool((texts[name] - others | choices) & stems(ask) or is_named or wants_unit)

    return list(filter(is_cued, fields)) if trace.is_on("cues") else []


def _with_counts(turn: Turn, chat: Chat, call: Call, ask: str) -> Call:
    """An action that leaves out an optional number, though the request has one to spare, is written again with it."""
    tool = turn.tools[call.name]
    fields = tool.parameters["properties"]
    left = [name for name in fields if name not in call.arguments and fields[name].get("type") in ("integer", "number")]
    used = values_text([call, *(done.call for done in turn.done)])
    if not (left and acts(tool) and (spare := readings(ask) - readings(used) - {1})):
        return call
    again = propose(turn.engine, chat, [tool], lambda _: [*call.arguments, *left], 1, lambda _: False).calls
    written = again[0].arguments if again else {}
    added = {name: written[name] for name in left if readings(str(written.get(name, ""))) & spare}
    return Call(call.name, call.arguments | added)
