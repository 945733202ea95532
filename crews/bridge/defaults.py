"""Mending what crewAI has no setting for: defaults that go to OpenAI, a double count and a false warning."""

from functools import cache
from typing import Any

import crewai.agent.core
import crewai.crew
from crewai import Agent, BaseLLM, Crew
from crewai.events import crewai_event_bus
from crewai.events.types.agent_events import AgentExecutionErrorEvent
from crewai.knowledge.storage import knowledge_storage
from crewai.memory import unified_memory
from crewai.rag.config import utils as rag
from crewai.rag.embeddings.providers.custom.custom_provider import CustomProvider
from crewai.rag.embeddings.providers.custom.embedding_callable import CustomEmbeddingFunction
from crewai.types.usage_metrics import UsageMetrics
from crewai.utilities.llm_utils import create_llm
from crewai.utilities.planning_handler import CrewPlanner

from crews.bridge.outcomes import Ended
from crews.config.folders import own_variable
from crews.errors import EngineError
from crews.models.loading import open_embedder


class LocalEmbedding(CustomEmbeddingFunction):
    def __call__(self, input: Any) -> Any:
        embedder = open_embedder()
        if embedder is None:
            raise EngineError("Memory and knowledge need the embedder. Run `crews models pull` when online.")
        return list(embedder.embed([input] if isinstance(input, str) else input))

    # Older crewAI keeps knowledge in Chroma, which asks for these.
    def name(self) -> str:
        return "local-crews"

    def is_legacy(self) -> bool:
        return True


_newest: list[BaseLLM] = []  # the LocalLLM that stands in wherever no model is named


class _Planner(CrewPlanner):
    def __init__(self, tasks: list[Any], planning_agent_llm: Any = None) -> None:
        super().__init__(tasks, planning_agent_llm or _newest[0])


def _agent_llm(value: Any) -> Any:
    is_named = value is not None or any(map(own_variable, ("MODEL", "MODEL_NAME", "OPENAI_MODEL_NAME")))
    return create_llm(value) if is_named else _newest[0]


_crewai_memory_llm = vars(unified_memory.Memory)["_llm"].fget


def _memory_llm(memory: unified_memory.Memory) -> Any:
    return _crewai_memory_llm(memory) if "llm" in memory.model_fields_set else _newest[0]


def _is_local(llm: Any) -> bool:
    return getattr(llm, "llm_type", None) == "local"


@cache
def _local_knowledge() -> Any:
    embedder = CustomProvider(embedding_callable=LocalEmbedding)
    return knowledge_storage.KnowledgeStorage(embedder=embedder)._get_client()


def _knowledge_client() -> Any:
    return rag.get_rag_client() if rag._rag_context.get() else _local_knowledge()


_crewai_usage = Crew.calculate_usage_metrics


def _usage_counted_once(crew: Crew) -> UsageMetrics:
    """crewAI adds an LLM's totals once for each agent that shares it."""
    total, seen = _crewai_usage(crew), set()
    llms: list[Any] = [agent.llm for agent in (*crew.agents, crew.manager_agent) if agent and _is_local(agent.llm)]
    for llm in llms:
        if id(llm._token_usage) in seen:
            total.add_usage_metrics(UsageMetrics(**{name: -count for name, count in llm._token_usage.items()}))
        seen.add(id(llm._token_usage))
    return total


_crewai_check = Agent._check_execution_error


def _check_error(agent: Agent, error: Exception, task: Any) -> None:
    """crewAI lets our outcomes pass without closing the agent's event, and then warns about that on stdout."""
    if isinstance(error, Ended):
        crewai_event_bus.emit(agent, event=AgentExecutionErrorEvent(agent=agent, task=task, error=str(error)))
    _crewai_check(agent, error, task)


def use_local_defaults(llm: BaseLLM) -> None:
    """Whatever the user configures still wins."""
    _newest[:] = [llm]
    replacements = [
        (unified_memory, "_default_embedder", LocalEmbedding),
        (unified_memory.Memory, "_llm", property(_memory_llm)),
        (crewai.agent.core, "create_llm", _agent_llm),
        (knowledge_storage, "get_rag_client", _knowledge_client),
        (crewai.crew, "CrewPlanner", _Planner),
        (Crew, "calculate_usage_metrics", _usage_counted_once),
        (Agent, "_check_execution_error", _check_error),
    ]
    for owner, name, replacement in replacements:
        setattr(owner, name, replacement)
