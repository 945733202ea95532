"""Whole processes, timed from outside: fresh, with a resident process, and the largest one's memory."""

import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import psutil

from crews.bench.cases import Case
from crews.bench.speed.questions import READY
from crews.bench.speed.rig import Figures, Rig
from crews.bench.speed.timing import MOST_SECONDS, Timing, attempt_of, timing
from crews.errors import EngineError
from crews.progress import progress
from crews.resident import client

_REPEATS = 5


def fresh(rig: Rig) -> Figures:
    """Each ready crew's first question. We start with a filled disk cache; `card` starts its server."""
    figures = {}
    with progress("Timing fresh processes", len(READY)) as advance:
        for crew in READY:
            group = rig.groups[crew]
            _command(rig, crew, group.warm_ups[0])
            figures[crew] = {"crews": [_command(rig, crew, group.cases[0])], "card": [_card(rig, group.cases[0])]}
            advance(1)
    return figures


def resident(rig: Rig) -> Figures:
    figures = {}
    try:
        with progress("Timing commands with a resident process", len(READY)) as advance:
            for crew in READY:
                group = rig.groups[crew]
                timings = [_command(rig, crew, case, RESIDENT_MINUTES=1) for case in (*group.warm_ups, *group.cases)]
                figures[crew] = {"resident": timings[len(group.warm_ups) :]}
                advance(1)
    finally:
        client.stop()
    return figures


def usage(_: Rig) -> Figures:
    return {
        words: round(statistics.median(_python("-m", *words.split())[0] for _ in range(_REPEATS)), 3)
        for words in ("crews --help", "crews ask --no-such-option")
    }


def memory(rig: Rig) -> Figures:
    """`crews ask` on Mistral-7B's shape."""
    command = [sys.executable, "-m", "crews.assistant", rig.groups["assistant"].warm_ups[0].ask, "--json"]
    variables = _variables(rig, MODEL=rig.full_mistral, CONTEXT_SIZE=4096)
    process, peak = psutil.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL), 0
    deadline = time.monotonic() + MOST_SECONDS
    with progress("Measuring the peak memory"), process:
        while process.poll() is None:
            with suppress(psutil.Error):  # on Windows the first process only launches Python
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            if time.monotonic() > deadline:  # random weights may write until the window is full
                process.kill()
                return {"peak": peak}
            time.sleep(0.02)
        printed = json.loads(process.stdout.read() or "{}")
    if not any(printed.get("tokens", {}).values()):
        raise EngineError(f"{rig.full_mistral} did not run. {printed.get('answer', '')}")
    return {"peak": peak}


def _command(rig: Rig, crew: str, case: Case, **settings: Any) -> Timing:
    seconds, done = _python("-m", f"crews.{crew}", case.ask, "--json", env=_variables(rig, **settings))
    return timing(case, seconds, attempt_of(_printed(done)), [])


def _card(rig: Rig, case: Case) -> Timing:
    started = time.perf_counter()
    with rig.card_server() as server:
        job = json.dumps(server | {"case": asdict(case)})
        row = _printed(_python("-m", "crews.bench.speed.card_arm", input=job)[1])
        return row | {"seconds": round(time.perf_counter() - started, 4)}


def _variables(rig: Rig, **settings: Any) -> dict[str, str]:
    chosen = {"MODEL": rig.settings.model or "", "THREADS": rig.threads} | settings
    return os.environ | {f"CREWS_{name}": str(value) for name, value in chosen.items()}


def _python(*arguments: str, **options: Any) -> tuple[float, "subprocess.CompletedProcess[str]"]:
    started = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=MOST_SECONDS, **options)
    return time.perf_counter() - started, done


def _printed(done: "subprocess.CompletedProcess[str]") -> dict[str, Any]:
    try:
        return dict(json.loads(done.stdout.splitlines()[-1]))
    except (ValueError, IndexError):
        raise EngineError(f"`{' '.join(done.args[1:])}` gave no result: {done.stderr[-500:]}") from None
