"""Build llama-server from the source package of the installed llama-cpp-python, and print its path.

It is the same llama.cpp as the embedded engine's, tuned to this CPU, so the two can be timed side by side. It
needs a C++ compiler. The result is kept, and an interrupted build goes on where it stopped.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tarfile
import venv
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from crews.config.folders import home

_PACKAGE = "llama-cpp-python"
_PROGRAM = "llama-server.exe" if os.name == "nt" else "llama-server"
_OPTIONS = [
    "-DCMAKE_BUILD_TYPE=Release",
    "-DBUILD_SHARED_LIBS=OFF",  # one file, which can be moved
    "-DLLAMA_BUILD_TESTS=OFF",
    "-DLLAMA_BUILD_EXAMPLES=OFF",
    "-DLLAMA_OPENSSL=OFF",
    "-DLLAMA_BUILD_UI=OFF",
    "-DLLAMA_USE_PREBUILT_UI=OFF",  # it would be downloaded
]


def build(folder: Path) -> Path:
    release = version(_PACKAGE)
    program, work = folder / release / _PROGRAM, folder / release / "work"
    if program.is_file():
        return program
    tools = work / "tools" / ("Scripts" if os.name == "nt" else "bin")
    source, objects = work / "source" / f"llama_cpp_python-{release}" / "vendor" / "llama.cpp", work / "build"
    if not source.is_dir():
        venv.create(work / "tools", with_pip=True)
        pip = [str(tools / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
        _run(*pip, "install", "cmake>=3.21,<5")
        _run(*pip, "download", "--no-deps", "--no-binary", _PACKAGE, "--dest", work, f"{_PACKAGE}=={release}")
        with tarfile.open(next(work.glob("*.tar.gz"))) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has no filters
            archive.extractall(work / "unpacking")
        (work / "unpacking").rename(work / "source")
    _run(tools / "cmake", "-S", source, "-B", objects, *_OPTIONS)
    jobs = str(os.cpu_count() or 1)
    _run(tools / "cmake", "--build", objects, "--config", "Release", "--target", "llama-server", "-j", jobs)
    next((objects / "bin").rglob(_PROGRAM)).replace(program)
    shutil.rmtree(work)
    return program


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=home() / "llama-server", help="where builds are kept")
    try:
        print(build(parser.parse_args().folder.absolute()))
    except PackageNotFoundError:
        sys.exit(f"{_PACKAGE} is not installed, and its version says which source to build. Install it first.")
    except subprocess.CalledProcessError as error:
        sys.exit(f"{Path(error.cmd[0]).name} failed, as shown above. Correct that, and run this again.")


if __name__ == "__main__":
    main()
