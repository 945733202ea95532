"""The examples of README.md and docs/, read from the Markdown, and what it takes to run them in this process."""

import ast
import os
import re
import shlex
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from crewai.tools import tool
from markdown_it import MarkdownIt

import crews
from crews.cli import main
from crews.cli.ask import crew_main
from crews.tools import calculator

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "models" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_CREWS = re.compile(r"crews|python3? -m crews(?:\.(?P<crew>\w+))?|py(?:thon3)? scripts[/\\]start\.py(?: --\S+)?")
# The others download, delete, run for minutes or never end.
_RUNS = re.compile(r"(ask|chat|init|run|doctor|docs (add|ask|search|list)|models (list|path))\b(?!.* --embedder)")
NOTES = {
    "house.md": "# House\nThe boiler was serviced on 9 March.\n\n# Lease\nThe lease ends on 30 June.\n",
    "orders.csv": "region,amount\nNorth,10.00\nSouth,20.25\nSouth,40.25\nNorth,5.00\n",
}


@dataclass(frozen=True)
class Command:
    words: list[str]
    shown: str  # what the page says that it prints
    typed: str  # its standard input

    @property
    def arguments(self):
        """As `crews` would get them, or None for another program. A ready crew has the options of `ask`."""
        for length in (3, 2, 1):
            if match := _CREWS.fullmatch(" ".join(self.words[:length])):
                rest = self.words[length:]
                is_own = "start.py" in match[0] and rest[:1] in ([], ["test"])
                return None if is_own else ["ask", *rest] if match["crew"] else rest
        return None

    @property
    def can_run(self):
        return bool(_RUNS.match(" ".join(self.arguments or ())))


@cache
def tokens(page):
    blocks = MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def blocks(page, *languages):
    return [token for token in tokens(page) if token.type == "fence" and token.info in languages]


def anchors(page):
    """As GitHub makes them."""
    found = tokens(page)
    titles = [found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def commands(text):
    """In a transcript, `$ ` opens a command and `> ` a line that is typed. Elsewhere a comment may show the output."""
    text = text.replace("\\\n", " ")
    entries = re.split(r"(?m)^\$ ", text)[1:] if text.startswith("$ ") else text.splitlines()
    for entry in entries:
        line, _, shown = entry.partition("\n")
        typed = "".join(re.findall(r"(?m)^> (.*\n)", shown))
        shown = re.sub(r"(?m)^> .*\n", "", shown) or "".join(re.findall(r"#.*prints: (.*)", line))
        for part in line.split(" && "):
            words = shlex.split(part.replace("\\", "/"), comments=True)
            if words[:1] == ["echo"] and "|" in words:
                words, typed = words[words.index("|") + 1 :], f"{words[1]}\n"
            yield Command([word for word in words if word != "&"], shown, typed)


def run_command(command):
    """The exit code."""
    Path("typed").write_text(command.typed, encoding="utf-8")
    crew = next((word.removeprefix("crews.") for word in command.words[:3] if word.startswith("crews.")), None)
    arguments = [os.path.expanduser(word) for word in command.arguments[bool(crew) :]]  # noqa: PTH111
    with Path("typed").open() as typed, patch.multiple(sys, argv=["crews", *arguments], stdin=typed):
        try:
            crew_main(crew) if crew else main()
        except SystemExit as end:
            return end.code


def run_python(code, names, place):
    """Gives what the comments after `print(...)` promise. A statement with `...` in it is a sketch, and is left out."""
    tree = ast.parse(code)
    tree.body = [each for each in tree.body if not any(getattr(n, "value", 0) is ... for n in ast.walk(each))]
    exec(compile(tree, place, "exec"), names)
    return re.findall(r"(?m)^print\(.*\)  # (.*)", code)


def given():
    """The names that the fragments take for granted."""

    @tool
    def find_product(name: str) -> str:
        """Finds a product's id."""
        return "P-17"

    @tool
    def place_order(product_id: str) -> str:
        """Orders a product."""
        return "Ordered."

    page = SimpleNamespace(page_content="The gate code is 7741.", metadata={"source": "gate"})
    names = {"crews": crews, "LocalLLM": crews.LocalLLM, "calculator": calculator, "key": "unused"}
    return names | {
        "find_product": find_product,
        "place_order": place_order,
        "loader": SimpleNamespace(load=lambda: [page]),
    }
