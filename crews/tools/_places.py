"""Find the place that the user means.

The service matches the beginning of a name, in one language at a time. We search for the bare name and check
the region ourselves, which needs the least of a server and never trusts it to have understood a qualifier.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

import snowballstemmer

from crews.errors import ToolError
from crews.tools._open_meteo import OpenMeteo, Place
from crews.tools._regions import fold, is_state, lies_in

MAX_LENGTH = 100
_MAX_SEARCHES = 10
_NOTABLE_POPULATION = 50_000
# The languages to search for a name in each script. The first is tried at once, the others by likelihood.
_LANGUAGES = {
    "LATIN": "en de fr es it pt pl cs nl sv da no fi hu ro tr hr sk lt lv et vi",
    "CYRILLIC": "ru uk be bg sr kk",
    "CJK": "zh ja",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "HANGUL": "ko",
    "ARABIC": "ar fa ur",
    "HEBREW": "he",
    "GREEK": "el",
    "THAI": "th",
    "DEVANAGARI": "hi mr ne",
    "BENGALI": "bn",
    "TAMIL": "ta",
    "GEORGIAN": "ka",
    "ARMENIAN": "hy",
}
_STEMMERS = {"ru": "russian", "el": "greek", "hy": "armenian", "ta": "tamil"}
_Search = Callable[[str, str], list[Place]]


def find_place(service: OpenMeteo, text: str) -> Place:
    @cache
    def search(name: str, language: str) -> list[Place]:
        return service.search(name, language) if search.cache_info().misses <= _MAX_SEARCHES else []

    # "West Virginia" is not West, in Virginia.
    readings = [reading for reading in _readings(text) if not (reading[1] and is_state(text))] or [(text, "")]
    first, *others = _script_languages(text)
    found, qualified = _first_match(search, readings, first)
    if found and (qualified or _notable(found)):
        return found
    if is_state(text) and not (found and _same_name(found, text) and lies_in(found, text)):
        raise ToolError("that is a whole region. Name a town in it.")
    # "Warszawa" in English is only a hamlet, so a small match must stand against other languages.
    better = None if found else _inflected(search, *readings[0], first)
    better = better or _native(search, readings, _likeliest(text, others), notable_only=found is not None)
    if place := better or found:
        return place
    raise ToolError("no such place was found. Check the spelling, or name a larger town nearby.")


def _readings(text: str) -> list[tuple[str, str]]:
    """The ways to split the text into a name and a qualifier, likeliest first."""
    name, _, qualifier = (part.strip(" )") for part in re.sub(r"[(，、]", ",", text).lstrip(", )").partition(","))
    words = name.split()
    splits = [
        (" ".join(words[:end]), " ".join([*words[end:], qualifier]).strip())
        for end in range(len(words), max(len(words) - 4, 0), -1)
    ]
    spellings = (
        re.sub(r"(?i) city$|^the ", "", name),
        re.sub(r"(?i)^st\.? ", "Saint ", name),
        name.replace("-", " ") if "-" in name else name.replace(" ", "-"),
    )
    return list(dict.fromkeys([*splits[:2], *((other, qualifier) for other in spellings), *splits[2:]]))


def _first_match(search: _Search, readings: list[tuple[str, str]], language: str) -> tuple[Place | None, bool]:
    for name, qualifier in readings:
        hits = search(name, language)
        place = _best(hits, name, qualifier)
        if hits and qualifier and not place:  # a common name has more places than one reply holds
            place = _best(search(f"{name}, {qualifier}", language), name, qualifier)
        if place:
            return place, bool(qualifier)
    return None, False


def _best(hits: list[Place], name: str, qualifier: str) -> Place | None:
    """The service's order decides, except that the very name beats a longer or another one."""
    unfinished = re.compile(rf"{fold(name)}\w")  # "Bath" also finds Bathurst
    hits = [h for h in hits if _same_name(h, name) or not unfinished.match(fold(h.name))]
    hits = [hit for hit in hits if lies_in(hit, qualifier)]
    exact = [hit for hit in hits if _same_name(hit, name)]
    shorter = [fold(hit.name) for hit in hits if fold(name).startswith(f"{fold(hit.name)} ")]
    if shorter and not exact:  # a lenient server answers "Paris Texas" with every Paris
        rest = fold(name).removeprefix(max(shorter, key=len)).removesuffix(" city")
        hits = [hit for hit in hits if lies_in(hit, rest.removeprefix(" de "))]
    return next(iter([*filter(_notable, exact + hits[:1]), *exact, *hits]), None)


def _native(
    search: _Search, readings: list[tuple[str, str]], languages: list[str], *, notable_only: bool
) -> Place | None:
    for name, qualifier in readings[: 1 if notable_only else 2]:
        for language in languages:
            place = _best([hit for hit in search(name, language) if _same_name(hit, name)], name, qualifier)
            if place and (_notable(place) or not notable_only):
                return place
    return None


def _inflected(search: _Search, name: str, qualifier: str, language: str) -> Place | None:
    """A well-known place whose name differs only in its endings: "Минске" is Минск."""
    if language not in _STEMMERS:
        return None
    stem = snowballstemmer.stemmer(_STEMMERS[language]).stemWords
    asked = stem(re.findall(r"\w+", name.lower()))
    for hit in search(asked[0], language) if asked and asked[0] else ():
        words = re.findall(r"\w+", hit.name.lower())
        same = len(words) == len(asked) and all(
            fold(root) in (fold(word), fold(own)) for root, word, own in zip(asked, words, stem(words), strict=True)
        )
        if same and _notable(hit) and lies_in(hit, qualifier):
            return hit
    return None


def _same_name(place: Place, name: str) -> bool:
    # East Asian records add "city" to the name.
    return fold(name) in (fold(place.name), fold(re.sub("(市|都|특별시|광역시)$", "", place.name)))


def _notable(place: Place) -> bool:
    return (place.population or 0) >= _NOTABLE_POPULATION or place.feature_code in ("PPLC", "PPLA", "PCLI")


def _script_languages(text: str) -> list[str]:
    scripts = (unicodedata.name(c, "?").split()[0] for c in text if c.isalpha())
    return _LANGUAGES.get(next(scripts, ""), "en").split()


def _likeliest(text: str, languages: list[str]) -> list[str]:
    if len(languages) <= 2:
        return languages
    import py3langid  # its model is slow to load, and most places never need it

    return [language for language, _ in py3langid.rank(text) if language in languages][:2]
