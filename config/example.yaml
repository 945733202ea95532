# A crew of your own: crews run config/example.yaml --input city=Lisbon
# The fields are crewAI's; docs/crew-files.md in local-crews lists them.
version: 1

inputs: # used when --input leaves them out
  city: Lisbon

agents:
  writer:
    role: a copywriter
    goal: Write short, friendly slogans.
    backstory: You write for travel posters.
  editor:
    role: an editor
    goal: Check the length of a text.
    backstory: You count with your tool.
    tools: [word_count] # from tools/word_count.py; built-in tools, such as weather, go here too

tasks:
  slogan:
    description: Write a slogan for a poster of {city}.
    expected_output: One line.
    agent: writer
    guardrail: It must have at most 12 words.
    examples:
      - request: Write a slogan for a poster of Oslo.
        answer: Oslo, where the forest meets the fjord.
  length:
    description: Count the words in the slogan.
    expected_output: The result, verbatim.
    agent: editor
    context: [slogan]
    required_tools: [word_count]
