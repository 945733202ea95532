"""Running a GGUF in this process, with llama.cpp."""

from crews.models.embedded.engine import Embedded, default_threads

__all__ = ["Embedded", "default_threads"]
