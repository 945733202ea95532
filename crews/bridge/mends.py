"""Mending what crewAI has no setting for: swallowed failures, needless prompts, a double count, a false warning."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from crewai import Agent, Crew
from crewai.events import crewai_event_bus
from crewai.events.types.agent_events import AgentExecutionErrorEvent
from crewai.events.types.memory_events import MemoryRetrievalFailedEvent, MemorySaveFailedEvent
from crewai.knowledge.knowledge import Knowledge
from crewai.knowledge.storage.knowledge_storage import KnowledgeStorage
from crewai.types.usage_metrics import UsageMetrics

from crews.bridge import knowledge
from crews.bridge.foreign_tools import with_own_names
from crews.bridge.outcomes import Ended, Failed
from crews.bridge.templates import unplanned

_crewai_usage = Crew.calculate_usage_metrics
_crewai_check = Agent._check_execution_error
_crewai_query = Agent._get_knowledge_search_query
_crewai_executor = Agent.create_agent_executor
_crewai_mcp_tools = Agent.get_mcp_tools


def is_local(llm: Any) -> bool:
    return getattr(llm, "llm_type", None) == "local"


def _usage_counted_once(crew: Crew) -> UsageMetrics:
    """crewAI adds an LLM's totals once for each copy of it, though the copies share one count."""
    total, seen = _crewai_usage(crew), set()
    llms: list[Any] = [agent.llm for agent in (*crew.agents, crew.manager_agent) if agent and is_local(agent.llm)]
    for llm in {id(llm): llm for llm in llms}.values():
        if id(llm._token_usage) in seen:
            total.add_usage_metrics(UsageMetrics(**{name: -count for name, count in llm._token_usage.items()}))
        seen.add(id(llm._token_usage))
    return total


def _check_error(agent: Agent, error: Exception, task: Any) -> None:
    """crewAI lets our outcomes pass without closing the agent's event, and then warns about that on stdout."""
    if isinstance(error, Ended):
        crewai_event_bus.emit(agent, event=AgentExecutionErrorEvent(agent=agent, task=task, error=str(error)))
    _crewai_check(agent, error, task)


def _knowledge_query(agent: Agent, task_prompt: str, task: Any) -> str | None:
    """The task is the query. crewAI would spend a model turn on rewording it."""
    return unplanned(task.description) if is_local(agent.llm) else _crewai_query(agent, task_prompt, task)


async def _search_later(*args: Any, **kwargs: Any) -> Any:
    return await asyncio.to_thread(knowledge.search_index, *args, **kwargs)


def _mcp_tools(agent: Agent, mcps: list[Any]) -> list[Any]:
    if not is_local(agent.llm):
        return _crewai_mcp_tools(agent, mcps)
    try:
        return with_own_names(_crewai_mcp_tools(agent, mcps))
    except ConnectionError as error:
        raise Failed(f"{str(error).rstrip('.')}. Check the `mcps` of {agent.role.strip()}.") from error


def _executor(agent: Agent, *args: Any, **kwargs: Any) -> None:
    """An agent that joins a second crew would go on saving to the first one's memory."""
    _crewai_executor(agent, *args, **kwargs)
    if agent.agent_executor and isinstance(agent.crew, Crew) and is_local(agent.llm):
        agent.agent_executor.crew = agent.crew


def _copy_keeping(copy: Callable[[Any], Any], *names: str) -> Callable[[Any], Any]:
    """crewAI copies these fields by way of a dict, from which a LocalLLM cannot be made again."""

    def keeping(original: Any) -> Any:
        values = {name: getattr(original, name) for name in names}
        kept = {name: value for name, value in values.items() if is_local(getattr(value, "llm", value))}
        copied = copy(original.model_copy(update=dict.fromkeys(kept)) if kept else original)
        for name, value in kept.items():
            setattr(copied, name, value)
        return copied

    return keeping


def _warn_of_memory(_source: Any, event: Any) -> None:
    logging.getLogger("crews").warning("The crew's memory failed, and the work goes on without it: %s", event.error)


def mend_crewai() -> None:
    replacements = [
        (Crew, "calculate_usage_metrics", _usage_counted_once),
        (Crew, "copy", _copy_keeping(Crew.copy, "planning_llm", "chat_llm")),
        (Agent, "copy", _copy_keeping(Agent.copy, "memory", "planning_config")),
        (Agent, "_check_execution_error", _check_error),
        (Agent, "_get_knowledge_search_query", _knowledge_query),
        (Agent, "create_agent_executor", _executor),
        (Agent, "get_mcp_tools", _mcp_tools),
        (Knowledge, "add_sources", knowledge.add_sources),
        (KnowledgeStorage, "search", knowledge.search_index),
        (KnowledgeStorage, "asearch", _search_later),
    ]
    for owner, name, replacement in replacements:
        setattr(owner, name, replacement)
    for failure in (MemoryRetrievalFailedEvent, MemorySaveFailedEvent):
        crewai_event_bus.on(failure)(_warn_of_memory)
