"""The built-in tools as crewAI's, and which of them are set up."""

from crewai.tools.base_tool import BaseTool

from crews.config.yaml_file import suggestion
from crews.errors import UsageError
from crews.tools import (
    _calculator,
    _date_time,
    _documents,
    _generate_image,
    _line_chart,
    _run_python,
    _sort_list,
    _stock_history,
    _summator,
    _weather,
    _wikipedia,
    _wolfram_alpha,
)
from crews.tools._setup import how_to_enable, not_set_up
from crews.tools._wrap import wrap

ALL = (
    weather := wrap(_weather.weather, cache=False),
    summator := wrap(_summator.summator),
    calculator := wrap(_calculator.calculator),
    sort_list := wrap(_sort_list.sort_list),
    date_time := wrap(_date_time.date_time, cache=False),
    wikipedia := wrap(_wikipedia.wikipedia, cache=False),
    wolfram_alpha := wrap(_wolfram_alpha.wolfram_alpha, cache=False),
    stock_history := wrap(_stock_history.stock_history, cache=False),
    line_chart := wrap(_line_chart.line_chart, cache=False),
    run_python := wrap(_run_python.run_python, cache=False),
    generate_image := wrap(_generate_image.generate_image, cache=False),
    documents := wrap(_documents.documents, cache=False),
)


def available() -> list[BaseTool]:
    """The tools that are set up now."""
    return [tool for tool in ALL if not how_to_enable(tool.name)]


def by_name(name: str) -> BaseTool:
    """One tool. If there is none, or it is not set up, the UsageError says what to do."""
    tools = {tool.name: tool for tool in ALL}
    if name not in tools:
        raise UsageError(f"There is no built-in tool {name!r}.{suggestion(name, tools, 'tools')}")
    if remedy := how_to_enable(name):
        raise UsageError(not_set_up(name, remedy))
    return tools[name]
