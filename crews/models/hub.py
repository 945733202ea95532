"""Moved."""

from crews.models.store.hub import Repository

__all__ = ["Repository"]
