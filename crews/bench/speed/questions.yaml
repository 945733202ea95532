# Model-labelled one-tool questions, for timing. Nothing is fitted on them. Every result is made up.
# The first question of each list is the warm-up, and is not counted.
version: 1

tools:
  weather: {from: "crews.tools:weather", live: true}
  summator: {from: "crews.tools:summator", live: true}
  track_parcel: {description: Track a parcel by its tracking code., arguments: {code: string}}
  library_copies: {description: Count the copies of a book that the library has on the shelf., arguments: {title: string}}
  fuel_price: {description: Get today's price of a fuel in a town., arguments: {town: string, fuel: petrol|diesel}}

cases:
  single:
    # For the weather crew; every third goes to the assistant.
    - {ask: "What is the temperature in Bologna now?", calls: [[weather, {place: Bologna*, day: "*now|today|"}]], answer: ["13.7"]}
    - {ask: "What is the weather in Tromso now?", calls: [[weather, {place: Troms*, day: "*now|today|"}]], answer: ["13.7"]}
    - {ask: "How cold is it in Winnipeg?", calls: [[weather, {place: Winnipeg*, day: "*now|today|"}]], answer: ["13.7"]}
    - {ask: "What's the temperature in Marrakesh right now?", calls: [[weather, {place: Marrakesh*, day: "*now|today|"}]], answer: ["13.7"]}
    - {ask: "Current weather in Valparaiso, please.", calls: [[weather, {place: Valpara*, day: "*now|today|"}]], answer: ["13.7"]}
    - {ask: "How strong is the wind in Aberdeen now?", calls: [[weather, {place: Aberdeen*, day: "*now|today|"}]], answer: ["6.2"]}
    - {ask: "Tell me the weather in Kraków.", calls: [[weather, {place: Krak*, day: "*now|today|"}]], answer: ["13.7"]}
    - {ask: "How humid is it in Singapore now?", calls: [[weather, {place: Singapore*, day: "*now|today|"}]], answer: ["64"]}
    - {ask: "How many degrees is it in Denver?", calls: [[weather, {place: Denver*, day: "*now|today|"}]], answer: ["13.7"]}
    - {ask: "What's the weather like in Adelaide?", calls: [[weather, {place: Adelaide*, day: "*now|today|"}]], answer: ["13.7"]}
    # For the summator crew; every third goes to the assistant.
    - {ask: "What is 52 + 31?", calls: [[summator, {numbers: [52, 31]}]], answer: ["83"]}
    - {ask: "What is 4817 + 2096?", calls: [[summator, {numbers: [4817, 2096]}]], answer: ["6913"]}
    - {ask: "Add 365, 48 and 1207.", calls: [[summator, {numbers: [365, 48, 1207]}]], answer: ["1620"]}
    - {ask: "What is the sum of 76213 and 8859?", calls: [[summator, {numbers: [76213, 8859]}]], answer: ["85072"]}
    - {ask: "19.75 + 6.48", calls: [[summator, {numbers: [19.75, 6.48]}]], answer: ["26.23"]}
    - {ask: "What is 903 plus 788?", calls: [[summator, {numbers: [903, 788]}]], answer: ["1691"]}
    - {ask: "Add up 14, 92, 57 and 230.", calls: [[summator, {numbers: [14, 92, 57, 230]}]], answer: ["393"]}
    # A user's own tools.
    - {ask: "Where is parcel PX-2210?", calls: [[track_parcel, {code: PX-2210}, "At the depot in Ghent."]], answer: [Ghent]}
    - {ask: "Where is my parcel KT-90417?", calls: [[track_parcel, {code: KT-90417}, {status: in transit, location: Lyon}]], answer: [Lyon|transit]}
    - {ask: "How many copies of Middlemarch does the library have?", calls: [[library_copies, {title: Middlemarch}, "3"]], answer: ["3|three"]}
    - {ask: "What does diesel cost in Leeds today?", calls: [[fuel_price, {town: Leeds, fuel: diesel}, "1.52 GBP per litre"]], answer: ["1.52"]}
    - {ask: "Track parcel ZB-5583 for me.", calls: [[track_parcel, {code: ZB-5583}, "Delivered to the front desk."]], answer: [deliver]}
    - {ask: "Is Dune on the shelf at the library?", calls: [[library_copies, {title: Dune}, {on_shelf: 2, on_loan: 5}]], answer: ["2|two|yes|on the shelf"]}
    - {ask: "What is the price of petrol in Graz?", calls: [[fuel_price, {town: Graz, fuel: petrol}, {price: 1.649, currency: EUR}]], answer: ["1.649"]}
    - {ask: "Has the parcel with tracking code MW-11862 arrived?", calls: [[track_parcel, {code: MW-11862}, "Out for delivery in Bristol."]], answer: [Bristol|out for delivery]}
    - {ask: "Count the library's copies of The Hobbit.", calls: [[library_copies, {title: "*Hobbit"}, "7 copies on the shelf"]], answer: ["7|seven"]}
    - {ask: "How much is diesel in Tampere?", calls: [[fuel_price, {town: Tampere, fuel: diesel}, "1.81 EUR per litre"]], answer: ["1.81"]}
    - {ask: "What is the status of parcel HD-7046?", calls: [[track_parcel, {code: HD-7046}, {status: held at customs}]], answer: [customs]}
    - {ask: "How many copies of Things Fall Apart are on the shelf?", calls: [[library_copies, {title: Things Fall Apart}, "4"]], answer: ["4|four"]}
    - {ask: "Today's petrol price in Cork, please.", calls: [[fuel_price, {town: Cork, fuel: petrol}, "1.77 EUR per litre"]], answer: ["1.77"]}
    - {ask: "I am waiting for parcel RN-38251. Where is it now?", calls: [[track_parcel, {code: RN-38251}, "Sorted at the hub in Utrecht."]], answer: [Utrecht]}
    - {ask: "How many copies of Beloved can I borrow from the library?", calls: [[library_copies, {title: Beloved}, {copies: 6}]], answer: ["6|six"]}
    - {ask: "What is diesel selling for in Bilbao today?", calls: [[fuel_price, {town: Bilbao, fuel: diesel}, {price: 1.43, currency: EUR}]], answer: ["1.43"]}
