"""Other wordings of a tool, drawn from the requests that it should and should not have served."""

import re
from collections.abc import Sequence
from dataclasses import replace

from crews.bench.cases import Case, Record, ToolSpec
from crews.config.descriptions import Description

_MOST = 3  # requests quoted in a description, whose every token is paid for in each prompt
_MOST_EXAMPLES = 8
_FILLERS = {"a", "an", "the", "to", "of", "for", "from", "by", "in", "on", "and", "or", "it", "this"}


def examples(tool: ToolSpec, now: Description, records: Sequence[Record]) -> Description:
    asks = dict.fromkeys([*now.examples, *(case.ask for case in _served(tool, records)[:_MOST_EXAMPLES])])
    return now.model_copy(update={"examples": list(asks)})


def use_when(tool: ToolSpec, now: Description, records: Sequence[Record]) -> Description:
    return _extended(tool, now, "Use for requests such as", _served(tool, records))


def not_for(tool: ToolSpec, now: Description, records: Sequence[Record]) -> Description:
    lured = [r.case for r in records if tool.name in _called(r) and tool.name not in r.case.relevant]
    return _extended(tool, now, "Not for requests such as", lured)


VARIANTS = {"examples": examples, "use-when": use_when, "not-for": not_for}


def better_name(tool: ToolSpec) -> str | None:
    """A name made of the description's first words, if the present one shares none with it."""
    words = [word for word in re.findall("[a-z]+", tool.description.lower()) if word not in _FILLERS]
    stems = {word[:4] for word in words}
    if not words or any(part[:4] in stems for part in tool.name.split("_")):
        return None
    return "_".join(words[:3])


def renamed(case: Case, names: dict[str, str]) -> Case:
    return replace(
        case,
        tools=tuple(replace(tool, name=names.get(tool.name, tool.name)) for tool in case.tools),
        calls=tuple(replace(call, tool=names.get(call.tool, call.tool)) for call in case.calls),
        tempting=tuple(names.get(name, name) for name in case.tempting),
    )


def _called(record: Record) -> set[str]:
    return {call.tool for call in record.attempt.calls}


def _served(tool: ToolSpec, records: Sequence[Record]) -> list[Case]:
    """The requests that are for this tool alone, those that missed it first."""
    own = [record for record in records if record.case.relevant == {tool.name}]
    return [record.case for record in sorted(own, key=lambda record: tool.name in _called(record))]


def _extended(tool: ToolSpec, now: Description, lead: str, cases: list[Case]) -> Description:
    if not cases:
        return now
    quoted = "; ".join(list(dict.fromkeys(f'"{" ".join(case.ask.split())}"' for case in cases))[:_MOST])
    text = f"{(now.description or tool.description).rstrip('. ')}. {lead} {quoted}."
    return now.model_copy(update={"description": text})
