"""Asking the Hugging Face hub, with retries, time-outs and plain errors."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from urllib.parse import quote

import huggingface_hub
import tenacity

from crews.config.folders import own_variable
from crews.errors import CrewsError, EngineError
from crews.models import stop

PAUSES = (1.0, 2.0, 4.0)  # seconds before each retry


class Refused(EngineError):
    """The hub answered, and the answer is no."""


class Unreachable(EngineError):
    """An outage, here or at the hub."""


@dataclass(frozen=True)
class Remote:
    url: str
    size: int
    digest: str  # SHA-256 of a large file, or Git's SHA-1 of a small one


class Repository:
    def __init__(self, name: str, patient: bool = True) -> None:
        self.name = name
        self.timeout = 20 if patient else 4
        self._pauses: tuple[float, ...] = PAUSES if patient else ()
        # Not from `.env`: the user's token goes to this address.
        self._endpoint = (own_variable("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")

    def files(self) -> list[str]:
        api = huggingface_hub.HfApi(self._endpoint)
        info = self.ask(lambda: api.model_info(self.name, timeout=self.timeout))
        return [file.rfilename for file in info.siblings or []]

    def describe(self, file: str) -> Remote:
        url = f"{self._endpoint}/{self.name}/resolve/main/{quote(file)}"
        found = self.ask(lambda: huggingface_hub.get_hf_file_metadata(url, timeout=self.timeout), file)
        digest = found.etag or ""
        if found.size is None or len(digest) not in (40, 64) or digest.strip("0123456789abcdef"):
            raise EngineError(
                f"{self._endpoint} gives no size and hash for {file}, so it could not be verified. "
                "Check HF_ENDPOINT, and any proxy or network sign-in page."
            )
        return Remote(url, found.size, digest)

    def ask[T](self, request: Callable[[], T], file: str = "") -> T:
        """Run a request, again after an outage."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Unreachable),
            stop=tenacity.stop_after_attempt(len(self._pauses) + 1),
            wait=tenacity.wait_chain(*map(tenacity.wait_fixed, (*self._pauses, 0))),
            reraise=True,
        )
        answer: T = _interruptible(lambda: retrying(self._attempt, request, file))
        return answer

    def _attempt[T](self, request: Callable[[], T], file: str) -> T:
        stop.check()
        try:
            return request()
        except CrewsError:
            raise
        except Exception as error:  # huggingface_hub's HTTP library, and so its errors, change with its version
            status = getattr(getattr(error, "response", None), "status_code", None)
            what = f"{self.name}/{file}".rstrip("/")
            if status in (401, 403, 404):
                raise Refused(
                    f"The hub refused {what} (HTTP {status}). Check the name and the quant; "
                    "a gated or private model needs HF_TOKEN or `hf auth login`."
                ) from error
            reason = f"HTTP {status}" if status else str(error).partition("\n")[0] or type(error).__name__
            raise Unreachable(
                f"Cannot get {what} from {self._endpoint} ({reason}). "
                "Check the connection and try again; a download resumes where it stopped."
            ) from error


def _interruptible[T](work: Callable[[], T]) -> T:
    """Ctrl-C cannot wake a silent socket on Windows or in a worker thread, so wait beside it."""
    outcome: Future[T] = Future()
    abandoned = threading.Event()

    def run() -> None:
        try:
            with stop.stoppable(abandoned):
                outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        while not wait([outcome], 0.1).done:
            stop.check()
        return outcome.result()
    finally:
        abandoned.set()
