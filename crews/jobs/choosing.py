"""A plan that picks one of several things has one order for each, and they must differ in nothing else."""

import re
from dataclasses import replace

from crews.calling.english.words import LEAST, stems, words
from crews.jobs.plans import Plan
from crews.jobs.text import CODE

_LESSER = re.compile(
    rf"{LEAST.pattern}|\b(?:chilli|poor|empti|dri|calm|quiet|weak|thin|lean|slimm|mild)(?:er|est)\b", re.I
)
_MOST = re.compile(r"\b(?:more|most|(?:high|larg|bigg|long|dear|warm|hott|full|rich|great)(?:er|est))\b", re.I)


def as_preferred(plan: Plan, request: str) -> Plan:
    """Where the request says outright which end wins, that counts and not the planner's word."""
    asked = re.sub(r"(?i)\bat (?:least|most)\b|\b(?:more|most|less|least) \w+(?:able|ive|ful|ent|ly)\b", "", request)
    asked = re.sub(r"(?i)\b(?:one|two|\d+|any|no) more\b", "", asked)
    if _LESSER.search(asked) and _MOST.search(asked):  # then only the clause that chooses counts
        asked = " ".join(re.findall(r"(?i)\b(?:which\w*|who\w*|the one)\b[^.,;?!]*", asked))
    if bool(_LESSER.search(asked)) == bool(_MOST.search(asked)):
        return plan
    return replace(plan, prefer="lower" if _LESSER.search(asked) else "higher")


def made_parallel(plan: Plan) -> Plan:
    """If just one order names its own thing and no rival, the others are copied from it."""
    things = [" ".join(own) for own in _subjects(plan)]
    if not all(things) or len(things) != len(plan.orders) or are_parallel(plan):
        return plan
    sound = [
        (order, own)
        for order, own in zip(plan.orders, things, strict=True)
        if [thing for thing in things if thing in order] == [own]
    ]
    return (
        replace(plan, orders=tuple(sound[0][0].replace(sound[0][1], thing) for thing in things))
        if len(sound) == 1
        else plan
    )


def are_parallel(plan: Plan) -> bool:
    """Each order is the same but for what its own look-up is about."""
    subjects = [" ".join(own) for own in _subjects(plan)]
    rests = [
        stems(" ".join(word for word in words(order) if not stems(word) & stems(own) and word not in words(own)))
        for order, own in zip(plan.orders, subjects, strict=True)
    ]
    return all(rest == rests[0] for rest in rests)


def _subjects(plan: Plan) -> list[list[str]]:
    """The words of each look-up that not all of them have."""
    steps = [re.findall(rf"{CODE.pattern}|\w{{2,}}", step) for step in plan.look_up]
    return [[word for word in step if not all(word in other for other in steps)] for step in steps]
