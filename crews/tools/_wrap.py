"""Turn a typed function into a crewAI tool."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from crewai.tools.base_tool import BaseTool, Tool
from crewai.tools.tool_failure import ToolFailure
from pydantic import ConfigDict, Field, create_model

from crews.config.descriptions import Description, built_in, overrides
from crews.errors import ToolError, UsageError
from crews.tools._setup import how_to_enable, not_set_up


def wrap(function: Callable[..., str], *, cache: bool = True) -> BaseTool:
    """The name is the function's; the wording is in tools.yaml. A ToolError becomes its failure."""
    name = function.__name__
    wording = built_in().get(name, Description()).overridden(overrides().get(name))
    parameters = inspect.signature(function, eval_str=True).parameters
    _check(name, wording, list(parameters))
    fields: dict[str, Any] = {
        key: (
            p.annotation,
            Field(... if p.default is p.empty else p.default, description=wording.arguments[key]),
        )
        for key, p in parameters.items()
    }

    @wraps(function)
    def run(*args: Any, **kwargs: Any) -> str | ToolFailure:
        try:
            if remedy := how_to_enable(name):
                raise ToolError(not_set_up(name, remedy))
            return function(*args, **kwargs)
        except ToolError as error:
            return ToolFailure(message=str(error))

    # Ignoring a misnamed argument, such as `date`, would give the weather for another day.
    schema = create_model(name.title(), __config__=ConfigDict(extra="forbid"), **fields)
    tool: BaseTool = Tool(name=name, description=wording.description, args_schema=schema, func=run)
    if not cache:
        tool.cache_function = _never
    return tool


def _check(name: str, wording: Description, arguments: list[str]) -> None:
    if not wording.description:
        raise UsageError(f"The tool {name} has no description. Give it one in tools.yaml.")
    if missing := [key for key in arguments if key not in wording.arguments]:
        raise UsageError(f"The argument {missing[0]!r} of {name} has no description. Give it one in tools.yaml.")
    if unknown := [key for key in wording.arguments if key not in arguments]:
        raise UsageError(
            f"tools.yaml describes an argument {unknown[0]!r} that {name} does not have. "
            f"Its arguments: {', '.join(arguments)}."
        )


def _never(_arguments: Any = None, _result: Any = None) -> bool:
    return False
