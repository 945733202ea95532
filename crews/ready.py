"""Building a ready crew from its YAML."""

from typing import Any

from crewai import Agent, BaseLLM, Crew, Task, TaskOutput
from crewai.tasks.conditional_task import ConditionalTask

from crews.bridge.ledger import Partial, recall
from crews.bridge.llm import LocalLLM
from crews.config.crew_files import ready_crew
from crews.tools import ALL


def assemble(name: str, llm: BaseLLM | None, **options: Any) -> Crew:
    file, llm = ready_crew(name), llm or LocalLLM()
    tools = {tool.name: tool for tool in ALL}
    agents = {
        key: Agent(**entry.model_dump(exclude={"tools"}), tools=[tools[name] for name in entry.tools], llm=llm)
        for key, entry in file.agents.items()
    }
    tasks = []
    for entry in file.tasks.values():
        fields: dict[str, Any] = entry.model_dump(exclude={"only_if_open"}) | {"agent": agents[entry.agent]}
        tasks.append(ConditionalTask(condition=_is_open, **fields) if entry.only_if_open else Task(**fields))
    return Crew(agents=list(agents.values()), tasks=tasks, tracing=False, **options)


def _is_open(output: TaskOutput) -> bool:
    return isinstance(recall(output.description, output.raw), Partial)
