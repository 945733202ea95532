"""An answer that is JSON of a given shape."""

import json
from dataclasses import replace
from typing import Any

import json_repair

from crews.calling.answering.grounding import Grounding
from crews.calling.english.figures import figures
from crews.calling.loops import Loops
from crews.calling.prompts import answer_chat
from crews.calling.request import Step
from crews.calling.schemas import branch, compact, mend, mistake
from crews.calling.turn import Turn
from crews.models.chat import Chat, Message, Schema
from crews.models.engine import Json, Reply
from crews.models.formats.base import dumps
from crews.models.formats.plain import flat_fields


class _Looping(Exception):
    """The reply would never end."""


def typed_answer(turn: Turn, schema: Schema) -> Step:
    schema = compact(schema, "the answer")
    described = flat_fields(schema) or (schema if schema.keys() - {"type"} else None)
    chat = answer_chat(turn, f"Reply in JSON of this form: {dumps(described)}" if described else "Reply in JSON.")
    grounding = Grounding(turn)
    for _ in range(2):
        try:
            reply = _reply(turn, chat, schema)
        except _Looping:
            problem = "it kept repeating itself; rephrase the request"
            break
        if reply.cut:
            problem = "it ran out of tokens; raise max_tokens or context_size"
            break
        value = mend(json_repair.loads(reply.text), schema)
        problem = mistake(value, schema) or _untraced(value, schema, "the answer", grounding)
        if not problem:
            return Step(text=json.dumps(value, ensure_ascii=False))
        retry = (
            Message("assistant", reply.text or "?"),
            Message("user", f"That is wrong ({problem}). Correct it."),
        )
        chat = replace(chat, messages=(*chat.messages, *retry))
    return Step(text=f"The model could not give the answer in the required form: {problem}.", status="failed")


def _reply(turn: Turn, chat: Chat, schema: Schema) -> Reply:
    text, loops = "", Loops(chat)

    def watch(piece: str) -> None:
        nonlocal text
        text += piece
        if loops.ends(text):
            raise _Looping

    return turn.engine.generate(chat, Json(schema), turn.request.sampling, watch)


def _untraced(value: Any, schema: Schema, name: str, grounding: Grounding) -> str:
    """Name the first field with a figure that is in no result."""
    schema = branch(value, schema)
    if isinstance(value, dict | list):
        fields = schema.get("properties", {})
        inner = (
            [(item, fields.get(key, {}), key) for key, item in value.items()]
            if isinstance(value, dict)
            else [(item, schema.get("items", {}), name) for item in value]
        )
        return next(filter(None, (_untraced(item, field, key, grounding) for item, field, key in inner)), "")
    # A choice, or a number on a scale such as a confidence, is the model's judgement.
    if isinstance(value, bool) or {"enum", "const", "maximum"} & schema.keys():
        return ""
    holds = grounding.holds(value) if isinstance(value, str) else all(map(grounding.traces, figures(str(value))))
    return "" if holds else f"{name} has a figure or claim that is in no result"
