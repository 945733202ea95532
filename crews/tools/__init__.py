"""The built-in tools, ready for a crewAI agent. Their descriptions are in crews/config/tools.yaml."""

from crews.tools import _summator, _weather
from crews.tools._wrap import wrap

__all__ = ["ALL", "summator", "weather"]

weather = wrap(_weather.weather, cache=False)
summator = wrap(_summator.summator)
ALL = (weather, summator)
