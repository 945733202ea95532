"""Putting a try before the gate, with as few model turns as that takes."""

from dataclasses import asdict, dataclass, replace

from crews.calling import trace
from crews.calling.deciding.gate import Signals, weights_for
from crews.calling.deciding.signals import Eagerness, at_best, eagerness, signals, with_gist
from crews.calling.deciding.vetoes import NAMED, is_vetoed
from crews.calling.evidence.arguments import Checked
from crews.calling.parts import home_text
from crews.calling.relevance import acts
from crews.calling.turn import Turn
from crews.models.chat import Chat, Tool

_CALL, _ASK = 0.5, 0.15  # a needless question costs less than a needless call
_HOPED = 0.7  # a call that was never written would hardly have turned out at its best
_HOPELESS, _SURE = 0.02, 0.9  # between these, the gist is worth its model turn


@dataclass(frozen=True)
class Verdict:
    candidate: Checked
    passes: bool
    fit: float  # the probability that the tool fits, were no value missing


class Weighing:
    def __init__(self, turn: Turn, chat: Chat, focus: str, forced: bool) -> None:
        """It notes in `turn.nearness` how close a tool came to being called."""
        self._turn, self._focus, self._forced = turn, focus, forced
        self._is_gated, self._weights = not forced and trace.is_on("gate"), weights_for(turn.engine.name)
        wanted = set(self._weights.weights) if self._is_gated else {"odds", "lift"}
        self._eager = {} if forced or turn.done else _eagerness(turn, chat, wanted)

    def has_hope(self, tools: list[Tool]) -> bool:
        """Some tool would pass if its call turned out as well as it could. If not, none has to be written."""
        if not self._is_gated:
            return True
        turn, hope = self._turn, 0.0
        best = [(at_best(turn, tool, self._focus, self._eager), tool) for tool in tools]
        for seen, tool in sorted(best, key=lambda pair: -pair[0].similarity):
            hope = max(hope, self._weights.probability(self._settled(seen, tool, self._focus or turn.topic)))
            if hope >= _CALL:
                return True
        turn.nearness = max(turn.nearness, hope * _HOPED)
        return False

    def verdicts(self, candidates: list[Checked], written: list[dict[str, object]]) -> list[Verdict]:
        """`written` are the arguments as the model wrote them, for the trace."""
        turn, calls = self._turn, [candidate.call for candidate in candidates]
        is_one_job = len({call.name for call in calls}) == 1
        verdicts = []
        for candidate, call in zip(candidates, calls, strict=True):
            text = self._focus or (turn.topic if is_one_job else home_text(turn, call))
            seen = replace(signals(turn, candidate, calls, self._focus), **self._eager)
            seen = self._settled(seen, turn.tools[call.name], text)
            is_out = not self._forced and is_vetoed(turn, call, seen, self._focus)
            probability = 0.0 if is_out else self._weights.probability(seen)
            trace.note(
                "forced" if self._forced else "proposal",
                calls=[asdict(call)],
                written=written,
                missing=list(candidate.missing),
                signals=asdict(seen),
                probability=round(probability, 3),
            )
            turn.nearness = max(turn.nearness, 0.0 if candidate.missing else probability)
            passes = not self._is_gated or probability >= (_ASK if candidate.missing else _CALL)
            fit = 1.0 if self._forced else self._weights.probability(replace(seen, complete=1.0))
            verdicts.append(Verdict(candidate, passes, fit))
        return verdicts

    def _settled(self, seen: Signals, tool: Tool, text: str) -> Signals:
        sure = 1.0 if acts(tool) and seen.named < NAMED else _SURE
        # With the gate off, a run collects signals for a calibration, which needs them all.
        is_open = _HOPELESS < self._weights.probability(seen) < sure if self._is_gated else not self._forced
        return with_gist(self._turn, seen, tool, text) if is_open else seen


def _eagerness(turn: Turn, chat: Chat, wanted: set[str]) -> Eagerness:
    """After two turns of talk a small model expects more talk, so the request is also weighed with no history."""
    alone = eagerness(turn.engine, replace(chat, messages=(*chat.messages[: chat.fixed], chat.messages[-1])), wanted)
    after = eagerness(turn.engine, chat, wanted) if turn.leans else alone
    return {name: max(value, after.get(name, value)) for name, value in alone.items()}
