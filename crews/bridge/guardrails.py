"""Guardrails in words, and the second try that any guardrail may ask for."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace

from crewai.tasks.llm_guardrail import LLMGuardrailResult
from crewai.utilities.i18n import I18N_DEFAULT

from crews.bridge.job import Job, ask_of, asked_at, this_turn
from crews.bridge.recent import Recent
from crews.bridge.templates import pattern
from crews.calling.answering.answer import NO_TOOL
from crews.calling.english.figures import in_digits
from crews.calling.english.intent import is_question, may_be_live
from crews.calling.request import Request
from crews.errors import EngineError
from crews.models.chat import Chat, Message
from crews.models.formats.base import dumps, paragraphs

_ASKED = re.compile(r"Task result:\n *(?P<text>.*)\n\n +Guardrail:\n *(?P<rule>.*)\n\n +Your task:", re.S)
_UNITS = {
    "word": r"\w\S*",
    "character": r"(?s).",
    "sentence": r"\w[^\n]*?(?:[.!?](?=\s)|(?=\n)|\Z)",
    "line": r"(?m)^.*\S",
    "paragraph": r"(?:\A|\n\s*\n)\s*\S",
    "bullet": r"(?m)^[ \t]*(?:[-*•]|\d+[.)])\s",
}
_BOUNDS: dict[str, Callable[[int, int], bool]] = {
    r"(?:not?|never)(?: \w+)? (?:more than|longer than|over|exceed)|at most|max(?:imum)?(?: of)?|up to|within": (
        operator.le
    ),
    r"(?:not?|never)(?: \w+)? (?:fewer|less|shorter) than|at least|min(?:imum)?(?: of)?": operator.ge,
    r"under|(?:fewer|less|shorter) than": operator.lt,
    r"over|(?:more|longer) than": operator.gt,
    r"exactly|be|have|contain": operator.eq,
}
_UNIT = rf"(?P<unit>{'|'.join(_UNITS)})(?: point)?s?\b"
_RANGE = re.compile(rf"\b(?P<least>\d+) ?(?:and|to|-) ?(?P<most>\d+) {_UNIT}", re.I)
_QUOTED = re.compile(r"\b(?:contain|include|mention|use|say)(?: the (?:word|phrase))? [\"'“‘](.+)[\"'”’]\W*$", re.I)
_DENIAL = re.compile(r"(?:(?<=must )|(?<=should ))(?:not|never) |^(?:do not|don't|never) |^(no) ", re.I)
_SHOWN = [
    ("The shop opens at nine.", "Does the text name a time?", "yes"),
    ("I hate this stupid film.", "Is the text friendly?", "no"),
    ("We sell tea and cake.", "Does the text mention sport?", "no"),
    ("He scored twice in the football match.", "Is the text about sport?", "yes"),
]
_VARIED = 0.7  # a temperature
_work: Recent[tuple[Message, ...]] = Recent()  # the calls and results of each task's latest try


def verdict(job: Job, prompt: str) -> LLMGuardrailResult:
    """Each sentence of the guardrail is a rule. Code checks those that it can, and the model the others."""
    found = _ASKED.search(prompt)
    if not found:
        raise EngineError("This crewAI words its guardrails in an unknown way. Use a function as the guardrail.")
    rules = re.split(r"(?<=[a-z'\"][.;])\s+(?=[A-Z])|\s*\n\s*", found["rule"].strip())
    broken = next(filter(None, (_breach(job, rule, found["text"]) for rule in rules)), None)
    return LLMGuardrailResult(valid=not broken, feedback=broken)


def _breach(job: Job, rule: str, text: str) -> str | None:
    first, *more = re.split(r",? and (?=(?:must|should|not|be|have|contain|include|mention|use)\b)", rule)
    for part in (first, *(f"It must {re.sub('^(?:must|should) ', '', part)}" for part in more)):
        holds = _counted(in_digits(part.replace("a single", "1")), text)
        if not (_judged(job, part, text) if holds is None else holds):
            return rule
    return None


def _counted(rule: str, text: str) -> bool | None:
    """Whether a rule about length holds; None for any other rule. Models cannot count."""

    def count(found: re.Match[str]) -> int:
        return len(re.findall(_UNITS[found["unit"].lower()], text.strip()))

    rule = re.sub(r"\b(\d+ \w+) or (?:fewer|less)", r"at most \1", rule)
    if found := _RANGE.search(rule):
        return int(found["least"]) <= count(found) <= int(found["most"])
    for bound, compare in _BOUNDS.items():
        if found := re.search(rf"\b(?:{bound}) (?P<limit>\d+) {_UNIT}", rule, re.I):
            return compare(count(found), int(found["limit"]))
    return None


def _judged(job: Job, rule: str, text: str) -> bool:
    # Small models overlook a "not", so they are asked whether the text does what is forbidden.
    rule, is_denial = _DENIAL.subn(lambda found: "It must contain " if found[1] else "", rule, count=1)
    if quoted := _QUOTED.search(rule):
        return (quoted[1].casefold() in text.casefold()) != is_denial
    shown = [
        message
        for sample, question, answer in _SHOWN
        for message in (_about(sample, question), Message("assistant", dumps({"answer": answer})))
    ]
    chat = Chat("You answer questions about a text.", (*shown, _about(text, _as_question(rule))), fixed=len(shown))
    return job.choose(chat, "answer", ["yes", "no"]) == ("no" if is_denial else "yes")


def _as_question(rule: str) -> str:
    """Asked whether a text follows a rule, a small model does little better than chance."""
    rule = rule.rstrip(".;! ")
    if claim := re.match(r"(?:ensure|make sure|check|verify)(?: that)? (.*)", rule, re.I):
        return f"Is it true that {claim[1]}?"
    demand = re.sub(r"^.*?\b(?:must|should|has to|needs to) ", "", rule, flags=re.I)
    if demand == rule and re.match(r"(?:the|it|this|all|every|each)\b", rule, re.I):
        return f"Is this true? {rule}."
    demand = demand[:1].lower() + demand[1:]
    return f"Is the text {demand[3:]}?" if demand.startswith("be ") else f"Does the text {demand}?"


def _about(text: str, question: str) -> Message:
    return Message("user", f'Text: "{text}"\n{question}')


def retried(job: Job, request: Request) -> Request:
    """crewAI starts a rejected task afresh, with the objection in place of its context.

    Here it keeps its context, and its calls, so that no action is done twice.
    """
    if not job.task or not (job.task.guardrail or job.task.guardrails):
        return request
    key = (job.task.id, job.task.description)
    found = pattern(I18N_DEFAULT.errors("validation_error")).search(request.context)
    if found:
        context = paragraphs(job.task.prompt_context or "", request.context.replace(found[0], "").strip())
        request = _second_try(job, replace(request, context=context), _work.get(key, ()), found)
    _work.put(key, this_turn(request))
    return request


def _second_try(job: Job, request: Request, earlier: tuple[Message, ...], rejection: re.Match[str]) -> Request:
    ask, objection, rejected = ask_of(request), rejection["guardrail_result_error"], rejection["task_output"]
    # Small models do best when told to rewrite. But facts are checked against the request, so it must stay the last.
    is_factual = is_question(ask) or may_be_live(job.embedder, ask) or NO_TOOL in rejected
    # The same prompt would give the same text, so each try differs: in its form, and then by chance.
    tries = job.task.retry_count + sum(job.task._guardrail_retry_counts.values())
    may_rewrite = not (earlier or this_turn(request) or request.schema or is_factual)
    if tries > (2 if may_rewrite else 1):
        request = replace(request, sampling=replace(request.sampling, temperature=_VARIED, seed=tries))
    if may_rewrite and tries % 2:
        rewrite = (Message("assistant", rejected), Message("user", f"Rewrite that. {objection}"))
        return replace(request, messages=(*request.messages, *rewrite), tools=(), expected="")
    new = [message for message in this_turn(request) if message not in earlier]
    messages = (*request.messages[: asked_at(request) + 1], *earlier, *new)
    return replace(request, messages=messages, expected=f"{request.expected} {objection}".strip())
