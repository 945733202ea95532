"""How a task ends without an answer, so that a question or a failure never feeds the next task."""

from crewai.hooks.dispatch import HookAborted

from crews.errors import CrewsError


class Ended(HookAborted, CrewsError):
    """crewAI passes a HookAborted on. Any other exception would rerun the task, and its tools with it."""

    _flow_listener_logged = True  # or crewAI logs it as an error in a listener

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


class NeedsInput(Ended):
    """The task lacks a value that only the user can give. `text` is the question."""


class Failed(Ended):
    """A tool or the model failed. `text` says how."""
