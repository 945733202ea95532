"""Holding the model to a shape, token by token."""

import copy
import json

import numpy as np
from llguidance import LLMatcher
from numpy.typing import NDArray

from crews.errors import EngineError, UsageError
from crews.models.embedded.vocabulary import Vocabulary
from crews.models.engine import Calls, Json
from crews.models.formats.base import Format, Marker, call_json, dumps

# Fixed spacing makes the punctuation forced, so it is evaluated in a batch instead of being generated.
_OPTIONS = {
    "whitespace_flexible": False,
    "item_separator": ", ",
    "key_separator": ": ",
    "coerce_one_of": True,
    "lenient": True,  # what a grammar cannot express is caught by validation
}


class Grammar:
    def __init__(self, shape: Json | Calls, form: Format, vocabulary: Vocabulary) -> None:
        def literal(parts: tuple[str, ...]) -> str:
            return " ".join(
                f"<[{vocabulary.tokens([part])[0]}]>" if isinstance(part, Marker) else dumps(part) for part in parts
            )

        start = '" "? value' if vocabulary.piece(vocabulary.tokens(["a"])[0]).startswith(b" ") else "value"
        if isinstance(shape, Calls):
            more = f"({literal(form.between)} value){{0,{shape.most - 1}}}" if shape.most > 1 else ""
            written = [part for call in shape.after for part in (dumps(call_json(call)), *form.between)]
            start = f"{literal((*form.opening, *written))} value {more} {literal(form.closing)}"
        # With no keys to force, fixed spacing only pushes the model off its own layout.
        is_free = shape.schema.get("type") == "object" and "properties" not in shape.schema
        options = {"whitespace_pattern": r"[ \n]{1,12}", "lenient": True} if is_free else _OPTIONS
        lark = f"start: {start}\nvalue: %json {json.dumps(shape.schema | {'x-guidance': options})}"
        self._matcher = LLMatcher(vocabulary.for_grammars, lark, log_level=0)
        if self._matcher.is_error():
            reason = self._matcher.get_error().splitlines()[0]
            raise UsageError(f"A tool's or answer's schema cannot be enforced ({reason}). Simplify that field.")

    @property
    def finished(self) -> bool:
        return self._matcher.is_stopped()

    def forced(self) -> list[int]:
        return self._matcher.compute_ff_tokens()

    def mask(self, logits: NDArray[np.float32]) -> NDArray[np.float32]:
        allowed = np.frombuffer(self._matcher.compute_logit_bias(), np.uint8)[: len(logits)]
        return np.where(allowed, logits, np.float32("-inf"))

    def allows(self, tokens: list[int]) -> bool:
        return self._matcher.validate_tokens(tokens) == len(tokens)

    def copy(self) -> "Grammar":
        twin = copy.copy(self)
        twin._matcher = self._matcher.deep_copy()
        return twin

    def advance(self, tokens: list[int]) -> None:
        if not self._matcher.consume_tokens(tokens):
            reason = self._matcher.get_error().splitlines()[0]
            raise EngineError(f"The grammar gave up ({reason}). Simplify the schema, or use fewer tools.")
