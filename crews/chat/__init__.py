"""Conversations with a crew, which are stored and remembered."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crews.chat.conversation import Conversation
    from crews.chat.records import Exchange, Listed, Memory
    from crews.chat.store import conversations, delete

__all__ = ["Conversation", "Exchange", "Listed", "Memory", "conversations", "delete"]

# Listing conversations should not wait for crewAI, so these load on first use.
_HOMES = {
    "Conversation": "conversation",
    "Exchange": "records",
    "Listed": "records",
    "Memory": "records",
    "conversations": "store",
    "delete": "store",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'crews.chat' has no attribute {name!r}")
    return getattr(import_module(f"crews.chat.{_HOMES[name]}"), name)
