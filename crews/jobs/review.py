"""The reviewer holds a plan to the request before anything runs. It is code: a small model approves anything."""

import calendar
import re

from crews.calling.english.figures import in_digits, readings
from crews.calling.english.intent import deed
from crews.calling.english.words import ENGLISH, names, stems, words
from crews.jobs.choosing import are_parallel
from crews.jobs.conditions import has_limit
from crews.jobs.currencies import is_exchange, with_codes
from crews.jobs.desk import Desk
from crews.jobs.formulas import needs_formula
from crews.jobs.looking import choices, drafts
from crews.jobs.orders import draft
from crews.jobs.plans import Plan
from crews.jobs.text import (
    ADDRESS,
    ALSO,
    CODE,
    CONDITION,
    FIGURE,
    REFERENCE,
    SHARE,
    TELLS,
    WAY,
    is_reversed,
    numbers_in,
    split_order,
)
from crews.jobs.values import meanings

_ORDERED = re.compile(r"\b([A-Za-z]+) (?:me |us |another )?[$€£]?(\d[\d.,]*)(?![\w-])")
_TAKING = {"get", "grab", "take", "shift", "tuck", "pop", "stick"}
_OTHER = "the other request"
_DAYS = {*words(" ".join(calendar.day_name))}


def objection(plan: Plan, desk: Desk) -> str:
    """Why the plan must not run, if it must not."""
    return (
        _invention(plan, desk.request)
        or _misfit(plan, desk.request)
        or _unsafe(plan, desk.request)
        or _lacking_tool(plan, desk)
    )


def left_out(plan: Plan, desk: Desk) -> set[str]:
    """The request's names and choices that the plan lacks. Some may be mere background."""
    request, written = with_codes(desk.request), " ".join([*plan.look_up, *plan.orders])
    options = {str(option).lower() for tool in desk.tools.values() for options in choices(tool) for option in options}
    named = {*words(" ".join(name for name in names(desk.request) if name.istitle()))} | options
    lacking = (named & {*words(request)}) - _DAYS - {*words(with_codes(written))}
    if plan.kind != "several" and len(plan.orders) < 2 and ALSO.search(request):
        lacking.add(_OTHER)
    if (
        plan.kind == "calculate"
        and len(plan.look_up) == 1
        and not (needs_formula(desk.request) or CODE.search(written))
    ):
        lacking.add("what to calculate with")
    return lacking


def is_partial(plan: Plan, desk: Desk) -> bool:
    """The request marks two separate wishes, and the plan has steps for only one."""
    return bool(ALSO.search(desk.request)) and (len(plan.steps) < 2 or _OTHER in left_out(plan, desk))


def _invention(plan: Plan, request: str) -> str:
    written = " ; ".join([*plan.look_up, plan.only_if, *plan.orders])
    planned, asked = ({*ADDRESS.findall(text), *CODE.findall(text)} for text in (written, request))
    if odd := planned ^ asked:
        return f"It {'leaves out' if min(odd) in asked else 'makes up'} {min(odd)}."
    if invented := {*numbers_in(written)} - readings(request) - {1, *numbers_in(request)}:
        return f"It makes up the number {min(invented)}."
    if strange := [name for name in names(written) if name.istitle() and not stems(name) <= stems(request)]:
        return f"It makes up {strange[0]}."
    for step in plan.look_up:
        is_asked = stems(step) & stems(request) or {*words(step)} & {*words(request)} - ENGLISH
        if not (is_asked or REFERENCE.search(step) or CODE.search(step) or re.search(r"rate .*to [A-Z]{3}", step)):
            return f"Nobody asked for the {step}."
    for said in (stems(split_order(order)[1]) for order in plan.orders if not FIGURE.search(order)):
        if len(own := said - stems(request)) > 2 and 2 * len(own) >= len(said):
            return "A message says what the request does not."
    return ""


def _misfit(plan: Plan, request: str) -> str:
    """The steps do not go together as their kind of job needs."""
    uses = len(FIGURE.findall(" ".join(plan.orders)))
    if plan.kind in ("pass", "derive") and not (uses and len(plan.steps) > 1):
        return "No order uses what is looked up."
    if uses > (plan.kind in ("pass", "derive")):
        return "An order has a figure that nothing gives."
    heads = [(step, "".join(CODE.sub("", step).split()[:1])) for step in plan.look_up]
    measures = {meanings(head) - stems(step) or head for step, head in heads}
    if plan.kind in ("compare", "choose") and len(measures) > 1:
        return "It does not compare like with like."
    if plan.prefer and not are_parallel(plan):
        return "Its orders differ in more than the winner."
    if plan.only_if and plan.look_up[1:] and numbers_in(plan.only_if) in ([0], [1]):
        return "Its test ignores the second look-up."
    cue = CONDITION.search(request)
    if cue and plan.only_if.startswith("is") and stems(plan.only_if) & stems(request) - stems(request[cue.start() :]):
        return "It tests something other than the condition."
    return ""


def _unsafe(plan: Plan, request: str) -> str:
    """An order would do other than what was asked."""
    messages = [order for order in plan.orders if TELLS.match(order) or split_order(order)[1]]
    deeds = [order for order in plan.orders if order not in messages]
    targets = [(*names(head), *ADDRESS.findall(head)) for head, _ in map(split_order, messages)]
    gists = [(*words(order)[1:], *CODE.findall(order)) for order in deeds]
    if len({*plan.orders}) < len(plan.orders) or len({*gists}) < len(gists):
        return "It does the same thing twice."
    if len({*targets}) < len(targets) and not plan.prefer:
        return "It makes two messages of one."
    if any(not split_order(order)[1] and not FIGURE.search(order) for order in messages):
        return "A message does not say what it is to say."
    if not plan.only_if and any(map(has_limit, deeds)):
        return "An order has a limit that nothing tests."
    if any(map(SHARE.search, deeds)):
        return "An order has a share in place of an amount."
    ordered = [amount for verb, amount in _ORDERED.findall(in_digits(request)) if deed(verb) or verb.lower() in _TAKING]
    if (
        deeds
        and plan.kind != "derive"
        and (lost := {*numbers_in(" ".join(ordered))} - {1, *numbers_in(" ".join(plan.orders))})
    ):
        return f"It leaves out the amount {min(lost)}."
    if any(is_reversed(source, target, request) for source, target in WAY.findall(" ; ".join(deeds))):
        return "It moves something the wrong way."
    return ""


def _lacking_tool(plan: Plan, desk: Desk) -> str:
    for step in plan.look_up:
        is_known = not (REFERENCE.search(step) or CODE.search(step) or is_exchange(step))  # the others wait for results
        if is_known and not next(drafts(desk, step), None):
            return f"No tool gives the {step}."
    plain = [order for order in plan.orders if not FIGURE.search(order) and not plan.prefer]
    return next((f"No tool can {order}." for order in plain if not draft(desk, order)), "")
