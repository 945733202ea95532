"""Read the single-turn files of the Berkeley Function Calling Leaderboard, version 4."""

import json
import re
from pathlib import Path
from typing import Any

from crews.bench.cases import Case, Expected, ToolSpec
from crews.bench.files import read_text
from crews.bench.matching import as_options
from crews.errors import UsageError

_TYPES = {"dict": "object", "float": "number", "tuple": "array"}
_SINGLE_TURN = re.compile(r"BFCL_v4_(live_)?(simple(_python)?|multiple|parallel(_multiple)?|irrelevance)\.json")


def read_bfcl(path: Path) -> list[Case]:
    """One file, or a folder of them. The labels are in possible_answer/, beside the files."""
    files = sorted(f for f in path.iterdir() if _SINGLE_TURN.fullmatch(f.name)) if path.is_dir() else [path]
    if not files:
        raise UsageError(f"{path} has no BFCL files, such as BFCL_v4_simple_python.json.")
    return [case for file in files for case in _read(file)]


def _read(path: Path) -> list[Case]:
    try:
        if not (entries := _lines(path)):
            raise ValueError("it is empty")
        if all("irrelevance" in entry["id"] for entry in entries):
            return [_case(entry, []) for entry in entries]
        labels = {row["id"]: row["ground_truth"] for row in _lines(path.parent / "possible_answer" / path.name)}
        return [_case(entry, labels[entry["id"]]) for entry in entries]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UsageError(
            f"{path} is not a single-turn BFCL v4 file with its labels ({type(error).__name__}: {error}). "
            "Use the files as they are published, or give your own cases in a .yaml file."
        ) from None


def _lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in read_text(path).split("\n") if line.strip()]


def _case(entry: dict[str, Any], labels: list[dict[str, Any]]) -> Case:
    kind, number = re.split(r"_(?=\d)", entry["id"], maxsplit=1)
    if "java" in kind:
        raise ValueError("only the Python cases can be scored")
    (turn,) = entry["question"]
    return Case(
        id=entry["id"],
        kind=kind.removesuffix("_python"),
        split="test" if int(number.partition("-")[0]) // 2 % 3 == 2 else "dev",
        ask="\n".join(message["content"] for message in turn if message["role"] != "system"),
        system="\n".join(message["content"] for message in turn if message["role"] == "system"),
        tools=tuple(map(_tool, entry["function"])),
        calls=tuple(Expected(name, as_options(accepted)) for label in labels for name, accepted in label.items()),
        bfcl=True,
    )


def _tool(function: dict[str, Any]) -> ToolSpec:
    return ToolSpec(str(function["name"]), str(function.get("description") or ""), _schema(function["parameters"]))


def _schema(schema: dict[str, Any]) -> dict[str, Any]:
    """BFCL's Python type names as JSON Schema's."""
    result = dict(schema)
    if (name := result.pop("type", "any")) != "any":
        result = {"type": _TYPES.get(name, name), **result}
    if "properties" in schema:
        result["properties"] = {key: _schema(value) for key, value in schema["properties"].items()}
    if "items" in schema:
        result["items"] = _schema(schema["items"])
    return result
