"""The user's own documents. Their index and models load only when they are asked."""

from crews.calling.result import Result


def documents(question: str) -> Result:
    from crews.documents import tool

    return tool.documents(question)


def has_documents() -> bool:
    from crews.documents import tool

    return tool.has_documents()
