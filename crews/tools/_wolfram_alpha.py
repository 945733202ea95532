"""One short answer from Wolfram|Alpha."""

from crews.calling.english.figures import figures
from crews.calling.result import Result
from crews.config.settings import load_settings
from crews.errors import ToolError
from crews.tools._service import Service
from crews.tools._text import failing_to, given, one_line, quoted

SECONDS = 15.0
_BAD_KEY = "it refused the AppID. Check wolfram_app_id; a new one can take a while to start working."
_REFUSALS = {401: _BAD_KEY, 403: _BAD_KEY, 501: "it has no short answer to that. Try other words."}


def wolfram_alpha(query: str) -> Result:
    settings = load_settings()
    service = Service("the service", "the setting wolfram_url", SECONDS, refusals=_REFUSALS)
    key = settings.wolfram_app_id.get_secret_value() if settings.wolfram_app_id else ""
    with failing_to("ask Wolfram|Alpha"):
        words = given(query, "the query").rstrip("?")
        body = service.request(settings.wolfram_url, params={"appid": key, "i": words, "units": "metric"})
        answer = quoted(one_line(body.decode(errors="replace")), 500)
        if not answer:
            raise ToolError(_REFUSALS[501])
    # Only a bare figure is the value: that of "8.3 million people" is not 8.3.
    is_figure = [(figure.start, figure.end) for figure in figures(answer)] == [(0, len(answer))]
    return Result(f"{words}: {answer}", value=answer if is_figure else "", source="Computed by Wolfram|Alpha.")
