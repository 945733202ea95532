"""The opening of the Wikipedia article that best fits some words."""

import re
from importlib.metadata import version
from urllib.parse import quote, urljoin

from pydantic import BaseModel

from crews.calling.result import Result
from crews.config.settings import load_settings
from crews.errors import ToolError
from crews.tools._service import Service
from crews.tools._text import failing_to, given, one_line, quoted

SECONDS = 10.0
MAX_LENGTH = 700
# An article's opening names the maker, and these words would only draw the search to other articles.
_WHO_MADE = re.compile(
    r"^(?:[Ww]ho )?(?:wrote|painted|composed|directed|designed|built|invented|discovered|founded) "
    r"(?:the )?([A-Z].*?)\??$"
)
_QUERY = {
    "action": "query",
    "generator": "search",
    "gsrlimit": 4,
    "prop": "extracts|pageprops",
    "exintro": 1,
    "explaintext": 1,
    "ppprop": "disambiguation",
    "format": "json",
    "formatversion": 2,
}


class _Page(BaseModel):
    title: str
    index: int = 0
    extract: str = ""
    pageprops: dict[str, object] = {}


class _Pages(BaseModel):
    pages: list[_Page] = []


class _Reply(BaseModel):
    query: _Pages = _Pages()
    error: object = None


def wikipedia(query: str) -> Result:
    settings = load_settings()
    service = Service("Wikipedia", "the settings wikipedia_url and wikipedia_contact", SECONDS)
    # Wikimedia wants the operator's own contact, and allows few requests without one.
    contact = f" ({settings.wikipedia_contact})" if settings.wikipedia_contact else ""
    headers = {"User-Agent": f"local-crews/{version('local-crews')}{contact} requests/{version('requests')}"}
    with failing_to("search Wikipedia"):
        words = _WHO_MADE.sub(r"\1", given(query, "the query"))
        body = service.request(settings.wikipedia_url, params=_QUERY | {"gsrsearch": words}, headers=headers)
        reply = service.read(body, _Reply)
        if reply.error:
            raise ToolError(service.refusal(503))
    pages = sorted(reply.query.pages, key=lambda page: page.index)
    articles = [page for page in pages if page.extract.strip() and "disambiguation" not in page.pageprops]
    if not articles:
        raise ToolError(f"Could not find {words!r} on Wikipedia. Check the spelling, or use fewer words.")
    best, *others = articles
    text = _opening(best.extract)
    if others and "disambiguation" in pages[0].pageprops:
        text += f" Other meanings: {'; '.join(one_line(page.title)[:100] for page in others)}."
    link = urljoin(settings.wikipedia_url, f"/wiki/{quote(best.title.replace(' ', '_'))}")
    return Result(quoted(text, 2 * MAX_LENGTH), source=f"From Wikipedia, CC BY-SA: {link}")


def _opening(extract: str) -> str:
    """As many whole sentences as fit."""
    text = one_line(extract)
    ends = [end.end() for end in re.finditer(r"(?<=[^A-Z\s]{2})[.!?](?= [A-Z])|。", text[:MAX_LENGTH])]
    return text[: ends[-1]] if ends and len(text) > MAX_LENGTH else quoted(text, MAX_LENGTH)
