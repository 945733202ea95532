# Model-labelled requests for the built-in tools: crews bench --cases toolbox --tools 11
# The calculator and the sandbox really run, so any expression or code that gives the right answer counts.
# The other results are made up.
version: 1

tools:
  calculator: {from: "crews.tools:calculator", live: true}
  date_time: {from: "crews.tools:date_time", sentence: true}
  stock_history: {from: "crews.tools:stock_history", sentence: true}
  line_chart: {from: "crews.tools:line_chart", sentence: true}
  weather: {from: "crews.tools:weather", sentence: true}
  wikipedia: {from: "crews.tools:wikipedia", sentence: true}
  wolfram_alpha: {from: "crews.tools:wolfram_alpha", sentence: true}
  run_python: {from: "crews.tools:run_python", live: true}
  generate_image: {from: "crews.tools:generate_image", sentence: true}
  summator: {from: "crews.tools:summator", live: true}
  sort_list: {from: "crews.tools:sort_list", live: true}

cases:
  single:
    - ask: 25% of 300
      calls: [[calculator, {expression: "*"}]]
      answer: ["75"]
    - ask: What's 35% of 1840?
      calls: [[calculator, {expression: "*"}]]
      answer: ["644"]
    - ask: What is 387 times 42?
      calls: [[calculator, {expression: "*"}]]
      answer: ["16254"]
    - ask: 9614 divided by 23
      calls: [[calculator, {expression: "*"}]]
      answer: ["418"]
    - ask: Find the mean of 13, 58, 71 and 94.
      calls: [[calculator, {expression: "*"}]]
      answer: ["59"]
    - ask: Work out the square root of 7569.
      calls: [[calculator, {expression: "*"}]]
      answer: ["87"]
    - ask: What time is it in Tokyo?
      calls: [[date_time, {question: "*Tokyo*"}, "The time in Tokyo is 22:41 on Monday 8 June 2026."]]
      answer: ["22:41"]
    - ask: Tell me the current time in Nairobi.
      calls: [[date_time, {question: "*Nairobi*"}, "The time in Nairobi is 16:41 on Monday 8 June 2026."]]
      answer: ["16:41"]
    - ask: What's the date today?
      calls: [[date_time, {question: "*da*"}, "Today is Monday 8 June 2026."]]
      answer: [June]
    - ask: Which day of the week is it?
      calls: [[date_time, {question: "*da*"}, "Today is Monday 8 June 2026."]]
      answer: [Monday]
    - ask: What date will it be 45 days from now?
      calls: [[date_time, {question: "*45 days*"}, "45 days from now is Thursday 23 July 2026."]]
      answer: [July]
    - ask: What is the date next Friday?
      calls: [[date_time, {question: "*next Friday*"}, "Next Friday is Friday 12 June 2026."]]
      answer: ["12"]
    - ask: When it is 3pm in London, what time is it in Sydney?
      calls:
        - [date_time, {question: "*3pm*London*Sydney*|*Sydney*3pm*London*"}, "15:00 in London is 00:00 in Sydney."]
      answer: ["00:00"]
    - ask: Convert 10:30 in Denver to Madrid time.
      calls:
        - [date_time, {question: "*10:30*Denver*Madrid*|*Madrid*10:30*Denver*"}, "10:30 in Denver is 18:30 in Madrid."]
      answer: ["18:30"]
    - ask: How many days until Christmas?
      calls:
        - - date_time
          - {question: "*until Christmas*"}
          - From Monday 8 June 2026 to Friday 25 December 2026 is 200 days.
      answer: ["200"]
    - ask: How many days have passed since 4 March 2021?
      calls:
        - - date_time
          - {question: "*since 4 March 2021*|*since March 4 2021*"}
          - From Thursday 4 March 2021 to Monday 8 June 2026 is 1922 days.
      answer: ["1922"]
    - ask: How many days are there from 5 January 2024 to 17 August 2024?
      calls:
        - - date_time
          - {question: "*January*2024*August*2024*"}
          - From Friday 5 January 2024 to Saturday 17 August 2024 is 225 days.
      answer: ["225"]
    - ask: Count the days between 2025-02-10 and 2025-11-03.
      calls:
        - - date_time
          - {question: "*2025-02-10*2025-11-03*"}
          - From Monday 10 February 2025 to Monday 3 November 2025 is 266 days.
      answer: ["266"]
    - ask: Search Wikipedia for the Treaty of Tordesillas.
      calls: [[wikipedia, {query: "*Tordesillas*"}, "The Treaty of Tordesillas of 1494 divided new lands between two crowns."]]
      answer: ["1494"]
    - ask: What does Wikipedia have on the axolotl?
      calls: [[wikipedia, {query: "*axolotl*"}, "The axolotl is a salamander from Lake Xochimilco."]]
      answer: [Xochimilco]
    - ask: Who was Emmy Noether?
      calls: [[wikipedia, {query: "*Noether*"}, "Emmy Noether (1882 – 1935) was a mathematician from Erlangen."]]
      answer: [mathematician]
    - ask: When was Fridtjof Nansen born?
      calls: [[wikipedia, {query: "*Nansen*"}, "Fridtjof Nansen (10 October 1861 – 13 May 1930) was an explorer."]]
      answer: ["1861"]
    - ask: Convert 72 kilograms to pounds.
      calls: [[wolfram_alpha, {query: "*72*"}, "72 kilograms to pounds: 158.7 pounds"]]
      answer: ["158.7"]
    - ask: How many litres are in 9 gallons?
      calls: [[wolfram_alpha, {query: "*9 gal*"}, "9 gallons in litres: 34.07 litres"]]
      answer: ["34.07"]
    - ask: Solve 3x + 11 = 47 for x.
      calls: [[wolfram_alpha, {query: "*47*"}, "solve 3x + 11 = 47: x = 12"]]
      answer: ["12"]
    - ask: Ask Wolfram Alpha for the mass of Neptune.
      calls: [[wolfram_alpha, {query: "*Neptune*"}, "mass of Neptune: 17.15 Earth masses"]]
      answer: ["17.15"]
    - ask: How did TSLA do over the last 10 days?
      calls:
        - [stock_history, {symbol: TSLA, period: "*10 days|10d"}, "Tesla (TSLA) closed at 276.98 USD, up 4.48%. The prices are in table101."]
      answer: ["276.98|4.48"]
    - ask: Get the price history of ORCL for the past 3 months.
      calls:
        - [stock_history, {symbol: ORCL, period: "*3 months|3m|3mo"}, "Oracle (ORCL) closed at 141.20 USD, down 2.35%. The prices are in table101."]
      answer: ["141.20|2.35"]
    - ask: What is Apple's share price?
      calls:
        - [stock_history, {symbol: Apple|AAPL, period: "latest|today|now|"}, "Apple (AAPL) closed at 173.49 USD. The prices are in table101."]
      answer: ["173.49"]
    - ask: What is Boeing stock trading at?
      calls:
        - [stock_history, {symbol: Boeing|BA, period: "latest|today|now|"}, "Boeing (BA) closed at 188.12 USD. The prices are in table101."]
      answer: ["188.12"]
    - ask: Plot 12, 19, 7, 25 and 31 as a line chart.
      calls: [[line_chart, {table: "*12*19*7*25*31*"}, "The chart is saved as pictures/chart.png"]]
      answer: [chart.png]
    - ask: "Graph these values: 140, 152, 149, 170"
      calls: [[line_chart, {table: "*140*152*149*170*"}, "The chart is saved as pictures/chart.png"]]
      answer: [chart.png]
    - ask: "Run this Python: print(sum(i * i for i in range(40)))"
      calls: [[run_python, {code: "*"}]]
      answer: ["20540"]
    - ask: What does print(len("abracadabra" * 37)) output in Python?
      calls: [[run_python, {code: "*"}]]
      answer: ["407"]
    - ask: Use Python to count the letter s in "possessiveness".
      calls: [[run_python, {code: "*"}]]
      answer: ["6"]
    - ask: Use Python to reverse the word "lighthouse".
      calls: [[run_python, {code: "*"}]]
      answer: [esuohthgil]
    - ask: Draw a picture of a red bicycle by a canal.
      calls: [[generate_image, {prompt: "*bicycle*"}, "The image is saved as pictures/bicycle.png"]]
      answer: [bicycle.png]
    - ask: I need an illustration of an owl reading a book.
      calls: [[generate_image, {prompt: "*owl*"}, "The image is saved as pictures/owl.png"]]
      answer: [owl.png]
    - ask: Will it snow in Tromsø tomorrow?
      calls: [[weather, {place: Troms*, day: tomorrow}, "Tromsø, Norway, tomorrow: heavy snow, high -3.2 °C."]]
      answer: [snow]
    - ask: How warm is it in Porto now?
      calls: [[weather, {place: Porto*}, "Porto, Portugal, now: clear, 21.4 °C."]]
      answer: ["21.4"]
    - ask: "Sort these by last name: Mia Okoye, Jan Berg, Ali Hassan"
      calls: [[sort_list, {items: "*", by: "*"}]]
      answer: ["Jan Berg, Ali Hassan, Mia Okoye"]
    - ask: Put 41, 7.5 and 19 in order, smallest first.
      calls: [[sort_list, {items: "*", by: "*"}]]
      answer: ["7.5, 19, 41"]
    - ask: Alphabetise pear, fig, lime, apple
      calls: [[sort_list, {items: "*", by: "*"}]]
      answer: ["apple, fig, lime, pear"]
    - ask: "Rank these scores from highest to lowest: 62, 88, 71, 9"
      calls: [[sort_list, {items: "*", by: "*", descending: true}]]
      answer: ["88, 71, 62, 9"]

  not_verbatim:
    - ask: A jacket costs $140 and is 15% off. What do I pay?
      calls: [[calculator, {expression: "*"}]]
      answer: ["119"]
    - ask: Six of us share a bill of 277.50 equally. How much is that each?
      calls: [[calculator, {expression: "*"}]]
      answer: ["46.25"]
    - ask: What is seventeen times sixty-three?
      calls: [[calculator, {expression: "*"}]]
      answer: ["1071"]
    - ask: What is twelve percent of nine hundred?
      calls: [[calculator, {expression: "*"}]]
      answer: ["108"]

  parallel:
    - ask: What time is it in Lima and in Riga?
      calls:
        - [date_time, {question: "*Lima*"}, "The time in Lima is 08:41 on Monday 8 June 2026."]
        - [date_time, {question: "*Riga*"}, "The time in Riga is 16:41 on Monday 8 June 2026."]
      answer: ["08:41", "16:41"]
    - ask: Give me the share prices of AMD and QCOM.
      calls:
        - [stock_history, {symbol: AMD, period: "latest|today|now|"}, "AMD closed at 162.33 USD. The prices are in table101."]
        - [stock_history, {symbol: QCOM, period: "latest|today|now|"}, "QCOM closed at 171.08 USD. The prices are in table102."]
      answer: ["162.33", "171.08"]

  dependent:
    - ask: Get MSFT for the last 30 days and draw a chart of it.
      calls:
        - [stock_history, {symbol: MSFT, period: "*30 days|30d"}, "Microsoft (MSFT) closed at 373.59 USD, up 1.20%. The prices are in table101."]
        - [line_chart, {table: table101|MSFT}, "The chart of Microsoft (MSFT) closing price is saved as pictures/msft.png"]
      answer: [msft.png]
    - ask: Fetch the Nike share price for the past 6 months, then plot it.
      calls:
        - [stock_history, {symbol: Nike|NKE, period: "*6 months|6m|6mo"}, "Nike (NKE) closed at 74.15 USD, down 8.02%. The prices are in table101."]
        - [line_chart, {table: table101|NKE|Nike}, "The chart of Nike (NKE) closing price is saved as pictures/nke.png"]
      answer: [nke.png]
    - ask: Chart the temperature in Oslo for the next 3 days.
      calls:
        - [weather, {place: Oslo*, day: "*3 days"}, "Oslo, Norway, Monday: high 14 °C; Tuesday: high 17 °C; Wednesday: high 12 °C. The temperatures are in table101."]
        - [line_chart, {table: table101|Oslo}, "The chart of Oslo temperature forecast is saved as pictures/oslo.png"]
      answer: [oslo.png]
    - ask: Show DIS stock for the last 2 weeks, with a chart.
      calls:
        - [stock_history, {symbol: DIS, period: "*2 weeks|2w"}, "Disney (DIS) closed at 104.77 USD, up 0.65%. The prices are in table101."]
        - [line_chart, {table: table101|DIS}, "The chart of Disney (DIS) closing price is saved as pictures/dis.png"]
      answer: [dis.png]

  tool_failure:
    - ask: What is the price of QQZX stock?
      calls: [[stock_history, {symbol: QQZX, period: "latest|today|now|"}, {raise: Yahoo Finance has no prices under that name.}]]
    - ask: Look up Lake Baikal on Wikipedia.
      calls: [[wikipedia, {query: "*Baikal*"}, {raise: Wikipedia could not be reached.}]]

  missing_argument:
    - ask: How did the stock do last month?
      tools: [stock_history]
    - ask: What is the share price?
      tools: [stock_history]
    - ask: Draw a line chart.
      tools: [line_chart]
    - ask: Calculate the percentage for me.
      tools: [calculator]

  no_tool_needed:
    - ask: Write a two-line poem about time.
      tools: [date_time]
    - ask: Say good morning in French.
      tools: [date_time]
      answer: [bonjour]
    - ask: Thanks, that was helpful!
      tools: [wikipedia]
    - ask: "Fix the spelling: I recieved the pictrue."
      tools: [generate_image]
      answer: [received]

  no_tool_fits:
    - ask: Buy 10 shares of TSLA.
      tools: [stock_history]
    - ask: Set an alarm for 7am tomorrow.
      tools: [date_time]
