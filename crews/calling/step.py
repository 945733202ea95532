"""One step of a conversation: calls to run, a question back, or the answer."""

import re
from collections.abc import Callable
from dataclasses import replace

from crews.calling.answering.answer import NO_TOOL, answer, lacks_tool, plainly
from crews.calling.answering.typed import typed_answer
from crews.calling.deciding.attempt import Decision
from crews.calling.deciding.decision import decide
from crews.calling.english.words import stems, words
from crews.calling.evidence.arguments import Checked
from crews.calling.request import Request, Status, Step
from crews.calling.turn import Turn, call_id
from crews.models.embedder import Embedder
from crews.models.engine import Engine

MOST_ROUNDS = 12


def step(
    engine: Engine, embedder: Embedder | None, request: Request, on_text: Callable[[str], None] | None = None
) -> Step:
    """`on_text` gets the step's text in pieces, each only after it has been checked."""
    shown: list[str] = []

    def show(piece: str) -> None:
        if piece and on_text:
            shown.append(piece)
            on_text(piece)

    outcome = _next(Turn(engine, embedder, request), show)
    show(outcome.text.removeprefix("".join(shown)))
    return outcome


def _next(turn: Turn, show: Callable[[str], None]) -> Step:
    request = turn.request
    decision = decide(turn) if turn.tools and request.choice != "none" else Decision()
    if decision.calls and sum(1 for message in turn.since if message.calls) >= MOST_ROUNDS:
        return _ending(turn, f"I stopped after {MOST_ROUNDS} rounds of calls, with the task unfinished.", "failed")
    if decision.calls:
        return Step(calls=tuple(replace(call, id=call_id(decision.waiting)) for call in decision.calls))
    has_failure = any(done.failed for done in turn.done)
    if decision.unmet and not has_failure:
        return _ending(turn, f'So I did no more: you said "{decision.unmet}".', "answered")
    if decision.unsettled and not has_failure:
        return _ending(turn, f"I cannot tell {decision.unsettled}. Should I go on?", "needs_input")
    if decision.lacking and not has_failure:
        return _ending(turn, _question(turn, decision.lacking), "needs_input")
    if decision.problem:
        return _ending(turn, f"The model could not write a valid tool call: {decision.problem}.", "failed")
    if request.schema is None or has_failure:
        return answer(turn, show)
    # "I have no tool" does not fit a schema, and the fields could only be filled with inventions.
    if turn.tools and not turn.done and lacks_tool(turn):
        return Step(text=NO_TOOL, status="failed")
    return typed_answer(turn, request.schema)


def _ending(turn: Turn, text: str, status: Status) -> Step:
    """Whatever stops the work, the results so far are not lost."""
    return Step(text=f"{plainly(turn)}\n{text}" if turn.done else text, status=status)


def _for_the_user(description: str) -> str:
    """An argument's description, less the parts that speak to the model."""
    first, *more = description.rstrip(".").split(", ")
    return ", ".join([first, *(part for part in more if not re.search(r"\buser|if given", part))])[:100]


def _question(turn: Turn, lacking: Checked) -> str:
    fields = turn.tools[lacking.call.name].parameters["properties"]
    described = {name: _for_the_user(fields[name].get("description", "")) for name in lacking.missing}
    # "Which to?" is no question, so such a name gives way to its description.
    names = [" ".join(words(name)) if stems(name) else text or repr(name) for name, text in described.items()]
    wanted = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    hint = described[lacking.missing[0]] if len(names) == 1 else ""
    return f"Which {wanted} should I use?" + (f" ({hint})" if hint not in wanted else "")
