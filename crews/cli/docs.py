"""`crews docs`: index your own files, and ask them."""

import json
import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crews.cli.options import BaseUrl, Json, Model, Trace
from crews.cli.outcome import OnText, report
from crews.cli.terminal import FAILED, readable, say
from crews.cli.tracing import tracing
from crews.errors import UsageError

if TYPE_CHECKING:
    from crews.documents.library import Documents

app = typer.Typer(help="Index your own files, and ask them.", no_args_is_help=True)

Words = Annotated[list[str], typer.Argument(help="The question.")]
Within = Annotated[str | None, typer.Option("--in", help="Only this file or folder.")]
_log = logging.getLogger("crews")


@app.command()
def add(
    paths: Annotated[list[str], typer.Argument(help="Markdown, text, PDF, DOCX, HTML, CSV, XLSX, JSON, or folders.")],
    embedder: Annotated[str | None, typer.Option(help="all-minilm-l6-v2, multilingual, or a server's model.")] = None,
    embedder_url: Annotated[str, typer.Option(help="That server. It is sent your documents' text.")] = "",
    as_json: Json = False,
) -> None:
    """Add files and folders. Later changes to them are noticed."""
    done = _open().add(paths, embedder=embedder, embedder_url=embedder_url)
    if kinds := Counter(Path(name).suffix.lower() or "no ending" for name in done.other_kinds):
        _log.warning("Passed over files of other kinds: %s.", ", ".join(f"{k} ({n})" for k, n in kinds.most_common(8)))
    counts = f"{done.indexed} indexed, {done.unchanged} unchanged, {done.removed} removed, {len(done.skipped)} skipped"
    say(json.dumps(asdict(done)) if as_json else f"Documents: {counts}. Passages embedded: {done.embedded}.")
    if not done.indexed + done.unchanged + done.removed:
        _log.error("No document was added. `crews docs add --help` lists the kinds that can be read.")
        raise typer.Exit(FAILED)


@app.command()
def ask(
    question: Words,
    within: Within = None,
    strategy: Annotated[
        str | None, typer.Option(help="Read the whole document: auto, stuff, map-reduce, refine or map-rerank.")
    ] = None,
    quote: Annotated[bool, typer.Option("--quote", help="Answer in the document's words, with no model.")] = False,
    model: Model = None,
    base_url: BaseUrl = None,
    as_json: Json = False,
    trace: Trace = False,
) -> None:
    """Answer from the documents, with the source."""

    def work(_: OnText | None) -> dict[str, Any]:
        from crews.models.usage import metered

        with _watched(trace and not quote, model=model, base_url=base_url) as documents, metered() as usage:
            answer = documents.ask(readable(" ".join(question)), within=within, strategy=strategy, quote=quote)
        return {
            "answer": answer.text if as_json else str(answer),
            "status": answer.status,
            "found": answer.found,
            "citations": [asdict(citation) for citation in answer.citations],
            "method": answer.method,
            "calls": [],
            "outputs": [],
            "model": documents.engine().name if any(asdict(usage).values()) else "no language model",
            "tokens": asdict(usage),
        }

    with tracing(trace):
        report(work, model, as_json)


@app.command()
def search(
    query: Words,
    count: Annotated[int, typer.Option("--count", "-k", help="How many passages.")] = 5,
    within: Within = None,
    mmr: Annotated[bool, typer.Option("--mmr", help="Prefer passages that are unlike each other.")] = False,
    rerank: Annotated[bool, typer.Option("--rerank", help="Order them as `ask` does. Slower.")] = False,
    as_json: Json = False,
) -> None:
    """Show the closest passages, by keywords and by meaning."""
    found = _open().search(readable(" ".join(query)), count, mmr=mmr, rerank=rerank, within=within)
    if as_json:
        return say(json.dumps([asdict(p.cite()) | {"similarity": p.score} for p in found]))
    lines = (f"{p.cite().label}\n  {p.text}" for p in found)
    return say("\n\n".join(lines) or "The index has no text. `crews docs list` shows why.")


@app.command("list")
def list_documents(as_json: Json = False) -> None:
    """Show each document, and why any was skipped."""
    entries = _open().entries()
    if as_json:
        return say(json.dumps([{k: getattr(e, k) for k in ("source", "passages", "problem")} for e in entries]))
    lines = [f"{e.passages or 'skipped':>8}  {e.source}{f'  ({e.problem})' if e.problem else ''}" for e in entries]
    return say("\n".join(["Passages  Document", *lines]) if lines else "No documents yet. Run `crews docs add PATH`.")


@app.command()
def remove(
    paths: Annotated[list[str] | None, typer.Argument(help="Files or folders.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Delete the whole index.")] = False,
) -> None:
    """Take documents out of the index. Your files are never deleted."""
    if bool(paths) == everything:
        raise UsageError("Give either the files or folders to remove, or --all.")
    if paths:
        return say(f"Documents removed: {_open().remove(*paths)}.")
    _open().clear()
    return say("The index is deleted.")


@app.command("eval")
def evaluate(
    questions: Annotated[int, typer.Option("--questions", "-n", help="How many to write.")] = 10,
    seed: Annotated[int, typer.Option(help="Chooses the passages.")] = 0,
    model: Model = None,
    base_url: BaseUrl = None,
    as_json: Json = False,
) -> None:
    """Have the model write questions on your documents, answer them and grade the answers."""
    from crews.documents import evaluation

    documents = _open(model=model, base_url=base_url)
    cases = evaluation.evaluate(documents, questions, seed)
    totals = {name: sum(getattr(case, name) for case in cases) for name in ("retrieved", "answered", "right")}
    grader = documents.engine().name
    if as_json:
        return say(json.dumps({"model_graded_by": grader, **totals, "cases": [asdict(case) for case in cases]}))
    for case in cases:
        verdict = f"{'right' if case.right else 'wrong'}{'' if case.retrieved else ', not retrieved'}"
        say(f"{case.question} [{verdict}]\n  expected: {case.expected} ({case.source})\n  answer: {case.answer}")
    return say(
        f"\nRetrieval: the passage was in the top {evaluation.TOP} for {totals['retrieved']} of {len(cases)}."
        f"\nAnswers (model-graded): {totals['right']} right, {totals['answered'] - totals['right']} wrong, "
        f'{len(cases) - totals["answered"]} "not in your documents".'
        f"\n{grader} wrote the questions and graded the answers, so read them before you trust the figures."
    )


@app.command()
def pull() -> None:
    """Download the small models that questions need (0.4 GB), for use offline."""
    from crews.models import store
    from crews.models.catalogue import EMBEDDER, RANKER, READER

    for name in (EMBEDDER, RANKER, READER):
        say(f"{name} is ready: {store.embedder_folder(name, patient=True)}")


@contextmanager
def _watched(trace: bool, **settings: Any) -> "Iterator[Documents]":
    """With a trace the model loads at once, where it would otherwise wait until an answer needs it."""
    from crews.bridge.watched import watched

    if not trace:
        yield _open(**settings)
        return
    with watched(_open(**settings).engine()) as engine:
        yield _open(llm=SimpleNamespace(engine=engine))


def _open(**settings: Any) -> "Documents":
    from crews.documents.library import Documents

    return Documents(**settings)
