"""Worked examples, which show a model how a task is done."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator


class ExampleCall(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tool: str
    arguments: dict[str, Any] = {}


class Example(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    request: str
    calls: list[ExampleCall] = []
    answer: str = ""

    @model_validator(mode="after")
    def _shows_something(self) -> "Example":
        if not self.calls and not self.answer:
            raise ValueError("an example needs `calls` or an `answer`")
        return self
