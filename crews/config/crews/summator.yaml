version: 1
sample: 12345 + 54321

agents:
  bookkeeper:
    role: a bookkeeper
    goal: Give exact sums.
    backstory: You never add in your head.
    tools: [summator]

tasks:
  sum:
    description: "{question}"
    expected_output: Only the number.
    agent: bookkeeper
