"""Tools from other libraries: LangChain's, and those of MCP servers."""

from collections import Counter
from typing import Any

from crewai.tools.base_tool import BaseTool, Tool
from pydantic import create_model


def from_langchain(tool: Any) -> BaseTool:
    """Any LangChain tool as a crewAI tool. crewAI's own adapter refuses those that are classes, as most are."""
    typed = tool.get_input_schema().model_fields  # a plain `Tool` has one text argument, which is not among these
    fields: dict[str, Any] = {
        name: (typed[name].annotation, typed[name]) if name in typed else (str, ...) for name in tool.args
    }

    def run(**arguments: Any) -> Any:
        return tool.invoke(arguments)

    return Tool(name=tool.name, description=tool.description, args_schema=create_model(tool.name, **fields), func=run)


def with_own_names(tools: list[Any]) -> list[Any]:
    """crewAI puts an MCP server's command line before a tool's name, and cuts the name off at 64 characters."""
    names = Counter(getattr(tool, "original_tool_name", None) for tool in tools)
    for tool in tools:
        if (name := getattr(tool, "original_tool_name", None)) and names[name] == 1:
            tool.name = name
    return tools
