"""Moved."""

from crews.models.embedded.sequences import shared_length

__all__ = ["shared_length"]
