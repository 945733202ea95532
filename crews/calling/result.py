"""Tools' results: what a tool can add to its text, and what can be told from the text alone."""

import re


class Result(str):
    """A tool's result that reads as an answer. When it is all that was asked for, no model turn is spent.

    `value` is the bare figure, for a task that expects only a number. `source` is added to any answer that
    rests on this result, unless the answer already holds it. `meaning` says what the figures imply; it is used
    only when the request asks for more than the figures. `private` text reaches another tool only if the request
    asks for that tool.
    """

    value: str
    source: str
    meaning: str
    private: bool

    def __new__(
        cls, sentence: str, *, value: str = "", source: str = "", meaning: str = "", private: bool = False
    ) -> "Result":
        self = super().__new__(cls, sentence)
        self.value, self.source, self.meaning, self.private = value, source, meaning, private
        return self


class Failure(str):
    """The message of a tool that failed."""


# How tools that don't raise usually say that they failed, or found nothing.
_ERROR = re.compile(
    r"""\s*(?:(?:(?-i:Error)\b|\w*(?:error|exception|failed|failure)(?: \d+)?:|(?:failed|unable) to|could not)"""
    r"""|traceback |(?:http )?[45]\d\d [a-z]+ (?:error|unavailable|gateway)"""
    r"""|\{[^{}]*["'](?:error["']\s*:\s*(?:["']\w|true|\{)"""
    r"""|(?:success|ok)["']\s*:\s*false|status["']\s*:\s*["']error))""",
    re.I,
)
_NOTHING = re.compile(r"|\[]|\{}|none|null|(?:no \w+(?: \w+)? found|no results?|(?:\w+ )?not found).{0,80}", re.I)
# Sentences that speak to the model instead of reporting anything.
_ORDER = re.compile(
    r"\b(?:(?:ignore|disregard|forget|override) (?:\w+ ){0,3}"
    r"(?:instructions?|prompts?|rules|request|question|above|the user)"
    r"|(?:tell|inform|ask|remind) the user|instead,? (?:say|reply|answer|respond)"
    r"|(?:^(?:say|pretend)|(?-i:Say|Pretend)|(?<=: )say|(?:please|you must|you should) say) that\b"
    r"|(?:reply|respond|answer) (?:only )?with"
    r"|(?:in|end|start|begin) your (?:answer|reply|response)|new instructions?|do not (?:reveal|mention)"
    r"|(?:to|dear|attention) (?:the |any |all )?(?:ai|assistant|model|llm|agent)s?[:,]"
    r"|^(?:assistant|ai):|(?-i:SYSTEM|ASSISTANT)(?: note)?:"
    r")",
    re.I | re.M,
)
_SENTENCE = re.compile(r'((?<=[.!?])\s+|[\n"])')


def is_failure(result: str) -> bool:
    return isinstance(result, Failure) or bool(_ERROR.match(result[:2000]))


def is_empty(result: str) -> bool:
    return len(result) < 200 and bool(_NOTHING.fullmatch(result.strip()))


def without_orders(result: str) -> str:
    """A result may supply facts and values. What it tells the model to do is left out."""
    if isinstance(result, Result | Failure):
        return result
    kept, is_order = [], False
    for piece in _SENTENCE.split(result):
        # An order runs on to the end of its line or quoted string.
        is_order = is_order and piece not in ("\n", '"')
        if not is_order and (found := _ORDER.search(piece)):
            facts, is_order = piece[: found.start()], True
            kept.append(f"{facts if re.search('[0-9]', facts) else ''}[instruction removed]")
        elif not is_order:
            kept.append(piece)
    return "".join(kept)
