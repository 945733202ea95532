"""Errors that a user can fix. Each message names the cause and the remedy, and is shown with no traceback."""


class CrewsError(Exception):
    """The root of our errors."""


class UsageError(CrewsError):
    """A wrong argument, setting or file."""


class EngineError(CrewsError):
    """A model could not be fetched, loaded or run."""


class TooLong(CrewsError):
    """The input does not fit the model's context or one of our limits."""


class ToolError(CrewsError):
    """A tool could not do its job. The message is shown as the tool's failure."""


class Stopped(CrewsError):
    """The user pressed Ctrl-C, or the client left."""
