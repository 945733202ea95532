"""What a tool can tell the pipeline beside its text."""


class Result(str):
    """A tool's result that reads as an answer. When it is all that was asked for, no model turn is spent.

    `value` is the bare figure, for a task that expects only a number. `source` is added to any answer that
    rests on this result, unless the answer already holds it.
    """

    value: str
    source: str

    def __new__(cls, sentence: str, *, value: str = "", source: str = "") -> "Result":
        self = super().__new__(cls, sentence)
        self.value, self.source = value, source
        return self


class Failure(str):
    """The message of a tool that failed."""
