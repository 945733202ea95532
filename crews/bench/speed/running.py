"""A run, part by part. Each part is saved as it ends, so that an interrupted run goes on."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from crews.bench.speed import commands, warm
from crews.bench.speed.prefixes import prefixes
from crews.bench.speed.questions import offline
from crews.bench.speed.replay import replay
from crews.bench.speed.rig import Figures, Rig
from crews.errors import UsageError
from crews.resident import client

# Those that start processes come first, while this one holds no model.
PARTS: dict[str, Callable[[Rig], Figures]] = {
    "usage": commands.usage,
    "memory": commands.memory,
    "fresh": commands.fresh,
    "resident": commands.resident,
    "as-answer": warm.as_answer,
    "ready": warm.ready,
    "own": warm.own,
    "many": warm.many,
    "prefixes": prefixes,
    "replay": replay,
}
_AT_7B = {"memory", "replay"}
_log = logging.getLogger("crews")


def measure(rig: Rig, chosen: Sequence[str], out: Path) -> None:
    """The chosen parts, afresh; with none chosen, all that the file lacks."""
    if unknown := set(chosen) - PARTS.keys():
        raise UsageError(f"There is no part {unknown.pop()!r}. The parts: {', '.join(PARTS)}.")
    if _AT_7B & set(chosen) and not rig.full_mistral:
        raise UsageError("That part needs --full-mistral: a file from `scripts/random_mistral.py --full-size`.")
    if rig.settings.base_url:
        raise UsageError("The setting base_url would send every command to a server. Unset it; --base-url adds a row.")
    if client.status():
        raise UsageError("A resident process would answer in place of a fresh one. Run `crews resident stop` first.")
    rig.resume(out)
    lacking = PARTS.keys() - rig.parts.keys() - (set() if rig.full_mistral else _AT_7B)
    for name in (name for name in PARTS if name in (chosen or lacking)):
        with offline(), _quiet():
            rig.parts[name] = PARTS[name](rig)
        rig.save(out)
        _log.info("Saved the part %s in %s.", name, out)


@contextmanager
def _quiet() -> Iterator[None]:
    """Without the notice of each call."""
    level = _log.level
    _log.setLevel(logging.WARNING)
    try:
        yield
    finally:
        _log.setLevel(level)
