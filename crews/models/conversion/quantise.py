"""Quantising with llama.cpp. It is one long native call, so it runs in a process that Ctrl-C can end."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from crews.errors import EngineError
from crews.models import stop
from crews.models.library import llama
from crews.progress import progress


def quantise(source: Path, target: Path, quant: str, name: str, expected_size: int) -> None:
    command = [sys.executable, "-m", __name__, str(source.absolute()), str(target.absolute()), quant]
    root = Path(__file__).parents[3]  # `-m` imports from the working directory, and the user's is not trusted
    with (
        progress(f"Quantising {name} to {quant.upper()}", expected_size) as advance,
        subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as child,
    ):
        try:
            shown = 0
            while child.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(0.2)
                stop.check()
                written = target.stat().st_size if target.exists() else 0
                advance(written - shown)
                shown = written
        finally:
            child.kill()
            child.wait()
    if child.returncode:
        raise EngineError(
            f"llama.cpp could not quantise {name} to {quant.upper()} (exit code {child.returncode}). "
            "Check that the weights are intact, and that there is free disk space and memory."
        )


def _exit_with_parent() -> None:
    os.read(0, 1)  # returns when the pipe closes, even after kill -9
    os._exit(1)


def _main(source: str, target: str, quant: str) -> int:
    library = llama()
    # Only now: on Windows, loading a library can wait for a pending read of stdin.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    options = library.llama_model_quantize_default_params()
    options.ftype = getattr(library, f"LLAMA_FTYPE_MOSTLY_{quant.upper()}")
    return int(library.llama_model_quantize(source.encode(), target.encode(), options))


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
