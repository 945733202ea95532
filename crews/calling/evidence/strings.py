"""Texts in a call: quoted from the conversation, or composed from what it gives."""

import re
from datetime import date
from itertools import pairwise

from crews.calling.english.dates import CLOCK, ISO_DATE, clocked, dated
from crews.calling.english.figures import figures
from crews.calling.english.words import FILLER, names, stem, stems, words
from crews.calling.evidence.kinds import PLACES, has_form, is_code, is_composed, is_id, is_path, is_place
from crews.calling.evidence.numbers import supported_expression
from crews.calling.evidence.said import Said
from crews.calling.relevance import acts, is_search, leaves, purpose
from crews.models.chat import Call, Schema, Tool

_PLACEHOLDERS = stems(
    "location place name unknown example default string value outside nearby local item thing someone something"
)
_ADDRESS = re.compile(r"(?<!\S)[^\s@]+@\S+\.\w+|https?://\S+")
_EXAMPLES = re.compile(r"\b(?:e\.?g\b|i\.e\b|for example|for instance|examples?|such as|like)\b.*", re.I | re.S)
_FILE = re.compile(r"[\w-]+\.[a-z]{2,4}")
_KEYWORDS = re.compile(r"(?!(?i:select) )[\w ,.:'’\"?&()-]+")  # and no query language
_NAME_OR_FIGURE = re.compile(r"(?<![\w-])(?:[A-ZÀ-Þ][a-zß-ÿ][\w'’-]*|\d[\d,.]*\b)")
_SAME_MEANING, _SAME_CODE = 0.72, 0.5
_MOST_WORDS = 200


def supported_string(said: Said, value: str, name: str, field: Schema, tool: Tool, call: Call) -> str | None:
    """The text, mended where the conversation shows how. None if nothing supports it."""
    is_addressee = name in ("to", "recipient") and "mail" in tool.name.lower()
    is_made_up = any(address.rstrip(".,)").lower() not in said.text.lower() for address in _ADDRESS.findall(value))
    if is_made_up or not has_form(value, "email" if is_addressee else name, field):
        return None
    if name == "expression" and re.fullmatch(r"[-+*/^%()\d., ]+", value):
        return supported_expression(said, value)
    if is_search(tool) and name in tool.parameters["required"] and _KEYWORDS.fullmatch(value):
        value = _without_guesses(said, value)
    if is_composed(name, field):
        return value if is_code(name, field) or _is_composed_from(said, value, name, tool) else None
    if ISO_DATE.match(value):
        return dated(value, said.text, date.today())
    if CLOCK.fullmatch(value) and (time := clocked(value, said.asked)):
        return time
    if "/" in value and is_path(name):
        return _given_path(said, value)
    if is_id(name, field) and any(map(str.isdigit, value)) and (code := _whole_code(said, value)):
        return code
    return None if _is_made_up_label(said, value, name, tool) else _quoted(said, value, name, field, tool, call)


def _without_guesses(said: Said, query: str) -> str:
    """A name or figure that nobody gave is the model's guess at the answer, and a search would only confirm it."""
    if all(map(said.quotes, _NAME_OR_FIGURE.findall(query))):
        return query
    # The words around a guess go with it: "by Leonardo da Vinci".
    kept = [word for word in query.split() if said.quotes(word) and said.stems >= set(map(stem, words(word)))]
    while kept and kept[-1] in FILLER:
        kept.pop()
    return " ".join(kept)


def _is_composed_from(said: Said, value: str, name: str, tool: Tool) -> bool:
    shares = stems(value) & (said.stems - stems(f"{tool.name} {name}") - _PLACEHOLDERS) or figures(value)
    return (len(value.split()) > 2 and value in said.text) or bool(shares and said.has_figures(value))


def _given_path(said: Said, value: str) -> str | None:
    """Models put made-up folders before a path."""
    tails = (value.split("/", depth)[-1] for depth in range(value.count("/") + 1))
    return next((tail for tail in tails if tail and re.search(rf"(?<![\w/]){re.escape(tail)}", said.text)), None)


def _whole_code(said: Said, value: str) -> str | None:
    """The code as it was written. Models drop the "RX-" of RX-48820, or a hyphen."""
    loose = "[- ]?".join(map(re.escape, re.sub("[- ]", "", value[:80])))
    found = re.search(rf"(?<![\w-])(?:(?-i:[A-Z]{{1,4}})-)?{loose}(?!\w)", said.text, re.I)
    return found and (value if found[0].replace(" ", "") == value else found[0])


def _is_made_up_label(said: Said, value: str, name: str, tool: Tool) -> bool:
    """A file to read or an id has to be given letter for letter, even if it is made of the user's words."""
    if _FILE.fullmatch(value) and is_path(name) and not acts(tool) and value.lower() not in said.text.lower():
        return True
    return words(name)[-1:] in (["id"], ["sku"], ["no"]) and bool(re.search(r"_|\d", value)) and value not in said.text


def _quoted(said: Said, value: str, name: str, field: Schema, tool: Tool, call: Call) -> str | None:
    described = field.get("description", "")
    if re.fullmatch(r"[a-z]+(?:[-_][a-z]+)+", value) and value not in said.text.lower():
        # Models glue the kind of a thing to its name, and misspell it: "thumbniler-deployment".
        own = [word for word in words(value) if stem(word) not in stems(f"{name} {tool.name} {described}")]
        value = (said.spelling(own[0]) if len(own) == 1 else None) or value
    # Small models stop at a letter such as the ø of Tromsø.
    if cut := re.search(rf"\b{re.escape(value)}[À-ɏ]\w*", said.asked):
        return cut[0]
    if _is_option(value, described):
        return value
    # "Paris, France" for "Paris" is a guess, unless the tool asks for that form.
    head = value.partition(",")[0]
    if not _is_given(said, head, name, tool, call):
        return None
    keeps_tail = re.search(r"\w, [A-Z]|\band (?:state|country)|format", described)
    return value if head == value or keeps_tail or said.quotes(value) else head if stems(head) else None


def _is_option(value: str, described: str) -> bool:
    """The description lists it as a choice or the default. Its examples are what models invent from."""
    listing = _EXAMPLES.sub("", described)
    lists_choices = re.search(r"default|\bor\b|one of|either|options|can be", listing, re.I)
    is_listed = re.search(rf"(?:['\"`:,(]|\bor|\bis|\bto|\bbe|either) ?{re.escape(value)}\b", listing, re.I)
    return bool(lists_choices and is_listed and stems(value) - _PLACEHOLDERS)


def _is_given(said: Said, value: str, name: str, tool: Tool, call: Call) -> bool:
    generic = stems(f"{name} {tool.name}") | _PLACEHOLDERS | (PLACES if is_place(name) else set())
    if not stems(value) - generic and not figures(value) and not stems(name) & stems("unit"):
        # "the city" is no city, but a name stays a name: US, May, Mexico City.
        is_marked = value != value.lower() or not value.isascii() or f"'{value}'" in said.asked
        may_be_subject = words(name)[-1:] not in (["name"], ["id"]) and len(tool.parameters["properties"]) > 1
        is_subject = may_be_subject and stems(value) - stems(name) - _PLACEHOLDERS - PLACES
        return bool((is_marked or is_subject) and re.search(rf"(?<=\W){re.escape(value)}\b", said.text))
    if said.quotes(value, generic | stems("am pm")) or re.search(rf"\b{re.escape(value)}\b", said.text):
        return True
    others = stems(" ".join(str(leaf) for leaf in leaves(call.arguments) if leaf != value))
    spare = [word for word in words(said.asked) if word not in FILLER and stem(word) not in others][:_MOST_WORDS]
    spare = [word for word in spare if stem(word) not in stems(purpose(tool)) | generic]
    return said.has_figures(value) and _stands_for(said, value, spare)


def _stands_for(said: Said, value: str, spare: list[str]) -> bool:
    """The value says one of the request's spare words in another way."""
    phrases = [*spare, *map(" ".join, pairwise(spare))]
    if not re.fullmatch(r"[A-Z]{1,5}(?:[.-][A-Z]{1,3})?|[a-z]{2}", value):
        return said.relevance.alike([value], phrases) >= _SAME_MEANING
    # A code stands for a name: TSLA for Tesla, es for Spanish, USD for dollars.
    return (
        bool(stems(" ".join(names(said.asked))) & stems(" ".join(spare)))
        or any(word[0] == value[0].lower() and set(value.lower()) <= set(word) for word in spare)
        or said.relevance.alike([value], phrases) >= _SAME_CODE
    )
