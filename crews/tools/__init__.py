"""The built-in tools, ready for a crewAI agent. Their descriptions are in crews/config/tools.yaml."""
# ruff: noqa: F405

from importlib import import_module
from typing import TYPE_CHECKING, Any

from crews.tools._setup import how_to_enable

if TYPE_CHECKING:
    from crews.tools._toolbox import *  # noqa: F403

__all__ = [
    "ALL",
    "available",
    "by_name",
    "calculator",
    "date_time",
    "documents",
    "generate_image",
    "how_to_enable",
    "line_chart",
    "run_python",
    "sort_list",
    "stock_history",
    "summator",
    "weather",
    "wikipedia",
    "wolfram_alpha",
]


def __getattr__(name: str) -> Any:
    """crewAI takes seconds to import, and `crews doctor`, tables and pictures do not need it."""
    if name not in __all__:
        raise AttributeError(f"module 'crews.tools' has no attribute {name!r}")
    return getattr(import_module("crews.tools._toolbox"), name)
