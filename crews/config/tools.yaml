# These texts are prompts. Each description says what the tool does, then "Use for ...", and ends with "Not for ...".
version: 1

weather:
  description: >-
    Gets the current weather or the forecast for a place.
    Use for temperature, rain, snow, wind speed, humidity and what to wear outside.
    Not for air quality, climate or other facts about a place.
  arguments:
    place: A city or town, with its region or country if given.
    day: When, in the user's words, such as now, today, tomorrow, Friday or this weekend.
    units: imperial for Fahrenheit or mph.
  examples:
    - What is the weather in Madrid now?
    - Will it rain in Dublin tomorrow?
    - How hot is it outside?
    - How warm or cold will it get?
    - Do I need a jacket in Toronto tonight?
    - How strong is the wind in Wellington?
    - Is it colder in Oslo or warmer?
    - Should I bring an umbrella?
    - Can I wear shorts today?
    - Is it going to be sunny or cloudy on Friday?
    - What are the high and the low tomorrow?
    - How many degrees is it?
    - How humid or windy is it?
    - Is it freezing, snowing or stormy?
    - Is it a good day for a walk or a picnic?
    - Give me the forecast for the weekend.

summator:
  description: >-
    Adds numbers exactly.
    Use for sums and totals; to subtract a number, make it negative.
    Not for multiplying (times), dividing, percent or averages.
  arguments:
    numbers: The numbers to add.
  examples:
    - 314 + 2718
    - What is 72 plus 19?
    - Add up 4.5, 12 and 380.
    - What is the total of these amounts?
    - What is 900 minus 35?

calculator:
  description: >-
    Calculates an arithmetic expression exactly.
    Use for multiplying (times), dividing, percent, the average, mean or median, powers and roots.
    Not for dates, converting units or solving equations.
  arguments:
    expression: The calculation in the user's words, such as 15% of 80, sqrt(2) or mean of 3, 4, 8.
  examples:
    - What is 48 times 17?
    - 1250 / 8
    - What is 15% of 240?
    - How much is 20 percent off 65?
    - Divide 910 by 14.
    - Multiply 3.5 by 12.
    - What is the square root of 729?
    - What is the average of 4, 9 and 20?
    - Calculate (12 + 7) * 3 - 5.
    - What is 2 to the power of 16?

sort_list:
  description: >-
    Sorts a list that the request gives.
    Use for putting names, words or numbers in order.
    Not for finding or writing a list.
  arguments:
    items: Each item, copied from the request.
    by: What to sort by.
    descending: true for largest first, or Z to A.
  examples:
    - Sort these people by surname.
    - Sort this list of names by last name.
    - Put these words in alphabetical order.
    - Sort these numbers from largest to smallest.
    - Arrange the following guests, customers or students from A to Z.

date_time:
  description: >-
    Answers a question about the calendar or the clock.
    Use for today's date, the time in a city, time zones, weekdays, and days until or since a date.
    Not for weather or historical events.
  arguments:
    question: The user's question, word for word.
  examples:
    - What time is it?
    - What time is it in Seoul right now?
    - What is today's date?
    - What day is it today?
    - What is the date in 3 weeks?
    - What was the date 10 days ago?
    - What day of the week is 9 March 2031?
    - What date is next Monday?
    - Convert 9am in Berlin to Chicago time.
    - What is the time difference between Cairo and Lisbon?
    - How many days are there until 1 August?
    - How many days are left until New Year?
    - How long has it been since 12 May 2019?
    - How many days are between 3 April and 20 October?
    - How old is someone born on 2 February 1985?

wikipedia:
  description: >-
    Searches Wikipedia.
    Use for facts about people, places, history, science and things.
    Not for weather, prices, news or arithmetic.
  arguments:
    query: The subject to look up.
  examples:
    - Who was Ada Lovelace?
    - Look up the Hanseatic League on Wikipedia.
    - Tell me about the Atacama Desert.
    - When was the Suez Canal built?
    - What does Wikipedia say about black holes?

wolfram_alpha:
  description: >-
    Converts units and solves equations, with Wolfram Alpha.
    Use for metric and imperial units, algebra, calculus, and measured quantities such as mass or distance.
    Not for weather, biographies or plain arithmetic.
  arguments:
    query: The user's question, word for word.
  examples:
    - Convert 12 miles to kilometres.
    - How many ounces are in 3 kg?
    - Solve x^2 - 5x + 6 = 0.
    - What is the derivative of sin(x) * x?
    - How far is Mars from the Sun?
    - What is the density of gold?
    - Ask Wolfram Alpha for the boiling point of ethanol.

stock_history:
  description: >-
    Gets a stock's latest price or its price history.
    Use for how shares, a fund or an index did.
    Not for advice, predictions or company facts.
  arguments:
    symbol: One ticker symbol or company name.
    period: The time span, copied from the request.
  examples:
    - What is the price of NVDA stock?
    - How did Microsoft shares do over the last 30 days?
    - Show AMZN for the past 6 months.
    - How has Intel stock performed this year?
    - What did IBM close at?
    - Is Netflix stock up or down since March?

line_chart:
  description: >-
    Draws a line chart and saves it.
    Use for a chart, plot or graph of a table or of numbers.
    Not for pictures or fetching data.
  arguments:
    table: The table's name from an earlier result, or else the numbers in the request.
  examples:
    - Draw a chart of it.
    - Plot the prices.
    - Make a line graph of 4, 8, 6 and 11.
    - Show it with a chart.

run_python:
  description: >-
    Runs Python code and gives what it prints.
    Use for running code, and for sorting, counting, primes and other exact work on lists or text.
    Not for files, the internet or explaining code.
  arguments:
    code: A whole program, with the user's data in it, that prints the result.
  examples:
    - Run print(sum(range(50))).
    - What does this Python code print?
    - Use Python to reverse this text.
    - How many times does a letter occur in this word?
    - List the prime numbers below 40.
    - What is the 30th Fibonacci number?

generate_image:
  description: >-
    Generates a picture and saves it.
    Use for drawing or painting an image, illustration, photo or logo.
    Not for charts, graphs or writing.
  arguments:
    prompt: What the picture shows.
  examples:
    - Draw a picture of a fox in the snow.
    - Generate an image of a lighthouse at dusk.
    - Make me a logo for a bakery.
    - Paint a mountain lake in watercolour.

documents:
  description: >-
    Searches the user's own documents, notes and files.
    Use for what their files, notes, contracts, manuals and spreadsheets say.
    Not for the web or general knowledge.
  arguments:
    question: The user's whole question, in their words.
  examples:
    - What do my notes say about the meeting?
    - According to my documents, when does the lease end?
    - Look in my files for the wifi password.
    - What is the total in my expenses spreadsheet?
    - When was my car last serviced?
    - What is my policy number?
