"""Moved."""

from crews.models.store.download import download

__all__ = ["download"]
