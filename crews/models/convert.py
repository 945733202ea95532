"""Moved."""

from crews.models.conversion.convert import Config, shapes, write_headers, write_shape

__all__ = ["Config", "shapes", "write_headers", "write_shape"]
