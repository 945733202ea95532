version: 1
sample: TSLA and AAPL for the last 10 days, with a chart

agents:
  planner:
    role: a planner of stock reports
    goal: List the stocks that the user names, in the user's own words. If there are none, give an empty list.
    backstory: You never guess.
  executor:
    role: a stock analyst
    goal: Carry out the plan.
    backstory: When one step fails, you go on with the others.
    tools: [stock_history, line_chart]

tasks:
  plan:
    description: "{question}"
    expected_output: The answer.
    agent: planner
  report:
    description: Get the prices of each stock in the plan, and draw its chart if the plan asks for charts.
    expected_output: A short report.
    agent: executor
