"""The links of a plan in which each look-up needs an earlier one. The planner copies them from its examples."""

import re
from dataclasses import replace

from crews.calling.english.words import names, stems
from crews.calling.parts import values_text
from crews.calling.relevance import Relevance
from crews.jobs.desk import Desk
from crews.jobs.looking import drafts
from crews.jobs.plans import Plan
from crews.jobs.text import CODE, NAME, REFERENCE, attribute
from crews.jobs.values import Value, is_about, is_record, meanings


def relinked(plan: Plan, desk: Desk) -> Plan:
    steps, request = list(plan.look_up), desk.request
    # Nobody spoke of the "home town of Ada" and no tool knows it, so the next step is about Ada herself.
    subject = [] if stems(attribute(steps[0])) & stems(request) or CODE.search(steps[0]) else NAME.findall(steps[0])
    if subject and len(steps) == 2 and "#1" in steps[1] and not next(drafts(desk, steps[0]), None):
        return replace(plan, look_up=(f"{attribute(steps[1])} of {subject[-1]}",))
    # A step about nothing leads nowhere.
    while len(steps) > 2 and not _has_subject(steps[-2]) and f"#{len(steps) - 1}" not in steps[-1]:
        del steps[-2]
    # A value that an earlier step has used up is standing in for a name that the plan lacks.
    lacking = [name for name in names(request) if name.istitle() and name not in " ".join(steps)]
    spent = {*REFERENCE.findall(steps[-1])} & {*REFERENCE.findall(" ".join(steps[:-1]))}
    if len(lacking) == len(spent) == 1 < len(REFERENCE.findall(steps[-1])):
        steps[-1] = re.sub(rf"#{spent.pop()}\b", lacking[0], steps[-1])
    return replace(plan, look_up=tuple(steps))


def stand_in(relevance: Relevance, step: str, value: Value) -> str:
    """The step's own subject, if its record has no such field as the planner thought up."""
    wanted = attribute(step)
    if not is_record(value.source) or CODE.fullmatch(value.text) or meanings(value.label) & meanings(wanted):
        return ""
    subjects = CODE.findall(step) or ([] if is_about(relevance, value, wanted) else NAME.findall(step))
    is_own = subjects and subjects[0] in values_text([value.source.call])  # and not a record that it led to
    return str(subjects[0]) if is_own else ""


def _has_subject(step: str) -> bool:
    return attribute(step) != step or any(pattern.search(step) for pattern in (CODE, NAME, REFERENCE))
