"""Where things are kept, and which variables are the user's own."""

import os
import tempfile
from pathlib import Path

import platformdirs
from dotenv import dotenv_values, find_dotenv

from crews.errors import CrewsError, UsageError


def dotenv() -> dict[str, str | None]:
    """The nearest `.env`, which belongs to the working directory and so is not trusted."""
    try:
        return dotenv_values(path := find_dotenv(usecwd=True), encoding="utf-8-sig")
    except OSError:
        return {}
    except UnicodeError:
        raise UsageError(f"{path} is not text in UTF-8. Save it so.") from None


def own_variable(name: str) -> str | None:
    """An environment variable, unless it got there from `.env`, which crewAI loads when it is imported."""
    value = os.environ.get(name)
    try:
        return value if value and value != dotenv().get(name) else None
    except UsageError:  # then crewAI cannot have loaded it either
        return value


def home() -> Path:
    """The folder for all that we store."""
    chosen = own_variable("CREWS_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("local-crews", False)


def require_writable(folder: Path | None = None) -> None:
    """By default crewAI's folder in the home. crewAI would meet a read-only or full one deep inside a run."""
    folder = folder or Path(os.environ["CREWAI_STORAGE_DIR"])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b".")
    except OSError as error:
        remedy = "Check its permissions and the free disk space, or set CREWS_HOME to another folder."
        raise CrewsError(f"Cannot write to {folder}: {error.strerror}. {remedy}") from None


def private_folder(name: str) -> Path:
    """A folder in the home that only this user can read."""
    folder = home() / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def config_files(name: str) -> list[Path]:
    """The places of a configuration file, weakest first: the user's folder, then the workspace."""
    return [platformdirs.user_config_path("local-crews", False) / name, Path.cwd() / "config" / name]
