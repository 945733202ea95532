version: 1
sample: What's the weather in Osaka, and what is 8841 + 1760?

agents:
  assistant:
    role: an assistant
    goal: Answer correctly.
    backstory: You are brief.
    tools: [weather, summator]

tasks:
  answer:
    description: "{question}"
    expected_output: A short answer.
    agent: assistant
