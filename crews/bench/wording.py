"""Tool descriptions as a tools.yaml: trying them out, and saving them."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml

from crews.bench.files import read_text, write_text
from crews.config.descriptions import Description, overrides
from crews.errors import UsageError

Wording = dict[str, Description]


@contextmanager
def worded(changes: Wording) -> Iterator[None]:
    """Work in a scratch workspace whose tools.yaml has the changes, as LocalLLM will find them later."""
    merged, previous = overrides(), Path.cwd()
    merged |= {name: merged.get(name, Description()).overridden(words) for name, words in changes.items()}
    with tempfile.TemporaryDirectory() as folder:
        write_text(Path(folder, "config", "tools.yaml"), _dump(_entries(merged)))
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(previous)


def written(path: Path) -> dict[str, Any]:
    try:
        return dict(yaml.safe_load(read_text(path)) or {}) if path.exists() else {}
    except (yaml.YAMLError, TypeError, ValueError):
        raise UsageError(f"{path} is not a file of tool descriptions. Correct it, or give another --out.") from None


def save(path: Path, wording: Wording) -> Path | None:
    """Add to the file. If that means rewriting it, which loses comments, return where the old one is kept."""
    old, new = written(path), _entries(wording)
    text = read_text(path).rstrip() if path.exists() else "version: 1"
    appended = f"{text}\n\n{_dump(new)}"
    with suppress(yaml.YAMLError):
        if old.keys().isdisjoint(new) and yaml.safe_load(appended).items() >= (old | new).items():
            write_text(path, appended)
            return None
    handle, backup = tempfile.mkstemp(".bak", f"{path.name}.", path.parent)
    os.close(handle)
    shutil.copyfile(path, backup)
    kept = {name: Description.model_validate(old.get(name)).overridden(wording[name]) for name in wording}
    write_text(path, _dump(old | _entries(kept)))
    return Path(backup)


def _entries(wording: Wording) -> dict[str, Any]:
    return {name: words.model_dump(exclude_defaults=True) for name, words in wording.items()}


def _dump(entries: dict[str, Any]) -> str:
    return yaml.safe_dump(entries, allow_unicode=True, sort_keys=False, width=110)
