"""From a request to a report: the planner's tries, their review, and what happens when none works."""

import logging

from crews.bridge import events
from crews.bridge.outcomes import Ended, NeedsInput
from crews.calling import trace
from crews.calling.relevance import purpose
from crews.jobs import review
from crews.jobs.desk import Desk, Stuck
from crews.jobs.formulas import needs_formula
from crews.jobs.mending import mended
from crews.jobs.plans import Plan, write_plan
from crews.jobs.supplies import HOME, givers
from crews.jobs.text import CODE, numbers_in
from crews.jobs.work import Work

MOST_RETURNS = 2  # of the likeliest kind's plan
_RISKY = ("pass", "derive", "choose")  # one agent would act on a value that nobody has worked out
_DESCRIBED = 8  # how many tools lend the planner their words
_log = logging.getLogger("crews")


def solve(desk: Desk, instruction: str, kinds: list[str]) -> str:
    """The report, or nothing if one agent should take the request instead."""
    if not (plan := _best_plan(desk, instruction, kinds)):
        if kinds[0] in _RISKY:
            raise NeedsInput("I found no sound plan for that, so I did nothing. What should I look up first?")
        return ""
    if _is_one_call(plan, desk):
        return ""
    _log.info("Plan: %s", " ".join(f"{number}. {step}" for number, step in enumerate(plan.steps, 1)))
    events.emit("plan", steps=plan.steps)
    work = Work(desk, plan)
    try:
        work.carry_out()
    except Stuck as stuck:
        if not desk.done and not plan.orders:
            return ""
        raise NeedsInput("\n".join([*desk.results(), *work.findings, f"{stuck} How should I go on?"])) from None
    except Ended as ending:
        raise type(ending)("\n".join([*desk.results(), *work.findings, ending.text])) from ending
    missed = ["That may be only a part of what you asked for. Ask for the rest on its own."]
    return "\n".join([*desk.results(), *work.findings, *missed * review.is_partial(plan, desk)])


def _is_one_call(plan: Plan, desk: Desk) -> bool:
    """The request was simple after all, and an agent words the answer better."""
    is_bare = len(plan.look_up) == 1 and not plan.orders and not CODE.search(desk.request)
    return is_bare and not (plan.kind == "calculate" and needs_formula(desk.request)) and not givers(desk, HOME)


def _best_plan(desk: Desk, instruction: str, kinds: list[str]) -> Plan | None:
    """The first sound plan that leaves nothing out, else the one that leaves out least."""
    about = " ".join(purpose(tool) for _, tool in desk.relevance.ranked(desk.readers, desk.request)[:_DESCRIBED])
    tries = [*((kind, 0) for kind in kinds), *((kinds[0], 1 + again) for again in range(MOST_RETURNS))]
    if kinds[0] in ("pass", "derive") and "act" not in kinds and not numbers_in(desk.request):
        tries.append(("act", 0))  # perhaps no value has to be passed on; with no number, none can be misused
    sound: list[tuple[int, Plan]] = []
    for kind, attempt in tries:
        if sound and kind not in (sound[0][1].kind, "several"):
            continue
        plan = write_plan(desk.engine, instruction, kind, desk.request, about, attempt)
        plan = mended(plan, desk) if plan and trace.is_on("reviewer") else plan
        if not plan or not plan.is_runnable:
            continue
        if not trace.is_on("reviewer"):
            return plan
        objection, lacking = review.objection(plan, desk), review.left_out(plan, desk)
        remark = objection or (f"It leaves out {', '.join(sorted(lacking))}." if lacking else "")
        trace.note("plan", kind=kind, steps=plan.steps, objection=remark)
        if not remark:
            return plan
        _log.info("The reviewer sends the plan back. %s", remark)
        sound += [] if objection else [(len(lacking), plan)]
    return min(sound, key=lambda pair: pair[0], default=(0, None))[1]
