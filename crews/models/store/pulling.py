"""Bringing a model onto the shelf: download it, or convert it from safetensors."""

import hashlib
import logging
import math
import shutil
from pathlib import Path

from crews.errors import EngineError, UsageError
from crews.models import memory
from crews.models.catalogue import BITS, ENCODERS, Model
from crews.models.conversion import weights
from crews.models.conversion.quantise import quantise
from crews.models.header import Footprint, read_footprint
from crews.models.library import llama
from crews.models.store import found, shelf
from crews.models.store.download import download, publish, require_space
from crews.models.store.hub import Repository

_SMALL_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer.model",
    "tokenizer_config.json",
    "added_tokens.json",
    "chat_template.jinja",
    weights.INDEX,
)


def pull_model(model: Model, context_size: int) -> Path:
    target, work = shelf.path_of(model), shelf.unfinished(model.stem)
    with shelf.changing():
        if shelf.is_altered(target):
            logging.getLogger("crews").warning("%s is damaged, so it is pulled again.", target)
            target.unlink()
        _sweep()
        if shelf.stored_copy(model) and found.is_whole(target):
            return target  # another process pulled it, or was killed before it had tidied up
        memory.check(model.name, model, context_size)
        try:
            work.mkdir(exist_ok=True)
            files = shelf.fingerprint(model)
            finished = _obtain(model, work, context_size)
            sha256 = shelf.checksum(finished, hashlib.sha256())
            target.unlink(missing_ok=True)
            shelf.write_receipt(model, files, sha256)
            publish(finished, target)
        finally:
            _sweep()
    return target


def pull_encoder(encoder: str, patient: bool) -> None:
    repository = Repository(ENCODERS[encoder].repository, patient)
    target, work = shelf.folder() / encoder, shelf.unfinished(encoder)
    with shelf.changing("embedder"):
        work.mkdir(exist_ok=True)
        for name, source in ENCODERS[encoder].files.items():
            if (target / name).is_file():
                continue
            cached = [folder / source for folder in found.snapshots(repository.name)]
            if copy := next(filter(Path.is_file, cached), None):
                shutil.copyfile(copy, work / name)
            else:
                download(repository, repository.describe(source), work / name)
            target.mkdir(exist_ok=True)
            publish(work / name, target / name)
        shelf.delete(work)


def _sweep() -> None:
    """Delete what no pull will resume, including what a killed one left."""
    shelf.delete(*shelf.unfinished().rglob("*.tmp"))
    for path in shelf.unfinished().iterdir():
        if path.name in ENCODERS:
            continue  # it has its own lock
        done = shelf.folder() / f"{path.name}.gguf"
        has_weights = any(file.suffix in (".part", ".gguf", ".safetensors") for file in path.glob("*"))
        if not has_weights or found.is_whole(done):
            shelf.delete(path)


def _obtain(model: Model, work: Path, context_size: int) -> Path:
    repository = Repository(model.repository)
    if model.file:
        return _download_gguf(model, repository, model.file.format(quant=model.quant.upper()), context_size)
    if folder := model.folder or next(filter(_is_complete, found.snapshots(model.repository)), None):
        return _convert(model, folder, _plan(model, folder, context_size))
    files = repository.files()
    if matching := [file for file in files if found.has_quant(file, model.quant)]:
        return _download_gguf(model, repository, min(matching, key=len), context_size)
    if not {"model.safetensors", weights.INDEX}.intersection(files):
        others = ", ".join(file for file in files if file.endswith(".gguf")) or "none"
        raise UsageError(
            f"{repository.name} has neither safetensors nor a single-file {model.quant.upper()} GGUF. "
            f"Choose another quant as {repository.name}:QUANT. Its GGUF files: {others}."
        )
    for file in (file for file in _SMALL_FILES if file in files):
        download(repository, repository.describe(file), work / file)
    size = _plan(model, work, context_size)
    shards = {name: repository.describe(name) for name in weights.shard_names(work)}
    # The download, the unquantised GGUF and the result are all on disk at once.
    require_space(work, 2 * sum(shard.size for shard in shards.values()) + size - shelf.size_of(work))
    for name, shard in shards.items():
        download(repository, shard, work / name)
    return _convert(model, work, size)


def _download_gguf(model: Model, repository: Repository, file: str, context_size: int) -> Path:
    remote = repository.describe(file)
    memory.check(model.name, Footprint(remote.size, model.cache_per_token), context_size)
    target = shelf.unfinished(model.stem) / shelf.path_of(model).name
    download(repository, remote, target)
    read_footprint(target)
    return target


def _is_complete(snapshot: Path) -> bool:
    from crews.models.conversion import convert

    try:
        with convert.converting(snapshot.name):
            convert.preview(snapshot)
            weights.tensors(snapshot)
    except EngineError:
        return False
    return (snapshot / "tokenizer_config.json").is_file()


def _plan(model: Model, folder: Path, context_size: int) -> int:
    """Refuse what would fail later, before the weights are fetched. Returns the likely size of the result."""
    from crews.models.conversion import convert

    if model.quant not in BITS:
        raise UsageError(f"Cannot quantise to {model.quant}. Choose one of {', '.join(BITS)}.")
    llama()
    with convert.converting(model.name):
        config = convert.preview(folder)
        size = round(sum(map(math.prod, convert.shapes(config).values())) * BITS[model.quant] / 8)
        cache = 4 * config["num_hidden_layers"] * config["num_key_value_heads"] * config["head_dim"]
    memory.check(model.name, Footprint(size, cache, config["max_position_embeddings"]), context_size)
    return size


def _convert(model: Model, folder: Path, size: int) -> Path:
    from crews.models.conversion import convert

    work = shelf.unfinished(model.stem)
    plain, quantised = work / "converted.tmp", work / "quantised.tmp"
    with convert.converting(model.name):
        require_space(work, size + sum(tensor.size for tensor in weights.tensors(folder).values()))
    convert.convert(folder, plain, model.family)
    quantise(plain, quantised, model.quant, model.family, size)
    read_footprint(quantised)
    return quantised
