"""Finding a value that the request only points to: the id for a name, the town where someone lives."""

import re

from crews.calling.deciding.attempt import Decision, attempt
from crews.calling.english.words import clauses, marks, names, stems
from crews.calling.evidence.arguments import Checked
from crews.calling.evidence.doubts import doubted
from crews.calling.evidence.kinds import is_composed, is_place
from crews.calling.parts import PLAIN, values_text
from crews.calling.relevance import acts, computes, field_text, is_search, purpose, vocabulary
from crews.calling.turn import Turn
from crews.models.chat import Call, Tool

_RELATED = 0.3  # similarity of a tool and what is wanted of it
_MOST_TRIES = 2
_WEB = stems("web internet online google wikipedia wolfram news")
_REFERS = re.compile(
    r"\b(?:everything|wh(?:at|o|ich)ever|entire|whole|empty|all (?:of|my|the)|same|half of)\b|% of", re.I
)


def look_up(turn: Turn, lacking: Checked, focus: str) -> Decision | None:
    """Calls that may find what another lacks. They must start from something that was said and is still unused."""
    goal, text = turn.tools[lacking.call.name], focus or turn.english
    fields = goal.parameters["properties"]
    quoted = {name: value for name, value in lacking.call.arguments.items() if not is_composed(name, fields[name])}
    # An earlier clause may name whom this one calls "him", and an earlier look-up may have found a name.
    found = " ".join(done.result[:2000] for done in turn.done[-1:] if done.is_lookup)
    unused = marks(f"{turn.english} {found}") - vocabulary(goal) - PLAIN
    used = marks(values_text([Call(goal.name, quoted)]))
    unused = unused | used if _REFERS.search(text) and not turn.done else unused - used
    for tool in _suppliers(turn, lacking, text)[:_MOST_TRIES] if unused else ():
        calls = attempt(turn, [tool], focus, forced=True).calls
        sound = [call for call in calls if marks(values_text([call])) & unused and not doubted(turn, call).missing]
        if sound:  # asked for one look-up, a model tends to try every other word as well
            first = next((part for part in clauses(text) if marks(values_text(sound[:1])) & marks(part)), text)
            more = [call for call in sound[1:] if stems(values_text([call])) & stems(" ".join(names(first)))]
            return Decision([sound[0], *more], waiting=goal.name)
    return None


def _suppliers(turn: Turn, lacking: Checked, text: str) -> list[Tool]:
    goal = turn.tools[lacking.call.name]
    wanted = " ".join(field_text(name, goal.parameters["properties"][name]) for name in lacking.missing)
    wanted = "home city of a person" if all(map(is_place, lacking.missing)) else wanted
    wanted += " email" if "mail" in goal.name.lower() else ""
    # In "the parcel for order W-71", the word before a code names the tool that takes it.
    coded = re.findall(r"\b(\w+) #?([A-Z]*-?\d[\d-]{2,})", text)
    taken = values_text([lacking.call, *(done.call for done in turn.done)])
    labels = stems(" ".join(label for label, code in coded if code not in taken))
    ranked = []
    for tool in turn.tools.values():
        # The web takes any words, and does not know the user's own things.
        is_web = is_search(tool) and stems(purpose(tool)) & _WEB
        if tool.name != goal.name and not (acts(tool) or computes(tool) or is_web):
            gives = turn.relevance.of(tool, f"Find the {wanted}") + (tool.name in wanted)
            gives += 2 * bool(labels & stems(" ".join(tool.parameters["required"])))
            gives += 0.2 * bool(stems(wanted) - PLAIN & stems(tool.description))
            related = max(turn.relevance.of(tool, text), turn.relevance.alike([purpose(tool)], [purpose(goal)]))
            if max(gives, related) >= _RELATED:
                ranked.append((2 * gives + related, tool))
    return [tool for _, tool in sorted(ranked, key=lambda pair: -pair[0])]
