"""A manager with three coworkers: `python scripts/managed_crew.py "What is 1207 + 385?"`."""

import sys

from crewai import Agent, Crew, Process, Task

import crews
from crews.tools import calculator, date_time

llm = crews.use_local_defaults()  # from here on, an agent with no llm of its own is local
team = [
    Agent(role="Bookkeeper", goal="Give exact figures.", backstory="You never guess.", tools=[calculator]),
    Agent(role="Timekeeper", goal="Tell the date and time.", backstory="You check the clock.", tools=[date_time]),
    Agent(role="Writer", goal="Write clear, lively text.", backstory="You are brief."),
]
task = Task(description="{request}", expected_output="A short answer.")
crew = Crew(agents=[*team], tasks=[task], process=Process.hierarchical, manager_llm=llm)
request = " ".join(sys.argv[1:]) or "What is 15% of 240, and what time is it in Tokyo?"

result = crews.run(crew, {"request": request}, on_event=lambda kind, details: print(kind, details, file=sys.stderr))
print(result.answer)
sys.exit(result.status != "answered")
