"""The planner's guardrail. Whatever goes into the plan, the user has said; what they have not is asked for."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import Any

from pydantic import BaseModel, Field

from crews.bridge import ledger
from crews.bridge.outcomes import Failed, NeedsInput
from crews.calling.english.figures import in_digits
from crews.calling.english.words import stems
from crews.errors import ToolError
from crews.models.chat import Message
from crews.tools.periods import period_in, read_period

MOST_STOCKS = 10
_MOST_CHARACTERS = 2_000  # of one message
ASK_STOCKS = "Which stocks? Give their symbols or company names."
ASK_PERIOD = "For how many days?"
ASK_CHART = "Do you want a chart?"
_CHART = r"(?:chart|graph|plot|visuali[sz]|diagram|picture)\w*"
_NO_CHART = re.compile(
    rf"\b(?:no|not|without|skip|\w+n['’]t|dont)(?: (?!but\b|and\b|with\b)\w+){{0,4}} {_CHART}"
    rf"|\b{_CHART}(?:[:?] ?| is | are | )(?:no\b|not\b|unnecessary)|\b(?:text|numbers|figures|prices) only"
    r"|\b(?:just|only) (?:the )?(?:text|numbers|figures)"
)
_YES, _NO = re.compile(r"\b(?:y|yes|yeah|yep|sure|ok|okay)\b|^please\W*$"), re.compile(r"\b(?:n|no|nope|nah|not?)\b")
_SYMBOL = re.compile(r"(?<![\w&.])\^?[A-Z]{2,5}(?:[.=-][A-Z]{1,3})?(?![\w&])")
# One that opens a sentence counts only before "and" or "vs", or "Thanks, TSLA" would be two stocks.
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z][\w&-]*(?: [A-Z][a-z][\w&-]*)*|\b[A-Z][a-z][\w&-]*(?= (?:and|vs)\b)")
_JOINS = re.compile(r", |,? (?:and|or|with|vs\.?|versus|against) ")
_NO_SYMBOLS = {"USD", "EUR", "GBP", "YTD", "ETF", "US", "USA", "UK", "NYSE", "OK", "PNG", "ASAP", "AND", "NO", "YES"}
_NO_NAMES = stems(
    """stock share price history company symbol ticker market chart graph plot day week month year last past trading
    yes report performance portfolio tech closing data latest today usd ytd compare"""
)


class Named(BaseModel):
    """What the model fills in."""

    stocks: list[str] = Field(description="Each ticker symbol or company that the user names, copied exactly.")


class Plan(Named):
    period: str
    chart: bool


def checked_plan(output: Any) -> tuple[bool, Any]:
    if len(output.description) > _MOST_CHARACTERS:
        raise Failed(
            f"The request is longer than {_MOST_CHARACTERS:,} characters. Name only the stocks and the period."
        )
    book = ledger.current.get()
    exchange = _exchange([*(book.history if book else ()), Message("user", output.description)])
    stocks = _stocks(getattr(output.pydantic, "stocks", []), [reply for _, reply in exchange])
    period = chart = None
    for asked, reply in exchange:  # the latest word on each counts
        period = period_in(reply) or (_bare_days(reply) if ASK_PERIOD in asked else None) or period
        chart = next((wish for wish in (_wants_chart(reply, ASK_CHART in asked), chart) if wish is not None), None)
    if len(stocks) > MOST_STOCKS:
        raise Failed(f"That is {len(stocks)} stocks, and one report takes {MOST_STOCKS}. Ask for fewer.")
    problem = _problem(period) if period else ""
    if not stocks or not period or problem or chart is None:
        lacking = {ASK_STOCKS: not stocks, f"{problem}{ASK_PERIOD}": problem or not period, ASK_CHART: chart is None}
        raise NeedsInput(" ".join(question for question, is_open in lacking.items() if is_open))
    return True, Plan(stocks=stocks, period=period, chart=chart).model_dump_json()


def _exchange(messages: Sequence[Message]) -> list[tuple[str, str]]:
    """The request and the replies to our questions about it, each after what we asked. An earlier report is over."""
    exchange: list[tuple[str, str]] = []
    asked = ""
    for message in messages:
        if message.role == "user":
            exchange = [*(exchange if asked else []), (asked, message.content)]
            asked = ""
        elif any(question in message.content for question in (ASK_STOCKS, ASK_PERIOD, ASK_CHART)):
            asked = message.content
    return exchange


def _stocks(proposed: list[str], replies: list[str]) -> list[str]:
    """The model's names in the user's own spelling and order, with any symbol that it overlooked."""
    text = "\n".join(replies)
    spans = [match.span() for name in proposed if (match := _mention(name.strip(" $"), text))]
    if re.search("[a-z]", text) or len(_SYMBOL.findall(text)) < 3:  # in shouted text, every word looks like a symbol
        spans += [match.span() for match in _SYMBOL.finditer(text) if match[0] not in _NO_SYMBOLS]
    spans = _listed_with(spans, text)
    kept: dict[str, str] = {}
    reached = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached:
            kept.setdefault(text[start:end].lower(), text[start:end])
            reached = end
    return list(kept.values())


def _mention(name: str, text: str) -> re.Match[str] | None:
    name = re.sub(r"(?i),? (?:inc|corp|corporation|stocks?|shares?)\.?$", "", name)
    is_symbol = name.isupper() and name not in _NO_SYMBOLS
    if not is_symbol and (not stems(name) - _NO_NAMES or period_in(name)):
        return None
    # "ON" and "A" are symbols, and "on" and "a" are not.
    if match := re.search(rf"(?<![\w&]){re.escape(name)}(?![\w&])", text, re.I if stems(name) - _NO_NAMES else 0):
        return match
    if not _SYMBOL.fullmatch(name):
        return None
    # The model wrote TSLA for Tesla. Its memory of symbols is not trusted, so the user's word goes into the plan.
    words = (word for word in re.finditer(r"[^\W\d]+(?:-\w+)?", text) if stems(word[0]) - _NO_NAMES)
    letters = ".*".join(re.escape(letter) for letter, _ in groupby(name))
    return next((word for word in words if re.match(letters, word[0], re.I)), None)


def _listed_with(spans: list[tuple[int, int]], text: str) -> list[tuple[int, int]]:
    """Capitalised names in one list with a stock, as Microsoft is in "compare Microsoft with KO"."""
    others = [name.span() for name in _NAME.finditer(text) if stems(name[0]) - _NO_NAMES and not period_in(name[0])]
    found = list(spans)
    for start, end in found:  # it grows, so a whole list is followed
        for other in others:
            between = text[other[1] : start] if other[0] < start else text[end : other[0]]
            if other not in found and _JOINS.fullmatch(between):
                found.append(other)
    return found


def _bare_days(reply: str) -> str | None:
    number = re.search(r"(?<![\w.-])\d{1,4}(?![\w-]|\.\d)", in_digits(reply))
    return number and f"{number[0]} days"


def _wants_chart(reply: str, was_asked: bool) -> bool | None:
    text = reply.lower()
    if _NO_CHART.search(text):
        return False
    if re.search(rf"\b{_CHART}", text):
        return True
    yes, no = bool(_YES.search(text)), bool(_NO.search(text))
    return yes if was_asked and yes != no and "not sure" not in text else None


def _problem(period: str) -> str:
    try:
        read_period(period, date.today())
    except ToolError as error:
        return f"{str(error)[0].upper()}{str(error)[1:]} "
    return ""
