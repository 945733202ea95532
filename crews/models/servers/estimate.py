"""Bounds on a text's length in tokens, for servers that do not lend their tokeniser."""

import re


def most_tokens(text: str) -> int:
    """Many tokenisers spend a token on each digit and sign, and several on a letter of another alphabet."""
    pieces = len(re.findall(r"[A-Z]?[a-z]{1,4}| {2,4}| (?=\d)|[^ ]", text))
    wide = len(text.encode(errors="replace")) - len(text) - len(re.findall(r"[^\x00-\x7f]", text))
    return pieces + wide


def least_tokens(text: str) -> int:
    """A token seldom spans two words."""
    return len(re.findall(r"\w+|[^\w\s]+", text)) * 6 // 10
