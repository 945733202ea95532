"""What a crew file names: tools, guardrails and classes from tools/, built-in tools, and knowledge files."""

import inspect
import logging
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from crewai.tools import BaseTool, tool
from pydantic import BaseModel, create_model

from crews.bridge.foreign_tools import from_langchain
from crews.bridge.knowledge import MOST_CHARACTERS, FileSource
from crews.config.approval import require_trust
from crews.config.crew_files import CrewFile
from crews.config.yaml_file import suggestion
from crews.errors import UsageError
from crews.tools import ALL, available, by_name, how_to_enable

_TYPES = {"text": str, "string": str, "str": str, "number": float, "float": float, "integer": int, "int": int}
_TYPES |= {"boolean": bool, "bool": bool}


class Named:
    def __init__(self, file: CrewFile) -> None:
        self._file, self._folder = file, file.workspace / "tools"
        self._modules: dict[Path, ModuleType] = {}

    def tools(self, name: str, source: Path) -> list[BaseTool]:
        """`source` is the file that names it."""
        built_in = {each.name: each for each in ALL}
        if name == "all":
            return available()
        if name in built_in and self._file.is_ready:
            # A crew's own tool stays, and its failure says how to set it up. One that the user added is left out.
            if source != self._file.documents[-1][1].path and (remedy := how_to_enable(name)):
                logging.getLogger("crews").warning("%s names %s, which is not set up. %s", source, name, remedy)
                return []
            return [built_in[name]]
        if self._path(name):
            if self._file.is_ready:
                require_trust(self._folder, source)
            with _users_code(name):
                return [_as_tool(self._own(name))]
        if name in built_in:
            return [by_name(name)]
        if name.endswith("Tool") and not self._file.is_ready:
            return [_from_crewai_tools(name)]
        hint = suggestion(name, [*self._files(), *built_in], "tools")
        raise UsageError(f"there is no tool {name!r}, built in or as tools/{name.partition('.')[0]}.py.{hint}")

    def function(self, name: str) -> Callable[..., Any]:
        if not inspect.isfunction(found := self._own(name)):
            raise UsageError(f"{name} is not a plain function. Write `def {name.rpartition('.')[2]}(output):`.")
        return found

    def model(self, form: Any) -> type[BaseModel]:
        """A class by name, or one made from fields and their types."""
        found = self._own(form) if isinstance(form, str) else _type(form, "Answer")
        if not (isinstance(found, type) and issubclass(found, BaseModel)):
            raise UsageError("expected lines of `field: type`, or the name of a pydantic class in tools/.")
        return found

    def knowledge(self, name: str) -> FileSource:
        places = [self._file.workspace / "knowledge" / name, self._file.workspace / name]
        if not (path := next(filter(Path.is_file, places), None)):
            hint = suggestion(name, (file.name for file in sorted(places[0].parent.glob("*"))), "files")
            raise UsageError(f"there is no file knowledge/{name}.{hint}")
        if path.stat().st_size > MOST_CHARACTERS:
            raise UsageError(f"{name} is larger than {MOST_CHARACTERS // 10**6} MB. Put it in `crews docs`.")
        try:
            return FileSource(content={path: path.read_text(encoding="utf-8-sig")})
        except OSError as error:
            raise UsageError(f"cannot read {path}: {error.strerror}.") from None
        except UnicodeError:
            raise UsageError(f"{name} is not text in UTF-8. Save it so, or put it in `crews docs`.") from None

    def _files(self) -> list[str]:
        return [path.stem for path in sorted(self._folder.glob("[!_]*.py"))]

    def _path(self, name: str) -> Path | None:
        stem = name.partition(".")[0]
        return self._folder / f"{stem}.py" if stem in self._files() else None

    def _own(self, name: str) -> Any:
        """NAME is that name in tools/NAME.py; FILE.NAME is in tools/FILE.py. No other file is run."""
        if not (path := self._path(name)):
            hint = suggestion(name, self._files(), "files")
            raise UsageError(f"there is no file tools/{name.partition('.')[0]}.py.{hint}")
        if path not in self._modules:
            self._modules[path] = _load(path)
        module, wanted = self._modules[path], name.rpartition(".")[2]
        if not hasattr(module, wanted):
            own = [
                f"{path.stem}.{key}"
                for key, value in vars(module).items()
                if isinstance(value, BaseTool) or getattr(value, "__module__", "") == module.__name__
            ]
            raise UsageError(f"tools/{path.name} has no {wanted!r}.{suggestion(name, own, 'names in it')}")
        return getattr(module, wanted)


def _load(path: Path) -> ModuleType:
    spec = spec_from_file_location(f"crews_workspace_{path.stem}", path)
    assert spec and spec.loader
    sys.modules[spec.name] = module = module_from_spec(spec)  # pydantic and dataclasses look a class's module up
    # For `from tools.other import ...`. Last on the path, so that it hides no installed package.
    sys.path += [] if str(path.parents[1]) in sys.path else [str(path.parents[1])]
    with _users_code(f"tools/{path.name}", path):
        spec.loader.exec_module(module)
    return module


@contextmanager
def _users_code(name: str, path: Path | None = None) -> Iterator[None]:
    try:
        yield
    except UsageError:
        raise
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        place = f", line {lines[-1]}," if lines else ""
        raise UsageError(f"{name}{place} failed to load: {type(error).__name__}: {error}") from None


def _as_tool(found: Any) -> BaseTool:
    found = found() if isinstance(found, type) else found
    if isinstance(found, BaseTool):
        return found
    if hasattr(found, "get_input_schema"):
        return from_langchain(found)
    if not inspect.isfunction(found) or not found.__doc__:
        raise UsageError("that is not a tool. Write a function with typed arguments and a docstring.")
    return tool(found)


def _from_crewai_tools(name: str) -> BaseTool:
    if not find_spec("crewai_tools"):
        raise UsageError(f"{name} looks like one of crewai-tools. Install the extra `crewai-tools`.")
    library = import_module("crewai_tools")
    if name not in library.__all__:
        raise UsageError(f"crewai-tools has no {name}.{suggestion(name, library.__all__, 'tools')}")
    with _users_code(name):
        return _as_tool(getattr(library, name))


def _type(form: Any, name: str) -> Any:
    """`number`, `[text]` for a list, `[low, high]` for a choice, or fields of their own."""
    if isinstance(form, dict) and form:
        fields: dict[str, Any] = {str(key): (_type(value, str(key)), ...) for key, value in form.items()}
        with _users_code(name):
            return create_model(name.title(), **fields)
    if isinstance(form, list) and form:
        return list[_type(form[0], name)] if len(form) == 1 else Literal[tuple(form)]  # type: ignore[misc]
    if not isinstance(form, str) or form not in _TYPES:
        raise UsageError(f"{form!r} is not a type for {name}.{suggestion(str(form), _TYPES, 'types')}")
    return _TYPES[form]
