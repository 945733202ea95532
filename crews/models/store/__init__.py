"""From the user's choice of model to a file on disk. What is there already needs no hub, nor its imports."""

import logging
from dataclasses import dataclass
from pathlib import Path

from crews.errors import EngineError, UsageError
from crews.models import memory
from crews.models.catalogue import DEFAULT, EMBEDDER, ENCODERS, FALLBACK, Model, resolve
from crews.models.library import llama
from crews.models.store import found, shelf

_log = logging.getLogger("crews")


@dataclass(frozen=True)
class ModelFile:
    name: str
    path: Path


def fetch(model: str | None, context_size: int) -> ModelFile:
    """The file to run, pulled if need be. None means the default."""
    file = find(model)
    if file is None:
        llama()  # say that nothing could run it before, not after, the download
        file = pull(model, context_size)
    else:
        note_fallback(model, file)
    memory.check(file.name, file.path, context_size)
    memory.warn_if_tight(file.name, file.path, context_size)
    return file


def note_fallback(model: str | None, file: ModelFile) -> None:
    if not model and file.name == FALLBACK.name:
        _announce_fallback()


def find(model: str | None) -> ModelFile | None:
    """What `fetch` would use, if it is on disk. Raises UsageError for a name that means nothing."""
    if model:
        return _locate(resolve(model))
    return _default() or (_locate(FALLBACK) if _was_refused() else None)


def pull(model: str | None, context_size: int) -> ModelFile:
    """Put a model and the embedder on disk. Replaces a damaged copy, and retries a refused default."""
    file = _obtain(resolve(model), context_size) if model else _obtain_default(context_size)
    try:
        embedder_folder(patient=True)
    except EngineError as error:
        _log.warning("The embedder is still missing. %s", error)
    return file


def remove(model: str) -> int:
    """Delete our copy of a model, and any unfinished download of it. Returns the bytes freed."""
    if model in ENCODERS:
        with shelf.changing("embedder"):
            freed = shelf.delete(shelf.folder() / model, shelf.unfinished(model))
    else:
        stored = shelf.stored()  # first, since the folder that a model came from may be gone
        choice = stored.get(model) or resolve(model)
        path = choice if isinstance(choice, Path) else shelf.path_of(choice)
        ours = [path, path.with_suffix(".json")] if path in stored.values() else []
        partial = [shelf.unfinished(choice.stem)] if isinstance(choice, Model) else []
        with shelf.changing():
            freed = shelf.delete(*ours, *partial)
        if not freed and (file := _locate(choice)):
            raise UsageError(f"{file.path} is your own file, and crews deletes only what it stored.")
    if not freed:
        raise UsageError(f"{model} is not stored. `crews models list` shows what is.")
    return freed


def find_embedder(name: str = EMBEDDER) -> Path | None:
    """The folder of the embedder, or of another of the catalogue's encoders."""
    folder = shelf.folder() / name
    return folder if all((folder / file).is_file() for file in ENCODERS[name].files) else None


def embedder_folder(name: str = EMBEDDER, patient: bool = False) -> Path:
    """Downloads it if missing. A run can do without it, so by default an outage is not retried."""
    if find_embedder(name) is None:
        from crews.models.store.pulling import pull_encoder

        pull_encoder(name, patient)
    return shelf.folder() / name


def _locate(choice: Model | Path) -> ModelFile | None:
    if isinstance(choice, Path):
        return _own(choice)
    path = shelf.stored_copy(choice) or found.user_copy(choice)
    return ModelFile(choice.name, path) if path else None


def _own(path: Path) -> ModelFile:
    return ModelFile(path.name.removesuffix(".gguf"), path)


def _is_settled(model: Model, path: Path) -> bool:
    """It is the user's own copy, or ours is intact and its pull left nothing behind."""
    if path != shelf.path_of(model):
        return True
    return found.is_whole(path) and not shelf.unfinished(model.stem).exists() and not shelf.is_altered(path)


def _default() -> ModelFile | None:
    """Any quant of the default that is on disk serves better than another download."""
    return next(filter(None, (_locate(DEFAULT.at(quant)) for quant in DEFAULT.quants)), None)


def _obtain(choice: Model | Path, context_size: int) -> ModelFile:
    if isinstance(choice, Path):
        memory.check(choice.name, choice, context_size)
        return _own(choice)
    if (file := _locate(choice)) and _is_settled(choice, file.path):
        return file
    from crews.models.store.pulling import pull_model

    path = pull_model(choice, context_size)
    if choice.family == DEFAULT.family:
        _refusal().unlink(missing_ok=True)
    return ModelFile(choice.name, path)


def _obtain_default(context_size: int) -> ModelFile:
    from crews.models.store.hub import Refused, Unreachable

    present = _default()
    try:
        return _obtain(resolve(present.name) if present else DEFAULT, context_size)
    except Unreachable as error:
        if names := list(shelf.stored()):
            raise Unreachable(f"{error} Or use a model that is on disk: --model {names[0]}.") from error
        raise
    except Refused:
        with shelf.changing():
            shelf.write_note(_refusal(), model=DEFAULT.name)
    _announce_fallback()
    return _obtain(FALLBACK, context_size)


def _refusal() -> Path:
    return shelf.folder() / "default-refused.json"


def _was_refused() -> bool:
    return shelf.read_note(_refusal()).get("model") == DEFAULT.name


def _announce_fallback() -> None:
    _log.warning(
        "Using %s, because the hub refused the default, %s. `crews models pull %s` tries again.",
        FALLBACK.name,
        DEFAULT.name,
        DEFAULT.name,
    )
