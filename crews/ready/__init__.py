"""Crews built from YAML: the ready ones, and the user's own."""

import os
from pathlib import Path
from typing import Any

from crewai import BaseLLM, Crew

from crews.config.crew_files import own_crew, ready_crew
from crews.ready.building import build


def assemble(name: str, llm: BaseLLM | None, **options: Any) -> Crew:
    """A ready crew, with the user's overrides. The options are the Crew's."""
    return build(ready_crew(name), llm, **options)


def load_crew(path: str | os.PathLike[str], llm: BaseLLM | None = None) -> Crew:
    """The crew of a crew file. `llm` serves every agent that names no model."""
    file = own_crew(Path(path))
    crew = build(file, llm)
    crew.before_kickoff_callbacks.append(lambda inputs: file.crew.inputs | inputs)
    return crew
