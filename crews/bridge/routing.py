"""Which member of a crew gets which part of a request.

Small models nearly always name the first coworker in a list, so similarity decides and the model only breaks ties.
"""

import re
from dataclasses import dataclass

from crews.bridge.job import Job
from crews.calling import trace
from crews.calling.english.intent import is_question, need
from crews.calling.english.words import FILLER, clauses, stems, words
from crews.calling.relevance import Relevance, is_ruled_out, is_search
from crews.models.chat import Chat, Message, Tool

_FITS = 0.3  # the fit from which a member may be the one for a clause
_CLEAR, _TIE = 0.1, 0.02  # leads over the next member
_SURE_TOOL = 0.7  # similarity at which a tool fits, whatever else the clause looks like
_LIVE, _KNOWLEDGE = 0.1, -0.5  # needs for a tool
_BONUS = 0.2
_MOST_SHOWN = 1000  # characters of a request that the model routes by
_WRITES = re.compile(r"^(?:write|draft|compose|rewrite|summari[sz]e)$")
_WRITER = re.compile(r"writ|content|author|copy|poet|blog|journalist", re.I)
_REFERS = re.compile(  # but not "is it raining?"
    r"\b(?:then|after|its|them|their|that|those|result|total|(?<!is )(?<!are )(?<!will )(?<!does )(?:it|there))\b", re.I
)
_THEN = re.compile(r"^(?:(?:and|also|then|after that|finally|please),? )+", re.I)


@dataclass(frozen=True)
class Member:
    role: str
    goal: str
    tools: tuple[Tool, ...]


@dataclass(frozen=True)
class Share:
    text: str  # in the user's own words
    member: Member
    follows: bool = False  # it builds on the shares before it


def shares(job: Job, ask: str, team: list[Member], myself: Member | None = None) -> list[Share]:
    """The request goes whole to one member, unless it asks for things that are clearly for different ones.

    `myself` is an agent with work of its own. It keeps whatever is not clearly another's.
    """
    team = [*team, myself] if myself else team
    if len(team) == 1:
        return [Share(ask, team[0])]
    starts: list[tuple[int, Member]] = []
    at = 0
    for clause in clauses(ask):
        at = ask.find(clause, at)
        if not _asks(clause) or (starts and not _is_new_job(job, clause, team)):
            continue
        owner = _owner(job, clause, team, myself) or (None if starts else myself or _likeliest(job, clause, team))
        if owner and (not starts or starts[-1][1] != owner):
            starts.append((at if starts else 0, owner))
    if len(starts) < 2:
        whole = starts[0][1] if starts else _owner(job, ask, team, myself) or myself or _likeliest(job, ask, team)
        return [Share(ask, whole)]
    ends = [start for start, _ in starts[1:]] + [len(ask)]
    texts = [re.sub(r",?(?: and)?$", "", ask[start:end].strip()) for (start, _), end in zip(starts, ends, strict=True)]
    return [
        Share(_THEN.sub("", text), member, not member.tools or bool(_REFERS.search(text)))
        for text, (_, member) in zip(texts, starts, strict=True)
    ]


def substitute(job: Job, share: Share, team: list[Member]) -> Member | None:
    """Who might have the tool that a share's own member turned out to lack."""
    others = (member for _, member in _ranked(job, share.text, team) if member.tools and member != share.member)
    return next(others, None)


def background(ask: str) -> str:
    """What the request states, which any of its shares may need."""
    return " ".join(clause for clause in clauses(ask) if not _asks(clause))


def _verb(clause: str) -> str:
    return "".join(words(_THEN.sub("", clause))[:1])


def _asks(clause: str) -> bool:
    is_statement = _verb(clause) in FILLER - {"give", "tell", "show", "find", "get", "check", "look", "help", "have"}
    return is_question(clause) or clause.endswith("?") or not is_statement


def _is_new_job(job: Job, clause: str, team: list[Member]) -> bool:
    """ "Keep it short" only says more about the job before it."""
    is_marked = _THEN.match(clause) or _WRITES.match(_verb(clause)) or any(_is_addressed(m, clause) for m in team)
    return bool(is_marked) or any(_by_tool(job, member, clause) >= _FITS + _BONUS for member in team)


def _is_addressed(member: Member, clause: str) -> bool:
    role = " ".join(word for word in words(member.role) if word not in ("a", "an", "the"))
    return bool(role and re.search(rf"\b(?:ask|have|let|get|tell|to) (?:the |our )?{role}\b", " ".join(words(clause))))


def _owner(job: Job, clause: str, team: list[Member], myself: Member | None) -> Member | None:
    """The member that a clause is clearly for."""
    if len(named := [member for member in team if _is_addressed(member, clause)]) == 1:
        return named[0]
    order = _ranked(job, clause, team)
    (best, member), (second, _) = order[:2]
    trace.note("routing", clause=clause, fits={each.role: round(fit, 2) for fit, each in order})
    if myself and not _by_tool(job, member, clause) >= _FITS:
        return None  # it can write and reason as well as its coworkers, who are the same model
    return member if best >= _FITS and best - second >= _CLEAR else None


def _by_tool(job: Job, member: Member, text: str) -> float:
    tools = [tool for tool in member.tools if not is_ruled_out(tool, text)]
    fit = max((Relevance(job.embedder).of(tool, text) for tool in tools), default=0.0)
    needed = need(job.embedder, text)
    if needed < _KNOWLEDGE and fit < _SURE_TOOL:
        return 0.0  # a poem about rain takes no forecast
    return max(fit, _FITS + _BONUS) if needed > _LIVE and any(map(is_search, tools)) else fit


def _ranked(job: Job, text: str, team: list[Member]) -> list[tuple[float, Member]]:
    def fit(member: Member) -> float:
        about = f"{member.role}. {member.goal}"
        is_trade = stems(_verb(text)) & stems(about) or (_WRITES.match(_verb(text)) and _WRITER.search(member.role))
        alike = Relevance(job.embedder).alike([text], [member.role, member.goal, about])
        return max(_by_tool(job, member, text), alike + _BONUS * bool(is_trade))

    return sorted(((fit(member), member) for member in team), key=lambda pair: -pair[0])


def _likeliest(job: Job, text: str, team: list[Member]) -> Member:
    order = _ranked(job, text, team)
    tied = [member for fit, member in order if order[0][0] - fit <= _TIE]
    if len(tied) == 1:
        return tied[0]
    listing = "\n".join(f"- {member.role}: {member.goal}" for member in tied)
    question = Message("user", f'Task: {text[:_MOST_SHOWN]}\nWho is best for it? Reply as {{"coworker": "..."}}')
    chat = Chat(f"You pick the best coworker for a task. The coworkers:\n{listing}", (question,))
    role = job.choose(chat, "coworker", [member.role for member in tied])
    return next((member for member in tied if member.role == role), tied[0])
