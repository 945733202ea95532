"""Moved."""

from crews.models.store.found import snapshots

__all__ = ["snapshots"]
