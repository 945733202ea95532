"""Set up .venv if that is needed, and run `crews` in it.

    python3 scripts/start.py ask "What is 12345 + 54321?"   any `crews` command
    python3 scripts/start.py test [PYTEST OPTIONS]          the tests
    python3 scripts/start.py                                only set up

Put one of these first to choose the engine. The choice is remembered.

    --embedded      run models in this process; needs a C++ compiler (the default on Linux and macOS)
    --server-only   use LM Studio, Ollama or llama-server; needs no compiler (the default on Windows)
"""

# This runs before anything is installed: standard library only, and Python 3.8 upwards.
from __future__ import annotations

import hashlib
import itertools
import json
import os
import platform
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parent.parent
WINDOWS, MAC = os.name == "nt", platform.system() == "Darwin"
SCRIPTS, EXE = ("Scripts", ".exe") if WINDOWS else ("bin", "")
VENV, BOOTSTRAP = ROOT / ".venv", ROOT / ".venv-uv"
PYTHON, CREWS = VENV / SCRIPTS / f"python{EXE}", VENV / SCRIPTS / f"crews{EXE}"
STAMP = VENV / "start.json"
ENGINE = "llama-cpp-python"
EXTRAS = "crewai-tools,langchain,stocks,sandbox,ui"
MODES = {"--embedded": True, "--server-only": False}
MINORS = (13, 14)  # of Python 3, as in pyproject.toml


def pinned(package: str) -> str:
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8-sig")
    return str(re.findall(rf"^{package}==(\S+)", pins, re.MULTILINE)[0])


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def step(label: str, remedy: str, *command: str | Path) -> None:
    """Run one long step behind a spinner. Its output is shown only if it fails."""
    live, started = sys.stderr.isatty(), time.monotonic()
    if not live:
        print(f"{label}...", file=sys.stderr, flush=True)
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            for frame in itertools.cycle("|/-\\"):
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
                mark = {None: frame, 0: "+"}.get(process.returncode, "x")
                if live:
                    minutes, seconds = divmod(int(time.monotonic() - started), 60)
                    line = f"{mark} {minutes}:{seconds:02} {label}"[: shutil.get_terminal_size().columns - 1]
                    print(f"\r{line}", end="", file=sys.stderr, flush=True)
                if process.returncode is not None:
                    break
        finally:
            process.terminate()
            if live:
                print(file=sys.stderr)
        if process.returncode:
            log.seek(0)
            tail = "\n".join(log.read().decode(errors="replace").splitlines()[-40:])
            sys.exit(f"{tail}\n\nThat step failed. {remedy}")


def find_uv() -> str | Path:
    """Our own copy of uv, at the tested version. A uv on PATH serves a Python that cannot install one."""
    folder = BOOTSTRAP / pinned("uv")
    own = folder / "bin" / f"uv{EXE}"  # `pip --target` says bin on Windows too
    if succeeds(own, "--version"):
        return own
    python: str | Path = sys.executable
    if not find_spec("pip"):
        python = BOOTSTRAP / "pip" / SCRIPTS / f"python{EXE}"
        if not succeeds(sys.executable, "-m", "venv", BOOTSTRAP / "pip"):
            return shutil.which("uv") or sys.exit(
                "This Python has neither pip nor ensurepip, and uv is not on PATH. Install one of them. "
                "On Debian or Ubuntu: sudo apt install python3-venv"
            )
    os.environ.update(PIP_USER="0", PIP_REQUIRE_VIRTUALENV="0")  # either would refuse --target
    install = ["-m", "pip", "install", "--upgrade", "--only-binary=uv", f"uv=={pinned('uv')}"]
    step("Fetching the installer, uv", "Check the network.", python, *install, "--target", folder)
    return own


def make_venv(uv: str | Path) -> None:
    if not VENV.exists():
        # uv takes an installed Python if one fits, and downloads one only otherwise.
        wanted = (ROOT / ".python-version").read_text(encoding="utf-8-sig").strip()
        step("Making .venv", f"Install Python {wanted}, and run this again.", uv, "venv", "--python", wanted, VENV)
    if not succeeds(PYTHON, "-c", f"import sys; sys.exit(sys.version_info[1] not in {MINORS})"):
        versions = " or ".join(f"3.{minor}" for minor in MINORS)
        sys.exit(f"{VENV} has no working Python {versions}. Delete that folder, and run this again.")


def require_compiler() -> None:
    if WINDOWS:  # Visual Studio's compiler is not on PATH, and CMake finds it by itself
        studio = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio")
        if any(studio.glob("*/*/VC")) or (studio / "Installer" / "vswhere.exe").exists():
            return
    chosen = shlex.split(os.environ.get("CXX", ""), posix=not WINDOWS)
    # Each is run, because macOS has a `c++` that only offers to install one.
    compilers = [chosen] if chosen else [["c++"], ["g++"], ["clang++"]]
    if any(succeeds(*compiler, "--version") for compiler in compilers):
        return
    how = {
        "Windows": 'Visual Studio Build Tools, with "Desktop development with C++"',
        "Darwin": "xcode-select --install",
    }.get(platform.system(), "sudo apt install build-essential, or sudo dnf install gcc-c++")
    sys.exit(
        f"The embedded engine needs a C++ compiler, and {'CXX names none' if chosen else 'none was found'}.\n"
        f"  Install one: {how}\n"
        "  Or use LM Studio, Ollama or llama-server: put --server-only first in this command.\n"
        "  Or use a prebuilt engine: see docs/install.md."
    )


def install(embedded: bool, dev: bool) -> None:
    if MAC and platform.machine() == "x86_64":
        sys.exit("crewAI's dependencies have no wheels for Intel Macs. On Apple silicon, use an arm64 Python.")
    built = f"llama_cpp_python-{pinned(ENGINE)}.dist-info"
    compiles = embedded and not any(VENV.glob(f"[Ll]ib/**/site-packages/{built}"))
    if compiles:
        require_compiler()
    uv = find_uv()
    make_venv(uv)
    remember({"version": 1, "embedded": embedded, "dev": dev})  # keeps the choice, if this is interrupted
    # Relative paths, as uv splits the values of some options at spaces.
    command: list[str | Path] = [uv, "pip", "install", "--python", PYTHON, "--compile-bytecode"]
    command += ["--constraints", "constraints.txt", *(["--group", "dev"] if dev else [])]
    command += ["--editable", f".[{EXTRAS}{',embedded' if embedded else ''}]"]
    (VENV / "engine.txt").write_text(ENGINE)
    without_engine = ["--excludes", f"{VENV.name}/engine.txt"] if compiles or not embedded else []
    remedy = "Check the network and the free disk space, and run this again."
    step("Installing the packages", remedy, *command, *without_engine)
    if compiles:
        remedy = "docs/install.md has two ways that need no compiler: --server-only, and a prebuilt engine."
        step(f"Compiling {ENGINE}, which takes minutes, once", remedy, *command)


def remember(state: dict[str, Any]) -> None:
    partial = STAMP.with_suffix(".partial")
    partial.write_text(json.dumps(state))
    partial.replace(STAMP)


def prepare(embedded: bool | None, dev: bool) -> bool:
    """Install unless the last install still holds. Return whether the engine is the embedded one."""
    last = {}
    with suppress(OSError, ValueError):
        last = json.loads(STAMP.read_text())
    if embedded is None:
        embedded = bool(last.get("embedded", not WINDOWS))
    dev = dev or bool(last.get("dev"))
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(b"\0".join([os.fsencode(ROOT), *inputs])).hexdigest()
    state = {"version": 1, "embedded": embedded, "dev": dev, "installed": digest}
    if state != last or not (PYTHON.exists() and CREWS.exists()):
        install(embedded, dev)
        remember(state)
    return embedded


def hand_over(*command: str | Path) -> NoReturn:
    """Become the command, so that Ctrl-C and the exit code are its own."""
    sys.stdout.flush()
    if not WINDOWS:
        os.execv(command[0], [str(part) for part in command])
    # Windows has no true exec. Ctrl-C reaches both processes, and this one waits for the other.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def test(embedded: bool, options: list[str]) -> NoReturn:
    os.chdir(ROOT)
    if not embedded:
        options = ["-p", "tests.without_engine", *options]
    for pull in [["models", "pull", "smollm2-1.7b"], ["docs", "pull"]] if embedded else []:
        if code := subprocess.call([str(CREWS), *pull]):  # offline once they are there
            sys.exit(code)
    hand_over(PYTHON, "-m", "pytest", *options)


def main(arguments: list[str]) -> None:
    mode = MODES[arguments.pop(0)] if arguments and arguments[0] in MODES else None
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        if CREWS.exists():
            hand_over(CREWS, "--help")
        return
    testing = arguments[:1] == ["test"]
    embedded = prepare(mode, dev=testing)
    if testing:
        test(embedded, arguments[1:])
    if arguments:
        hand_over(CREWS, *arguments)
    print(f"Ready: {CREWS}", file=sys.stderr)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"{error}. Check the path, its permissions and the free disk space.")
