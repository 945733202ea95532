"""Measure `crews docs` on Python 3.11's HTML documentation (Debian's python3.11-doc).

    python scripts/bench_documents.py answers HTML WORK [--arm langchain --every 3]
    python scripts/bench_documents.py report HTML WORK
    python scripts/bench_documents.py search HTML WORK
    python scripts/bench_documents.py indexing HTML WORK --kilobytes 200

WORK is a folder for indexes and results. An interrupted run goes on where it stopped.
"""

import argparse
import json
import re
import shutil
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import psutil
import yaml

from crews.bench.llama_server import llama_server
from crews.config.settings import load_settings
from crews.documents import Documents
from crews.documents.embedders import Choice
from crews.models.embedded import default_threads
from crews.models.embedder import of_unit_length

PARTS = ("tutorial", "faq", "howto", "using", "reference", "extending")
QUESTIONS = yaml.safe_load(Path(__file__).with_name("document_questions.yaml").read_bytes())
DECLINES = re.compile(
    r"not in your documents|(?:don't|do not) (?:know|have)|not (?:\w+ ){0,2}(?:provide|mention|specif|contain|state)"
    r"|no (?:\w+ )?(?:information|mention)",
    re.I,
)
Arm = Callable[[str], tuple[str, Callable[[], dict[str, list[str]]]]]  # the answer, and untimed retrievals


@contextmanager
def ours(options: argparse.Namespace) -> Iterator[Arm]:
    documents = Documents(options.work / "index.sqlite", model=options.model)
    documents.add(options.html / part for part in PARTS)

    def ask(question: str) -> tuple[str, Callable[[], dict[str, list[str]]]]:
        def top() -> dict[str, list[str]]:
            modes = {"search": False, "reranked": True}
            return {name: [p.titled for p in documents.search(question, 3, rerank=on)] for name, on in modes.items()}

        return documents.ask(question).text, top

    yield ask


@contextmanager
def langchain(options: argparse.Namespace) -> Iterator[Arm]:
    """RetrievalQA with its default prompt and four chunks, split as LangChain's tutorial does."""
    from langchain_classic.chains import RetrievalQA
    from langchain_community.document_loaders import BSHTMLLoader
    from langchain_core.embeddings import Embeddings
    from langchain_core.vectorstores import InMemoryVectorStore
    from langchain_openai import ChatOpenAI
    from langchain_text_splitters import RecursiveCharacterTextSplitter
    from pydantic import SecretStr

    class Same(Embeddings):
        def embed_documents(self, texts: list[str]) -> list[list[float]]:
            return [row.tolist() for row in Choice().embed(texts)]

        def embed_query(self, text: str) -> list[float]:
            return self.embed_documents([text])[0]

    if not (saved := options.work / "langchain.json").exists():
        files = [file for part in PARTS for file in sorted((options.html / part).glob("*.html"))]
        pages = [page for file in files for page in BSHTMLLoader(file, "utf-8").load()]
        chunks = RecursiveCharacterTextSplitter(chunk_size=1000, chunk_overlap=200).split_documents(pages)
        InMemoryVectorStore.from_documents(chunks, Same()).dump(str(saved))
    retriever = InMemoryVectorStore.load(str(saved), Same()).as_retriever()
    with llama_server(options.llama_server, load_settings(model=options.model), default_threads()) as (url, file):
        # The cap only spares it the time of a reply that never ends.
        llm = ChatOpenAI(
            model=file.name, base_url=url, api_key=SecretStr("none"), temperature=0, max_completion_tokens=256
        )
        chain = RetrievalQA.from_chain_type(llm, retriever=retriever, return_source_documents=True)

        def ask(question: str) -> tuple[str, Callable[[], dict[str, list[str]]]]:
            reply = chain.invoke(question)
            chunks = [" ".join(chunk.page_content.split()) for chunk in reply["source_documents"][:3]]
            return reply["result"], lambda: {"search": chunks}

        yield ask


def saved_rows(options: argparse.Namespace, arm: str) -> dict[str, dict[str, Any]]:
    path = options.work / f"{options.split}.{arm}.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {row["question"]: row for row in map(json.loads, lines)}


def answers(options: argparse.Namespace) -> None:
    done = saved_rows(options, options.arm)
    if not (cases := [case for case in QUESTIONS[options.split][:: options.every] if case[0] not in done]):
        return
    with {"crews": ours, "langchain": langchain}[options.arm](options) as ask:
        ask("Which keyword starts a function definition?")  # loading is not timed
        for question, *labels in cases:
            started = time.perf_counter()
            text, retrievals = ask(question)
            row: dict[str, Any] = {"question": question, "answer": text, "seconds": time.perf_counter() - started}
            if labels:
                row |= {name: bool(re.search(labels[0], "\n".join(top))) for name, top in retrievals().items()}
                row["right"] = bool(re.search(labels[1], text, re.I))
            else:
                row["declined"] = bool(DECLINES.search(text))
            with (options.work / f"{options.split}.{options.arm}.jsonl").open("a", encoding="utf-8") as file:
                print(json.dumps(row), file=file)


def report(options: argparse.Namespace) -> None:
    crews, other = saved_rows(options, "crews"), saved_rows(options, "langchain")
    both = crews.keys() & other.keys()
    arms = {
        "crews": [*crews.values()],
        "crews, paired": [crews[q] for q in both],
        "langchain": [other[q] for q in both],
    }
    for name, rows in ((name, rows) for name, rows in arms.items() if rows):
        marks = {key: [row[key] for row in rows if key in row] for key in ("search", "reranked", "right", "declined")}
        seconds = {key: [row["seconds"] for row in rows if key in row] for key in ("right", "declined")}
        print(name, *(f"{key} {sum(values)}/{len(values)};" for key, values in marks.items() if values), end=" ")
        print("mean seconds, answerable and not:", *(f"{statistics.mean(s):.2f}" for s in seconds.values() if s))


def search(options: argparse.Namespace) -> None:
    """Copies of the documentation's sources, with real vectors reused and perturbed. Queries are really embedded."""
    documents, random = Documents(options.work / "large.sqlite"), np.random.default_rng(0)
    questions = [case[0] for case in QUESTIONS["development"]]
    real = Choice().embed(questions)

    def perturbed(_: Choice, texts: list[str]) -> Any:
        noise = random.normal(0, 0.05, (len(texts), real.shape[1])).astype(np.float32)
        return of_unit_length(real[random.integers(len(real), size=len(texts))] + noise)

    for number, file in enumerate(sorted((options.html / "_sources").iterdir()) * 10):
        with patch.object(Choice, "embed", perturbed):
            if sum(entry.passages for entry in documents.entries()) >= 100_000:
                break
            if not (copy := options.work / "large" / str(number) / file.name).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                (shutil.copytree if file.is_dir() else shutil.copy)(file, copy)
            documents.add(options.work / "large")
    entries, times = documents.entries(), []
    for question in [case[0] for case in QUESTIONS["held-out"]]:
        started = time.perf_counter()
        documents.search(question)
        times.append(1000 * (time.perf_counter() - started))
    print(f"{sum(entry.passages for entry in entries):,} passages in {len(entries):,} files. First: {times[0]:.0f} ms.")
    print("Then median, 95th percentile and most:", np.percentile(times[1:], [50, 95, 100]).round(), "ms")


def indexing(options: argparse.Namespace) -> None:
    sources, size = sorted((options.html / "_sources" / "library").iterdir()), 0
    files = [file for file in sources if (size := size + file.stat().st_size) <= options.kilobytes * 1000]
    documents, process, sizes, done = Documents(options.work / "timed.sqlite"), psutil.Process(), [], threading.Event()
    documents.clear()
    Choice().embed(["Loading is not timed."])

    def watch() -> None:
        while not done.wait(0.05):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    for label in ("First", "Again"):
        started = time.perf_counter()
        embedded = documents.add(files).embedded
        print(f"{label}: {embedded:,} passages embedded in {time.perf_counter() - started:.2f} s")
    done.set()
    print(f"{sum(file.stat().st_size for file in files):,} bytes; peak memory {max(sizes, default=0) / 1e6:.0f} MB")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (answers, report, search, indexing)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("html", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--arm", choices=["crews", "langchain"], default="crews")
    parser.add_argument("--split", choices=["held-out", "development"], default="held-out")
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth question")
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--llama-server", type=Path)
    parser.add_argument("--kilobytes", type=int, default=200)
    chosen = parser.parse_args()
    chosen.work.mkdir(parents=True, exist_ok=True)
    jobs[chosen.job](chosen)
