"""Tools' real schemas. crewAI sends strict ones, with every argument required."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from crewai.utilities.string_utils import sanitize_tool_name
from pydantic import BaseModel, PydanticUserError

from crews.errors import UsageError
from crews.models.chat import Schema


def own_tools(agent: Any, task: Any) -> list[Any]:
    """The tool objects that crewAI may have made its schemas from, the likeliest first."""
    executor = getattr(agent, "agent_executor", None)
    owners = (
        getattr(executor, "original_tools", None),
        getattr(task, "tools", None),
        getattr(agent, "tools", None),
    )
    return [tool for owned in owners for tool in owned or ()]


def real_schemas(tools: list[Any], agent: Any, task: Any) -> list[Any]:
    originals: dict[str, Any] = {}
    for tool in own_tools(agent, task):
        originals.setdefault(sanitize_tool_name(tool.name), tool.args_schema)
    real = []
    for tool in tools:
        function = tool.get("function") if isinstance(tool, Mapping) else None
        if isinstance(function, Mapping) and "strict" in function:  # false too, for a tool that takes a dict
            model = originals.get(function.get("name", ""))
            tool = {
                **function,
                "parameters": schema_of(model) if model else _relaxed(function.get("parameters")),
            }
        real.append(tool)
    return real


@lru_cache(maxsize=1024)
def schema_of(model: type[BaseModel]) -> Schema:
    try:
        return model.model_json_schema()
    except PydanticUserError as error:
        reason = error.message.splitlines()[0]
        raise UsageError(
            f"{model.__name__} has a field that JSON cannot express ({reason}). Use a plain type."
        ) from error


def _relaxed(node: Any) -> Any:
    """With the original out of reach, a default marks an argument as optional."""
    if isinstance(node, list):
        return [_relaxed(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _relaxed(value) for key, value in node.items()}
    if isinstance(node.get("required"), list):
        node["required"] = [name for name in node["required"] if "default" not in node["properties"].get(name, ())]
    return node
