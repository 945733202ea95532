"""Real crewAI tools that give a case's planted results, and the crew that holds them."""

import pkgutil
import runpy
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

from crewai import Agent, BaseLLM, Crew, Task
from crewai.tools.base_tool import BaseTool, Tool
from crewai.tools.tool_failure import ToolFailure
from pydantic import BaseModel, Field, ValidationError, create_model

from crews.bench.cases import Case, Made, ToolSpec
from crews.bench.matching import matches
from crews.calling.result import Result
from crews.errors import UsageError

MAX_TOKENS = 400  # of one reply, for every arm
_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool}


@cache
def real_tool(source: str) -> BaseTool:
    """The tool at `module:name` or `file.py:name`."""
    place, _, name = source.rpartition(":")
    try:
        tool = runpy.run_path(place)[name] if place.endswith(".py") else pkgutil.resolve_name(source)
        tool = tool() if isinstance(tool, type) else tool
    except Exception as error:  # the user's code may raise anything
        raise UsageError(
            f"Cannot load the tool {source} ({type(error).__name__}: {error}). "
            "Write `from` as file.py:name or module:name."
        ) from None
    if not isinstance(tool, BaseTool):
        raise UsageError(f"{source} is not a crewAI tool. Decorate it with crewai.tools.tool.")
    return tool


class Stage:
    """One case's tools, and the calls that reached them."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self._ran: list[Made] = []
        self.tools = {spec.name: self._tool(spec) for spec in case.tools}

    def crew(self, llm: BaseLLM) -> Crew:
        """The same for every arm. Its one input is `request`."""
        agent = Agent(
            role="Assistant",
            goal="Do what the user asks, with your tools when they are needed.",
            backstory="You are careful and brief.",
            tools=list(self.tools.values()),
            llm=llm,
            max_iter=6,
            max_retry_limit=0,
        )
        task = Task(description="{request}", expected_output="A short answer.", agent=agent)
        return Crew(agents=[agent], tasks=[task], tracing=False)

    def calls(self, proposed: Iterable[Made]) -> tuple[Made, ...]:
        """The calls that ran, then those of the proposed ones that crewAI turns away."""
        return (*self._ran, *(call for call in proposed if not self._accepts(call)))

    def _accepts(self, call: Made) -> bool:
        try:
            self.tools[call.tool].args_schema.model_validate(call.arguments)
        except (KeyError, ValidationError):
            return False
        return True

    def _tool(self, spec: ToolSpec) -> BaseTool:
        def run(**arguments: Any) -> Any:
            try:
                result = self._result(spec, arguments)
            except Exception as error:
                self._ran.append(Made(spec.name, arguments, f"Error: {error}"))
                raise
            text = result.message if isinstance(result, ToolFailure) else str(result)
            self._ran.append(Made(spec.name, arguments, text))
            return result

        schema = real_tool(spec.source).args_schema if spec.source else _arguments_model(spec)
        return Tool(name=spec.name, description=spec.description, args_schema=schema, func=run)

    def _result(self, spec: ToolSpec, arguments: dict[str, Any]) -> Any:
        if spec.live:
            return real_tool(spec.source).run(**arguments)
        for expected in self.case.calls:
            if matches(self.case, expected, Made(spec.name, arguments)):
                if expected.raises:
                    raise RuntimeError(expected.result)
                return Result(expected.result) if spec.sentence else expected.result
        return "Done." if spec.action else "No match found."


def _arguments_model(spec: ToolSpec) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for name, schema in spec.parameters["properties"].items():
        default = schema.get("default", ...)
        annotation = _annotation(schema) | None if default is None else _annotation(schema)
        fields[name] = (annotation, Field(default, description=schema.get("description")))
    return create_model(spec.name.title(), **fields)


def _annotation(schema: dict[str, Any]) -> Any:
    if "enum" in schema:
        return Literal[tuple(schema["enum"])]
    if schema["type"] == "array":
        return list[_annotation(schema["items"])]  # type: ignore[misc]
    return _TYPES[schema["type"]]
