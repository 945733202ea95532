"""The values that a step gives only indirectly: the id of a name, the town of a person, the record of a code."""

import re
from decimal import Decimal

from crews.bridge.outcomes import NeedsInput
from crews.calling.english.words import stems, words
from crews.calling.evidence.arguments import Checked
from crews.calling.evidence.kinds import is_composed, is_id, is_place
from crews.calling.relevance import field_text, purpose
from crews.calling.turn import Done
from crews.jobs.desk import Desk, Stuck, only_argument
from crews.jobs.people import is_person
from crews.jobs.text import ADDRESS, CODE, NAME, numbers_in, split_order
from crews.jobs.values import Value, best, values_in
from crews.models.chat import Call, Schema, Tool

HOME = "home city town address location"
_ANY_ID = stems("id number")


def completed(desk: Desk, written: Checked, step: str, chosen: Done | None = None) -> Call:
    """The call with each value that it lacks, or that only stands for the right one, looked up.

    `chosen` is the record that a comparison picked.
    """
    tool, arguments = desk.tools[written.call.name], dict(written.call.arguments)
    fields, head = tool.parameters["properties"], split_order(step)[0]
    records: list[Done] = []
    for name, field in fields.items():
        given = arguments.get(name)
        if isinstance(given, str) and is_place(name):
            arguments[name] = _town(desk, given, step)
        elif name in written.missing or (given and is_id(name, field) and _stands_in(desk, name, str(given))):
            arguments.pop(name, None)
            spare = [code for code in CODE.findall(head) if code not in arguments.values()]
            if own := [code for code in spare if is_for(desk, name, code)] or _addresses(tool, name, head):
                arguments[name] = own[0]
                continue
            # A code that another of the tool's arguments takes says nothing of this one.
            records = records_of(desk, [code for code in spare if not any(is_for(desk, n, code) for n in fields)], step)
            known = chosen and is_id(name, field) and _field(desk, chosen, _wanted(tool, name))
            arguments[name] = known.text if known else _supplied(desk, tool, name, step, records)
    for value in (value for record in records for value in values_in(record)):
        # "The same again" takes its count from the earlier order.
        if value.number and value.label in fields and re.search(r"\b(?:same|repeat)\b", step) and not numbers_in(step):
            arguments[value.label] = amount(value.number, fields[value.label])
    return Call(tool.name, arguments)


def records_of(desk: Desk, codes: list[str], step: str) -> list[Done]:
    """A small model hands a code to any tool, so code chooses."""
    takers = [(_taker(desk, code, step), code) for code in codes]
    return [desk.call(f"Get {code}", Call(tool.name, {only_argument(tool): code})) for tool, code in takers if tool]


def givers(desk: Desk, wanted: str) -> list[Tool]:
    """The tools that take a name and say that they give this."""
    return [tool for tool in _sources(desk, wanted) if only_argument(tool)]


def by_name(desk: Desk, tools: list[Tool], name: str) -> Done | None:
    """The record from the first of these tools that knows the name."""
    calls = [Call(tool.name, {only_argument(tool): name}) for _, tool in desk.relevance.ranked(tools, name)]
    calls.sort(key=lambda call: all(done.call != call for done in desk.done))
    return next(filter(None, (desk.try_call(f"Look up {name}", call) for call in calls[:2])), None)


def subject_in(desk: Desk, record: Done, tool: Tool, step: str) -> str:
    """Whom or what a record names that the tool could look up."""
    named = [value for value in values_in(record) if value.number is None and NAME.match(value.text)]
    is_thing = stems(f"{tool.name} {tool.description}") & stems("product item shop title")
    subject = best(desk.relevance, named, "item" if is_thing else "person", step)
    return subject.text if subject else ""


def types(field: Schema) -> set[str]:
    kinds = [option.get("type", []) for option in field.get("anyOf", [field])]
    return {each for kind in kinds for each in ([kind] if isinstance(kind, str) else kind)}


def amount(number: Decimal | None, field: Schema) -> float:
    """A count is rounded down, and anything else to cents."""
    usable = round(number or Decimal(0), 2) if "number" in types(field) else int(number or 0)
    if usable <= 0:
        raise Stuck("That leaves no amount to use.")
    return int(usable) if usable == int(usable) else float(usable)


def _sources(desk: Desk, wanted: str) -> list[Tool]:
    """The tools that say that they give this, and need no id themselves."""
    free = [tool for tool in desk.readers if not any(is_id(name, {}) for name in tool.parameters["required"])]
    cited = [tool for tool in free if tool.name in re.findall(r"\w+", wanted)]  # "The id from find_train"
    return cited or [tool for tool in free if stems(wanted) - _ANY_ID & stems(purpose(tool))]


def _taker(desk: Desk, code: str, step: str) -> Tool | None:
    takers = [tool for tool in desk.readers if is_id(only_argument(tool), {})]
    takers = [
        tool for tool in takers if _prefix(code) in (_shown_prefixes(desk, only_argument(tool)) or {_prefix(code)})
    ]
    fit = lambda tool: is_for(desk, only_argument(tool), code) + desk.relevance.of(tool, step)  # noqa: E731
    return max(takers, key=fit, default=None)


def is_for(desk: Desk, name: str, code: str) -> bool:
    """INV-7 and "invoice 7" are both for an argument that is an invoice's id."""
    label = re.search(rf"(\w+) {re.escape(code)}", desk.request)
    shown = _shown_prefixes(desk, name)
    is_abbreviation = _prefix(code) in shown if shown else name.upper().startswith(_prefix(code))
    return is_id(name, {}) and (is_abbreviation or bool(label and stems(label[1]) & stems(name)))


def _prefix(code: str) -> str:
    return re.sub(r"[^A-Z].*", "", code)


def _shown_prefixes(desk: Desk, name: str) -> set[str]:
    """How the codes start that the tools give as examples of an argument."""
    fields = [tool.parameters["properties"].get(name, {}) for tool in desk.tools.values()]
    return {_prefix(code) for field in fields for code in CODE.findall(field.get("description", ""))}


def _stands_in(desk: Desk, name: str, given: str) -> bool:
    """A name is no id, and an order's number is no product's."""
    taker = _taker(desk, given, given) if CODE.fullmatch(given) and given in desk.request else None
    is_anothers = taker and only_argument(taker) != name and not is_for(desk, name, given)
    return bool(is_anothers) or not re.search(r"\d", given)


def _wanted(tool: Tool, name: str) -> str:
    is_addressee = "mail" in tool.name and name in ("to", "recipient")
    return field_text(name, tool.parameters["properties"][name]) + " e-mail email" * is_addressee


def _addresses(tool: Tool, name: str, head: str) -> list[str]:
    wanted = _wanted(tool, name).lower()
    return [found for found in ADDRESS.findall(head) if ("mail" if "@" in found else "phone") in wanted]


def _supplied(desk: Desk, goal: Tool, name: str, step: str, records: list[Done]) -> str:
    field, wanted = goal.parameters["properties"][name], _wanted(goal, name)
    if "string" in types(field) and "enum" not in field and not is_composed(name, field):
        if records and (value := _field(desk, records[-1], wanted)):
            return value.text
        if tools := [tool for tool in givers(desk, wanted) if tool is not goal]:
            subject = subject_in(desk, records[-1], tools[0], step) if records else _subject(desk, tools, step)
            if subject and (record := by_name(desk, tools, subject)) and (value := _field(desk, record, wanted)):
                return value.text
        elif (tools := _sources(desk, wanted)) and is_id(name, field):  # such as a search for a train
            record = next((done for done in desk.done if done.call.name == tools[0].name), None)
            written = None if record else desk.write(f"{step} ({desk.request})", tools)
            record = desk.try_call(step, completed(desk, written, step)) if written and not written.missing else record
            if record and (value := _field(desk, record, wanted)):
                return value.text
    raise NeedsInput(f"Which {' '.join(words(name)) if stems(name) else 'address'} should I use for this: {step}?")


def _subject(desk: Desk, tools: list[Tool], step: str) -> str:
    head = CODE.sub("", split_order(step)[0])
    if len(named := NAME.findall(head.partition(" ")[2])) == 1 and not re.search(r"['’]s |\b(?:of|from) ", head):
        return str(named[0])
    written = desk.write(head, tools)
    given = written.call.arguments.get(only_argument(desk.tools[written.call.name])) if written else None
    return str(given or "".join(re.findall(r" of (\w+(?: \w+)?)$", head)))


def _field(desk: Desk, done: Done, wanted: str) -> Value | None:
    fitting = [value for value in values_in(done) if stems(value.label) - _ANY_ID & stems(wanted)]
    return best(desk.relevance, fitting, wanted)


def _town(desk: Desk, place: str, step: str) -> str:
    """The place; or their town, if it is a person's name and a tool knows where people live."""
    books, name = (
        [tool for tool in givers(desk, HOME) if "name" in only_argument(tool)],
        re.sub(r"['’]s\b.*", "", place),
    )
    for done in desk.done:  # a hotel's or a firm's record may say where it is
        if done.call.arguments == {"name": name} and (town := _field(desk, done, "city town")):
            return town.text
    labels = [value.label for done in desk.done for value in values_in(done) if value.text == name]
    if not books or stems(" ".join(labels)) & stems(HOME):
        return place
    is_somebody = labels or is_person(desk.engine, desk.embedder, name, f"{step}. {desk.request}")
    if not is_somebody or not (record := by_name(desk, books, name)):
        return place
    if not (town := _field(desk, record, HOME)):
        raise NeedsInput(f"Which place should I use for {name}?")
    return town.text
