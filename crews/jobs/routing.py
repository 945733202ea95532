"""Which agent gets a request or a call. No model turn is spent on that."""

from collections.abc import Sequence
from typing import Any

from crewai.utilities.string_utils import sanitize_tool_name

from crews.bridge.schemas import schema_of
from crews.calling.english.words import clauses
from crews.calling.relevance import Relevance, computes
from crews.calling.schemas import compact_tool
from crews.calling.wire import read_tools
from crews.models.loading import open_embedder

_CLEAR, _POSSIBLE = 0.55, 0.3  # similarity of a clause and a tool


class Router:
    def __init__(self, assistant: Any, specialists: Sequence[Any]) -> None:
        self._assistant, self._specialists = assistant, specialists
        self._by_name = {sanitize_tool_name(tool.name): tool for tool in assistant.tools}
        listed = [
            {"name": name, "description": tool.description, "parameters": schema_of(tool.args_schema)}
            for name, tool in self._by_name.items()
        ]
        self.tools = [compact_tool(tool) for tool in read_tools(listed)]

    def choose(self, text: str) -> tuple[Any, list[Any]]:
        """The agent and its tools. A specialist's prompt is short, but it gets only what is clearly all its own."""
        relevance = Relevance(open_embedder())
        ranks = [relevance.ranked(self.tools, clause) for clause in clauses(text)]
        wanted = [tool for ranked in ranks for fit, tool in ranked if fit >= max(_POSSIBLE, ranked[0][0] - 0.3)]
        # A tool of the user's may hold a value that a built-in one needs.
        is_whole = all(tool.examples for tool in self.tools) or all(map(computes, wanted))
        if self.tools and is_whole and all(ranked[0][0] >= _CLEAR for ranked in ranks):
            for specialist in self._specialists:
                names = {tool.name for tool in specialist.tools}
                if {tool.name for tool in wanted} <= names:
                    return specialist, [tool for tool in self._assistant.tools if tool.name in names]
        return self._assistant, self._assistant.tools

    def owner(self, name: str) -> tuple[Any, Any]:
        """The agent whose tool it is, and the tool."""
        owners = (agent for agent in self._specialists if any(tool.name == name for tool in agent.tools))
        return next(owners, self._assistant), self._by_name[name]
