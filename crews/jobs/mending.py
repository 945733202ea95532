"""The slips in a plan that code can put right, which is quicker and surer than sending it back."""

import re
from dataclasses import replace

from crews.calling.english.figures import in_digits
from crews.calling.english.intent import deed
from crews.calling.english.words import LEAST, stems, words
from crews.jobs.conditions import as_stated
from crews.jobs.currencies import is_exchange, is_needless, with_codes
from crews.jobs.desk import Desk
from crews.jobs.looking import choices, drafts, named
from crews.jobs.plans import Plan
from crews.jobs.text import ADDRESS, CODE, FIGURE, TELLS, numbers_in, operands, split_order

_LESSER = re.compile(
    rf"{LEAST.pattern}|\b(?:chilli|poor|empti|dri|calm|quiet|weak|thin|lean|slimm|mild)(?:er|est)\b", re.I
)
_MOST = re.compile(r"\b(?:more|most|(?:high|larg|bigg|long|dear|warm|hott|full|rich|great)(?:er|est))\b", re.I)


def mended(plan: Plan, desk: Desk) -> Plan:
    request = desk.request
    steps = list(dict.fromkeys(each for step in plan.look_up for each in _spelled_out(step, desk)))
    strays = [step for step in steps if plan.kind in ("several", "pass") and _is_order(step)]
    orders = [*plan.orders, *(step for step in strays if all(step[-12:] not in order for order in plan.orders))]
    orders = [order for order in orders if not re.match(r"(?:calculate|work out|find|check|look)\b", order)]
    for whom, address in re.findall(rf"(\w+) (?:at |on |\()({ADDRESS.pattern})", request):
        orders = [_addressed(o, f"at {address}") if TELLS.match(o) and whom in split_order(o)[0] else o for o in orders]
    orders.sort(key=lambda order: bool(FIGURE.search(order)))  # what yields a value comes before its use
    if plan.kind == "several":  # an order is often listed as a look-up as well
        strays += [step for step in steps for order in orders if stems(step) - stems("amount status") <= stems(order)]
    plan = replace(plan, look_up=tuple(step for step in steps if step not in strays), orders=tuple(orders))
    plan = replace(_of_right_kind(plan, request), only_if=as_stated(plan.only_if, request))
    if plan.kind in ("calculate", "derive"):
        return _with_all_figures(plan, desk)
    asked = re.sub(r"(?i)\bat (?:least|most)\b|\b(?:more|most|less|least) \w+(?:able|ive|ful|ent|ly)\b", "", request)
    if plan.prefer and bool(_LESSER.search(asked)) != bool(_MOST.search(asked)):
        return replace(plan, prefer="lower" if _LESSER.search(asked) else "higher")
    return plan


def _spelled_out(step: str, desk: Desk) -> list[str]:
    """One step for each code, and for each of "all accounts". None for a given count, or a rate from EUR to EUR."""
    step = re.sub(r"^current (?=price|cost|stock|status)", "", step)  # or it would pass for the current account
    if is_needless(step):
        return []
    if len(codes := CODE.findall(step)) > 1:
        return [step[: step.index(codes[0])] + code for code in codes]
    counted = re.fullmatch(r"number of (\w+)", step)
    if counted and re.search(rf"\d (?:\w+ )?{counted[1]}", in_digits(desk.request)):
        return []
    tools = [tool for _, tool in desk.relevance.ranked(desk.readers, step)] if {"all", "both"} & {*words(step)} else []
    if len(options := next(map(choices, tools), [])) == 1 and not named(options[0], step):
        return [re.sub(r"\b(?:all|both)\b.*?(?=\w+$)", f"{option} ", step) for option in options[0]]
    return [step]


def _is_order(step: str) -> bool:
    """ "Order 2 lamps" is one, and "order W-71" is none."""
    is_command = deed(step) or re.match(r"\w+ \d[\d.]* (?:\w+ )?from \w+ to ", step)
    return bool((TELLS.match(step) and " that " in step) or (is_command and (numbers_in(step) or " a " in step)))


def _of_right_kind(plan: Plan, request: str) -> Plan:
    if plan.kind == "pass" and len(plan.look_up) > 1 == len(plan.orders) and all(map(CODE.search, plan.look_up)):
        return replace(plan, kind="derive")
    parts = [split_order(order) for order in plan.orders]
    if plan.kind != "pass" or FIGURE.search(" ".join(plan.orders)) or not all(message for _, message in parts):
        return plan
    # A message that carries no value needs no look-up, but it must still say whose recipient is meant.
    whose = "".join(f"of {code}" for code in CODE.findall(request)[:1])
    return Plan("act", (), tuple(_addressed(order, whose) for order in plan.orders))


def _addressed(order: str, whom: str) -> str:
    """The message with a word on its recipient, unless it has a code or an address already."""
    head = split_order(order)[0]
    return order if CODE.search(head) or ADDRESS.search(head) else f"{head} {whom}".strip() + order[len(head) :]


def _with_all_figures(plan: Plan, desk: Desk) -> Plan:
    """A calculation needs the total of each code that the request has, and a rate for the currency that it wants."""
    if operands(desk.request) and "#" not in " ".join(plan.look_up):
        plan = replace(plan, look_up=tuple(step for step in plan.look_up if not _is_given(step, desk)))
    written = " ".join([*plan.look_up, *plan.orders])
    totals = [f"total of {code}" for code in dict.fromkeys(CODE.findall(desk.request)) if code not in written]
    if totals and "#" in written:
        return plan
    has_rates = any("rate" in words(tool.name) for tool in desk.readers) and "rate" not in written
    wanted = re.findall(r"\bin(?:to)? ([A-Z]{3})\b", with_codes(desk.request)) if has_rates else []
    rates = [f"exchange rate to {code}" for code in wanted[-1:]]
    return replace(plan, look_up=(*totals, *plan.look_up, *rates))


def _is_given(step: str, desk: Desk) -> bool:
    """The planner lists the request's own figures as if they had to be looked up."""
    if CODE.search(step) or is_exchange(step):
        return False
    coded = with_codes(step)
    is_money = coded != step and re.search(r"\b(?:of|in) (?:[\d.]+ )?[A-Z]{3}\b", coded)
    is_number = numbers_in(step) and stems(step) <= stems("sum total number amount value")
    return bool(is_money or is_number) or not next(drafts(desk, step), None)
