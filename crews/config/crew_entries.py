"""What a crew file may say. The names are crewAI's, except where a comment says what one means."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveInt, model_validator

from crews.config.examples import Example

Text = Annotated[str, Field(min_length=1)]
Names = Annotated[list[Text], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, value: Any) -> Any:
        """`tools:` with nothing after it says nothing."""
        return {key: item for key, item in value.items() if item is not None} if isinstance(value, dict) else value


class McpServer(Entry):
    command: str = ""
    args: list[str] = []
    env: dict[str, str] = {}
    url: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_url(cls, value: Any) -> Any:
        return {"url": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _is_one_kind(self) -> "McpServer":
        if bool(self.command) == bool(self.url) or not (self.command or self.url.startswith(("http://", "https://"))):
            raise ValueError("give either a `command` with its `args`, or a `url` that starts with http")
        return self


class AgentWording(Entry):
    """What an override may change. A field that is not in the file is not passed on."""

    role: Text = ""
    goal: Text = ""
    backstory: str = ""
    tools: Names = []


class AgentEntry(AgentWording):
    role: Text
    goal: Text
    llm: str = ""
    mcps: list[McpServer] = []
    knowledge_sources: Names = []
    allow_delegation: bool = False
    memory: bool = False
    planning: bool = False
    reasoning: bool = False
    max_reasoning_attempts: PositiveInt | None = None
    verbose: bool = False
    cache: bool = False
    inject_date: bool = False
    date_format: str = ""
    respect_context_window: bool = True
    use_system_prompt: bool = True
    max_iter: PositiveInt | None = None
    max_rpm: PositiveInt | None = None
    max_execution_time: PositiveInt | None = None
    max_retry_limit: int = Field(2, ge=0)


class TaskWording(Entry):
    description: Text = ""
    expected_output: Text = ""
    tools: Names = []
    required_tools: Names = []  # they must run, in this order
    examples: list[Example] = []  # shown to the model before the request


class TaskEntry(TaskWording):
    description: Text
    expected_output: Text
    name: str = ""
    agent: str = ""
    context: Names | None = None
    guardrail: str = ""
    guardrails: Names = []
    guardrail_max_retries: int = Field(3, ge=0)
    output_json: Any = None  # the name of a pydantic class, or fields and their types
    output_pydantic: Any = None
    output_file: str = ""
    create_directory: bool = True
    markdown: bool = False
    async_execution: bool = False
    human_input: bool = False
    only_if_open: bool = False  # skipped when the task before it has answered the whole request


class Override(Entry):
    version: Literal[1] = 1
    sample: str = ""
    agents: dict[str, AgentWording] = {}
    tasks: dict[str, TaskWording] = {}


class CrewEntry(Entry):
    version: Literal[1] = 1
    name: str = ""
    sample: str = ""  # a ready crew's question when none is given
    inputs: dict[str, str] = {}  # values for the placeholders that the command leaves out
    process: Literal["sequential", "hierarchical"] = "sequential"
    manager_agent: str = ""
    knowledge_sources: Names = []
    memory: bool = False
    planning: bool = False
    verbose: bool = False
    cache: bool = False
    max_rpm: PositiveInt | None = None
    agents: Annotated[dict[str, AgentEntry], Field(min_length=1)]
    tasks: Annotated[dict[str, TaskEntry], Field(min_length=1)]
