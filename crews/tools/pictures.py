"""Where charts and images are saved."""

from itertools import count
from pathlib import Path

from crews.atomic import replacing
from crews.config.folders import private_folder
from crews.config.settings import load_settings
from crews.errors import ToolError
from crews.tools._regions import fold


def folder() -> Path:
    chosen = load_settings().pictures_folder
    return chosen.expanduser().absolute() if chosen else private_folder("pictures")


def save(kind: str, subject: str, suffix: str, content: bytes) -> Path:
    """Write a new file, named after its subject. No file is ever replaced."""
    stem = "-".join([kind, *fold(subject).split()])[:60].rstrip("-")
    try:
        path = _claim(folder(), stem, suffix)
        try:
            with replacing(path) as file:
                file.write(content)
        except OSError:
            path.unlink()
            raise
        return path
    except OSError as error:
        raise ToolError(f"the file could not be saved ({error.strerror}). Check the setting pictures_folder.") from None


def _claim(place: Path, stem: str, suffix: str) -> Path:
    place.mkdir(parents=True, exist_ok=True)
    numbers = count(2)
    path = place / f"{stem}.{suffix}"
    while True:
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            path = place / f"{stem}-{next(numbers)}.{suffix}"
        else:
            return path
