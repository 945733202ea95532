"""Reading a crew file: the user's own, or a ready crew's with its overrides."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field, RootModel

from crews.config.crew_entries import AgentEntry, CrewEntry, Override, TaskEntry
from crews.config.folders import config_files
from crews.config.yaml_file import Document, Steps, suggestion
from crews.errors import UsageError

_READY = Path(__file__).with_name("crews")
_PLACEHOLDER = re.compile(r"\{([A-Za-z_][\w-]*)}", re.A)
_Agents = RootModel[Annotated[dict[str, AgentEntry], Field(min_length=1)]]
_Tasks = RootModel[Annotated[dict[str, TaskEntry], Field(min_length=1)]]


@dataclass(frozen=True)
class CrewFile:
    crew: CrewEntry
    workspace: Path  # the folder that holds tools/ and knowledge/
    documents: tuple[tuple[Steps, Document], ...]  # each with the part of the crew that it holds; strongest first
    is_ready: bool = False

    @property
    def sample(self) -> str:
        return self.crew.sample

    @property
    def placeholders(self) -> list[str]:
        texts = [text for a in self.crew.agents.values() for text in (a.role, a.goal, a.backstory)]
        texts += [text for t in self.crew.tasks.values() for text in (t.description, t.expected_output, t.output_file)]
        return list(dict.fromkeys(_PLACEHOLDER.findall("\n".join(texts))))

    def source(self, steps: Steps) -> tuple[Document, Steps]:
        """The file that says this, and where in it."""
        holders = [(document, steps[len(part) :]) for part, document in self.documents if steps[: len(part)] == part]
        return next(((document, own) for document, own in holders if document.has(own[:3])), holders[-1])

    def mistake(self, steps: Steps, problem: str) -> UsageError:
        document, own = self.source(steps)
        return document.mistake(own, problem)

    def inputs(self, given: Mapping[str, str]) -> dict[str, str]:
        """A value for each placeholder."""
        wanted = self.placeholders
        if unknown := [name for name in given if name not in wanted]:
            raise UsageError(f"The crew has no input {unknown[0]!r}.{suggestion(unknown[0], wanted, 'inputs')}")
        values = self.crew.inputs | dict(given)
        if missing := [name for name in wanted if name not in values]:
            options = " ".join(f'--input {name}="..."' for name in missing)
            raise UsageError(f"The crew needs a value for {' and '.join(missing)}. Add {options}.")
        return values


def own_crew(path: Path) -> CrewFile:
    """One file, or crewAI's pair of agents.yaml and tasks.yaml: either of them, or their folder."""
    folder = path if path.is_dir() else path.parent
    workspace = folder.absolute().parent if folder.absolute().name == "config" else folder.absolute()
    if not path.exists():
        nearby = [str(file) for place in (folder, Path("config")) for file in sorted(place.glob("*.y*ml"))]
        hint = suggestion(str(path), dict.fromkeys(nearby), "files") or " `crews init` writes an example."
        raise UsageError(f"There is no file {path}.{hint}")
    if path.is_dir() or path.stem in ("agents", "tasks"):
        agents, tasks = (Document(folder / f"{name}{path.suffix or '.yaml'}") for name in ("agents", "tasks"))
        crew = CrewEntry(agents=agents.read(_Agents).root, tasks=tasks.read(_Tasks).root)
        return _checked(CrewFile(crew, workspace, ((("agents",), agents), (("tasks",), tasks))))
    document = Document(path)
    crew = document.read(CrewEntry)
    crew.inputs = {name: document.as_written(("inputs", name), value) for name, value in crew.inputs.items()}
    return _checked(CrewFile(crew, workspace, (((), document),)))


def ready_names() -> list[str]:
    return sorted(path.stem for path in _READY.glob("*.yaml"))


def ready_crew(name: str) -> CrewFile:
    """With the changes that config/crews/NAME.yaml makes: the workspace's over the user folder's."""
    documents = [Document(_READY / f"{name}.yaml")]
    crew = documents[0].read(CrewEntry)
    for path in filter(Path.is_file, config_files(f"crews/{name}.yaml")):
        documents.insert(0, document := Document(path))
        changes = document.read(Override)
        crew.sample = changes.sample or crew.sample
        for kind in ("agents", "tasks"):
            entries = getattr(crew, kind)
            for key, change in getattr(changes, kind).items():
                if key not in entries:
                    hint = suggestion(key, entries, kind)
                    raise document.mistake((kind, key), f"the {name} crew has no such {kind[:-1]}.{hint}")
                entries[key] = entries[key].model_copy(update={n: getattr(change, n) for n in change.model_fields_set})
    return _checked(CrewFile(crew, Path.cwd(), tuple(((), document) for document in documents), is_ready=True))


def _checked(file: CrewFile) -> CrewFile:
    """Each name of an agent or a task is one that the file has."""
    crew = file.crew

    def expect(name: str, choices: list[str], kind: str, *steps: str | int) -> None:
        if name not in choices:
            raise file.mistake(steps, f"there is no {kind} {name!r}.{suggestion(name, choices, f'{kind}s')}")

    roles = [agent.role.casefold() for agent in crew.agents.values()]
    for index, key in enumerate(crew.agents):
        if roles[index] in roles[:index]:
            raise file.mistake(("agents", key, "role"), "another agent has this role. Give each its own.")
    if crew.manager_agent:
        expect(crew.manager_agent, list(crew.agents), "agent", "manager_agent")
        if crew.process != "hierarchical":
            raise file.mistake(("manager_agent",), "a manager needs `process: hierarchical`.")
        if crew.agents[crew.manager_agent].tools or len(crew.agents) == 1:
            raise file.mistake(("manager_agent",), "a manager needs coworkers, and no tools. Give those to a coworker.")
    workers = [key for key in crew.agents if key != crew.manager_agent]
    for index, (key, task) in enumerate(crew.tasks.items()):
        if task.agent:
            expect(task.agent, workers, "agent", "tasks", key, "agent")
        elif crew.process == "sequential" and len(workers) > 1:
            raise file.mistake(("tasks", key), f"the task needs an `agent`. The agents: {', '.join(workers)}.")
        for place, name in enumerate(task.context or ()):
            expect(name, list(crew.tasks)[:index], "earlier task", "tasks", key, "context", place)
    return file
