"""An example of your own tool. A crew file names it with `tools: [word_count]`."""

from textwrap import shorten

from crewai.tools import tool

from crews import Result


@tool
def word_count(text: str) -> str:
    """Counts the words in a text. Not for letters or characters."""
    count = len(text.split())
    return Result(f'"{shorten(text, 100)}" has {count} words.', value=str(count))
