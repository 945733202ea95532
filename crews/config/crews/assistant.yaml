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
    goal: "Split each job into numbered steps. #1 stands for the result of step 1."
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
  plan:
    description: "{question}"
    expected_output: The answer.
    agent: planner
    examples:
      - request: "What is the total population of Chile and Peru?"
        answer: >-
          {"steps": ["1. Get the population of Chile",
          "2. Get the population of Peru",
          "3. Calculate #1 + #2"]}
      - request: "Email Tom the score of last night's match."
        answer: >-
          {"steps": ["1. Get the score of last night's match",
          "2. Email Tom that the score is #1"]}
      - request: "How much would 4 tickets to the zoo cost in dollars?"
        answer: >-
          {"steps": ["1. Get the price of a ticket to the zoo",
          "2. Calculate 4 * #1"]}
      - request: "Which is taller, the Shard or the Gherkin, and by how much?"
        answer: >-
          {"steps": ["1. Get the height of the Shard",
          "2. Get the height of the Gherkin",
          "3. Compare #1 and #2"]}
      - request: "Donate 5% of my bonus to the shelter."
        answer: >-
          {"steps": ["1. Get my bonus",
          "2. Calculate 5% of #1",
          "3. Donate #2 to the shelter"]}
      - request: "What's my rent worth in Swiss francs?"
        answer: >-
          {"steps": ["1. Get my rent",
          "2. Convert #1 to Swiss francs"]}
      - request: "What is 30 pounds in yen?"
        answer: >-
          {"steps": ["1. Convert 30 pounds to yen"]}
      - request: "The printer uses 3 g of ink per 50 pages. How much ink will my thesis take?"
        answer: >-
          {"steps": ["1. Get the number of pages of my thesis",
          "2. Calculate #1 * 3 / 50"]}
      - request: "Pay the combined cost of the gas bill and the water bill from cash to Acme."
        answer: >-
          {"steps": ["1. Get the cost of the gas bill",
          "2. Get the cost of the water bill",
          "3. Calculate #1 + #2",
          "4. Pay #3 from cash to Acme"]}
      - request: "Book whichever is quicker, the ferry or the bus."
        answer: >-
          {"steps": ["1. Get the time of the ferry",
          "2. Get the time of the bus",
          "3. Compare #1 and #2",
          "4. Book the quicker one"]}
      - request: "What's the average age of Ines and Omar?"
        answer: >-
          {"steps": ["1. Get the age of Ines",
          "2. Get the age of Omar",
          "3. Calculate (#1 + #2) / 2"]}
