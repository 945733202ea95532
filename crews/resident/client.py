"""Starting, using and stopping the resident process. Nothing here imports crewAI or a model."""

import logging
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from crews.config.folders import config_files, dotenv, home, private_folder
from crews.config.settings import Settings
from crews.errors import EngineError
from crews.models import store
from crews.models.channel import (
    PACKAGE,
    Gone,
    Packet,
    Record,
    code_stamp,
    digest,
    exchange,
    read_record,
    record_path,
    result_of,
    stamp,
)
from crews.models.loading import to_download

# Variables that libraries read once, when they are imported or first used.
_READ_ONCE = re.compile(r"(?i)(CREWAI|HF|SSL|LC|XDG|PYTHON|GGML|G?OMP|YF|MPL).*|.*_(PROXY|CA_BUNDLE)|TZ|LANG")
_START_SECONDS = 30
_log = logging.getLogger("crews")


class Unavailable(EngineError):
    """No resident process took the request, so none of it has been done."""


def status() -> Packet | None:
    record = read_record()
    if not record or not _process(record):
        return None
    with suppress(Gone):
        if record.code == code_stamp():
            return {"state": "running", **result_of(record, do="status")}
        return {"state": "from another version", "pid": record.pid}
    return {"state": "not answering", "pid": record.pid}


def stop() -> bool:
    """Whether there was one to stop. Its memory is free when this returns."""
    record = read_record()
    if record and (process := _process(record)):
        with suppress(Gone):
            result_of(record, do="stop")
        _see_off(record, process)
        return True
    return False


def is_wanted(settings: Settings) -> bool:
    """It is set to start by itself, or was started by hand."""
    record = read_record()
    return bool(settings.resident_minutes or (record and _process(record))) and not must_download(settings)


def must_download(settings: Settings) -> bool:
    """The command does that itself, where its progress shows and Ctrl-C ends it."""
    return to_download(settings) is not None


def request(settings: Settings, on_text: Callable[[str], None] | None = None, **details: Any) -> Any:
    """Have a resident process that is set up as this command is do the work. It is started if need be."""
    environment = os.environ | {"CREWS_HOME": str(home())}
    details |= {"folder": str(Path.cwd()), "environment": environment, "minutes": settings.resident_minutes}
    is_accepted = False
    try:
        for packet in exchange(_suitable(settings, environment), streams=bool(on_text), **details):
            is_accepted = True
            if "notice" in packet:
                _log.log(packet["level"], "%s", packet["notice"])
            elif "printed" in packet:
                print(packet["printed"], end="", file=getattr(sys, packet["to"]), flush=True)
            elif on_text and "text" in packet:
                on_text(packet["text"])
    except Gone:
        if is_accepted:  # a tool may have run, so the work is not started again
            raise
        raise Unavailable("The resident process does not answer; `crews resident stop` ends it.") from None
    return packet["result"]


def _suitable(settings: Settings, environment: dict[str, str]) -> Record:
    """One that is set up otherwise is replaced, since two models may not fit in memory."""
    setup = _setup(settings)
    record = read_record()
    if record and (process := _process(record)):
        if (record.code, record.setup) == (code_stamp(), setup):
            return record
        if not settings.resident_minutes:
            raise Unavailable("The resident process has other settings or code; `crews resident start` renews it.")
        if not result_of(record, do="retire"):
            raise Unavailable("The resident process is busy, and has other settings.")
        _log.info("Starting the resident process again, as the settings or the installation changed.")
        _see_off(record, process)
    try:
        return _start(setup, settings.resident_minutes, environment)
    except OSError as error:
        raise Unavailable(f"The resident process did not start ({error}).") from None


def _setup(settings: Settings) -> str:
    """All that the process reads only once. The rest of the folder and environment comes with each request."""
    model = None if settings.base_url and not settings.fallback else store.find(settings.fallback or settings.model)
    wordings = config_files("tools.yaml")
    own_code = [path for folder in (wordings[0].parent, Path.cwd()) for path in folder.glob("tools/*.py")]
    files = [*wordings, *own_code, *([model.path.resolve()] if model else [])]
    variables = sorted(pair for pair in (dotenv() | dict(os.environ)).items() if _READ_ONCE.fullmatch(pair[0]))
    return digest(settings.model_dump(exclude={"resident_minutes"}), stamp(*files), variables)


def _start(setup: str, minutes: float, environment: dict[str, str]) -> Record:
    folder = private_folder("resident")
    if Path(sys.path[0]).resolve() == PACKAGE.parent:  # run from a checkout, which may not be the installed one
        places = filter(None, [str(PACKAGE.parent), environment.get("PYTHONPATH")])
        environment = environment | {"PYTHONPATH": os.pathsep.join(places)}
    command = [sys.executable, "-m", "crews.resident", setup, str(minutes)]
    with (folder / "errors.txt").open("wb") as log:
        # Detached, so that Ctrl-C and a closed terminal do not reach it, and no pipe waits for it.
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        if sys.platform == "win32":
            streams["creationflags"] = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        child = subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **streams)
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        has_ended = child.poll() is not None
        record = read_record()  # another command's process will do, if that one won the race
        if record and record.setup == setup and _process(record):
            return record
        if has_ended:
            break
        time.sleep(0.02)
    child.kill()
    raise Unavailable(f"The resident process did not start; {folder / 'errors.txt'} may say why.")


def _process(record: Record) -> psutil.Process | None:
    with suppress(psutil.Error):
        process = psutil.Process(record.pid)
        if abs(process.create_time() - record.started) < 2 and process.status() != psutil.STATUS_ZOMBIE:
            return process
    return None


def _see_off(record: Record, process: psutil.Process) -> None:
    for seconds in (2, 10):
        deadline = time.monotonic() + seconds
        while _process(record) and time.monotonic() < deadline:
            time.sleep(0.02)
        with suppress(psutil.NoSuchProcess):
            process.kill()
    if read_record() == record:
        record_path().unlink(missing_ok=True)
