"""Whether words such as "TX" or "Texas, USA" describe where a place is."""

import re
from functools import cache

import pycountry
from anyascii import anyascii

from crews.tools._open_meteo import Place

# Everyday names that ISO 3166 lacks.
_COUNTRY_NAMES = {
    "AE": ("UAE",),
    "CI": ("Ivory Coast",),
    "GB": ("UK", "Britain", "Great Britain"),
    "KR": ("Korea",),
    "MM": ("Burma",),
    "NL": ("Holland",),
    "RU": ("Russia",),
    "TR": ("Turkey",),
    "US": ("America", "US", "USA"),
}
_KINDS = re.compile(r"\b(the|of|in|city|state|land|province|prefecture|region|oblast|county|department)\b")


def fold(text: str) -> str:
    """Lower-case ASCII words, so that accents, hyphens and dots make no difference."""
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"[.'`]", "", anyascii(text).lower())))


def lies_in(place: Place, qualifier: str) -> bool:
    """Whether every word of the qualifier belongs to a name of the place's county, region or country."""
    if not qualifier:
        return True
    names = [place.admin1, place.admin2, place.admin1.rpartition(",")[2], place.country, place.country_code]
    names += _country_names(place.country_code)
    regions = pycountry.subdivisions.get(country_code=place.country_code)  # type: ignore[no-untyped-call]
    for region in regions or ():
        code = region.code.partition("-")[2]
        if code.isalpha() and _bare(region.name) == _bare(place.admin1):
            names.append(code)
    # "IN" is both a filler and Indiana, so a filler is skipped only before or after a name that matched.
    known = "|".join({form for name in names for form in (fold(name), _bare(name)) if form})
    filler = r"(?:the|of|in|state|province|prefecture|region|county) "
    pattern = rf"(?:{filler})*(?:(?:{known}) (?:(?!in ){filler})*)+"
    return re.fullmatch(pattern, f"{fold(qualifier)} ") is not None


def country_code(name: str) -> str | None:
    """The country that this names. Codes do not count, as LA is seldom Laos."""
    wanted = fold(name).removeprefix("the ")
    named = (c.alpha_2 for c in pycountry.countries if wanted in map(fold, _country_names(c.alpha_2, codes=False)))
    return next(named, None)


def _country_names(code: str, codes: bool = True) -> list[str]:
    country = pycountry.countries.get(alpha_2=code)
    keys = ("name", "common_name", "official_name", *(["alpha_3"] if codes else []))
    return [*_COUNTRY_NAMES.get(code, ()), *(getattr(country, key) for key in keys if hasattr(country, key))]


def is_state(name: str) -> bool:
    """Whether this names a state such as Texas, or a country within one, such as Wales."""
    return fold(name) in _states()


@cache
def _states() -> frozenset[str]:
    regions = (region for region in pycountry.subdivisions if region.type in ("State", "Country"))
    return frozenset(fold(region.name.partition("[")[0]) for region in regions)


def _bare(name: str) -> str:
    return " ".join(_KINDS.sub("", fold(name)).split())
