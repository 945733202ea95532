"""One try with some tools: the model proposes, and the evidence and the gate decide."""

from dataclasses import dataclass, field

from crews.calling.deciding.vetoes import is_misdirected, is_spoken_of, leaks
from crews.calling.deciding.weighing import Verdict, Weighing
from crews.calling.evidence.arguments import Checked
from crews.calling.parts import waits_for_result
from crews.calling.prompts import call_chat
from crews.calling.proposing.completing import whole_proposal
from crews.calling.turn import Turn
from crews.models.chat import Call, Tool


@dataclass(frozen=True)
class Decision:
    """All empty: no tool applies."""

    calls: list[Call] = field(default_factory=list)
    lacking: Checked | None = None  # a fitting call that needs a value from the user
    problem: str = ""  # a tool fits, but the model could not write a valid call
    waiting: str = ""  # the tool for which the calls look something up
    unmet: str = ""  # a condition that does not hold
    unsettled: str = ""  # one that no result settles
    tried: frozenset[str] = frozenset()
    probability: float = 0.0  # that the tool fits


def attempt(turn: Turn, tools: list[Tool], focus: str = "", forced: bool = False) -> Decision:
    """`focus` is the part of the request that is open. `forced` skips the gate, but not the evidence."""
    chat = call_chat(turn, tools, focus)
    weighing = Weighing(turn, chat, focus, forced)
    if not weighing.has_hope(tools):
        return Decision()
    proposal = whole_proposal(turn, chat, tools, focus)
    # With no valid call, the gate still tells a failure from a request that no tool fits.
    candidates = [turn.checked(call) for call in proposal.calls] or [Checked(Call(tools[0].name, {}), ())]
    accepted = _accepted(turn, weighing.verdicts(candidates, [call.arguments for call in proposal.calls]))
    accepted = accepted if forced else _well_directed(turn, accepted)
    if proposal.problem:
        return Decision(problem=proposal.problem if accepted else "")
    ready = [verdict.candidate.call for verdict in accepted if not verdict.candidate.missing]
    return Decision(
        calls=[*ready[:1], *(call for call in ready[1:] if not waits_for_result(turn, call, ready[0]))],
        lacking=accepted[0].candidate if accepted and not ready else None,
        tried=frozenset(candidate.call.name for candidate in candidates),
        probability=max((verdict.fit for verdict in accepted), default=0.0),
    )


def _accepted(turn: Turn, verdicts: list[Verdict]) -> list[Verdict]:
    """Those that pass, each once. When one call of a tool has passed, so do the others."""
    accepted: list[Verdict] = []
    for verdict in verdicts:
        call, kept = verdict.candidate.call, [other.candidate.call for other in accepted]
        passes = verdict.passes or any(call.name == other.name for other in kept)
        made = [*(done.call for done in turn.done), *kept]
        if passes and not leaks(turn, call) and not _is_made(call, made, turn.tools[call.name]):
            accepted.append(verdict)
    return accepted


def _well_directed(turn: Turn, verdicts: list[Verdict]) -> list[Verdict]:
    """A code goes to the tool that had it first, or else that the request speaks of, or else that fits best."""
    ranked = sorted(verdicts, key=lambda each: (is_spoken_of(turn, each.candidate.call), each.fit), reverse=True)
    made, calls = [done.call for done in turn.done if not done.is_lookup], [each.candidate.call for each in ranked]
    stray = [call for index, call in enumerate(calls) if is_misdirected(turn, call, made + calls[:index])]
    return [verdict for verdict in verdicts if verdict.candidate.call not in stray]


def _is_made(call: Call, made: list[Call], tool: Tool) -> bool:
    defaults = {name: spec["default"] for name, spec in tool.parameters["properties"].items() if "default" in spec}
    return any(old.name == call.name and defaults | old.arguments == defaults | call.arguments for old in made)
