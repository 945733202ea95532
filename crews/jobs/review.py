"""The reviewer. It is code, because a small model approves whatever it is shown."""

import re
from collections.abc import Sequence

from crews.calling.english.figures import figures, in_digits, readings
from crews.calling.english.intent import deed
from crews.calling.english.words import clauses, names, stem, stems
from crews.calling.parts import values_text
from crews.jobs.steps import CALCULATION, REFERENCE, Outcome

_WAY = re.compile(r"\b(?:from|to|into) (?!the\b|my\b)\w+")
_CONSTANTS = {2, 3, 4, 100}  # what an average or a percentage divides by


def of_plan(steps: Sequence[str], request: str) -> tuple[list[str], str]:
    """The plan up to its first flawed step, and what is wrong with that much, if anything. Nothing has run yet."""
    flaws = [_flaw(step, number, request) for number, step in enumerate(steps, 1)]
    sound = list(steps[: next((index for index, flaw in enumerate(flaws) if flaw), len(steps))])
    planned = in_digits(REFERENCE.sub(" ", " ".join(sound)))
    orders = " ".join(clause for clause in clauses(request) if deed(clause))
    # "From savings" turned into "to savings" would do the opposite of what was asked.
    ways = [way for way in _WAY.findall(orders) if way.replace("into", "to") not in planned.replace("into", "to")]
    if left := [*_left_out(request, planned), *ways]:
        return sound, next(filter(None, flaws), f'A step must say "{left[0]}".')
    return sound, next(filter(None, flaws), "") if len(sound) < 2 else ""


def _flaw(step: str, number: int, request: str) -> str:
    references = {int(found) for found in REFERENCE.findall(step)}
    if not all(0 < reference < number for reference in references):
        return f"Step {number} may use only earlier steps."
    if step.lower().startswith("compare") and len(references) < 2:
        return "Get each thing before you compare them."
    if not references and re.match("Divide|Multiply|Round", step):
        return f"Step {number} must say which result it works on."
    if (verb := deed(step)) and stem(verb) not in stems(request):
        return f"Nobody asked you to {verb} anything."
    given = {figure.value for figure in figures(in_digits(REFERENCE.sub(" ", re.sub(r"\bone\b", " ", step))))}
    invented = given - readings(request) - _CONSTANTS
    return f"The request does not have the number {min(invented)}." if invented else ""


def _left_out(request: str, text: str) -> list[str]:
    asked = in_digits(re.sub(r"\b(?:one|(?:all|the|both) \w+(?= \w+s\b))\b", " ", request))
    numbers = [
        asked[f.start : f.end] for f in figures(asked) if not readings(asked[f.start : f.end + 12]) & readings(text)
    ]
    named = [*(name for name in names(request) if name.istitle()), *re.findall(r"\b(?:tomorrow|yesterday)\b", request)]
    return [*numbers, *(name for name in named if not stems(name) <= stems(text))]


def lacks_total(request: str, outcomes: Sequence[Outcome], computing: set[str]) -> bool:
    is_computed = any(done.call.name in computing for outcome in outcomes for done in outcome.done)
    return bool(stems(request) & stems("total sum combined altogether together")) and not is_computed


def undone(request: str, outcomes: Sequence[Outcome], acting: set[str]) -> list[str]:
    """The clauses of the request that the results do not bear out."""
    worked = [outcome for outcome in outcomes if outcome.done]
    covered = " ".join(f"{each.asked} {values_text([done.call for done in each.done])}" for each in worked)
    deeds = sum(done.call.name in acting for outcome in worked for done in outcome.done)
    commands = [clause for clause in clauses(request) if deed(clause) and not CALCULATION.match(clause)]
    return [
        clause
        for clause in clauses(request)
        if clause in commands[deeds:] or (clause not in commands and _left_out(clause, covered))
    ]
