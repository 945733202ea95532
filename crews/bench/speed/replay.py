"""The time at 7B: real runs' passes, made again on a random-weight file of Mistral-7B's shape."""

from itertools import islice

from crews.bench.speed.questions import OWN
from crews.bench.speed.report import both_right
from crews.bench.speed.rig import Figures, Rig
from crews.errors import UsageError
from crews.models import store
from crews.models.usage import Pass
from crews.progress import progress

_ROWS = {"weather": "ready", OWN: "own"}


def replay(rig: Rig) -> Figures:
    """One question for each row, as a token costs four times as much: the one whose ratio is the median."""
    if not rig.parts.keys() >= set(_ROWS.values()):
        raise UsageError("The replay needs the token counts of the parts ready and own. Run those first.")
    jobs = {}
    for crew, part in _ROWS.items():
        pairs = both_right(rig.parts[part][crew]["crews"], rig.parts[part][crew]["card"])
        pairs.sort(key=lambda pair: pair[1]["seconds"] / pair[0]["seconds"])
        for arm, row in zip(("crews", "card"), pairs[(len(pairs) - 1) // 2] if pairs else (), strict=False):
            jobs[crew, arm] = [Pass(*fields) for fields in row["passes"]]
    engine = rig.load(store.fetch(str(rig.full_mistral), rig.settings.context_size))
    with progress("Replaying at 7B"):
        seconds = iter(engine.replay([each for passes in jobs.values() for each in passes]))
    figures: Figures = {}
    for (crew, arm), passes in jobs.items():
        spent = {"tokens": sum(each.tokens for each in passes), "passes": len(passes)}
        figures.setdefault(crew, {})[arm] = spent | {"seconds": round(sum(islice(seconds, len(passes))), 2)}
    return figures
