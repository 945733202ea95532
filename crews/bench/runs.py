"""A run on disk, as JSON Lines: its set-up, then one line for each case with all that scoring needs."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from crews.bench.cases import Case, Record
from crews.bench.files import read_text, write_text
from crews.errors import UsageError

VERSION = 1
_RECORD, _NAMES = TypeAdapter(Record), TypeAdapter(list[str])


@dataclass
class Run:
    path: Path
    setup: dict[str, Any]
    records: list[Record]

    def only(self, split: str | None, kinds: Sequence[str], counts: Sequence[int]) -> "Run":
        def wanted(case: Case) -> bool:
            in_split = split in (None, "all", case.split)
            return in_split and (not kinds or case.kind in kinds) and (not counts or len(case.tools) in counts)

        if records := [record for record in self.records if wanted(record.case)]:
            return replace(self, records=records)
        raise UsageError(f"{self.path} has no such case. Check --split, --kind and --tools, or run more cases.")

    def add(self, record: Record) -> None:
        try:
            with self.path.open("a", encoding="utf-8") as file:
                file.write(_line(asdict(record)))
        except OSError as error:
            raise UsageError(f"Cannot write {self.path}: {error.strerror}. Check the disk, then resume.") from None
        self.records.append(record)


def read_run(path: Path) -> Run:
    text = read_text(path)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    try:
        header = json.loads(lines[0][1])
        version, setup = header["crews_bench"], header["setup"]
        setup |= {name: str(setup[name]) for name in ("arm", "model")}
        _NAMES.validate_python(setup.get("without", []))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UsageError(f"{path} is not a run of `crews bench`. Give a file that it wrote.") from None
    if version != VERSION:
        raise UsageError(f"{path} is a run of format {version!r}, and this version reads {VERSION}. Run it again.")
    records = {}
    for number, line in lines[1:]:
        try:
            record = _RECORD.validate_python(json.loads(line))
        except (ValueError, RecursionError):
            if number == lines[-1][0] and not text.endswith("\n"):
                break  # the run was killed while it wrote this line
            raise UsageError(f"{path}, line {number}, is damaged. Delete that line.") from None
        records[record.case.key] = record
    return Run(path, setup, list(records.values()))


def open_run(path: Path, setup: dict[str, Any]) -> Run:
    """A new run, or the one at `path` if it had the same set-up."""
    setup = json.loads(json.dumps(setup))
    run = read_run(path) if path.exists() and path.stat().st_size else Run(path, setup, [])
    if changed := sorted(key for key in run.setup | setup if run.setup.get(key) != setup.get(key)):
        raise UsageError(f"{path} was run with another {', '.join(changed)}. Give --out a new file.")
    lines = [{"crews_bench": VERSION, "setup": setup}, *map(asdict, run.records)]
    write_text(path, "".join(map(_line, lines)))  # drops a half-written last line
    return run


def labels(runs: Sequence[Run]) -> list[str]:
    """The shortest names that tell the runs apart."""
    arms = [" -".join([run.setup["arm"], *run.setup.get("without", ())]) for run in runs]
    with_models = [f"{arm}, {run.setup['model']}" for arm, run in zip(arms, runs, strict=True)]
    same_model = len(runs) > 1 and len({run.setup["model"] for run in runs}) == 1
    choices = (arms if same_model else with_models, [run.path.stem for run in runs])
    return next((names for names in choices if len(set(names)) == len(runs)), [str(run.path) for run in runs])


def _line(content: dict[str, Any]) -> str:
    return json.dumps(content, default=str) + "\n"
