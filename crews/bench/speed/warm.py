"""Warm times. The arms take each question in turn, so that a slow moment of the machine hits them alike."""

import time
from importlib import import_module
from itertools import product

from crews.bench.backends import Stage
from crews.bench.cases import Case
from crews.bench.speed.card_arm import card
from crews.bench.speed.questions import OWN, READY, Group, crowded
from crews.bench.speed.rig import Figures, Rig
from crews.bench.speed.timing import Arm, Timing, attempt_of, timing
from crews.bridge.llm import LocalLLM
from crews.bridge.running import run
from crews.models.usage import Pass, timed
from crews.progress import progress


def ready(rig: Rig) -> Figures:
    llm = LocalLLM(engine=rig.engine)
    with rig.card_server() as server:
        return {crew: _paired(rig, rig.groups[crew], crews=ours(llm, crew), card=card(**server)) for crew in READY}


def own(rig: Rig) -> Figures:
    served = {"served": ours(LocalLLM(base_url=rig.base_url), OWN)} if rig.base_url else {}
    with rig.card_server() as server:
        arms = {"crews": ours(LocalLLM(engine=rig.engine), OWN), "card": card(**server), **served}
        return {OWN: _paired(rig, rig.groups[OWN], **arms)}


def many(rig: Rig) -> Figures:
    """Apart from `own`, or each answer's prompt would still be in memory from the same question a moment ago."""
    group = rig.groups[OWN]
    rig.engine.forget()
    among_many = Group(OWN, list(map(crowded, group.warm_ups)), list(map(crowded, group.cases)))
    return {OWN: _timed(among_many, many=ours(LocalLLM(engine=rig.engine), OWN))}


def as_answer(rig: Rig) -> Figures:
    """On a server of its own, whose cache has not seen the questions."""
    with rig.card_server() as server:
        return {crew: _timed(group, as_answer=card(**server, as_answer=True)) for crew, group in rig.groups.items()}


def ours(llm: LocalLLM, crew: str) -> Arm:
    def ask(case: Case) -> Timing:
        started = time.perf_counter()
        with timed() as passes:
            if crew == OWN:
                result = run(Stage(case).crew(llm), {"request": case.ask})
            else:
                result = run(import_module(f"crews.{crew}").build(llm), {"question": case.ask})
        return timing(case, time.perf_counter() - started, attempt_of(result), passes)

    return ask


def _paired(rig: Rig, group: Group, **arms: Arm) -> Figures:
    figures = _timed(group, **arms)
    for case, row in zip(group.cases, figures["crews"], strict=True):
        row["own_tokens"] = [len(rig.engine.vocabulary.tokens([text])) for text in (case.ask, row["answer"])]
        # The limit: the question in one batch and the answer token by token, with no prompt around them.
        question, answer = row["own_tokens"]
        batch, *singles = rig.engine.replay([Pass(0, question), *(Pass(n, 1) for n in range(1, 4))])
        row["limit"] = batch + answer * min(singles)
    return figures


def _timed(group: Group, **arms: Arm) -> Figures:
    figures: Figures = {name: [] for name in arms}
    with progress(f"Timing {group.crew}: {', '.join(arms)}", len(group.cases)) as advance:
        for arm, case in product(arms.values(), group.warm_ups):
            arm(case)
        for case in group.cases:
            for name, arm in arms.items():
                figures[name].append(arm(case))
            advance(1)
    return figures
