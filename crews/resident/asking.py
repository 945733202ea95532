"""One question to a ready crew, in this process: the command's own, or the resident one."""

import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from importlib import import_module
from typing import Any

from crews.config.settings import Settings, load_settings
from crews.models.engine import Engine

Chosen = dict[str, Any]  # the settings that the command's options give


def ask(
    name: str, question: str, chosen: Chosen, on_text: Callable[[str], None] | None, briefly: bool = False
) -> dict[str, Any]:
    """`briefly`: the process ends after this question."""
    crew = build(name, chosen, briefly)
    from crews.bridge.running import run

    return asdict(run(crew, {"question": question}, on_text=on_text))


def build(name: str, chosen: Chosen, briefly: bool = False) -> Any:
    """The models load in native code on one core, while Python imports crewAI on another."""
    with _starting(), ThreadPoolExecutor(1) as background:
        engine = background.submit(_open_models, load_settings(**chosen), briefly)
        import crews.ready  # noqa: F401
        from crews.bridge.llm import LocalLLM

        return import_module(f"crews.{name}").build(LocalLLM(engine=engine.result(), **chosen))


def _open_models(settings: Settings, briefly: bool) -> Engine:
    from crews.calling.english.intent import need
    from crews.models.loading import open_embedder, open_engine

    engine = open_engine(settings, briefly=briefly)
    need(open_embedder(), "")  # its first use embeds the examples that it is fitted on
    return engine


@contextmanager
def _starting() -> Iterator[None]:
    is_first, interval = "crewai" not in sys.modules, sys.getswitchinterval()
    gc.disable()  # the import's objects never die, and the collector would go over them again and again
    sys.setswitchinterval(0.0002)  # or the loader waits 5 ms for Python's lock at each of a thousand log lines
    try:
        yield
    finally:
        if is_first:
            gc.freeze()
        gc.enable()
        sys.setswitchinterval(interval)
