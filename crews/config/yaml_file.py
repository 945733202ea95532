"""Read a YAML file that a person wrote."""

from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from crews.errors import UsageError

MAX_BYTES = 256_000
_Model = TypeVar("_Model", bound=BaseModel)
_PROBLEMS = {
    "extra_forbidden": "there is no such field",
    "missing": "this field is required",
    "model_type": "expected lines of `name: value`",
    "dict_type": "expected lines of `name: value`",
    "string_type": "expected text; put it in quotes",
}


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


def read_yaml(path: Path, model: type[_Model]) -> _Model:
    """The file as a `model`; an empty file has no fields. A mistake is a UsageError with its line."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UsageError(f"{path} is larger than {MAX_BYTES // 1000} kB. Shorten it.")
        loader = _Loader(path.read_bytes())
        root = loader.get_single_node()
        content = loader.construct_document(root) if root else None
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UsageError(f"{path}, line {line}: {error.problem}. Correct the YAML there.") from None
    except yaml.YAMLError:
        raise UsageError(f"Cannot read {path} as text. Save it in UTF-8.") from None
    except (ValueError, RecursionError) as error:  # such as a date that does not exist
        raise UsageError(f"Cannot read {path}: {error}. Put text in quotes.") from None
    try:
        return model.model_validate({} if content is None else content)
    except ValidationError as error:
        mistake = error.errors()[0]
        place = ".".join(map(str, mistake["loc"])) or "the top level"
        problem = _PROBLEMS.get(mistake["type"], mistake["msg"].removeprefix("Value error, ").rstrip("."))
        raise UsageError(f"{path}, line {_line(root, mistake['loc'])}, at {place}: {problem}.") from None


def _line(node: yaml.Node | None, steps: tuple[int | str, ...]) -> int:
    """The line of the deepest of these keys and indexes that the file has."""
    line = 0
    for step in steps:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == str(step):
                    line, node = key.start_mark.line, value
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            line, node = node.value[step].start_mark.line, node.value[step]
    return line + 1
