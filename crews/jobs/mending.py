"""The slips in a plan that code can put right, which is quicker and surer than sending it back."""

import re
from dataclasses import replace

from crews.calling.english.figures import in_digits
from crews.calling.english.intent import deed
from crews.calling.english.words import stems, words
from crews.jobs.amounts import is_money, with_all_figures
from crews.jobs.chains import relinked
from crews.jobs.choosing import as_preferred, made_parallel
from crews.jobs.conditions import as_stated
from crews.jobs.currencies import is_needless
from crews.jobs.desk import Desk
from crews.jobs.looking import choices, named
from crews.jobs.orders import has_verb
from crews.jobs.plans import Plan
from crews.jobs.text import ADDRESS, CODE, FIGURE, NAME, TELLS, attribute, numbers_in, split_order

_ASKING = re.compile(
    r"(?:ask (?:about|for)|ask(?= how| wh)|tell (?:me|you)|request|follow up on|find out|check|look up) (?:the )?"
)
_SUM = re.compile(r"\W*total\b|.*\b(?:in (?:all|total)|altogether)\b", re.I)


def mended(plan: Plan, desk: Desk) -> Plan:
    request = desk.request
    plan = _with_codes_as_given(plan, request)
    if plan.kind == "several":
        plan = _with_questions_looked_up(plan, desk)
    elif plan.kind == "pass":
        plan = _with_figure_passed(plan)
    steps = list(dict.fromkeys(each for step in plan.look_up for each in _spelled_out(step, desk)))
    if re.search(r"\b(?:and back|round trip)\b", request):  # the formula doubles the way there
        steps = list({frozenset(step.split()): step for step in reversed(steps)}.values())[::-1]
    strays = [step for step in steps if plan.kind in ("several", "pass") and _is_order(step)]
    orders = [*plan.orders, *(step for step in strays if all(step[-12:] not in order for order in plan.orders))]
    orders = [order for order in orders if not re.match(r"(?:calculate|work out|find|check|look)\b", order)]
    for whom, address in re.findall(rf"(\w+) (?:at |on |\()({ADDRESS.pattern})", request):
        orders = [_addressed(o, f"at {address}") if TELLS.match(o) and whom in split_order(o)[0] else o for o in orders]
    orders.sort(key=lambda order: bool(FIGURE.search(order)))  # what yields a value comes before its use
    if plan.kind == "several":  # an order is often listed as a look-up as well
        strays += [step for step in steps for order in orders if _repeats(step, order)]
    plan = replace(plan, look_up=tuple(step for step in steps if step not in strays), orders=tuple(orders))
    plan = replace(_of_right_kind(plan, request), only_if=as_stated(plan.only_if, request))
    if plan.kind in ("calculate", "derive"):
        return with_all_figures(plan, desk)
    if plan.kind == "chain" and plan.look_up:
        return relinked(plan, desk)
    return made_parallel(as_preferred(plan, request)) if plan.prefer else plan


def _with_codes_as_given(plan: Plan, request: str) -> Plan:
    given = {code.lower(): code for code in CODE.findall(request)}
    look_up, orders = (
        tuple(re.sub(r"[\w-]+", lambda word: given.get(word[0], word[0]), step) for step in steps)
        for steps in (plan.look_up, plan.orders)
    )
    return replace(plan, look_up=look_up, orders=orders)


def _with_figure_passed(plan: Plan) -> Plan:
    """A message that is to hold a figure needs a place for it, and a look-up."""
    if plan.look_up or len(plan.orders) != 1:
        return replace(plan, orders=tuple(_as_message(order, plan) for order in plan.orders))
    head, message = split_order(plan.orders[0])
    wanted = re.fullmatch(r"(?:the|his|her|their) (.+) (?:is|are) X", message)
    return replace(plan, look_up=(f"{wanted[1]} of {head.partition(' ')[2]}",)) if wanted else plan


def _with_questions_looked_up(plan: Plan, desk: Desk) -> Plan:
    """To ask how many are left is to look it up, and no message."""
    questions = [
        order for order in plan.orders if _ASKING.match(order) and not any(has_verb(t, order) for t in desk.actors)
    ]
    look_up = (*plan.look_up, *(_ASKING.sub("", order, count=1) for order in questions))
    return replace(plan, look_up=look_up, orders=tuple(order for order in plan.orders if order not in questions))


def _as_message(order: str, plan: Plan) -> str:
    """ "Send Ada the price" is a message, with a place for the figure."""
    sent = re.fullmatch(rf"(send|text|e-?mail|message|tell) ({NAME.pattern}) (the .+?)((?: is)? X)?", order)
    if not sent or not (sent[4] or stems(" ".join(map(attribute, plan.look_up))) & stems(sent[3])):
        return order
    return order if FIGURE.search(sent[3]) else f"{sent[1].replace('send', 'message')} {sent[2]} that {sent[3]} is X"


def _spelled_out(step: str, desk: Desk) -> list[str]:
    """One step for each code, and for each of "all accounts". None for a given count, or a rate from EUR to EUR."""
    step = re.sub(r"^current (?=price|cost|stock|status)", "", step)  # or it would pass for the current account
    if is_needless(step):
        return []
    if len(codes := CODE.findall(step)) > 1:
        return [step[: step.index(codes[0])] + code for code in codes]
    pair = re.fullmatch(r"(\w+ of) (.+) and (?:the )?(.+)", step)
    if pair and re.search(rf"\band (?:the|an?|my) {re.escape(pair[3])}", desk.request):  # not "salt and pepper"
        return [f"{pair[1]} {pair[2]}", f"{pair[1]} {pair[3]}"]
    counted = re.fullmatch(r"number of (\w+)(?: [a-z]+)?", step)
    if counted and re.search(rf"\d (?:\w+ )?{counted[1]}", in_digits(desk.request)):
        return []
    tools = [tool for _, tool in desk.relevance.ranked(desk.readers, step)] if {"all", "both"} & {*words(step)} else []
    if len(options := next(map(choices, tools), [])) == 1 and not named(options[0], step):
        return [re.sub(r"\b(?:all|both)\b.*?(?=\w+$)", f"{option} ", step) for option in options[0]]
    return [step]


def _is_order(step: str) -> bool:
    """ "Order 2 lamps" is one, and "order W-71" is none."""
    is_command = deed(step) or re.match(r"\w+ \d[\d.]* (?:\w+ )?from \w+ to ", step)
    return bool(
        (TELLS.match(step) and re.search(" (?:that|know) ", step))
        or (is_command and (numbers_in(step) or " a " in step))
    )


def _repeats(step: str, order: str) -> bool:
    return stems(step) - stems("amount status") <= stems(order) and all(code in order for code in CODE.findall(step))


def _of_right_kind(plan: Plan, request: str) -> Plan:
    if plan.kind == "pass" and len(plan.look_up) > 1 == len(plan.orders) and all(map(CODE.search, plan.look_up)):
        return replace(plan, kind="derive")
    if plan.kind == "pass" and plan.look_up and all(map(is_money, plan.look_up)):
        return replace(plan, kind="derive")
    is_alike = len({*map(attribute, plan.look_up)}) == 1 < len(plan.look_up) and not plan.orders
    if plan.kind == "several" and is_alike and _SUM.match(request):
        return replace(plan, kind="calculate")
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
