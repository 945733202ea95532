"""What the model is told about each tool: our wording, and the user's overrides."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from crews.config.folders import config_files
from crews.config.yaml_file import read_yaml

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Description(BaseModel):
    """A field that the file leaves out is empty."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    description: _Text = ""
    arguments: dict[str, _Text] = {}
    examples: list[_Text] = []  # requests that the tool is for

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, value: Any) -> Any:
        return {"description": value} if isinstance(value, str) else {} if value is None else value

    def overridden(self, stronger: "Description | None") -> "Description":
        """This with the fields that `stronger` sets. Arguments are replaced one by one."""
        if stronger is None:
            return self
        changes = stronger.model_dump(exclude_unset=True)
        return self.model_copy(update=changes | {"arguments": self.arguments | stronger.arguments})


class _File(BaseModel):
    model_config = ConfigDict(extra="allow")

    __pydantic_extra__: dict[str, Description] = Field(init=False)
    version: Literal[1] = 1


def built_in() -> dict[str, Description]:
    return dict(_read(Path(__file__).with_name("tools.yaml")))


def overrides() -> dict[str, Description]:
    """The user's wording by tool name, the workspace's over the user folder's. Cheap to call often."""
    merged: dict[str, Description] = {}
    for path in filter(Path.is_file, config_files("tools.yaml")):
        for name, description in _read(path).items():
            merged[name] = merged.get(name, Description()).overridden(description)
    return merged


def _read(path: Path) -> dict[str, Description]:
    status = path.stat()
    return _parse(path, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=8)
def _parse(path: Path, _stamp: tuple[int, int]) -> dict[str, Description]:
    return read_yaml(path, _File).__pydantic_extra__
