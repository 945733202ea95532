"""What a run can do. Each function ends with the `Run` to report to, and gives the status and the answer."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import crews
from crews.bridge.llm import LocalLLM, use_local_defaults
from crews.chat.conversation import Conversation
from crews.config.settings import load_settings
from crews.documents import Documents
from crews.errors import UsageError
from crews.models import loading, store
from crews.models.chat import Message
from crews.web import uploads
from crews.web.runs import Run

Outcome = tuple[str, str]
_MOST_PASSAGES = 5  # of one citation, which may be a whole table


def converse(name: str, crew: str, model: str, run: Run) -> Outcome:
    conversation = Conversation(name, crew=crew, llm=_llm(model))
    return _outcome(conversation.ask(run.question, on_text=run.on_text, on_event=run.on_event), run)


def run_file(path: Path, inputs: Mapping[str, str], history: Sequence[Message], model: str, run: Run) -> Outcome:
    run.inputs, run.history = dict(inputs), tuple(history)
    crew = crews.load_crew(path, _llm(model))
    if any(task.human_input for task in crew.tasks):
        raise UsageError("A task of this crew has human_input, which needs a terminal. Use `crews run`.")
    return _outcome(crews.run(crew, dict(inputs), history=history, on_text=run.on_text, on_event=run.on_event), run)


def resume_file(path: Path, asking: Run, model: str, run: Run) -> Outcome:
    """A crew cannot go on from the middle, so it starts again, after its question and the reply."""
    task = asking.tasks[-1].description if asking.tasks else asking.question
    asked = [Message("user", task), Message("assistant", asking.answer.splitlines()[-1])]
    replied = [Message("user", run.question), Message("assistant", "Thank you.")]
    return run_file(path, asking.inputs, (*asking.history, *asked, *replied), model, run)


def add_documents(files: Sequence[tuple[str, bytes]], run: Run) -> Outcome:
    added = []
    for name, content in files:
        if uploads.add(Documents(), name, content):
            added.append(name)
        run.notices = [uploads.without_folder(notice) for notice in run.notices]
    return ("answered", f"Added {', '.join(added)}.") if added else ("failed", "No document was added.")


def ask_documents(within: str | None, quote: bool, model: str, run: Run) -> Outcome:
    if not quote:
        _make_room(model)
    documents = _documents(model)
    answer = documents.ask(run.question, within=within, quote=quote)
    for citation in answer.citations:
        passages = documents.passages_of(citation)
        texts = [("\n" if each.is_rows else " ").join(each.sentences) for each in passages[:_MOST_PASSAGES]]
        run.sources.append((citation, "\n".join(texts) + "\n…" * (len(passages) > _MOST_PASSAGES)))
    run.model = documents.engine().name if run.usage.generated else "no language model"
    return answer.status, answer.text


def download(model: str, run: Run) -> Outcome:
    settings = load_settings(model=model or None)
    return "answered", f"{store.pull(settings.model, settings.context_size).name} is ready."


@cache
def _documents(model: str) -> Documents:
    """Kept, because it holds the index's vectors in memory."""
    return Documents(model=model or None)


def _llm(model: str) -> LocalLLM:
    _make_room(model)
    return use_local_defaults(LocalLLM(model or None))


def _make_room(model: str) -> None:
    """A laptop has memory for one model, so choosing another frees the last."""
    settings = load_settings(model=model or None)
    wanted = None if settings.base_url else store.find(settings.model)
    if wanted and all(engine.name != wanted.name for engine in loading.loaded.values()):
        loading.unload()
        _documents.cache_clear()


def _outcome(result: crews.RunResult, run: Run) -> Outcome:
    """With no answer, finished tasks' output is kept."""
    run.model = result.model
    return result.status, "\n".join([*(result.outputs if result.status != "answered" else []), result.answer])
