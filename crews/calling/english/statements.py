"""The sentences in which the user states something. They are kept word for word, so none can be invented."""

import re

from crews.calling.english.intent import deed, is_question, is_sorting
from crews.calling.english.words import stems

_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DMS][rts]\.)(?<!\bMrs\.)(?<!^\d\.)\s+|\n+|(?<=[。！？])", re.M
)
_LEAD_IN = re.compile(
    r"^(?:(?:hi|hello|hey|oh|ok|okay|so|and|but|also|well|actually|sorry|thanks|please|by the way|btw|fyi|"
    r"(?:remember|note|keep in mind|don't forget)(?: that| this)?)\b[,:!]? +)+",
    re.I,
)
_REMEMBER = re.compile(r"(?:please )?(?:remember|note|keep in mind)(?: that)?[:,]? (?!to\b)(.+)", re.I | re.S)
_REQUEST = re.compile(
    r"(?:tell|give|show|find|search|look|check|get|list|write|draft|explain|describe|suggest|recommend|name|say|make|"
    r"help|add|sum|subtract|multiply|divide|convert|calculate|compare|translate|summari[sz]e|plot|read|can|could|"
    r"should|will|would|were|whose|thank|weather|i wonder|i (?:want|need|would like)|i['’]d like)\b",
    re.I,
)
_SPEAKER = re.compile(r"(?:i|my|we|our|call me)\b", re.I)
_VERB = re.compile(r"\w(?: (?:is|are|has|have|had|will|can|[a-z]{2,}(?:s|ed))\b|n?['’][st] )")
_NAMED = re.compile(
    r"(?:[^\W\d_]+ )?[^\W\d_a-z]\w* (?!(?:of|for|in|to|at|on|and|or) )[a-z]+ \w"
)  # "Anna took the keys"
_SURE = re.compile(r"^(?:i|we)\b|\w (?:is|are|was|were|has|have|[a-z]{2,}ed) \S|^(?:my|our) \w+ \w+s \S|\.$", re.I)
# A correction, or a question in the shape of a statement.
_WANTS_MORE = re.compile(
    r"^(?:no|it|that)\b|\b(?:meant?|said|asked|instead|wrong|know|wondering|curious|looking|what|how|whether)\b", re.I
)
_PRONOUN = re.compile(r"(?:he|she|it|they|his|her|its|their)\b", re.I)
_LONGEST = 300  # characters


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def to_remember(text: str) -> str:
    """What follows "remember that", or nothing."""
    return found[1] if (found := _REMEMBER.match(text)) else ""


def only_states(text: str) -> bool:
    """The message tells something, and asks for nothing."""
    plain = [_LEAD_IN.sub("", sentence) for sentence in sentences(text) if stems(sentence) or "?" in sentence]
    return bool(plain) and all(map(_is_statement, plain))


def clearly_states(text: str) -> bool:
    """A bare phrase such as "Tesla share prices" passes for a statement. This leaves no such doubt."""
    return only_states(text) and all(map(_SURE.search, stated(text))) and not _WANTS_MORE.search(text)


def stated(text: str) -> list[str]:
    """The statements in a message. "She is six" stays with the sentence that says who she is."""
    found: list[str] = []
    for sentence in sentences(text):
        plain = _LEAD_IN.sub("", sentence)
        if not _is_statement(plain):
            continue
        if found and _PRONOUN.match(plain) and len(found[-1]) < _LONGEST:
            found[-1] += f" {plain}"
        else:
            found.append(plain)
    return found


def _is_statement(text: str) -> bool:
    if len(text) > _LONGEST or len(text.split()) < 2 or text.endswith(("?", "？")):
        return False
    if text.lower().startswith("call me "):
        return True
    asks = is_question(text) or deed(text) or is_sorting(text) or _REQUEST.match(text)
    return not asks and bool(_SPEAKER.match(text) or _VERB.search(text) or _NAMED.match(text))
