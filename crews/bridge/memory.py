"""crewAI's memory with no model turn. Memories are kept word for word, so a small model cannot garble them."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from crewai.memory import analyze
from crewai.utilities.i18n import I18N_DEFAULT
from pydantic import BaseModel

from crews.bridge.templates import field, pattern, unplanned
from crews.calling.answering.answer import NO_TOOL
from crews.calling.english.intent import is_question, may_be_live
from crews.calling.english.statements import only_states, to_remember
from crews.calling.english.words import clauses, stems
from crews.calling.relevance import Relevance
from crews.models.loading import open_embedder

TOOLS = ("search_memory", "save_to_memory")  # not shown to the model: every task is recalled for and saved anyway
_FINISHED = "Task: {task}\nAgent: {agent}\nExpected result: {expected}\nResult: {result}"
# A task such as "Research bees" has the look of a statement, but no subject.
_SUBJECT = re.compile(r"(?:I|my|we|our|the|his|her|their)\b|\w+(?: \w+)? (?:is|are) ", re.I)
_VALUE = re.compile(r"(?P<thing>(?:my|our|the) .+?) (?:is|are) (?:now )?(?:called )?(?P<value>.+?)(?: now)?[.!]?")
_RECALLED = re.compile(r"^- \(score=[\d.]+\) (.*)((?:\n  .*)*)", re.M)
_SECOND_LOOK = re.compile(r"Query: .*\n\nRelevant memory excerpts:\n.*say what's missing in one short line\.", re.S)
_MOST_CHARACTERS = 600  # of one memory
_SAME_KIND = 0.45  # similarity of two values, such as two colours
_RELATED = 0.35  # similarity of a memory and a request


def _not_questions(text: str) -> list[str]:
    return [part for part in clauses(text) if not is_question(part) and not part.endswith("?")]


def _told(text: str) -> list[str]:
    """What a request states, rather than asks for."""
    parts = _not_questions(text)
    told = (to_remember(part) or (part if _SUBJECT.match(part) and only_states(part) else "") for part in parts)
    return list(filter(None, told))


def is_only_to_remember(text: str) -> bool:
    return bool(to_remember(text)) and len(_told(text)) == len(clauses(text))


def _extract(prompt: str) -> analyze.ExtractedMemories:
    content = field(I18N_DEFAULT.memory("extract_memories_user"), "content", prompt)
    memories = content.splitlines()
    if found := pattern(_FINISHED).match(content):
        task, result = unplanned(found["task"]), found["result"]
        memories = _told(task)
        # Only work is kept. An old answer or a live reading would be repeated when it is no longer true.
        if (
            len(memories) < len(_not_questions(task))
            and NO_TOOL not in result
            and not may_be_live(open_embedder(), task)
        ):
            memories.append(f"Asked: {task[: _MOST_CHARACTERS // 3]} Answered: {result}")
    return analyze.ExtractedMemories(memories=[" ".join(m.split())[:_MOST_CHARACTERS] for m in memories if m.strip()])


def _file(_prompt: str) -> analyze.MemoryAnalysis:
    dated = analyze.ExtractedMetadata(dates=[datetime.now(UTC).isoformat()])
    return analyze.MemoryAnalysis(suggested_scope="/", extracted_metadata=dated)


def _query(prompt: str) -> analyze.QueryAnalysis:
    query = unplanned(field(I18N_DEFAULT.memory("query_user"), "query", prompt))
    return analyze.QueryAnalysis(recall_queries=[query])


def _consolidate(prompt: str) -> analyze.ConsolidationPlan:
    """A memory gives way only to its own repetition, which is then the newest."""
    template = I18N_DEFAULT.memory("consolidation_user")
    same = re.findall(rf"- id=(\S+) .*\n  content: {re.escape(field(template, 'new_content', prompt))}$", prompt, re.M)
    return analyze.ConsolidationPlan(actions=[analyze.ConsolidationAction(action="delete", record_id=i) for i in same])


ANALYSES: dict[type[BaseModel] | None, Callable[[str], BaseModel]] = {
    analyze.ExtractedMemories: _extract,
    analyze.MemoryAnalysis: _file,
    analyze.QueryAnalysis: _query,
    analyze.ConsolidationPlan: _consolidate,
}


def is_second_look(prompt: str) -> bool:
    """After a weak recall, crewAI has the model comment on the memories. The comment changes no result."""
    return bool(_SECOND_LOOK.fullmatch(prompt))


def related(recalled: str, ask: str) -> str:
    """The memories that bear on the request, latest first. crewAI recalls the five nearest, however far."""
    relevance, kept = Relevance(open_embedder()), list[str]()
    found = [(re.findall("dates: (.*)", details), text) for text, details in _RECALLED.findall(recalled)]
    for _, text in sorted(found, reverse=True):
        is_outdated = any(_replaces(newer, text, relevance) for newer in (*_told(ask), *kept))
        if not is_outdated and relevance.alike([text], clauses(ask)) >= _RELATED:
            kept.append(text)
    return "\n".join(["The user has said, latest first:", *kept]) if kept else ""


def _replaces(newer: str, older: str, relevance: Relevance) -> bool:
    """It gives the same thing another value of the same kind. Shown both, a small model picks either."""
    new, old = _VALUE.fullmatch(newer.casefold()), _VALUE.fullmatch(older.casefold())
    if not (new and old and new["thing"] == old["thing"]) or stems(new["value"]) & stems(old["value"]):
        return newer == older
    return relevance.alike([new["value"]], [old["value"]]) >= _SAME_KIND
