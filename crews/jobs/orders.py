"""An order in words becomes a call that changes something. Code puts in its amount."""

import re
from typing import Any

from crews.calling.english.figures import in_digits
from crews.calling.english.words import words
from crews.calling.evidence.arguments import Checked
from crews.calling.evidence.kinds import is_composed, is_id
from crews.calling.relevance import is_ruled_out
from crews.jobs.desk import Desk, Stuck
from crews.jobs.looking import choices, named
from crews.jobs.supplies import amount, completed, is_for, types
from crews.jobs.text import CODE, TELLS, WAY, numbers_in, split_order
from crews.jobs.values import Value
from crews.models.chat import Call, Tool

_BUYING = "order|buy|purchase|reorder|restock|grab|get|snag|nab|pick up|bring in"
_GIVING = "assign|reassign|give|hand|pass"
_PARTY = re.compile(r"\b(?:me and (?:my|[A-Z])\w*|for (?:my )?\w+ and (?:me|I)|us both|both of us)\b")


def call_for(desk: Desk, step: str, carried: Value | None, spare: Value | None = None) -> Call:
    """The call, with all its look-ups done. It must hold `carried`; `spare` serves if it lacks an amount."""
    if not (written := draft(desk, step)):
        raise Stuck(f"I have no tool to {step}.")
    tool, arguments = desk.tools[written.call.name], dict(written.call.arguments)
    fields = tool.parameters["properties"]
    counts = [name for name, field in fields.items() if types(field) & {"integer", "number"} and not is_id(name, field)]
    if texts := _texts(tool):
        if (message := split_order(step)[1]) and texts[-1] in written.missing:
            arguments[texts[-1]] = message
        if carried and not any(carried.text in str(arguments.get(name)) for name in texts):
            arguments[texts[-1]] = f"{arguments.get(texts[-1], carried.label)} ({carried})"
    if is_counted := len(counts) == 1 and not TELLS.match(step):
        value = carried or (spare if counts[0] in written.missing else None)
        if len(numbers := [value.number] if value else numbers_in(step)) == 1:
            arguments[counts[0]] = amount(numbers[0], fields[counts[0]])
        elif not numbers and _PARTY.search(desk.request):  # the default would be for one
            raise Stuck(f"I cannot tell the number for this: {step}.")
    picks = {name: arguments.get(name) for name in tool.parameters["required"] if "enum" in fields[name]}
    if guessed := [name for name, pick in picks.items() if not named([pick], step)]:
        raise Stuck(f"I cannot tell which {' '.join(words(guessed[0]))} you mean.")
    arguments |= _directed(picks, step)
    if carried and not is_counted and not any(carried.text in str(value) for value in arguments.values()):
        raise Stuck(f"I cannot tell where {carried} belongs in this: {step}.")
    missing = tuple(name for name in written.missing if name not in arguments)
    return completed(desk, Checked(Call(tool.name, arguments), missing), step, spare.source if spare else None)


def draft(desk: Desk, step: str) -> Checked | None:
    """The gate decides which tool fits, unless the order's own form does."""

    def is_plainly_for(tool: Tool) -> bool:
        said = [named(options, step) for options in choices(tool)]
        if TELLS.match(step):
            return bool(_texts(tool) and {*words(tool.name)} & {"send", "text", "email", "message", "notify"})
        return len(said) > 1 and len(set().union(*said)) >= len(said) and bool(re.search(" from .* (?:in)?to ", step))

    plain = [tool for tool in desk.actors if is_plainly_for(tool) and not is_ruled_out(tool, step)]
    if any("order" in words(tool.name) for tool in desk.actors):
        step = re.sub(rf"^(?:{_BUYING})(?: me| us)?\b", "order", step)
    written = desk.write(step, plain or desk.actors, forced=bool(plain)) if desk.actors else None
    if not written and len(own := [tool for tool in desk.actors if _is_its_own(desk, tool, step)]) == 1:
        return desk.write(step, own)
    return written


def has_verb(tool: Tool, step: str) -> bool:
    """The step's verb is the tool's own, or means the same."""
    verbs = {*words(tool.name)[:1], *words(tool.description)[:1]}
    alike = [group for group in (_BUYING, _GIVING) if verbs & {*group.split("|")}]
    return bool(verbs) and bool(re.match(rf"(?:{'|'.join([*verbs, *alike])})\b", step, re.I))


def _is_its_own(desk: Desk, tool: Tool, step: str) -> bool:
    """It has the tool's verb, and codes that the tool takes. A purchase may do without, as its id is looked up."""
    ids, codes = [name for name in tool.parameters["required"] if is_id(name, {})], CODE.findall(step)
    is_about_one = codes or (ids and re.match(rf"(?:{_BUYING}) \d", in_digits(step)))
    are_taken = all(any(is_for(desk, name, code) for name in ids) for code in codes)
    return bool(is_about_one) and are_taken and has_verb(tool, step) and not is_ruled_out(tool, step)


def _directed(picks: dict[str, Any], step: str) -> dict[str, Any]:
    """The two options of "from savings to current", each in its own argument."""
    way = WAY.search(step)
    if not way or len(picks) != 2 or {*map(str, picks.values())} != {*way.groups()}:
        return {}
    source, target = sorted(picks, key=lambda name: not {*words(name)} & {"from", "source", "origin", "src"})
    return {source: way[1], target: way[2]}


def _texts(tool: Tool) -> list[str]:
    return [name for name, field in tool.parameters["properties"].items() if is_composed(name, field)]
