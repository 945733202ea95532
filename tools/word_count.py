"""An example of your own tool. In a script in the folder above: `from tools.word_count import word_count`."""

from crewai.tools import tool

from crews import Result


@tool
def word_count(text: str) -> str:
    """Counts the words in a text. Not for letters or characters."""
    count = len(text.split())
    return Result(f"The text has {count} words.", value=str(count))
