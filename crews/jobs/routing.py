"""Who gets a request, and whether it needs a plan. No model turn is spent on either."""

import re
from collections.abc import Sequence
from typing import Any

from crews.bridge.schemas import schema_of
from crews.calling.deciding.conditions import is_conditional
from crews.calling.english.figures import figures, in_digits
from crews.calling.english.intent import deed, is_question
from crews.calling.english.words import clauses, stems
from crews.calling.relevance import Relevance, acts, computes, fields
from crews.calling.schemas import compact_tool
from crews.calling.wire import read_tools
from crews.models.loading import open_embedder

_CLEAR, _POSSIBLE, _RELATED = 0.55, 0.3, 0.2  # similarity of a clause and a tool
_MOST_CHARACTERS = 600  # a longer request is material to work on, which a plan would only lose
_COMPUTES = re.compile(
    r"\b(?:add(?!.* to )|sum|total|combined|(?:al)?together|average|difference|subtract|multiply|divide|twice|half of"
    r"|whichever|worth in|in (?:\w+ )?(?:dollars|pounds|euros|yen|francs)(?=\?)|differ\w*|split\w*|gap|in all"
    r"|by how (?:much|many)|how (?:much|many \w+) (?:more|less|fewer|\w+er))\b|%|percent",
    re.I,
)
_CARRIES = re.compile(r"^(?:text|email|message|send) (?:\w+ ){1,2}(?:the|my|today's) \w+ (?:of|in|for|at) ", re.I)
_TIMES = {"second", "minute", "hour", "day", "week", "month", "year"}


class Router:
    def __init__(self, assistant: Any, specialists: Sequence[Any]) -> None:
        self._assistant, self._specialists = assistant, specialists
        self._relevance = Relevance(open_embedder())
        listed = [
            {"name": tool.name, "description": tool.description, "parameters": schema_of(tool.args_schema)}
            for tool in assistant.tools
        ]
        self._tools = [compact_tool(tool) for tool in read_tools(listed)]
        self.acting = {tool.name for tool in self._tools if acts(tool)}
        self.computing = {tool.name for tool in self._tools if computes(tool)}

    def choose(self, text: str) -> tuple[Any, list[Any]]:
        """The agent and its tools. A specialist's prompt is short, but it gets only what is clearly all its own."""
        ranks = [self._relevance.ranked(self._tools, clause) for clause in clauses(text)]
        wanted = {tool.name for ranked in ranks for fit, tool in ranked if fit >= max(_POSSIBLE, ranked[0][0] - 0.3)}
        if self._tools and all(ranked[0][0] >= _CLEAR for ranked in ranks):
            for specialist in self._specialists:
                names = {tool.name for tool in specialist.tools}
                is_built_in = all(tool.examples for tool in self._tools)  # another tool may hold a value that it needs
                if wanted <= names and (is_built_in or wanted <= self.computing):
                    return specialist, [tool for tool in self._assistant.tools if tool.name in names]
        return self._assistant, self._assistant.tools

    def needs_plan(self, request: str) -> bool:
        """Something has to be looked up, and then worked on or passed on. One agent manages all else by itself."""
        others = [tool for tool in self._tools if tool.name not in self.computing]
        if len(request) > _MOST_CHARACTERS or not others or is_conditional(request):
            return False
        fit, closest = self._relevance.ranked(others, request)[0]
        numeric = [field.get("items", field).get("type") for _, field in fields(closest.parameters)]
        takes_numbers = bool({"number", "integer"} & {*numeric}) and not acts(closest)

        asks_amount = re.search(r"(?:^|[.,] )(?:how (?:much|many)|what)\b", request, re.I)

        def is_job(clause: str) -> bool:
            text = in_digits(re.sub(r"(?i)\bone\b|\S*[A-Z]\S*\d\S*|\d+[-:/]\d[\d:/-]*", " ", clause))
            given = [figure for figure in figures(text) if figure.unit not in _TIMES]
            if len(given) > 1 and self._relevance.ranked(self._tools, clause)[0][1].name in self.computing:
                return len(stems(text)) > 5 and not is_question(clause)  # its numbers are all there
            has_factor = given and asks_amount and not deed(clause)
            return bool(_CARRIES.search(clause) or ((_COMPUTES.search(clause) or has_factor) and not takes_numbers))

        return fit >= _RELATED and any(map(is_job, clauses(request)))
