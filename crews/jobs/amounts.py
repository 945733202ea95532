"""Which figures a calculation has to look up, and which the request gives."""

import re
from dataclasses import replace

from crews.calling.english.words import stems, words
from crews.jobs.currencies import is_exchange, with_codes
from crews.jobs.desk import Desk
from crews.jobs.looking import drafts
from crews.jobs.plans import Plan
from crews.jobs.text import CODE, numbers_in, operands


def with_all_figures(plan: Plan, desk: Desk) -> Plan:
    """A calculation needs the total of each code that the request has, and a rate for the currency that it wants."""
    if operands(desk.request) and "#" not in " ".join(plan.look_up):
        plan = replace(plan, look_up=tuple(step for step in plan.look_up if not _is_given(step, desk)))
    written = " ".join([*plan.look_up, *plan.orders])
    totals = [f"total of {code}" for code in dict.fromkeys(CODE.findall(desk.request)) if code not in written]
    if totals and "#" in written:
        return plan
    has_rates = any("rate" in words(tool.name) for tool in desk.readers) and "rate" not in written
    wanted = re.findall(r"\bin(?:to)? ([A-Z]{3})\b", with_codes(desk.request)) if has_rates else []
    held = re.findall(r"\d ([A-Z]{3})\b", with_codes(desk.request))[:1] if not (plan.look_up or totals) else []
    rates = [" ".join(["exchange rate", *(f"from {base}" for base in held), f"to {code}"]) for code in wanted[-1:]]
    return replace(plan, look_up=(*totals, *plan.look_up, *rates))


def _is_given(step: str, desk: Desk) -> bool:
    """The planner lists the request's own figures as if they had to be looked up."""
    if CODE.search(step) or is_exchange(step):
        return False
    is_number = numbers_in(step) and stems(step) <= stems("sum total number amount value")
    return bool(is_money(step) or is_number) or not next(drafts(desk, step), None)


def is_money(step: str) -> bool:
    """It is about a sum in some currency, and not about a thing."""
    coded = with_codes(step)
    is_sum = coded != step and re.search(r"(?:\bof|\d) [A-Z]{3}\b|^(?:\w+ ){1,2}in [A-Z]{3}$", coded)
    return bool(is_sum) and not is_exchange(step) and not CODE.search(step)
