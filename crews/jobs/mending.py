"""The slips in a plan that code can put right, which is quicker and surer than sending it back."""

import re
from dataclasses import replace

from crews.calling.english.figures import in_digits
from crews.calling.english.intent import deed
from crews.calling.english.words import LEAST, words
from crews.jobs.currencies import with_codes
from crews.jobs.desk import Desk
from crews.jobs.looking import choices, ranked
from crews.jobs.plans import Plan
from crews.jobs.text import CODE, FIGURE, TELLS, numbers_in, split_order

_SIGNS = {
    ">=": "at least",
    "<=": "at most|within|no more than",
    "<": "below|under|(?:less|fewer|lower|colder|cheaper|shorter) than",
    ">": "above|over|past|exceeds?|tops|(?:more|higher|greater|warmer|hotter|longer|further) than",
}
_NEGATION = re.compile(r"\b(?:unless|not?|never)\b|n['’]t", re.I)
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
    orders.sort(key=lambda order: bool(FIGURE.search(order)))  # what yields a value comes before its use
    plan = replace(plan, look_up=tuple(step for step in steps if step not in strays), orders=tuple(orders))
    plan = replace(_of_right_kind(plan, request), only_if=_stated_test(plan.only_if, request))
    if plan.kind in ("calculate", "derive"):
        return _with_all_figures(plan, desk)
    if plan.prefer and bool(_LESSER.search(request)) != bool(_MOST.search(request)):
        return replace(plan, prefer="lower" if _LESSER.search(request) else "higher")
    return plan


def _spelled_out(step: str, desk: Desk) -> list[str]:
    """One step for each code, and for each of "all accounts". None for a currency's rate to itself."""
    if "rate" in step and re.search(r"from ([A-Z]{3}) to \1", with_codes(step)):
        return []
    if len(codes := CODE.findall(step)) > 1:
        return [step[: step.index(codes[0])] + code for code in codes]
    options = next((choices(tool) for _, tool in ranked(desk, step)), []) if {"all", "both"} & {*words(step)} else []
    if len(options) == 1 and not {*map(str, options[0])} & {*words(step)}:
        return [re.sub(r"\b(?:all|both)\b.*?(?=\w+$)", f"{option} ", step) for option in options[0]]
    return [step]


def _is_order(step: str) -> bool:
    """ "Order 2 lamps" is one, and "order W-71" is none."""
    is_command = deed(step) or re.match(r"\w+ \d[\d.]* (?:\w+ )?from \w+ to ", step)
    return bool(TELLS.match(step) and " that " in step) or bool(is_command and numbers_in(step))


def _of_right_kind(plan: Plan, request: str) -> Plan:
    if plan.kind == "pass" and len(plan.look_up) > 1 == len(plan.orders) and all(map(CODE.search, plan.look_up)):
        return replace(plan, kind="derive")
    parts = [split_order(order) for order in plan.orders]
    if plan.kind != "pass" or FIGURE.search(" ".join(plan.orders)) or not all(message for _, message in parts):
        return plan
    # A message that carries no value needs no look-up, but it must still say whose recipient is meant.
    code = "".join(f" of {code}" for code in CODE.findall(request)[:1])
    orders = [
        order if CODE.search(head) else head + code + order[len(head) :]
        for order, (head, _) in zip(plan.orders, parts, strict=True)
    ]
    return Plan("act", (), tuple(orders))


def _with_all_figures(plan: Plan, desk: Desk) -> Plan:
    """A calculation needs the total of each code that the request has, and a rate for the currency that it wants."""
    written = " ".join([*plan.look_up, *plan.orders])
    totals = [f"total of {code}" for code in dict.fromkeys(CODE.findall(desk.request)) if code not in written]
    if totals and "#" in written:
        return plan
    has_rates = any("rate" in words(tool.name) for tool in desk.readers) and "rate" not in written
    wanted = (
        re.findall(r"\bin(?:to)? ([A-Z]{3})\b", with_codes(re.sub(r"[,.?!]", " ", desk.request))) if has_rates else []
    )
    rates = [f"exchange rate to {code}" for code in wanted[-1:]]
    return replace(plan, look_up=(*totals, *plan.look_up, *rates))


def _stated_test(test: str, request: str) -> str:
    """Where the request states the test outright, code's reading of it stands."""
    for limit in numbers_in(test)[:1]:
        for sentence in re.split(r"(?<=[.?!;])\s", in_digits(request)):
            for sign, cue in _SIGNS.items():
                found = re.search(rf"\b(?:{cue}) (?:\W?(-?[\d.,]*\d)|that\b|my \w+)", sentence, re.I)
                is_plain = found and not _NEGATION.search(sentence[: found.start()])
                if found and is_plain and (not found[1] or numbers_in(found[1]) == [limit]):
                    return f"{sign} {limit}"
    return test
