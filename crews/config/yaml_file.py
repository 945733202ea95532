"""Read a YAML file that a person wrote."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import yaml
from pydantic import BaseModel, ValidationError

from crews.errors import UsageError

MAX_BYTES = 256_000
_PROBLEMS = {
    "extra_forbidden": "there is no such field",
    "missing": "this field is required",
    "model_type": "expected lines of `name: value`",
    "dict_type": "expected lines of `name: value`",
    "string_type": "expected text; put it in quotes",
    "list_type": "expected a list, such as [one, two]",
}
_SLIPS = {
    "\xa0": "Retype the no-break spaces there, which come with text from a web page.",
    "'\\t'": "Indent with spaces, not tabs.",
    "mapping values": "Check the indentation, and put text that has a colon in quotes.",
    "block mapping": "Check the indentation, and put text that starts with { or a quote in quotes.",
}
Steps = tuple[int | str, ...]  # keys and indexes, from the top


class _Loader(yaml.SafeLoader):
    def compose_mapping_node(self, anchor: str | None) -> yaml.MappingNode:
        """Refuse a repeated key, of which PyYAML would silently keep the last."""
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value!r} appears twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return node


class Document:
    """A file's content, and the line that each part of it is on."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if path.stat().st_size > MAX_BYTES:
                raise UsageError(f"{path} is larger than {MAX_BYTES // 1000} kB. Shorten it.")
            loader = _Loader(path.read_bytes())
            self._root = loader.get_single_node()
            self._content = loader.construct_document(self._root) if self._root else None
        except OSError as error:
            raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            remedy = next((text for sign, text in _SLIPS.items() if sign in str(error)), "Correct the YAML there.")
            raise UsageError(f"{path}, line {line}: {error.problem}. {remedy}") from None
        except yaml.YAMLError:
            raise UsageError(f"Cannot read {path} as text. Save it in UTF-8.") from None
        except (ValueError, RecursionError) as error:  # such as a date that does not exist
            raise UsageError(f"Cannot read {path}: {error}. Put text in quotes.") from None

    def read[Model: BaseModel](self, model: type[Model]) -> Model:
        try:
            return model.model_validate({} if self._content is None else self._content)
        except ValidationError as error:
            # A misspelt field is also a missing one, and the spelling is what to point at.
            found = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
            problem = _PROBLEMS.get(found["type"], found["msg"].removeprefix("Value error, ").rstrip("."))
            hint = self._fields_hint(model, found["loc"]) if found["type"] == "extra_forbidden" else ""
            raise self.mistake(found["loc"], f"{problem}.{hint}") from None

    def mistake(self, steps: Steps, problem: str) -> UsageError:
        place = ".".join(map(str, steps)) or "the top level"
        return UsageError(f"{self.path}, line {_follow(self._root, steps)[0]}, at {place}: {problem}")

    def has(self, steps: Steps) -> bool:
        return _follow(self._root, steps)[1] is not None

    def as_written(self, steps: Steps, value: str) -> str:
        """YAML reads 01234 as 668, 12:30 as 750 and 1.10 as 1.1."""
        node = _follow(self._root, steps)[1]
        return str(node.value) if isinstance(node, yaml.ScalarNode) and not node.tag.endswith(":str") else value

    def _fields_hint(self, model: type[BaseModel], steps: Steps) -> str:
        """The fields of whichever part of the model is most like the lines around the mistake."""
        around = _follow(self._root, steps[:-1])[1]
        written = {str(key.value) for key, _ in around.value} if isinstance(around, yaml.MappingNode) else set()
        schema = model.model_json_schema()
        parts = [list(part.get("properties", ())) for part in (schema, *schema.get("$defs", {}).values())]
        fields = max(parts, key=lambda names: sum(bool(get_close_matches(name, names, 1, 0.8)) for name in written))
        return suggestion(str(steps[-1]), fields, "fields")


def read_yaml[Model: BaseModel](path: Path, model: type[Model]) -> Model:
    """The file as a `model`; an empty file has no fields. A mistake is a UsageError with its line."""
    return Document(path).read(model)


def suggestion(name: str, choices: Iterable[str], kind: str) -> str:
    """A sentence to follow the news that `name` is none of the choices."""
    choices = list(choices)
    if close := get_close_matches(name, choices, 1):
        return f" Did you mean {close[0]}?"
    return f" The {kind}: {', '.join(choices)}." if choices else ""


def _follow(node: yaml.Node | None, steps: Steps) -> tuple[int, yaml.Node | None]:
    """The line of the deepest of these keys and indexes that the file has, and the last one's value if it has all."""
    line = 0
    for step in steps:
        inner = []
        if isinstance(node, yaml.MappingNode):
            inner = [(key, value) for key, value in node.value if key.value == str(step)]
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            inner = [(item, item) for item in node.value[step : step + 1]]
        line, node = (inner[0][0].start_mark.line, inner[0][1]) if inner else (line, None)
    return line + 1, node
