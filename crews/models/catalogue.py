"""The models that we know by name, and what a user's choice of model refers to."""

import hashlib
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from crews.errors import UsageError

_DATA = yaml.safe_load(Path(__file__).with_name("catalogue.yaml").read_bytes())
_QUANT = re.compile(r"(.+):([it]?q\d\w{0,12}|b?f16|f32|mxfp4)", re.IGNORECASE | re.ASCII)
_REPOSITORY = re.compile(r"(?!models/)\w[\w.-]{0,95}/\w[\w.-]{0,95}(?<!\.gguf)", re.ASCII)

BITS: dict[str, float] = _DATA["bits"]


@dataclass(frozen=True)
class Encoder:
    about: str
    repository: str
    files: dict[str, str]


ENCODERS = {name: Encoder(**entry) for name, entry in _DATA["encoders"].items()}
EMBEDDER, MULTILINGUAL, RANKER, READER = ENCODERS


@dataclass(frozen=True)
class Model:
    """A model that can be downloaded or converted, at one quant. catalogue.yaml explains the fields."""

    family: str
    quant: str = "q4_k_m"
    quants: tuple[str, ...] = ("q4_k_m",)
    repository: str = ""
    folder: Path | None = None
    file: str = ""
    title: str = ""
    about: str = ""
    size: int = 0  # 0 outside the catalogue
    cache_per_token: int = 0

    @property
    def name(self) -> str:
        return self.family if self.quant == self.quants[0] else f"{self.family}:{self.quant}"

    @property
    def stem(self) -> str:
        """Our name for its file."""
        place = f"-{hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:8]}" if self.folder else ""
        return f"{self.family.replace('/', '--').lower()}{place}.{self.quant}"

    def at(self, quant: str) -> "Model":
        scale = BITS[quant] / BITS[self.quant] if quant in BITS else 0
        return replace(self, quant=quant, size=round(self.size * scale))


CATALOGUE = {
    name: Model(name, entry["quants"][0], **entry | {"quants": tuple(entry["quants"])})
    for name, entry in _DATA["models"].items()
}
DEFAULT = CATALOGUE[_DATA["default"]]
FALLBACK = CATALOGUE[_DATA["fallback"]]


def resolve(choice: str) -> Model | Path:
    """What the user's words mean: a model, or a GGUF file of their own."""
    match = _QUANT.fullmatch(choice := choice.strip())
    name, quant = (match[1], match[2].lower()) if match else (choice, None)
    model = next((m for m in CATALOGUE.values() if name.lower() in (m.family, m.repository.lower())), None)
    if model is None:
        path = _on_disk(name)
        if path and path.is_file() and not quant:
            return path
        if path and path.is_dir():
            model = Model(path.resolve().name, folder=path.resolve())
        elif _REPOSITORY.fullmatch(name):
            model = Model(name, repository=name)
        else:
            raise UsageError(
                f"There is no model {choice!r}. Give one of {', '.join(CATALOGUE)}, the path of a .gguf file "
                "or a safetensors folder, the name of a file in models/, or a hub repository as owner/name."
            )
    return model.at(quant) if quant else model


def _on_disk(name: str) -> Path | None:
    try:
        places = [Path(name).expanduser(), Path("models", name), Path("models", f"{name}.gguf")]
        found = [place.absolute() for place in places if name and place.exists()]
    except (OSError, RuntimeError):  # too long for a path, or an unknown ~user
        return None
    return min(found, key=Path.is_dir, default=None)
