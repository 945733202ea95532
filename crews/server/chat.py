"""A chat completion request, in OpenAI's or Mistral's dialect, as one step of the pipeline."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, Field, field_validator

from crews.calling import wire
from crews.calling.request import Request
from crews.models.chat import Schema, Tool
from crews.models.engine import Sampling
from crews.server.bodies import Body
from crews.server.failures import ApiError, unsupported

_CHOICES: dict[str, Literal["auto", "none", "required"]] = {
    "auto": "auto",
    "none": "none",
    "required": "required",
    "any": "required",  # Mistral's word
}
# To ignore one of these would be to answer another request.
_REFUSED = {
    "logprobs": "A reply is put together from several passes, so it has no log-probabilities.",
    "top_logprobs": "A reply is put together from several passes, so it has no log-probabilities.",
    "logit_bias": "To restrict the reply, use response_format.",
    "audio": "The model reads and writes only text.",
    "web_search_options": "Offer a search function in tools instead.",
    "guardrails": "The server has no moderation model.",
}


class _Function(Body):
    name: str = Field(min_length=1)
    description: str = ""
    parameters: Schema = Field(default_factory=dict)


class _Tool(Body):
    type: Literal["function"] = "function"
    function: _Function


class _Invocation(Body):
    name: str
    arguments: Any = None


class _Call(Body):
    id: str = ""
    function: _Invocation


class _Message(Body):
    role: str
    content: Any = None
    name: str = ""
    tool_calls: list[_Call] = Field(default_factory=list)
    tool_call_id: str = ""
    function_call: _Invocation | None = None

    @field_validator("content")
    @classmethod
    def _is_text(cls, content: Any) -> Any:
        if not isinstance(content, str | list):
            raise ValueError("Input should be a string, or a list of text parts")
        return content


class _NamedSchema(Body):
    shape: Schema = Field(alias="schema")


class _Format(Body):
    type: Literal["text", "json_object", "json_schema"] = "text"
    json_schema: _NamedSchema | None = None


class _StreamOptions(Body):
    include_usage: bool = False


class ChatBody(Body, extra="allow"):
    messages: list[_Message] = Field(min_length=1)
    tools: list[_Tool] = Field(default_factory=list)
    functions: list[_Function] = Field(default_factory=list)  # the older form of tools
    tool_choice: Any = Field("auto", validation_alias=AliasChoices("tool_choice", "function_call"))
    parallel_tool_calls: bool = True
    response_format: _Format = _Format()
    stream: bool = False
    stream_options: _StreamOptions = _StreamOptions()
    max_tokens: int = Field(-1, ge=-1, validation_alias=AliasChoices("max_completion_tokens", "max_tokens"))
    temperature: float = Field(0, ge=0, le=2)
    top_p: float = Field(1, ge=0, le=1)
    seed: int | None = Field(None, validation_alias=AliasChoices("seed", "random_seed"))
    stop: list[Annotated[str, Field(max_length=200)]] = Field(default_factory=list, max_length=64)
    n: int = 1

    @field_validator("stop", mode="before")
    @classmethod
    def _listed(cls, stop: Any) -> Any:
        return [stop] if isinstance(stop, str) else stop


def to_request(body: ChatBody) -> Request:
    _refuse_unsupported(body)
    system, messages = wire.read_messages(_linked(body.messages))
    if messages and messages[-1].role == "assistant":
        raise ApiError(
            "The last message is the assistant's, and the server does not continue one. "
            "End with a user's message, or with the results of the calls.",
            param="messages",
        )
    tools = _tools(body)
    choice, only = _choice(body.tool_choice, [tool.name for tool in tools])
    most = body.max_tokens if body.max_tokens > 0 else None  # -1 is LM Studio's "no limit"
    return Request(
        messages,
        system,
        tools,
        choice=choice,
        only=only,
        parallel=body.parallel_tool_calls and not body.functions,
        schema=_schema(body.response_format),
        sampling=Sampling(most, body.temperature, body.top_p, body.seed, tuple(body.stop)),
    )


def _refuse_unsupported(body: ChatBody) -> None:
    extra = body.model_extra or {}
    for name, remedy in _REFUSED.items():
        # Empty options still ask for a search.
        if extra.get(name) or (name == "web_search_options" and name in extra):
            raise unsupported(name, remedy)
    if body.n != 1:
        raise unsupported("n", "Send one request for each reply, with different seeds.")
    if body.max_tokens == 0:
        raise unsupported("max_tokens", "Give at least 1, or leave it out.")


def _linked(messages: list[_Message]) -> list[dict[str, Any]]:
    """Tie each result to its call by an id. The older form has none, and Mistral's may leave it out."""
    linked = []
    waiting: dict[str, str] = {}  # the names of the calls with no result yet, by id
    for index, message in enumerate(messages):
        calls = [_Call(function=message.function_call)] if message.function_call else message.tool_calls
        for number, call in enumerate(calls):
            call.id = call.id or f"{index:06}{number:03}"
            waiting[call.id] = call.function.name
        plain = message.model_dump() | {"tool_calls": [call.model_dump() for call in calls]}
        if message.role in ("tool", "function"):
            by_name = (key for key, name in waiting.items() if message.name in (name, ""))
            call_id = message.tool_call_id or next(by_name, "")
            if waiting.pop(call_id, None) is None:
                raise ApiError(
                    f"Message {index} is the result of no open call. Send the assistant's message with the "
                    "call first, and copy the call's id to tool_call_id.",
                    param=f"messages.{index}.tool_call_id",
                )
            plain |= {"role": "tool", "tool_call_id": call_id}
        linked.append(plain)
    return linked


def _tools(body: ChatBody) -> tuple[Tool, ...]:
    if body.tools and body.functions:
        raise ApiError("The request has both tools and functions. Use tools.", param="functions")
    functions = body.functions or [tool.function for tool in body.tools]
    for name, count in Counter(function.name for function in functions).items():
        if count > 1:
            raise ApiError(f"{count} tools are named {name!r}. Give each its own name.", param="tools")
    return wire.read_tools(function.model_dump() for function in functions)


def _choice(given: Any, names: list[str]) -> tuple[Literal["auto", "none", "required"], str | None]:
    match given:
        case str() if given in _CHOICES:
            choice, only = _CHOICES[given], None
        case {"function": {"name": str(name)}} | {"name": str(name)}:
            choice, only = "required", name
        case _:
            named = '{"type": "function", "function": {"name": ...}}'
            raise unsupported("tool_choice", f"Use {', '.join(_CHOICES)} or {named}.")
    if choice == "required" and not names:
        raise ApiError("tool_choice forces a call, and there are no tools. Add them.", param="tool_choice")
    if only is not None and only not in names:
        raise ApiError(f"There is no tool {only!r}. The tools: {', '.join(names)}.", param="tool_choice")
    return choice, only


def _schema(wanted: _Format) -> Schema | None:
    if wanted.type != "json_schema":
        return {"type": "object"} if wanted.type == "json_object" else None
    if not wanted.json_schema:
        raise ApiError('Add "json_schema": {"schema": ...} to response_format.', param="response_format")
    return wanted.json_schema.shape
