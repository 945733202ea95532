"""Moved."""

from crews.models.conversion.gguf_tokens import write_sentencepiece

__all__ = ["write_sentencepiece"]
