"""crewAI agents that really call their tools, on a local model."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from crews.config.privacy import keep_local

keep_local()

if TYPE_CHECKING:
    from crews.bridge.llm import LocalLLM
    from crews.bridge.outcomes import Failed, NeedsInput
    from crews.bridge.running import RunResult, run
    from crews.calling.result import Result
    from crews.errors import CrewsError

__all__ = ["CrewsError", "Failed", "LocalLLM", "NeedsInput", "Result", "RunResult", "run"]

# crewAI takes seconds to import, so these load on first use.
_HOMES = {
    "CrewsError": "errors",
    "Failed": "bridge.outcomes",
    "LocalLLM": "bridge.llm",
    "NeedsInput": "bridge.outcomes",
    "Result": "calling.result",
    "RunResult": "bridge.running",
    "run": "bridge.running",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'crews' has no attribute {name!r}")
    return getattr(import_module(f"crews.{_HOMES[name]}"), name)
