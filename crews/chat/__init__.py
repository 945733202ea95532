"""Conversations with a crew, which are stored and remembered."""

from typing import TYPE_CHECKING, Any

from crews.chat.records import Exchange, Listed, Memory
from crews.chat.store import conversations, delete

if TYPE_CHECKING:
    from crews.chat.conversation import Conversation

__all__ = ["Conversation", "Exchange", "Listed", "Memory", "conversations", "delete"]


def __getattr__(name: str) -> Any:
    if name != "Conversation":
        raise AttributeError(f"module 'crews.chat' has no attribute {name!r}")
    from crews.chat.conversation import Conversation  # late, so that a listing does not wait for crewAI

    return Conversation
