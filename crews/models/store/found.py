"""Models that the user already has: in the workspace, LM Studio's folder or the Hugging Face cache."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from crews.config.folders import own_variable
from crews.errors import EngineError
from crews.models.catalogue import Model
from crews.models.header import read_footprint


def user_files() -> Iterator[Path]:
    """Every GGUF in those places, nearest first."""
    places = [(Path.cwd() / "models", "**/*.gguf"), *((folder, "*/*/*.gguf") for folder in _lm_studio())]
    for folder, pattern in [*places, (_hub_cache(), "models--*/snapshots/*/*.gguf")]:
        with suppress(OSError):
            yield from sorted(folder.glob(pattern))


def user_copy(model: Model) -> Path | None:
    """A whole file of this very model and quant."""
    return next((path for path in user_files() if _is_copy(path, model) and is_whole(path)), None)


def is_whole(path: Path) -> bool:
    try:
        read_footprint(path)
    except EngineError:
        return False
    return True


def has_quant(file: str, quant: str) -> bool:
    """Also false for one part of a split model, and for a vision projector."""
    return bool(re.search(rf"(^|[-._/]){quant}\.gguf$", file.lower())) and "mmproj" not in file.lower()


def snapshots(repository: str) -> list[Path]:
    """The revisions of a repository in the Hugging Face cache, newest first. They may lack files."""
    folders = (_hub_cache() / _cache_name(repository)).glob("snapshots/*")
    return sorted(folders, key=lambda folder: folder.stat().st_mtime, reverse=True)


def _is_copy(path: Path, model: Model) -> bool:
    if model.title:
        names = (model.title + model.quant, model.stem, model.name)
        # Some publishers put the maker first, as in Qwen_Qwen3-1.7B-Q4_K_M.gguf.
        stems = (path.stem, re.sub(r"^[^-_.]+_", "", path.stem))
        return not set(map(_letters, names)).isdisjoint(map(_letters, stems))
    place, repository = path.as_posix().lower(), model.repository.lower()
    in_repository = f"/{repository}/" in place or f"/{_cache_name(repository)}/" in place
    return bool(repository) and in_repository and has_quant(path.name, model.quant)


def _letters(name: str) -> str:
    return re.sub(r"[-_.: ]", "", name.lower())


def _cache_name(repository: str) -> str:
    return "models--" + repository.replace("/", "--")


def _hub_cache() -> Path:
    """huggingface_hub's own rule. Importing it would slow every start."""
    cache = Path(own_variable("XDG_CACHE_HOME") or "~/.cache")
    home = Path(own_variable("HF_HOME") or cache / "huggingface")
    return Path(own_variable("HF_HUB_CACHE") or home / "hub").expanduser()


def _lm_studio() -> list[Path]:
    homes = [Path.home() / ".lmstudio", Path.home() / ".cache" / "lm-studio"]
    folders = [home / "models" for home in homes]
    for home in homes:
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            folders.append(Path(json.loads((home / "settings.json").read_bytes())["downloadsFolder"]))
    return list(dict.fromkeys(folders))
