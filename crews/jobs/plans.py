"""The planner. Each kind of job has its own form and worked examples, as a small model can fill in only one."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import json_repair
import yaml
from anyascii import anyascii

from crews.calling.schemas import mistake
from crews.calling.taught import taught
from crews.jobs.text import REFERENCE
from crews.models.chat import Schema
from crews.models.engine import Engine, Json, Sampling

_TEST = re.compile(r"(?:[<>]=?|=) ?(?:-?\d+(?:\.\d+)?|#2)%?|is (?:not )?[a-z ]+")
_MOST_TOKENS = 160
_WORD = re.compile(r"[^\W_]+(?:[-.@][^\W_]+)*")
_COMMON = """the of in at on for from to price total amount balance account stock status distance time exchange rate
euros item person recipient home town phone number e-mail address temperature high low chance rain today tomorrow"""


@dataclass(frozen=True)
class Plan:
    kind: str
    look_up: tuple[str, ...] = ()
    orders: tuple[str, ...] = ()
    only_if: str = ""  # a test of the first look-up's value, such as "< 24" or "is not landed"
    prefer: Literal["", "lower", "higher"] = ""  # which look-up wins; each has its own order

    @property
    def is_runnable(self) -> bool:
        """Each reference is to an earlier look-up, and the test is one that code can make."""
        texts = [*self.look_up, self.only_if]
        is_ordered = all(
            0 < int(found) <= place for place, text in enumerate(texts) for found in REFERENCE.findall(text)
        )
        is_testable = not self.only_if or bool(_TEST.fullmatch(self.only_if))
        needed = {"compare": 2, "choose": 2, "calculate": 1, "derive": 1, "condition": 1}.get(self.kind, 0)
        has_steps = len(self.look_up) >= needed and bool(self.steps)
        has_steps &= not self.prefer or len(self.orders) == len(self.look_up)
        return is_ordered and is_testable and has_steps and not REFERENCE.search(" ".join(self.orders))

    @property
    def condition(self) -> str:
        return f"{self.look_up[0]} {self.only_if.replace('#2', self.look_up[-1])}"

    @property
    def steps(self) -> list[str]:
        """The plan in words."""
        middle = {"calculate": ["Calculate the answer"], "derive": ["Calculate X"], "compare": ["Compare them"]}
        orders = [order[:1].upper() + order[1:] for order in self.orders]
        if self.only_if:
            orders = [f"If #1 {self.only_if}: {order}" for order in self.orders]
        elif self.prefer:
            orders = [f"If #{number} is {self.prefer}: {order}" for number, order in enumerate(self.orders, 1)]
        return [*(f"Get {step}" for step in self.look_up), *middle.get(self.kind, []), *orders]


@cache
def examples() -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name("examples.yaml").read_text(encoding="utf-8")))


def fill_in(
    engine: Engine, instruction: str, worked: dict[str, Any], text: str, fields: dict[str, Schema], attempt: int
) -> Any:
    """The model's JSON for a form that is taught by example."""
    chat = taught(instruction, {asked: json.dumps(filled) for asked, filled in worked.items()}, text)
    # Told what is wrong, a small model writes the same again. A second try helps only if it is sampled.
    sampling = Sampling(_MOST_TOKENS, temperature=0.8 if attempt else 0.0, top_p=0.95 if attempt else 1.0, seed=attempt)
    return json_repair.loads(engine.generate(chat, Json(_object(fields)), sampling).text)


def write_plan(engine: Engine, instruction: str, kind: str, request: str, about: str, attempt: int) -> Plan | None:
    """`about` describes the tools. A grammar holds a look-up to its words and the request's."""
    worked = examples()["plans"][kind]
    given = _WORD.findall(f"{request} {about.lower()} {_COMMON}")
    word = "(?:" + "|".join(sorted({re.escape(form) for word in given for form in _forms(word)})) + ")(?:'s)?"
    fields = _fields([*worked.values()], rf"^{word}(?: (?:{word}|#[1-3])){{0,11}}$")
    written = fill_in(engine, instruction, worked, request, fields, attempt)
    # A server may ignore the pattern; the reviewer does not.
    if mistake(written, _object(_fields([*worked.values()], "."))):
        return None
    look_up, orders = (tuple(written.pop(key, ())) for key in ("look_up", "orders"))
    return Plan(kind, look_up, orders, **written)


def _forms(word: str) -> set[str]:
    return {word, word.lower(), word.title(), anyascii(word), word.removesuffix("s")} - {""}


def _fields(plans: list[dict[str, Any]], look_up: str) -> dict[str, Schema]:
    """The fields that the examples have, each list as short or as long as theirs."""

    def field(key: str) -> Schema:
        text = {"type": "string", "minLength": 1, "maxLength": 200}
        if key in ("look_up", "orders"):
            lengths = [len(plan[key]) for plan in plans]
            text = {"type": "string", "pattern": look_up} if key == "look_up" else text
            return {"type": "array", "items": text, "minItems": min(lengths), "maxItems": max(lengths)}
        return {"enum": ["lower", "higher"]} if key == "prefer" else text

    return {key: field(key) for key in plans[0]}


def _object(fields: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": fields, "required": [*fields], "additionalProperties": False}
