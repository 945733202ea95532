"""llama-cpp-python, imported late: people who use a model server need not have it."""

import ctypes
import os
from collections import deque
from functools import cache
from typing import Any

from crews.errors import EngineError

_ERROR_LEVEL = 4
_errors: deque[str] = deque(maxlen=3)


def _note(level: int, text: bytes, _: object) -> None:
    if level == _ERROR_LEVEL:
        _errors.append(text.decode(errors="replace").strip())


_log = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.c_char_p, ctypes.c_void_p)(_note)


@cache
def llama() -> Any:
    """The module, with its logging kept off the terminal."""
    # Long spinning buys nothing on an idle machine, and starves the other workers on a busy one.
    os.environ.setdefault("GOMP_SPINCOUNT", "3000")
    try:
        import llama_cpp
    except (ImportError, OSError, RuntimeError) as error:
        raise EngineError(
            f"The embedded engine cannot start: {error}. It needs llama-cpp-python, which compiles with a C++ "
            'compiler or comes prebuilt from its makers: run `uv pip install ".[embedded]"` in the clone, or '
            "`uv pip install llama-cpp-python` (see docs/install.md). Or start LM Studio, Ollama or llama-server, "
            "and set CREWS_BASE_URL."
        ) from error
    llama_cpp.llama_log_set(_log, None)
    llama_cpp.llama_backend_init()
    return llama_cpp


def last_errors() -> str:
    """Why the library's last call failed, in its own words."""
    text = "; ".join(_errors)
    _errors.clear()
    return text


def holding_the_lock(function: Any) -> Any:
    """A library function that keeps Python's lock, for tiny calls in a long loop.

    Giving it up costs more than such a call, and far more while another thread is importing crewAI.
    """
    return ctypes.PYFUNCTYPE(function.restype, *function.argtypes)(ctypes.cast(function, ctypes.c_void_p).value or 0)
