"""A crew file's entries as crewAI's objects."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from crewai import Agent, BaseLLM, Crew, Memory, Task, TaskOutput
from crewai.mcp import MCPServerHTTP, MCPServerStdio
from crewai.memory.utils import sanitize_scope_name
from crewai.tasks.conditional_task import ConditionalTask
from crewai.tasks.llm_guardrail import LLMGuardrail
from crewai.utilities.string_utils import sanitize_tool_name
from pydantic import ValidationError

from crews.bridge.ledger import Partial, recall
from crews.bridge.llm import LocalLLM
from crews.bridge.tasks import GuidedTask
from crews.calling.schemas import mistake
from crews.config.approval import require_approval
from crews.config.crew_entries import McpServer
from crews.config.crew_files import CrewFile
from crews.config.yaml_file import Steps, suggestion
from crews.errors import UsageError
from crews.ready.named import Named

_HOSTED = ("openai/", "gpt-", "anthropic/", "claude", "gemini", "groq/", "azure/", "bedrock/", "ollama/")
_OWN_TASK_FIELDS = {"agent", "context", "tools", "guardrail", "guardrails", "only_if_open"}


class _IfOpen(ConditionalTask, GuidedTask):
    """A conditional task that may also have required tools and examples."""


def build(file: CrewFile, llm: BaseLLM | None, **options: Any) -> Crew:
    return _Builder(file, llm or LocalLLM()).crew(options)


class _Builder:
    def __init__(self, file: CrewFile, llm: BaseLLM) -> None:
        self._file, self._entry, self._llm, self._named = file, file.crew, llm, Named(file)
        # crewAI keeps memories under the crew's name, and two files must not share them by accident.
        path = file.documents[-1][1].path.resolve()
        self._name = file.crew.name or f"{path.stem}-{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
        self._agents = {key: self._agent(key) for key in self._entry.agents}
        self._tasks: dict[str, Task] = {}
        for key in self._entry.tasks:
            self._tasks[key] = self._task(key)

    def crew(self, options: dict[str, Any]) -> Crew:
        entry = self._entry
        fields = entry.model_dump(include={"process", "memory", "planning", "verbose", "cache", "max_rpm"})
        if entry.process == "hierarchical":
            fields |= {"manager_agent": self._agents.get(entry.manager_agent), "manager_llm": self._llm}
        if entry.planning:
            fields["planning_llm"] = self._llm
        agents = [agent for key, agent in self._agents.items() if key != entry.manager_agent]
        sources = self._each(self._named.knowledge, entry.knowledge_sources, "knowledge_sources")
        with self._at("tasks"):
            fields |= {"name": self._name, "knowledge_sources": sources or None, "tracing": False} | options
            return Crew(agents=[*agents], tasks=list(self._tasks.values()), **fields)

    def _agent(self, key: str) -> Agent:
        entry, at = self._entry.agents[key], ("agents", key)
        fields = entry.model_dump(exclude_unset=True, exclude={"reasoning", "max_reasoning_attempts"})
        sources = self._each(self._named.knowledge, entry.knowledge_sources, *at, "knowledge_sources")
        if entry.llm.lower().startswith(_HOSTED):
            problem = f"{entry.llm!r} is not a local model. Remove the line, or give a name from `crews models list`."
            raise self._file.mistake((*at, "llm"), f"{problem} For Ollama and other servers, use --base-url.")
        fields |= {
            "backstory": entry.backstory,
            "planning": entry.planning or entry.reasoning,
            "llm": LocalLLM(entry.llm) if entry.llm else self._llm,
            "tools": self._tools(entry.tools, at),
            "mcps": self._each(self._mcp, entry.mcps, *at, "mcps") or None,
            "knowledge_sources": sources or None,
        }
        if entry.memory:
            scope = "/".join(map(sanitize_scope_name, ("agent", self._name, key)))
            fields["memory"] = Memory(llm=fields["llm"], root_scope=f"/{scope}")
        with self._at(*at):
            return Agent(**fields)

    def _mcp(self, server: McpServer) -> MCPServerHTTP | MCPServerStdio:
        if server.url:
            require_approval("an MCP server", server.url, "this line")
            return MCPServerHTTP(url=server.url)
        return MCPServerStdio(command=server.command, args=server.args, env=server.env or None)

    def _task(self, key: str) -> Task:
        entry, at = self._entry.tasks[key], ("tasks", key)
        fields: dict[str, Any] = {"name": key} | entry.model_dump(exclude_unset=True, exclude=_OWN_TASK_FIELDS)
        fields["tools"] = self._tools(entry.tools, at)
        if entry.agent or self._entry.process == "sequential":
            fields["agent"] = self._agents[entry.agent or next(iter(self._agents))]
        if entry.context is not None:
            fields["context"] = [self._tasks[name] for name in entry.context]
        for name in {"output_json", "output_pydantic"} & fields.keys():
            with self._at(*at, name):
                fields[name] = self._named.model(fields[name])
        checks = self._each(self._guardrail, [entry.guardrail] if entry.guardrail else [], *at, "guardrail")
        if checks := checks + self._each(self._guardrail, entry.guardrails, *at, "guardrails"):
            fields["guardrails"] = checks
        self._check_tool_names(key, fields)
        with self._at(*at):
            return _IfOpen(condition=_is_open, **fields) if entry.only_if_open else GuidedTask(**fields)

    def _guardrail(self, text: str) -> Callable[[TaskOutput], Any]:
        return LLMGuardrail(text, self._llm) if " " in text else self._named.function(text)

    def _check_tool_names(self, key: str, fields: dict[str, Any]) -> None:
        entry, agent = self._entry.tasks[key], fields.get("agent")
        doers = [agent] if agent and not agent.allow_delegation else list(self._agents.values())
        if any(doer.mcps for doer in doers):
            return  # a server's tools are known only once it runs
        offered = fields["tools"] or [tool for doer in doers for tool in doer.tools or ()]
        tools = {sanitize_tool_name(tool.name): tool for tool in offered}
        uses: list[tuple[Steps, str, Any]] = [
            (("required_tools", i), n, None) for i, n in enumerate(entry.required_tools)
        ]
        for number, example in enumerate(entry.examples):
            uses += [(("examples", number, "calls", i), c.tool, c.arguments) for i, c in enumerate(example.calls)]
        for steps, name, arguments in uses:
            if (tool := tools.get(sanitize_tool_name(name))) is None:
                hint = suggestion(name, tools, "agent's tools") or " Add it to the agent's `tools`."
                raise self._file.mistake(("tasks", key, *steps), f"the agent has no tool {name!r}.{hint}")
            if arguments is not None and (problem := mistake(arguments, tool.args_schema.model_json_schema())):
                raise self._file.mistake(("tasks", key, *steps), f"these are not arguments of {name} ({problem}).")

    def _tools(self, names: list[str], at: Steps) -> list[Any]:
        source = self._file.source((*at, "tools"))[0].path
        groups = self._each(lambda name: self._named.tools(name, source), names, *at, "tools")
        return list({tool.name: tool for group in groups for tool in group}.values())

    def _each(self, make: Callable[[Any], Any], items: list[Any], *steps: str | int) -> list[Any]:
        made = []
        for index, item in enumerate(items):
            with self._at(*steps, index):
                made.append(make(item))
        return made

    @contextmanager
    def _at(self, *steps: str | int) -> Iterator[None]:
        """Give a mistake its place in the file."""
        try:
            yield
        except UsageError as error:
            raise self._file.mistake(steps, str(error)) from None
        except ValidationError as error:
            found = error.errors()[0]
            problem = found["msg"].removeprefix("Value error, ").rstrip(".")
            raise self._file.mistake((*steps, *found["loc"][:1]), f"{problem}.") from None


def _is_open(output: TaskOutput) -> bool:
    return isinstance(recall(output.description, output.raw), Partial)
