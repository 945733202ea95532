"""Ask your own documents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crews.documents.answer import Answer
    from crews.documents.evaluation import evaluate
    from crews.documents.library import Documents

__all__ = ["Answer", "Documents", "evaluate"]

# Loaded on first use, so that the database helpers can be imported alone.
_HOMES = {"Answer": "answer", "Documents": "library", "evaluate": "evaluation"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'crews.documents' has no attribute {name!r}")
    return getattr(import_module(f"crews.documents.{_HOMES[name]}"), name)
