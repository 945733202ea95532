"""A plan's steps, and the figures that pass between them. Code passes them, as a model would retype them wrongly."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from pydantic import BaseModel, Field

from crews.calling.english.figures import figures, labelled_figures
from crews.calling.english.intent import deed
from crews.calling.english.words import LEAST, stems
from crews.calling.parts import bare_value, values_text
from crews.calling.turn import Done
from crews.models.chat import Message

MOST_STEPS = 8
REFERENCE = re.compile(r"#(\d)\b")
CALCULATION = re.compile(
    r"(?:calculate|add|subtract|multiply|divide|sum|compute|compare)\b(?=.*\d)(?!.* to (?!#))", re.I
)


_FORMS = {
    r"Compare|Subtract|(?:Calculate|Determine) the difference": "Compare {}",
    r"Calculate the average": "Calculate the average of {}",
    r"Add (?!.* to )|Calculate the (?:total|sum)": "Add {}",
}


class Plan(BaseModel):
    steps: list[str] = Field(min_length=1, max_length=MOST_STEPS)

    @property
    def texts(self) -> list[str]:
        return spelled_out([re.sub(r"^\d\. ", "", step).strip() for step in self.steps])


@dataclass(frozen=True)
class Outcome:
    """One step, as it was carried out."""

    asked: str
    done: tuple[Done, ...]

    @property
    def messages(self) -> list[Message]:
        results = [Message("tool", done.result, call_id=done.call.id) for done in self.done]
        calls = Message("assistant", calls=tuple(done.call for done in self.done))
        return [Message("user", self.asked), calls, *results, Message("assistant", "Done.")] if self.done else []

    @property
    def figure(self) -> Decimal | None:
        """The figure that the step was after: the one that it names, else the first with a unit, else the only one."""
        if not self.done or sum(done.call.name == self.done[-1].call.name for done in self.done) > 1:
            return None
        result = self.done[-1].result
        if bare := figures(bare_value(result)):
            return bare[0].value
        own = {figure.value for figure in figures(values_text([self.done[-1].call]))}
        found = [
            (len(label & stems(self.asked) - stems(values_text([self.done[-1].call]))), bool(figure.unit), figure.value)
            for figure, label in labelled_figures(result[:5000])
            if not re.search(r"\w-?$", result[: figure.start][-2:]) and (figure.unit or figure.value not in own)
        ]
        best = max(found, key=lambda each: each[:2], default=None)
        return best[2] if best and (any(best[:2]) or len(found) == 1) else None


def filled(step: str, outcomes: Sequence[Outcome]) -> str | None:
    """The step with its references as figures. None if a calculation lacks one."""
    sources = [outcomes[int(number) - 1] for number in REFERENCE.findall(step)]
    if CALCULATION.match(step):
        if any(source.figure is None for source in sources):
            return None
        if step.lower().startswith("compare"):
            values = sorted(source.figure or 0 for source in sources)
            return f"Calculate {_term(values[-1])} - {_term(values[0])}"
        return REFERENCE.sub(lambda found: _term(outcomes[int(found[1]) - 1].figure or 0), step)

    def worded(found: re.Match[str]) -> str:
        source = outcomes[int(found[1]) - 1]
        is_private = any(getattr(done.result, "private", False) for done in source.done)
        return "it" if source.figure is None or is_private else f"{source.figure:f}"

    return REFERENCE.sub(worded, step)


def spelled_out(steps: Sequence[str]) -> list[str]:
    """The plan up to a calculation that only speaks of "the two results", with the references that it means."""
    for count, step in enumerate(steps):
        form = next((form for cue, form in _FORMS.items() if re.match(cue, step)), None)
        if form and count > 1 and not REFERENCE.search(step):
            if any(map(REFERENCE.search, steps[:count])):  # the work is done, and the planner has rambled on
                return [*steps[:count], *filter(deed, steps[count:])]
            meant = form.format(" and ".join(f"#{number + 1}" for number in range(count)))
            return [*steps[:count], meant, *filter(deed, steps[count + 1 :])]
    return list(steps)


def halves(step: str) -> list[str]:
    """ "Get the combined price of A and B" as two steps. One call would price only one of them."""
    found = re.fullmatch(r"(Get the )(?:combined|total) ((?:\w+ )?(?:of|in|for) (?:\w+s )?)(.+) and (.+)", step)
    return (
        [f"{found[1]}{'total ' * found[2].startswith('of ')}{found[2]}{thing}" for thing in (found[3], found[4])]
        if found
        else []
    )


def total(outcomes: Sequence[Outcome]) -> str:
    """The step that adds these up, if each has its figure."""
    terms = [_term(outcome.figure) for outcome in outcomes if outcome.figure is not None]
    return f"Calculate {' + '.join(terms)}" if len(terms) == len(outcomes) > 1 else ""


def at_rate(outcome: Outcome) -> str:
    """The calculation that a conversion still needs, if its tool gave only a rate."""
    amounts, done = figures(outcome.asked), outcome.done[-1:]
    if not outcome.asked.startswith("Convert") or len(amounts) != 1 or not done or outcome.figure is None:
        return ""
    is_rate = "rate" in stems(done[0].call.name) and not figures(values_text([done[0].call]))
    return f"Calculate {_term(amounts[0].value)} * {_term(outcome.figure)}" if is_rate else ""


def _term(value: Decimal | int) -> str:
    return f"({Decimal(value):f})" if value < 0 else f"{Decimal(value):f}"


def compared(step: str, outcomes: Sequence[Outcome], request: str) -> tuple[str, list[Outcome]]:
    """The order of what a step compares, in words, and the outcomes with only the one that the request prefers."""
    rivals = sorted((outcomes[int(n) - 1] for n in REFERENCE.findall(step)), key=lambda each: each.figure or 0)
    values = [values_text([rival.done[-1].call]).split(" ; ") for rival in (rivals[-1], rivals[0])]
    high, low = (", ".join(value for value in own if value not in other) for own, other in (values, values[::-1]))
    if rivals[0].figure == rivals[-1].figure:
        return f"{high} and {low} are level.", list(outcomes)
    winner = rivals[0 if LEAST.search(request) else -1]
    kept = [replace(each, done=()) if each in rivals and each is not winner else each for each in outcomes]
    return f"Highest: {high} ({rivals[-1].figure}). Lowest: {low} ({rivals[0].figure}).", kept
