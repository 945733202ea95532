version: 1
sample: What's the weather in Osaka, and what is 8841 + 1760?

# The assistant comes first and the planner second.
agents:
  assistant:
    role: an assistant
    goal: Answer correctly.
    backstory: You are brief.
    tools: [all]
  planner:
    role: a planner
    goal: Write the plan for each request.
    backstory: You never answer it yourself.
  forecaster:
    role: a weather reporter
    goal: Answer correctly.
    backstory: You are brief.
    tools: [weather]
  mathematician:
    role: a mathematician
    goal: Answer correctly.
    backstory: You are brief.
    tools: [summator, calculator, sort_list, run_python, wolfram_alpha]
  timekeeper:
    role: a timekeeper
    goal: Answer correctly.
    backstory: You are brief.
    tools: [date_time]
  analyst:
    role: a stock analyst
    goal: Answer correctly.
    backstory: You are brief.
    tools: [stock_history, line_chart]
  researcher:
    role: a researcher
    goal: Answer correctly.
    backstory: You are brief.
    tools: [wikipedia, documents]

tasks:
  answer:
    description: "{question}"
    expected_output: A short answer.
    agent: assistant
