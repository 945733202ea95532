"""`crews doctor`: what this machine has, and what is wrong with it."""

import platform
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from crews.cli.options import BaseUrl, Model
from crews.cli.terminal import FAILED, explained, say
from crews.errors import CrewsError, EngineError, UsageError

if TYPE_CHECKING:
    from crews.config.settings import Settings

Approve = Annotated[str | None, typer.Option(metavar="URL", help="Let a workspace's files name this address.")]


def doctor(model: Model = None, base_url: BaseUrl = None, approve: Approve = None) -> None:
    """Check the CPU, memory, engine, model, model servers and tools. Nothing is downloaded."""
    from crews.config import approval
    from crews.config.settings import load_settings

    if approve:
        approval.approve(approve)
        say(f"Approved {approve}.")
        return
    settings = load_settings(model=model, base_url=base_url)
    checks: dict[str, Callable[[Settings], str]] = {"CPU": _cpu, "Memory": _memory, "Servers": _servers}
    uses_server = settings.base_url or (not settings.model and _has_server(settings))
    checks |= {"Model": _served_model} if uses_server else {"Engine": _engine, "Model": _model}
    checks |= {"Embedder": _embedder, "Home": _home, "Tools": _tools}
    is_well = True
    for name, check in checks.items():
        try:
            mark, finding = "ok", check(settings)
        except (CrewsError, OSError) as error:
            mark, finding, is_well = "FAIL", explained(error)[0], False
        say(f"{mark:4} {name:8} {finding}")
    sys.exit(0 if is_well else FAILED)


def _tools(settings: "Settings") -> str:
    """A tool that is not set up is no fault."""
    from crews.config.descriptions import built_in, overrides
    from crews.tools import how_to_enable

    overrides()  # a mistake in the user's tools.yaml shows here
    remedies = {name: how_to_enable(name) for name in built_in()}
    if unknown := set(settings.tools_off) - set(remedies):
        raise UsageError(f"The setting tools_off names {min(unknown)!r}. The tools: {', '.join(remedies)}.")
    lines = [f"off  Tool     {name}: {remedy}" for name, remedy in remedies.items() if remedy]
    return "\n".join([", ".join(name for name, remedy in remedies.items() if not remedy) or "none", *lines])


def _cpu(settings: "Settings") -> str:
    from crews.models.embedded import default_threads

    threads = settings.threads or default_threads()
    return f"{platform.machine()}, {threads} threads, {platform.system()}, Python {platform.python_version()}"


def _memory(_: "Settings") -> str:
    from crews.models import memory

    return f"{memory.gigabytes(memory.total())}, of which {memory.gigabytes(memory.free())} is free"


def _engine(_: "Settings") -> str:
    from crews.models.library import llama

    info = llama().llama_print_system_info().decode()
    fast = [name for name in ("AVX2", "AVX512", "NEON", "DOTPROD", "Metal", "MTL") if name in info]
    if not fast:
        raise EngineError(
            "llama-cpp-python was built without AVX2 or NEON, so it will be very slow. "
            "Build it on this machine (see docs/install.md)."
        )
    return f"llama-cpp-python {llama().__version__} with {', '.join(fast)}"


def _model(settings: "Settings") -> str:
    from crews.models import catalogue, memory, store

    if file := store.find(settings.model):
        memory.check(file.name, file.path, settings.context_size)
        need = memory.gigabytes(memory.need(file.path, settings.context_size))
        return f"{file.name} at {file.path}; it needs {need} of memory"
    if not settings.model:
        memory.check(catalogue.DEFAULT.name, catalogue.DEFAULT, settings.context_size)
    name = settings.model or catalogue.DEFAULT.name
    return f"{name} is not on disk yet. The first question fetches it, and so does `crews models pull {name}`."


def _served_model(settings: "Settings") -> str:
    from crews.models.loading import open_engine

    engine = open_engine(settings.model_copy(update={"fallback": None}))
    return f"{engine.name}, on a server, with a window of {engine.context_size} tokens"


def _has_server(settings: "Settings") -> bool:
    from crews.models.servers.discovery import usable

    return usable(settings.server_ports) is not None


def _servers(settings: "Settings") -> str:
    from crews.models.servers.discovery import discover

    ports = ", ".join(map(str, settings.server_ports)) or "none"
    return "; ".join(map(str, discover(settings.server_ports))) or f"none found (ports: {ports})"


def _home(_: "Settings") -> str:
    from crews.config.folders import home, require_writable

    require_writable(home())
    return str(home())


def _embedder(_: "Settings") -> str:
    from crews.models import store

    return str(store.find_embedder() or "not on disk yet; it comes with the first question")
