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
