"""What a tool can tell the pipeline beside its text."""


class Result(str):
    """A tool's result that reads as an answer. When it is all that was asked for, no model turn is spent.

    `value` is the bare figure, for a task that expects only a number. `source` is added to any answer that
    rests on this result, unless the answer already holds it. `meaning` says what the figures imply; it is used
    only when the request asks for more than the figures.
    """

    value: str
    source: str
    meaning: str

    def __new__(cls, sentence: str, *, value: str = "", source: str = "", meaning: str = "") -> "Result":
        self = super().__new__(cls, sentence)
        self.value, self.source, self.meaning = value, source, meaning
        return self


class Failure(str):
    """The message of a tool that failed."""
