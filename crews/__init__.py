"""crewAI agents that really call their tools, on a local model."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from crews.config.privacy import keep_local

keep_local()

if TYPE_CHECKING:
    from crews.bridge.foreign_tools import from_langchain
    from crews.bridge.llm import LocalLLM, use_local_defaults
    from crews.bridge.outcomes import Failed, NeedsInput
    from crews.bridge.running import RunResult, run
    from crews.bridge.tasks import GuidedTask
    from crews.calling.result import Result
    from crews.errors import CrewsError
    from crews.ready import load_crew

__all__ = [
    "CrewsError",
    "Failed",
    "GuidedTask",
    "LocalLLM",
    "NeedsInput",
    "Result",
    "RunResult",
    "from_langchain",
    "load_crew",
    "run",
    "use_local_defaults",
]

# crewAI takes seconds to import, so these load on first use.
_HOMES = {
    "CrewsError": "errors",
    "Failed": "bridge.outcomes",
    "GuidedTask": "bridge.tasks",
    "LocalLLM": "bridge.llm",
    "NeedsInput": "bridge.outcomes",
    "Result": "calling.result",
    "RunResult": "bridge.running",
    "from_langchain": "bridge.foreign_tools",
    "load_crew": "ready",
    "run": "bridge.running",
    "use_local_defaults": "bridge.llm",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'crews' has no attribute {name!r}")
    return getattr(import_module(f"crews.{_HOMES[name]}"), name)
