"""Reading crewAI's prompts back into the values that they were made from."""

import re
from functools import cache
from string import Formatter

PLAN_HEADING = "\n\nPlanning:\n"  # crewAI appends a plan to its task's description; this is how it is found again


def unplanned(description: str) -> str:
    return description.partition(PLAN_HEADING)[0]


@cache
def pattern(template: str) -> re.Pattern[str]:
    """Matches a filled-in template, with a group for each field. A field at the end takes the rest."""
    pieces = (re.escape(text) + (f"(?P<{name}>.*?)" if name else "") for text, name, *_ in Formatter().parse(template))
    return re.compile("".join(pieces) + (r"\Z" if template.endswith("}") else ""), re.S)


def field(template: str, name: str, text: str) -> str:
    """One field's value; the whole text if the template was not used."""
    found = pattern(template).search(text)
    return found[name] if found else text
