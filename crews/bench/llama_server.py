"""Start llama-server on this machine for the length of a run."""

import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from crews.config.settings import Settings
from crews.errors import EngineError, UsageError
from crews.models import store
from crews.progress import progress


@contextmanager
def llama_server(program: Path | None, settings: Settings, threads: int) -> Iterator[tuple[str, store.ModelFile]]:
    """Its address, and the file that it runs: the one that the embedded engine would."""
    executable = shutil.which(str(program.absolute()) if program else "llama-server")
    if not executable:
        problem = f"{program} is not a program" if program else "llama-server is not on PATH"
        raise UsageError(f"This arm needs a server, and {problem}. Give --llama-server or --base-url.")
    file = store.fetch(settings.model, settings.context_size)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = {"model": file.path, "alias": file.name, "host": "127.0.0.1", "port": port, "parallel": 1}
    options |= {"ctx-size": settings.context_size, "threads": threads, "cache-ram": settings.prompt_cache_mb}
    command = [executable, "--jinja", *(str(part) for k, v in options.items() for part in (f"--{k}", v))]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            if not _comes_up(process, port, settings.stall_seconds):
                log.seek(0)
                last = " ".join(log.read().decode(errors="replace").splitlines()[-2:])
                raise EngineError(f"llama-server did not start ({last}). Start it yourself, and give --base-url.")
            yield f"http://127.0.0.1:{port}/v1", file
        finally:
            process.kill()  # it holds nothing to save, and a polite stop waits for the reply in hand
            process.wait()


def _comes_up(process: "subprocess.Popen[bytes]", port: int, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    with progress("Starting llama-server"), httpx.Client(trust_env=False) as client:
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if client.get(f"http://127.0.0.1:{port}/health").is_success:
                    return True
            time.sleep(0.05)
    return False
