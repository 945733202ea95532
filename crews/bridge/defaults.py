"""Local stand-ins for everything that crewAI would send to OpenAI when nothing is configured."""

from functools import cache
from typing import Any

import crewai.agent.core
import crewai.crew
import wrapt
from crewai import BaseLLM
from crewai.agent.spreadsheet_inputs import SpreadsheetInputs
from crewai.knowledge.storage import factory, knowledge_storage
from crewai.memory import unified_memory
from crewai.rag.config import utils as rag
from crewai.rag.embeddings.providers.custom.custom_provider import CustomProvider
from crewai.rag.embeddings.providers.custom.embedding_callable import CustomEmbeddingFunction
from crewai.utilities import llm_utils
from crewai.utilities.converter import Converter
from crewai.utilities.planning_handler import CrewPlanner

from crews.bridge.knowledge import Passages, embed
from crews.bridge.mends import is_local, mend_crewai
from crews.bridge.planning import LocalPlanner
from crews.config.folders import own_variable

_stand_in: dict[str, BaseLLM] = {}  # the "newest" LocalLLM, and the one that the user has "chosen"
_crewai_default_llm = llm_utils._llm_via_environment_or_fallback
_crewai_memory_llm = vars(unified_memory.Memory)["_llm"].fget
_crewai_to_json = Converter.to_json


class LocalEmbedding(CustomEmbeddingFunction):
    def __call__(self, input: Any) -> Any:
        return list(embed([input] if isinstance(input, str) else input))

    # Chroma asks for these.
    def name(self) -> str:
        return "local-crews"

    def is_legacy(self) -> bool:
        return True


def stand_in(llm: BaseLLM, *, is_chosen: bool = False) -> None:
    """Make `llm` the model wherever none is named. A model or embedder that the user passes still wins."""
    _stand_in["chosen" if is_chosen else "newest"] = llm
    _install()


def _llm() -> BaseLLM:
    return _stand_in.get("chosen") or _stand_in["newest"]


def _default_llm() -> Any:
    """For agents, evaluators, a Flow's human feedback, and crewAI's chat."""
    is_named = "chosen" not in _stand_in and any(map(own_variable, ("MODEL", "MODEL_NAME", "OPENAI_MODEL_NAME")))
    return _crewai_default_llm() if is_named else _llm()


def _memory_llm(memory: unified_memory.Memory) -> Any:
    return _crewai_memory_llm(memory) if "llm" in memory.model_fields_set else _llm()


def _planner(tasks: list[Any], planning_agent_llm: Any = None) -> CrewPlanner:
    llm = planning_agent_llm or _llm()
    return (LocalPlanner if is_local(llm) else CrewPlanner)(tasks, llm)


def _to_json(converter: Converter, current_attempt: int = 1) -> Any:
    """crewAI would go past the LLM, to a client for its provider."""
    if is_local(converter.llm):
        return converter.to_pydantic().model_dump_json()
    return _crewai_to_json(converter, current_attempt)


def _knowledge_storage(embedder: Any, _collection: str | None) -> Passages | None:
    return None if embedder or rag._rag_context.get() else Passages()


@cache
def _local_index() -> Any:
    embedder = CustomProvider(embedding_callable=LocalEmbedding)
    return knowledge_storage.KnowledgeStorage(embedder=embedder)._get_client()


def _index_client() -> Any:
    return rag.get_rag_client() if rag._rag_context.get() else _local_index()


def _localise_rag_tools(module: Any) -> None:
    module.default_embedding_function = LocalEmbedding  # it may have imported OpenAI's already
    configure = module.RagTool._create_provider_config

    def with_local_embedder(provider: str, config: dict[str, Any], embedder: Any) -> Any:
        is_unset = embedder is None and provider == "chromadb" and "embedding_function" not in config
        return configure(provider, config, LocalEmbedding() if is_unset else embedder)

    module.RagTool._create_provider_config = staticmethod(with_local_embedder)


@cache
def _install() -> None:
    replacements = [
        (llm_utils, "_llm_via_environment_or_fallback", _default_llm),
        (unified_memory, "_default_embedder", LocalEmbedding),
        (unified_memory.Memory, "_llm", property(_memory_llm)),
        (knowledge_storage, "get_rag_client", _index_client),
        (rag, "default_embedding_function", LocalEmbedding),
        (crewai.crew, "CrewPlanner", _planner),
        # With its extra `spreadsheets`, crewAI would download any such URL in a task's text, with no tool call.
        (crewai.agent.core, "read_spreadsheet_inputs", lambda _text: SpreadsheetInputs()),
        (Converter, "to_json", _to_json),
    ]
    for owner, name, replacement in replacements:
        setattr(owner, name, replacement)
    if factory._factory is None:
        factory.set_knowledge_storage_factory(_knowledge_storage)
    # crewai-tools takes seconds to import, so it is changed only if the user imports it.
    wrapt.register_post_import_hook(_localise_rag_tools, "crewai_tools.tools.rag.rag_tool")
    mend_crewai()
