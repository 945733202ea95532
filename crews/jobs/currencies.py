"""Currencies by their codes. A small model takes koruna for KRW."""

import re
from functools import cache

from anyascii import anyascii
from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies

CODES = {"€": "EUR", "$": "USD", "£": "GBP", "¥": "JPY"}
_USUAL = {"dollar": "USD", "pound": "GBP", "quid": "GBP", "sterling": "GBP", "franc": "CHF", "rupee": "INR"}


@cache
def _codes() -> dict[str, str]:
    """By full name, and by the last word of it where only one currency has that."""
    current = {code for land in get_global("territory_currencies") for code in get_territory_currencies(land)}
    names = {_plain(get_currency_name(code, count, "en")): code for code in current for count in (1, 2)}
    owners: dict[str, set[str]] = {}
    for name, code in names.items():
        owners.setdefault(name.rpartition(" ")[2], set()).add(code)
    return {word: codes.pop() for word, codes in owners.items() if len(codes) == 1} | names | _USUAL


def _plain(name: str) -> str:
    return anyascii(name).lower().removesuffix("s")


def is_exchange(step: str) -> bool:
    """It asks for a currency's rate, and not for a tax rate or a hotel's."""
    return "rate" in step and bool({*with_codes(step).split()} & {*_codes().values()})


def is_needless(step: str) -> bool:
    """It asks for a currency's rate to itself."""
    return is_exchange(step) and bool(re.search(r"from ([A-Z]{3}) to \1", with_codes(step)))


def with_codes(step: str) -> str:
    words, start = re.sub(r"[,.?!](?=\s|$)", "", step).split(), 0
    while start < len(words):
        for end in range(min(start + 3, len(words)), start, -1):
            if code := _codes().get(_plain(" ".join(words[start:end]))):
                words[start:end] = [code]
                break
        start += 1
    return " ".join(words)
