version: 1
sample: What is the weather in Minsk now?

agents:
  reporter:
    role: a weather reporter
    goal: Find the facts.
    backstory: You look the weather up.
    tools: [weather]
  advisor:
    role: a weather advisor
    goal: Answer the question in one or two sentences, from the weather in the context.
    backstory: You give practical advice.

tasks:
  facts:
    description: "{question}"
    expected_output: The answer, with any results verbatim.
    agent: reporter
  advice:
    description: "{question}"
    expected_output: A short answer.
    agent: advisor
    only_if_open: true
