"""The parts of a request or a step that code has to recognise."""

import re
from decimal import Decimal

from crews.calling.english.figures import figures, in_digits, readings

ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]*\w|\+?\b\d{3,5}[- ]\d{4,7}\b")  # of e-mail, or a phone number
CODE = re.compile(r"\b[A-Z]{1,5}-?\d[\w-]*\b")
NAME = re.compile(r"\b[A-ZÀ-Þ][a-zß-ɏ]+(?: [A-ZÀ-Þ][a-zß-ɏ]+)*")
REFERENCE = re.compile(r"#(\d)\b")  # in a plan, the value that an earlier look-up found
FIGURE = re.compile(r"\bX\b")  # in an order, the value that was found or calculated
TELLS = re.compile(r"\b(?:message|text|e-?mail|mail|tell|notify|warn|remind|ask|let|write)\b", re.I)
CONDITION = re.compile(
    r"\b(?:(?<!know )(?<!see )if(?! you\b| possible)|unless"
    r"|provid(?:ed|ing)|assuming|otherwise|(?:as|so) long as|in case|on condition|only when)\b"
    r"|\bonly (?:at |for )?(?:under|over|below|above|less|more)\b|\bin that case\b"
    r"|(?:^|[.,;?!] )should\b|\b(?:than|over|under|above|below|past) \W?\d\S* (?:\w+ )?(?:and|then|means)\b",
    re.I,
)
ALSO = re.compile(
    r"\b(?:separately|unrelated|different topic|another (?:thing|note)|two things"
    r"|while you.re at it|oh,? and)\b|(?<=[.?!] )also\b",
    re.I,
)
SHARE = re.compile(
    r"%|\b(?:per ?cent|hal(?:f|ves)(?! a dozen)|a (?:third|quarter|fifth|tenth)|split\w*|as many)\b", re.I
)
WAY = re.compile(r"\bfrom (?:my |the )?(\w+)[\w ]*? (?:in)?to (?:my |the )?(\w+)")
SPAN = re.compile(r"\b(?:last|past) (?:\w+ )?(?:day|week|month|year)s?\b|\bthis (?:week|month|year)\b", re.I)
_BACKGROUND = re.compile(
    rf"{SPAN.pattern}|\b(?:in|since) (?:19|20)\d\d\b|\b\d+(?:st|nd|rd|th)\b|\b\d\d?(?::\d\d| ?[ap]m)\b"
    r"|\b(?:flight|bus|room|route|platform|gate|line|aisle|bin|bay|table|desk|floor|page) \d+"
    r"|\b(?:the|all|these|those|my) (?:two|three)\b(?! of)",
    re.I,
)
_AMOUNT = re.compile(r"(?:half )?a dozen|a couple of|a pair of|twice|double|triple", re.I)


def numbers_in(text: str) -> list[Decimal]:
    """Its amounts, in digits or in words. Codes and phone numbers are none."""
    plain = REFERENCE.sub(" ", CODE.sub(" ", ADDRESS.sub(" ", text)))
    plain = re.sub(r"\b(\d{1,3}) dozen", lambda dozens: str(12 * int(dozens[1])), in_digits(plain))
    return [*(figure.value for figure in figures(plain)), *readings(" ".join(_AMOUNT.findall(plain)))]


def operands(request: str) -> set[Decimal]:
    """The numbers that a request gives to calculate with."""
    return {*numbers_in(_BACKGROUND.sub(" ", request))} - {Decimal(1)}


def split_order(step: str) -> tuple[str, str]:
    """An order, and the message that it carries, if any."""
    parts = re.split(
        r" (?:know that|know|that|saying|to say|(?=not to |about |of an? )|to(?= [a-z]+\b)) ?", step, maxsplit=1
    )
    return (parts[0], parts[1]) if parts[1:] and (TELLS.match(step) or re.match(r"send .* that ", step)) else (step, "")


def is_reversed(source: str, target: str, request: str) -> bool:
    """ "From savings" turned into "to savings" would do the opposite of what was asked."""
    ways = rf"\b(?:from|out of) (?:my |the )?{re.escape(target)}\b|\b(?:in)?to (?:my |the )?{re.escape(source)}\b"
    return bool(re.search(ways, request, re.I))


def attribute(step: str) -> str:
    """What a look-up is after, without whose it is: the "price" of "price of kettle"."""
    return re.split(r" (?:of|in|at|for|from) ", step)[0]
