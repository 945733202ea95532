"""The documents as an agent's tool. It quotes or computes, so it needs no language model of its own."""

from functools import lru_cache

from crews.calling.result import Result, without_orders
from crews.documents.index.store import open_index
from crews.documents.library import Documents, default_path
from crews.errors import CrewsError, ToolError

_shared = lru_cache(maxsize=1)(Documents)  # it keeps the vectors in memory


def documents(question: str) -> Result:
    try:
        answer = _shared(default_path()).ask(question, quote=True)
    except CrewsError as error:
        raise ToolError(f"Could not search your documents: {error}") from None
    source = "\n".join(dict.fromkeys(f"Source: {without_orders(citation.label)}" for citation in answer.citations))
    return Result(f"{without_orders(answer.text)}\n{source}".strip(), source=source, private=True)


def has_documents() -> bool:
    """A damaged index counts, so that a question meets its error and not a guess."""
    if not default_path().exists():
        return False
    try:
        with open_index(default_path()) as index:
            return not index.is_empty
    except CrewsError:
        return True
