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
    r"\b(?:if|unless|provid(?:ed|ing)|assuming|otherwise|(?:as|so) long as|in case|on condition|only when)\b"
    r"|(?:^|[.,;?!] )should\b|\b(?:than|over|under|above|below|past) \W?\d\S* (?:\w+ )?(?:and|then|means)\b",
    re.I,
)
_AMOUNT = re.compile(r"(?:half )?a dozen|a couple of|a pair of|twice|double|triple", re.I)


def numbers_in(text: str) -> list[Decimal]:
    """Its amounts, in digits or in words. Codes and phone numbers are none."""
    plain = REFERENCE.sub(" ", CODE.sub(" ", ADDRESS.sub(" ", text)))
    return [*(figure.value for figure in figures(in_digits(plain))), *readings(" ".join(_AMOUNT.findall(plain)))]


def split_order(step: str) -> tuple[str, str]:
    """An order, and the message that it carries, if any."""
    parts = re.split(r" (?:know that|that|saying|to say|(?=not to )|to(?= [a-z]+\b)) ?", step, maxsplit=1)
    return (parts[0], parts[1]) if parts[1:] and TELLS.match(step) else (step, "")


def attribute(step: str) -> str:
    """What a look-up is after, without whose it is: the "price" of "price of kettle"."""
    return re.split(r" (?:of|in|at|for|from) ", step)[0]
