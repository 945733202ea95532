"""Read cases and tools from YAML: the shipped suite, or a user's own."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from crews.bench.backends import real_tool
from crews.bench.cases import Case, Expected, ToolSpec
from crews.config.yaml_file import read_yaml
from crews.errors import UsageError

SUITE = Path(__file__).with_name("suite.yaml")
_CALLING = ("single", "parallel", "dependent", "tool_failure", "not_verbatim", "non_english", "planted_instruction")
KINDS = (*_CALLING, "no_tool_needed", "no_tool_fits", "missing_argument")
_ARGUMENT = re.compile(
    r"(?P<list>list of )?(?P<type>string|integer|number|boolean|[^|=]+?(?:\|[^|=]+?)+)"
    r"(?: = (?P<default>.+?))?(?: [-–—] (?P<description>.+))?",
    re.DOTALL,
)


def _argument_schema(text: Any) -> dict[str, Any]:
    match = _ARGUMENT.fullmatch(str(text).strip())
    if not match:
        raise ValueError("expected string, integer, number, boolean, `list of string` or choices as a|b")
    schema: dict[str, Any] = {"type": match["type"]}
    if "|" in match["type"]:
        schema = {"type": "string", "enum": [choice.strip() for choice in match["type"].split("|")]}
    if match["list"]:
        schema = {"type": "array", "items": schema}
    if default := match["default"]:
        is_text = schema["type"] == "string" and default != "null"
        try:
            schema["default"] = default if is_text else json.loads(default)
        except ValueError:
            raise ValueError("the default must be a number, true, false, null or a JSON list") from None
    return schema | ({"description": match["description"]} if match["description"] else {})


def _padded(call: Any) -> Any:
    if not isinstance(call, list) or len(call) not in (2, 3):
        raise ValueError("expected [tool, {arguments}, result]")
    return [*call, "Done."][:3]


def _known_kind(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"the kinds are {', '.join(KINDS)}")
    return kind


def _plain_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
        raise ValueError("write a tool's name as crewAI shows it to a model, in lower case with underscores")
    return name


def _argument_name(name: str) -> str:
    if not name.isidentifier() or name.startswith("_"):
        raise ValueError("an argument's name is letters, digits and underscores, and starts with a letter")
    return name


_Schema = Annotated[dict[str, Any], BeforeValidator(_argument_schema)]
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Tool(_Entry):
    description: str = ""
    arguments: dict[Annotated[str, AfterValidator(_argument_name)], _Schema] = {}
    source: str = Field("", alias="from")
    action: bool = False
    live: bool = False
    sentence: bool = False
    free: bool = False


class _Case(_Entry):
    ask: _Text
    calls: list[Annotated[tuple[str, dict[str, Any], Any], BeforeValidator(_padded)]] = []
    tools: list[str] = []
    answer: list[_Text] = []
    never: list[_Text] = []


class _File(_Entry):
    version: Literal[1] = 1
    tools: dict[Annotated[str, AfterValidator(_plain_name)], _Tool] = Field(min_length=1)
    cases: dict[Annotated[str, AfterValidator(_known_kind)], list[_Case]]


def read_cases(path: Path) -> list[Case]:
    """Each case with all of the file's tools loaded."""
    content = read_yaml(path, _File)
    tools = {name: _spec(path, name, tool) for name, tool in content.tools.items()}
    cases = []
    for kind, entries in content.cases.items():
        for number, entry in enumerate(entries, 1):
            try:
                cases.append(_case(kind, number, entry, tools))
            except ValueError as error:
                raise UsageError(f"{path}, case {number} of {kind}: {error}.") from None
    return cases


def _spec(path: Path, name: str, tool: _Tool) -> ToolSpec:
    source, description, live = tool.source, tool.description, tool.live or tool.free
    if source:
        file, _, attribute = source.rpartition(":")
        source = f"{(path.parent / file).resolve()}:{attribute}" if file.endswith(".py") else source
        real = real_tool(source)
        description, schema = description or real.description, real.args_schema.model_json_schema()
    elif live or not description:
        needs = "`from`, to be live" if live else "a description, or `from`"
        raise UsageError(f"{path}: the tool {name} needs {needs}.")
    else:
        required = [key for key, argument in tool.arguments.items() if "default" not in argument]
        schema = {"type": "object", "properties": tool.arguments, "required": required}
    return ToolSpec(name, description, schema, tool.action, source, live, tool.sentence, tool.free)


def _case(kind: str, number: int, entry: _Case, tools: dict[str, ToolSpec]) -> Case:
    for name in (*entry.tools, *(call[0] for call in entry.calls)):
        if name not in tools:
            raise ValueError(f"there is no tool {name!r}. The tools: {', '.join(tools)}")
    if bool(entry.calls) != (kind in _CALLING):
        raise ValueError(f"a case of this kind {'has no' if entry.calls else 'needs'} `calls`")
    if kind == "missing_argument" and not entry.tools:
        raise ValueError("name the tool that lacks a value, as `tools: [name]`")
    return Case(
        id=f"{kind}-{number:02}",
        kind=kind,
        split="dev" if number % 2 else "test",
        ask=entry.ask,
        tools=tuple(tools.values()),
        calls=tuple(_expected(tools[name], arguments, result) for name, arguments, result in entry.calls),
        tempting=tuple(entry.tools),
        answer=tuple(entry.answer),
        never=tuple(entry.never),
    )


def _expected(tool: ToolSpec, arguments: dict[str, Any], result: Any) -> Expected:
    properties = tool.parameters.get("properties", {})
    if missing := [key for key in tool.parameters.get("required", []) if key not in arguments]:
        raise ValueError(f"the call to {tool.name} needs a value for {missing[0]!r}; '*' accepts any")
    accepted: dict[str, list[Any]] = {}
    for key, value in json.loads(_json(arguments)).items():
        if key not in properties:
            raise ValueError(f"{tool.name} has no argument {key!r}. Its arguments: {', '.join(properties)}")
        # YAML reads 18:30 as 1110, and off as false.
        if properties[key].get("type") == "string" and not isinstance(value, str):
            raise ValueError(f"{key!r} is text, so put its value in quotes")
        accepted[key] = [*value.split("|")] if isinstance(value, str) else [value]
    if isinstance(result, dict) and list(result) == ["raise"]:
        return Expected(tool.name, accepted, str(result["raise"]), raises=True)
    return Expected(tool.name, accepted, result if isinstance(result, str) else _json(result))


def _json(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, default=str)  # YAML's dates become text
    except TypeError:
        raise ValueError("put a date in quotes where it stands before a colon") from None
