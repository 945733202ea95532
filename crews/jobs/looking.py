"""A look-up in words becomes a call, and its result one value."""

import re
from collections.abc import Iterator

from crews.bridge.outcomes import Failed
from crews.calling.english.words import stems, words
from crews.calling.evidence.arguments import Checked
from crews.calling.evidence.kinds import is_id
from crews.calling.parts import values_text
from crews.calling.relevance import is_search, purpose
from crews.calling.result import is_empty
from crews.calling.turn import Done
from crews.jobs.desk import Desk, Stuck
from crews.jobs.supplies import by_name, completed, givers, records_of, subject_in
from crews.jobs.text import CODE, attribute
from crews.jobs.values import Value, best, meanings, values_in
from crews.models.chat import Tool

_RELATED, _RIVAL, _FAR = 0.25, 0.08, 0.22  # a tool's least fit; how far it may trail, to be a choice or a fallback
_CUE = 0.3  # what a shared word adds to the fit
_MOST_TOOLS = 3
_DAY = re.compile(r"\b(?:tomorrow|tonight|this weekend)", re.I)


def look_up(desk: Desk, step: str, is_numeric: bool, hint: str = "") -> Value:
    step = re.sub(r"(?<=price of )\d+ (?:\w+s of )?", "", step)  # the count is for the calculation
    done = _by_code(desk, step) or _by_words(desk, step)
    values = [value for value in values_in(done) if value.number is not None or not is_numeric]
    if is_search(desk.tools[done.call.name]):  # prose is full of figures about other things
        values = [value for value in values if stems(value.label) & stems(step) - stems(values_text([done.call]))]
    value = best(desk.relevance, values, step, f"{desk.request} {hint}")
    if (is_numeric and not value) or getattr(done.result, "private", False):
        raise Stuck(f"The result does not give the {step}.")
    return value or Value("", done.result, done)


def ranked(desk: Desk, step: str) -> list[tuple[float, Tool]]:
    """The tools that might serve a look-up, the best first."""
    asked = meanings(attribute(step))

    def fit(tool: Tool) -> float:
        is_named = [bool({*map(str, options)} & {*words(step)}) for options in choices(tool)]
        cues = bool(asked & meanings(purpose(tool))) + (all(is_named) - (not all(is_named))) * bool(is_named)
        fits = desk.relevance.of(tool, step), desk.relevance.of(tool, attribute(step))
        cues -= any(done.call.name == tool.name and is_empty(done.result) for done in desk.done)
        return 0.7 * fits[0] + 0.3 * fits[1] + _CUE * cues

    fits = sorted(((fit(tool), tool) for tool in desk.readers), key=lambda pair: -pair[0])
    return [(score, tool) for score, tool in fits[:_MOST_TOOLS] if score >= max(_RELATED, fits[0][0] - _FAR)]


def choices(tool: Tool) -> list[list[object]]:
    """The options of each required argument that has some."""
    fields = tool.parameters["properties"]
    return [fields[name]["enum"] for name in tool.parameters["required"] if "enum" in fields[name]]


def drafts(desk: Desk, step: str) -> Iterator[Checked]:
    """Calls for a look-up, the likeliest first. Each lacks at most an id that another tool can give."""
    left = ranked(desk, step)
    while left:
        close = [tool for score, tool in left if score >= left[0][0] - _RIVAL]
        # A day that the planner left out would silently become today.
        day = _DAY.search(desk.request) if "day" in close[0].parameters["properties"] else None
        is_undated = day and not re.search(rf"{_DAY.pattern}|\b(?:now|today|current)", step)
        if not (written := desk.write(f"{step} {day[0]}" if day and is_undated else step, close)):
            return
        if all(is_id(name, {}) and givers(desk, name) for name in written.missing):
            yield written
        left = [pair for pair in left if pair[1].name != written.call.name]


def _by_words(desk: Desk, step: str) -> Done:
    tried = 0
    for tried, written in enumerate(drafts(desk, step), 1):
        if done := desk.try_call(f"Get {step}", completed(desk, written, step)):
            return done
        if tried > 1:
            break
    raise Failed(f"I found nothing for this: {step}.") if tried else Stuck(f"I have no way to get the {step}.")


def _by_code(desk: Desk, step: str) -> Done | None:
    """The code's record; or, if that lacks what is asked for, the record of whom or what it names."""
    if not (records := records_of(desk, CODE.findall(step), step)):
        return None
    asked = attribute(CODE.sub("", step))
    is_there = any(meanings(asked) & meanings(value.label) for value in values_in(records[-1]))
    if not is_there and (tools := givers(desk, asked)) and (subject := subject_in(desk, records[-1], tools[0], step)):
        return by_name(desk, tools, subject) or records[-1]
    return records[-1]
