"""A look-up in words becomes a call, and its result one value."""

import calendar
import re
from collections.abc import Iterator
from itertools import islice, product

from crews.bridge.outcomes import Failed, NeedsInput
from crews.calling.english.words import stems, words
from crews.calling.evidence.arguments import Checked
from crews.calling.evidence.kinds import is_id
from crews.calling.relevance import purpose
from crews.calling.result import is_empty
from crews.calling.turn import Done
from crews.jobs.desk import Desk, Stuck, only_argument
from crews.jobs.supplies import by_name, completed, givers, records_of, subject_in
from crews.jobs.text import CODE, NAME, SPAN, attribute
from crews.jobs.values import Value, best, is_about, is_record, meanings, values_in
from crews.models.chat import Call, Tool

_RELATED, _RIVAL, _FAR = 0.18, 0.08, 0.22  # a tool's least fit; how far it may trail, to be a choice or a fallback
_CUE = 0.3  # what a shared word adds to the fit
_USUAL = 0.25  # how well any tool fits a whole request
_MOST_TOOLS = 3
_VAGUE = ("status", "total", "amount", "number")
_FORMS = {"name": r"[^\W\d]", "month": rf"\d|month|\b(?:{'|'.join(calendar.month_abbr[1:])})"}
_DAY = re.compile(r"\b(?:tomorrow|tonight|this weekend)", re.I)


def look_up(desk: Desk, step: str, is_numeric: bool, hint: str, must_be_sure: bool) -> Value:
    """`hint` settles a doubt between fields. A value that is to be acted on must plainly be the one asked for."""
    step = re.sub(r"(?<=price of )\d+ (?:\w+s of )?", "", step)  # the count is for the calculation
    done = _followed(desk, _by_code(desk, step) or _by_words(desk, step), step)
    values = [value for value in values_in(done) if value.number is not None or not is_numeric]
    value = best(desk.relevance, values, _as_stock(step), f"{desk.request} {hint}")
    is_bare = not values[1:] and (len(done.result.split()) <= 2 or not (value and value.label))  # "860 EUR"
    # A vague word of the planner's leaves it to the request to name the field.
    is_named = value and attribute(step) in _VAGUE and stems(value.label) & stems(desk.request)
    is_sure = (
        not must_be_sure
        or is_bare
        or is_named
        or (value and is_about(desk.relevance, value, f"{_as_stock(step)} {hint}"))
    )
    if (is_numeric and not value) or not is_sure or getattr(done.result, "private", False):
        raise Stuck(f"The result does not give the {step}.")
    return value or Value("", done.result, done)


def _as_stock(step: str) -> str:
    """The "number of lamps" is a count, and that of Ada is not."""
    return step if NAME.search(step) or CODE.search(step) else re.sub(r"^number of ", "stock of ", step)


def ranked(desk: Desk, step: str) -> list[tuple[float, Tool]]:
    """The tools that might serve a look-up, the best first."""
    asked = meanings(attribute(_as_stock(step)))

    def fit(tool: Tool) -> float:
        cues = bool(asked & meanings(purpose(tool))) + any(named(options, step) for options in choices(tool))
        fits = desk.relevance.of(tool, step), desk.relevance.of(tool, attribute(step))
        cues -= any(done.call.name == tool.name and is_empty(done.result) for done in desk.done)
        cues += desk.served.get(attribute(step)) == tool.name
        return 0.7 * fits[0] + 0.3 * fits[1] + _CUE * cues + 0.15 * (desk.relevance.of(tool, desk.request) - _USUAL)

    # The model would pick one of a tool's options even if nobody has named any.
    usable = [
        tool for tool in desk.readers if all(named(options, f"{step} {desk.request}") for options in choices(tool))
    ]
    fits = sorted(((fit(tool), tool) for tool in usable), key=lambda pair: -pair[0])
    return [(score, tool) for score, tool in fits[:_MOST_TOOLS] if score >= max(_RELATED, fits[0][0] - _FAR)]


def choices(tool: Tool) -> list[list[object]]:
    """The options of each required argument that has some."""
    fields = tool.parameters["properties"]
    return [fields[name]["enum"] for name in tool.parameters["required"] if "enum" in fields[name]]


def named(options: list[object], text: str) -> list[str]:
    return [str(option) for option in options if (own := {*words(str(option))}) and own <= {*words(text)}]


def drafts(desk: Desk, step: str) -> Iterator[Checked]:
    """Calls for a look-up, the likeliest first. Each lacks at most an id that another tool can give."""
    left = ranked(desk, step)
    while left:
        close = [tool for score, tool in left if score >= left[0][0] - _RIVAL]
        if not (written := desk.write(full := _in_full(step, close[0], desk.request), close)):
            return
        tool, written = desk.tools[written.call.name], _with_bare_names(written, step)
        is_given = all(named(options, full) for options in choices(tool))
        named_ids = [name for name, value in written.call.arguments.items() if is_id(name, {}) and str(value).isalpha()]
        is_suppliable = all(is_id(name, {}) and givers(desk, name) for name in (*written.missing, *named_ids))
        if is_given and is_suppliable and _names_things(written.call, step):
            yield written
        left = [pair for pair in left if pair[1].name != written.call.name]


def _with_bare_names(written: Checked, step: str) -> Checked:
    """The "boss of Ada" is in Ada's record."""
    if not (copied := re.fullmatch(rf"[a-z ]+ of ({NAME.pattern})", step)):
        return written
    bare = {name: copied[1] for name, value in written.call.arguments.items() if str(value).lower() == step.lower()}
    return Checked(Call(written.call.name, written.call.arguments | bare), written.missing)


def _names_things(call: Call, step: str) -> bool:
    """With no fitting thing to look up, the model hands a tool the step itself, or whatever the step has."""
    copied = rf"{re.escape(attribute(step))} (?:of|in|at|for|from) "
    return all(
        not re.match(copied, str(value), re.I) and re.search(_FORMS.get(name, ""), str(value), re.I)
        for name, value in call.arguments.items()
    )


def _in_full(step: str, tool: Tool, request: str) -> str:
    """The step with the day, period or option that only the request has. Left out, a day would become today."""
    for options in choices(tool):
        if not named(options, step) and len(said := named(options, request)) == 1:
            step += f", {said[0]}"
    for name, pattern in (("day", _DAY), ("period", SPAN)):
        when = pattern.search(request) if name in tool.parameters["properties"] else None
        if when and not pattern.search(step) and not re.search(r"\b(?:now|today|current)", step):
            return f"{step} {when[0]}"
    return step


def _by_words(desk: Desk, step: str) -> Done:
    ending: Exception = Stuck(f"I have no way to get the {step}.")
    for written in islice(drafts(desk, step), 2):
        try:
            done = desk.try_call(f"Get {step}", completed(desk, written, step))
        except NeedsInput as question:  # the next tool may need no id
            ending = question
            continue
        if done:
            desk.served[attribute(step)] = done.call.name
            return done
        ending = Failed(f"I found nothing for this: {step}.")
    raise ending


def _by_code(desk: Desk, step: str) -> Done | None:
    if not (codes := CODE.findall(step)):
        return None
    if any(named(options, step) for _, tool in ranked(desk, step)[:1] for options in choices(tool)):
        return None  # the step has more than a code to go by
    return next(reversed(records_of(desk, codes, step)), None)


def _followed(desk: Desk, record: Done, step: str) -> Done:
    """The record; or, if it lacks what is asked for, the record of the code, the person or the thing that it names."""
    asked, values = attribute(CODE.sub("", step)), values_in(record)
    if not is_record(record) or any(meanings(asked) & meanings(value.label) for value in values):
        return record
    if not CODE.search(step):
        takers = {name: tool for tool in desk.readers if is_id(name := only_argument(tool), {})}
        for value, name in product(values, takers):
            is_its_kind = CODE.fullmatch(value.text) and stems(value.label) & stems(name) - stems("id")
            if is_its_kind and takers[name].name != record.call.name:
                return desk.try_call(f"Get {value.text}", Call(takers[name].name, {name: value.text})) or record
    elif (tools := givers(desk, asked)) and (subject := subject_in(desk, record, tools[0], step)):
        return by_name(desk, tools, subject) or record
    elif not tools and (people := [value.text for value in values if "somebody" in meanings(value.label)]):
        # A tool that gives it may want that person's id.
        others = [tool for tool in desk.readers if tool.name != record.call.name and asked not in _VAGUE]
        if any(stems(asked) & stems(purpose(tool)) for tool in others if givers(desk, only_argument(tool))):
            return _by_words(desk, f"{asked} of {people[0]}")
    return record
