"""What each built-in tool needs before it can be offered."""

from importlib.util import find_spec

from crews.config.settings import load_settings
from crews.tools._documents import has_documents

# Tool: the module that it imports, and the extra that installs it.
_EXTRAS = {
    "stock_history": ("yfinance", "stocks"),
    "line_chart": ("matplotlib", "charts"),
    "run_python": ("pydantic_monty", "sandbox"),
}
# Tool: the setting that it needs, and what goes into it.
_SETTINGS = {
    "wolfram_alpha": ("wolfram_app_id", "your AppID for Wolfram|Alpha's Short Answers API"),
    "generate_image": ("images_url", "an OpenAI-style endpoint, such as http://localhost:8080/v1/images/generations"),
}


def how_to_enable(name: str) -> str:
    """What the user has to do before this tool works. Empty if it is set up."""
    settings = load_settings()
    if name in settings.tools_off:
        return "Take it out of the setting tools_off."
    if name in _EXTRAS and not find_spec(_EXTRAS[name][0]):
        module, extra = _EXTRAS[name]  # an install from a wheel or a git URL has no clone in which to name the extra
        return f"Install the extra `{extra}`, or run `uv pip install {module.replace('_', '-')}`."
    if name in _SETTINGS and not getattr(settings, _SETTINGS[name][0]):
        return f"Set CREWS_{_SETTINGS[name][0].upper()} to {_SETTINGS[name][1]}."
    if name == "documents" and not has_documents():
        return "Add your files with `crews docs add PATH`."
    return ""


def not_set_up(name: str, remedy: str) -> str:
    return f"Could not use {name}, as it is not set up. {remedy}"
