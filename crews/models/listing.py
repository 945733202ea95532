"""Moved."""

from crews.models.store.listing import rows

__all__ = ["rows"]
