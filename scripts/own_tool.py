"""A crew of your own, with your own tool: `python scripts/own_tool.py "How many red mugs are in stock?"`."""

import sys

from crewai import Agent, Crew, Task
from crewai.tools import tool

import crews

STOCK = {"red mug": 17, "blue mug": 0, "teapot": 4}


@tool
def stock_level(product: str) -> str:
    """Tells how many of a product are in stock."""
    return f"{STOCK[product.lower().removesuffix('s')]} in stock"


clerk = Agent(
    role="a shop clerk",
    goal="Answer questions about the stock.",
    backstory="You check before you answer.",
    tools=[stock_level],
    llm=crews.LocalLLM(),
)
task = Task(description="{question}", expected_output="One sentence.", agent=clerk)
question = " ".join(sys.argv[1:]) or "How many teapots do we have in stock?"

result = crews.run(Crew(agents=[clerk], tasks=[task]), {"question": question})
print(result.answer)
print(f"{result.status} by {result.model}, with the calls {result.calls}", file=sys.stderr)
sys.exit(result.status != "answered")
