# These multi-step cases are model-labelled: a language model wrote the requests, calls, results and answers.
# Arithmetic is required only as a figure in the answer or in a later call, since the free tools' calls are not scored.
# Within each kind, the cases alternate between the development and test halves. Run them with all 12 tools loaded.
version: 1
tools:
  weather: {from: "crews.tools:weather", sentence: true}
  summator: {from: "crews.tools:summator", sentence: true, free: true}
  calculator: {from: "crews.tools:calculator", sentence: true, free: true}
  find_product:
    description: "Look up a product in the shop by name. Gives its SKU, price and stock."
    arguments:
      name: "string"
  place_order:
    description: "Order a product."
    action: true
    arguments:
      sku: "string - The SKU from find_product"
      quantity: "integer = 1"
  get_order:
    description: "Details of an earlier order."
    arguments:
      order_id: "string"
  find_contact:
    description: "A person's phone number and home city, from the address book."
    arguments:
      name: "string"
  send_text:
    description: "Send a text message."
    action: true
    arguments:
      phone: "string - A phone number"
      text: "string"
  account_balance:
    description: "The balance of one of the user's accounts, in euros."
    arguments:
      account: "current|savings|holiday"
  move_money:
    description: "Move euros between the user's accounts."
    action: true
    arguments:
      source: "current|savings|holiday"
      target: "current|savings|holiday"
      amount: "number"
  exchange_rate:
    description: "How much of the target currency one unit of the base buys."
    arguments:
      base: "string - A code such as EUR"
      target: "string - A code such as USD"
  road_distance:
    description: "The driving distance between two towns, in km."
    arguments:
      origin: "string"
      destination: "string"
cases:
  dependent:
    - ask: "Add together the temperatures in Seville and Tallinn right now."
      calls:
        - [weather, {place: "Seville*", day: "*now|today|current*|"}, "Seville, Spain, now: clear, 24.3 °C (feels like 22.6 °C), humidity 38%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Tallinn*", day: "*now|today|current*|"}, "Tallinn, Estonia, now: overcast, 6.4 °C (feels like 4.7 °C), humidity 71%, wind 3.6 m/s from the SW."]
      answer: ["30.7"]
    - ask: "My son's homework wants Tunis's temperature right now plus Bergen's. What should he get?"
      calls:
        - [weather, {place: "Tunis*", day: "*now|today|current*|"}, "Tunis, Tunisia, now: clear, 23.9 °C (feels like 22.2 °C), humidity 42%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Bergen*", day: "*now|today|current*|"}, "Bergen, Norway, now: light rain, 7.8 °C (feels like 6.1 °C), humidity 88%, wind 3.6 m/s from the SW."]
      answer: ["31.7"]
    - ask: "Take today's current temperature in Cairo and in Reykjavik and give me their sum."
      calls:
        - [weather, {place: "Cairo*", day: "*now|today|current*|"}, "Cairo, Egypt, now: clear, 29.6 °C (feels like 27.9 °C), humidity 27%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Reykjavik*", day: "*now|today|current*|"}, "Reykjavik, Iceland, now: light snow, -3.2 °C (feels like -4.9 °C), humidity 71%, wind 3.6 m/s from the SW."]
      answer: ["26.4"]
    - ask: "Start from how warm it is in Athens at the moment and subtract the reading in Oulu. What's left?"
      calls:
        - [weather, {place: "Athens*", day: "*now|today|current*|"}, "Athens, Greece, now: clear, 21.7 °C (feels like 20 °C), humidity 45%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Oulu*", day: "*now|today|current*|"}, "Oulu, Finland, now: light snow, -4.6 °C (feels like -6.3 °C), humidity 79%, wind 3.6 m/s from the SW."]
      answer: ["26.3"]
    - ask: "What's the average of the temperatures in Lyon and Turin at the moment?"
      calls:
        - [weather, {place: "Lyon*", day: "*now|today|current*|"}, "Lyon, France, now: overcast, 13.2 °C (feels like 11.5 °C), humidity 71%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Turin*", day: "*now|today|current*|"}, "Turin, Italy, now: mostly clear, 17.6 °C (feels like 15.9 °C), humidity 55%, wind 3.6 m/s from the SW."]
      answer: ["15.4"]
    - ask: "mean humidity for Porto and Zaragoza right now pls"
      calls:
        - [weather, {place: "Porto*", day: "*now|today|current*|"}, "Porto, Portugal, now: overcast, 15.8 °C (feels like 14.1 °C), humidity 83%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Zaragoza*", day: "*now|today|current*|"}, "Zaragoza, Spain, now: clear, 19.1 °C (feels like 17.4 °C), humidity 36%, wind 3.6 m/s from the SW."]
      answer: ["59.5"]
    - ask: "How many degrees lie between tomorrow's high and low in Ankara?"
      calls:
        - [weather, {place: "Ankara*", day: "tomorrow*"}, "Ankara, Türkiye, tomorrow, Thursday 15 April: partly cloudy, high 21.4 °C, low 4.7 °C, chance of precipitation 15%, wind up to 5.8 m/s from the W."]
      answer: ["16.7"]
    - ask: "The greenhouse stays 3.5 degrees warmer than outside. Going by tomorrow's low for Erfurt, how cold will it get in there?"
      calls:
        - [weather, {place: "Erfurt*", day: "tomorrow*"}, "Erfurt, Germany, tomorrow, Thursday 15 April: clear, high 13.8 °C, low 2.7 °C, chance of precipitation 5%, wind up to 5.8 m/s from the W."]
      answer: ["6.2"]
    - ask: "What would 15% off the espresso grinder save me, in euros?"
      calls:
        - [find_product, {name: "*grinder*"}, {"sku": "KG-410", "name": "Espresso grinder", "price_eur": 148, "in_stock": 25}]
      answer: ["22.2"]
    - ask: "The shop wants a 35% deposit on the sewing machine. How much is that?"
      calls:
        - [find_product, {name: "*sewing*"}, {"sku": "HM-640", "name": "Sewing machine", "price_eur": 218, "in_stock": 25}]
      answer: ["76.3"]
    - ask: "The standing desk is going up by 8 percent. What will its new price be?"
      calls:
        - [find_product, {name: "*desk*"}, {"sku": "OF-772", "name": "Standing desk", "price_eur": 365, "in_stock": 25}]
      answer: ["394.2"]
    - ask: "I get 12% staff discount. What would I actually pay for the air purifier?"
      calls:
        - [find_product, {name: "*purifier*"}, {"sku": "HM-905", "name": "Air purifier", "price_eur": 165, "in_stock": 25}]
      answer: ["145.2"]
    - ask: "how much would 7 of the linen napkins cost? just the price, don't order"
      calls:
        - [find_product, {name: "*napkin*"}, {"sku": "TX-093", "name": "Linen napkin", "price_eur": 4.35, "in_stock": 60}]
      answer: ["30.45"]
    - ask: "Doing the stocktake: what are all the yoga mats in stock worth at shop price?"
      calls:
        - [find_product, {name: "*yoga*"}, {"sku": "SP-214", "name": "Yoga mat", "price_eur": 21.45, "in_stock": 13}]
      answer: ["278.85"]
    - ask: "Four of us are splitting order W-5182 evenly. What does each pay?"
      calls:
        - [get_order, {order_id: "W-5182"}, {"order_id": "W-5182", "item": "Gas barbecue", "total_eur": 273.4, "status": "delivered"}]
      answer: ["68.35"]
    - ask: "I'm paying off order W-5537 in six equal instalments, no interest. How big is each one?"
      calls:
        - [get_order, {order_id: "W-5537"}, {"order_id": "W-5537", "item": "Dishwasher", "total_eur": 448.5, "status": "delivered"}]
      answer: ["74.75"]
    - ask: "What's my holiday account worth in US dollars?"
      calls:
        - [account_balance, {account: "holiday"}, "860 EUR"]
        - [exchange_rate, {base: "EUR", target: "USD"}, "1.09"]
      answer: ["937.4"]
    - ask: "We might relocate to Zurich. How many Swiss francs would my savings come to?"
      calls:
        - [account_balance, {account: "savings"}, "4270 EUR"]
        - [exchange_rate, {base: "EUR", target: "CHF"}, "0.96"]
      answer: ["4099.2"]
    - ask: "What does the rain jacket cost in British pounds?"
      calls:
        - [find_product, {name: "*jacket*"}, {"sku": "CL-265", "name": "Rain jacket", "price_eur": 120, "in_stock": 25}]
        - [exchange_rate, {base: "EUR", target: "GBP"}, "0.84"]
      answer: ["100.8"]
    - ask: "My aunt is paying me back for order W-3962 in Canadian dollars. How much should I ask her for?"
      calls:
        - [get_order, {order_id: "W-3962"}, {"order_id": "W-3962", "item": "Flower hamper", "total_eur": 65, "status": "delivered"}]
        - [exchange_rate, {base: "EUR", target: "CAD"}, "1.48"]
      answer: ["96.2"]
    - ask: "My car burns 6 litres per 100 km. How many litres will it take from Graz to Zagreb?"
      calls:
        - [road_distance, {origin: "Graz*", destination: "Zagreb*"}, "185 km"]
      answer: ["11.1"]
    - ask: "How many hours is the drive from Poznan to Szczecin if we average 80 km/h? As a decimal is fine."
      calls:
        - [road_distance, {origin: "Poznan*", destination: "Szczecin*"}, "264 km"]
      answer: ["3.3"]
    - ask: "I can claim 0.30 euros a kilometre. What do I get for driving from Ghent to Lille and back the same way?"
      calls:
        - [road_distance, {origin: "Ghent*|Lille*", destination: "Ghent*|Lille*"}, "76 km"]
      answer: ["45.6"]
    - ask: "The removals firm quotes 90 euros flat plus 1.40 per km. What's the bill for Utrecht to Maastricht?"
      calls:
        - [road_distance, {origin: "Utrecht*", destination: "Maastricht*"}, "181 km"]
      answer: ["343.4"]
    - ask: "Order three of the cedar coat hangers."
      calls:
        - [find_product, {name: "*hanger*"}, {"sku": "HM-318", "name": "Cedar coat hanger", "price_eur": 6.5, "in_stock": 25}]
        - [place_order, {sku: "HM-318", quantity: 3}, {"order_id": "W-6021", "status": "placed"}]
    - ask: "Can you put in an order for a dozen jam jars?"
      calls:
        - [find_product, {name: "*jar*"}, {"sku": "KG-573", "name": "Jam jar", "price_eur": 1.85, "in_stock": 200}]
        - [place_order, {sku: "KG-573", quantity: 12}, {"order_id": "W-6608", "status": "placed"}]
    - ask: "We've run out of printer paper again, so get us 5 packs."
      calls:
        - [find_product, {name: "*paper*"}, {"sku": "OF-104", "name": "Printer paper, pack", "price_eur": 5.2, "in_stock": 140}]
        - [place_order, {sku: "OF-104", quantity: 5}, {"order_id": "W-6044", "status": "placed"}]
    - ask: "Both twins need a new lunch box for school, buy one for each of them"
      calls:
        - [find_product, {name: "*lunch*"}, {"sku": "KG-719", "name": "Lunch box", "price_eur": 9.75, "in_stock": 25}]
        - [place_order, {sku: "KG-719", quantity: 2}, {"order_id": "W-6631", "status": "placed"}]
    - ask: "Let Annika know by text that the rehearsal is cancelled."
      calls:
        - [find_contact, {name: "Annika*"}, {"name": "Annika", "phone": "555-0131", "city": "Malmö"}]
        - [send_text, {phone: "555-0131", text: "*rehearsal*"}, "Message sent."]
    - ask: "Stuck on the tram. Message Thandiwe and tell her to start dinner without me."
      calls:
        - [find_contact, {name: "Thandiwe*"}, {"name": "Thandiwe", "phone": "555-0134", "city": "Antwerp"}]
        - [send_text, {phone: "555-0134", text: "*dinner*"}, "Message sent."]
    - ask: "text Joaquim that I found his scarf"
      calls:
        - [find_contact, {name: "Joaquim*"}, {"name": "Joaquim", "phone": "555-0186", "city": "Braga"}]
        - [send_text, {phone: "555-0186", text: "*scarf*"}, "Message sent."]
    - ask: "ask Pavlos by sms if I can borrow his ladder"
      calls:
        - [find_contact, {name: "Pavlos*"}, {"name": "Pavlos", "phone": "555-0189", "city": "Patras"}]
        - [send_text, {phone: "555-0189", text: "*ladder*"}, "Message sent."]
    - ask: "What's the temperature where Yusuf lives?"
      calls:
        - [find_contact, {name: "Yusuf*"}, {"name": "Yusuf", "phone": "555-0124", "city": "Izmir"}]
        - [weather, {place: "Izmir*", day: "*now|today|current*|"}, "Izmir, Türkiye, now: clear, 22.8 °C (feels like 21.1 °C), humidity 44%, wind 3.6 m/s from the SW."]
      answer: ["22.8"]
    - ask: "I'm staying at Ingrid's tomorrow. How low does the temperature go in her town?"
      calls:
        - [find_contact, {name: "Ingrid*"}, {"name": "Ingrid", "phone": "555-0143", "city": "Uppsala"}]
        - [weather, {place: "Uppsala*", day: "tomorrow*"}, "Uppsala, Sweden, tomorrow, Thursday 15 April: overcast, high 9.6 °C, low 1.8 °C, chance of precipitation 20%, wind up to 5.8 m/s from the W."]
      answer: ["1.8"]
    - ask: "I'm driving from Nantes to see Colette at her home. How far is that?"
      calls:
        - [find_contact, {name: "Colette*"}, {"name": "Colette", "phone": "555-0168", "city": "Limoges"}]
        - [road_distance, {origin: "Nantes*", destination: "Limoges*"}, "321 km"]
      answer: ["321"]
    - ask: "Matteo has to get from his place to Bologna for the wedding. How many km of driving has he got?"
      calls:
        - [find_contact, {name: "Matteo*"}, {"name": "Matteo", "phone": "555-0165", "city": "Perugia"}]
        - [road_distance, {origin: "Perugia*", destination: "Bologna*"}, "243 km"]
      answer: ["243"]
    - ask: "Buy the same again as in order W-3307, same quantity."
      calls:
        - [get_order, {order_id: "W-3307"}, {"order_id": "W-3307", "sku": "PT-556", "item": "Cat litter", "quantity": 4, "status": "delivered"}]
        - [place_order, {sku: "PT-556", quantity: 4}, {"order_id": "W-6102", "status": "placed"}]
    - ask: "The thing from order W-3481 broke. Get me a single replacement."
      calls:
        - [get_order, {order_id: "W-3481"}, {"order_id": "W-3481", "sku": "KG-982", "item": "Glass carafe", "quantity": 2, "status": "delivered"}]
        - [place_order, {sku: "KG-982", quantity: 1}, {"order_id": "W-6654", "status": "placed"}]
    - ask: "Empty the holiday account into savings."
      calls:
        - [account_balance, {account: "holiday"}, "342.75 EUR"]
        - [move_money, {source: "holiday", target: "savings", amount: 342.75}, "Transferred 342.75 EUR from holiday to savings."]
    - ask: "Order W-4158 should have come out of the holiday fund. Pay my current account back for it from there."
      calls:
        - [get_order, {order_id: "W-4158"}, {"order_id": "W-4158", "item": "Beach shelter", "total_eur": 57.85, "status": "delivered"}]
        - [move_money, {source: "holiday", target: "current", amount: 57.85}, "Transferred 57.85 EUR from holiday to current."]
    - ask: "Find out how warm it is in Henrike's home town and text her the temperature."
      calls:
        - [find_contact, {name: "Henrike*"}, {"name": "Henrike", "phone": "555-0112", "city": "Bremen"}]
        - [weather, {place: "Bremen*", day: "*now|today|current*|"}, "Bremen, Germany, now: overcast, 11.3 °C (feels like 9.6 °C), humidity 71%, wind 3.6 m/s from the SW."]
        - [send_text, {phone: "555-0112", text: "*11.3*"}, "Message sent."]
    - ask: "Gustav's internet is down and he wants tomorrow's high for his town. Could you text it to him?"
      calls:
        - [find_contact, {name: "Gustav*"}, {"name": "Gustav", "phone": "555-0108", "city": "Aalborg"}]
        - [weather, {place: "Aalborg*", day: "tomorrow*"}, "Aalborg, Denmark, tomorrow, Thursday 15 April: partly cloudy, high 12.7 °C, low 4.4 °C, chance of precipitation 15%, wind up to 5.8 m/s from the W."]
        - [send_text, {phone: "555-0108", text: "*12.7*"}, "Message sent."]
    - ask: "Work out how far Milos's town is from Vienna by road, and text him the distance."
      calls:
        - [find_contact, {name: "Milos*"}, {"name": "Milos", "phone": "555-0149", "city": "Brno"}]
        - [road_distance, {origin: "Vienna*|Brno*", destination: "Vienna*|Brno*"}, "143 km"]
        - [send_text, {phone: "555-0149", text: "*143*"}, "Message sent."]
    - ask: "Leonor is hiring a car to get home from Faro. Send her a text saying how many km the drive is."
      calls:
        - [find_contact, {name: "Leonor*"}, {"name": "Leonor", "phone": "555-0152", "city": "Coimbra"}]
        - [road_distance, {origin: "Faro*|Coimbra*", destination: "Faro*|Coimbra*"}, "446 km"]
        - [send_text, {phone: "555-0152", text: "*446*"}, "Message sent."]
    - ask: "What's tomorrow's high in the home town of whoever received order W-2290?"
      calls:
        - [get_order, {order_id: "W-2290"}, {"order_id": "W-2290", "item": "Teapot", "recipient": "Saoirse", "status": "delivered"}]
        - [find_contact, {name: "Saoirse*"}, {"name": "Saoirse", "phone": "555-0173", "city": "Limerick"}]
        - [weather, {place: "Limerick*", day: "tomorrow*"}, "Limerick, Ireland, tomorrow, Thursday 15 April: partly cloudy, high 14.6 °C, low 7.1 °C, chance of precipitation 15%, wind up to 5.8 m/s from the W."]
      answer: ["14.6"]
    - ask: "I may deliver order W-2847 myself. How far is it from Leeds to the town its recipient lives in?"
      calls:
        - [get_order, {order_id: "W-2847"}, {"order_id": "W-2847", "item": "Wall mirror", "recipient": "Bronwen", "status": "packed"}]
        - [find_contact, {name: "Bronwen*"}, {"name": "Bronwen", "phone": "555-0176", "city": "Swansea"}]
        - [road_distance, {origin: "Leeds*", destination: "Swansea*"}, "392 km"]
      answer: ["392"]
    - ask: "Order W-4716 is a present. Text its recipient to say that a parcel is on its way."
      calls:
        - [get_order, {order_id: "W-4716"}, {"order_id": "W-4716", "item": "Chess set", "recipient": "Dario", "status": "shipped"}]
        - [find_contact, {name: "Dario*"}, {"name": "Dario", "phone": "555-0105", "city": "Bari"}]
        - [send_text, {phone: "555-0105", text: "*parcel*"}, "Message sent."]
    - ask: "Who was W-4390 sent to? Drop them a text asking whether the size is right."
      calls:
        - [get_order, {order_id: "W-4390"}, {"order_id": "W-4390", "item": "Slippers", "recipient": "Kwame", "status": "delivered"}]
        - [find_contact, {name: "Kwame*"}, {"name": "Kwame", "phone": "555-0119", "city": "Bristol"}]
        - [send_text, {phone: "555-0119", text: "*size*"}, "Message sent."]
    - ask: "Order one camping stove, then text Lotte the order number."
      calls:
        - [find_product, {name: "*stove*"}, {"sku": "CP-631", "name": "Camping stove", "price_eur": 44.9, "in_stock": 25}]
        - [place_order, {sku: "CP-631", quantity: 1}, {"order_id": "W-6230", "status": "placed"}]
        - [find_contact, {name: "Lotte*"}, {"name": "Lotte", "phone": "555-0157", "city": "Leiden"}]
        - [send_text, {phone: "555-0157", text: "*6230*"}, "Message sent."]
    - ask: "Sunniva does our bookkeeping, so once you've bought four ink cartridges she'll need the order number by text."
      calls:
        - [find_product, {name: "*cartridge*"}, {"sku": "OF-366", "name": "Ink cartridge", "price_eur": 19.9, "in_stock": 25}]
        - [place_order, {sku: "OF-366", quantity: 4}, {"order_id": "W-6683", "status": "placed"}]
        - [find_contact, {name: "Sunniva*"}, {"name": "Sunniva", "phone": "555-0195", "city": "Stavanger"}]
        - [send_text, {phone: "555-0195", text: "*6683*"}, "Message sent."]
    - ask: "Get two bike lights ordered and send Emeka a text with the order id."
      calls:
        - [find_product, {name: "*light*"}, {"sku": "BK-209", "name": "Bike light", "price_eur": 17.5, "in_stock": 25}]
        - [place_order, {sku: "BK-209", quantity: 2}, {"order_id": "W-6277", "status": "placed"}]
        - [find_contact, {name: "Emeka*"}, {"name": "Emeka", "phone": "555-0193", "city": "Cork"}]
        - [send_text, {phone: "555-0193", text: "*6277*"}, "Message sent."]
    - ask: "buy a smoke alarm for the flat + message Idris the order ref so he can collect it"
      calls:
        - [find_product, {name: "*smoke*"}, {"sku": "DY-528", "name": "Smoke alarm", "price_eur": 22.5, "in_stock": 25}]
        - [place_order, {sku: "DY-528", quantity: 1}, {"order_id": "W-6712", "status": "placed"}]
        - [find_contact, {name: "Idris*"}, {"name": "Idris", "phone": "555-0163", "city": "Cardiff"}]
        - [send_text, {phone: "555-0163", text: "*6712*"}, "Message sent."]
    - ask: "Text Ravi the price of the cast iron skillet."
      calls:
        - [find_product, {name: "*skillet*"}, {"sku": "KG-845", "name": "Cast iron skillet", "price_eur": 38.95, "in_stock": 25}]
        - [find_contact, {name: "Ravi*"}, {"name": "Ravi", "phone": "555-0138", "city": "Leicester"}]
        - [send_text, {phone: "555-0138", text: "*38.95*"}, "Message sent."]
    - ask: "Camille wants to know how much we've put by in the holiday account. Send her the figure by text."
      calls:
        - [account_balance, {account: "holiday"}, "918.45 EUR"]
        - [find_contact, {name: "Camille*"}, {"name": "Camille", "phone": "555-0129", "city": "Rennes"}]
        - [send_text, {phone: "555-0129", text: "*918.45*"}, "Message sent."]
    - ask: "Maren is asking about order W-1874. Look up its status and text it to her."
      calls:
        - [get_order, {order_id: "W-1874"}, {"order_id": "W-1874", "item": "Bookcase", "status": "delayed"}]
        - [find_contact, {name: "Maren*"}, {"name": "Maren", "phone": "555-0161", "city": "Tromsø"}]
        - [send_text, {phone: "555-0161", text: "*delayed*"}, "Message sent."]
    - ask: "Tobias offered to pay for order W-1529, so message him what it came to."
      calls:
        - [get_order, {order_id: "W-1529"}, {"order_id": "W-1529", "item": "Board game", "total_eur": 46.35, "status": "delivered"}]
        - [find_contact, {name: "Tobias*"}, {"name": "Tobias", "phone": "555-0184", "city": "Kassel"}]
        - [send_text, {phone: "555-0184", text: "*46.35*"}, "Message sent."]
    - ask: "Move 10% of my current account into savings."
      calls:
        - [account_balance, {account: "current"}, "2340 EUR"]
        - [move_money, {source: "current", target: "savings", amount: 234}, "Transferred 234 EUR from current to savings."]
    - ask: "The trip's been shortened, so a quarter of what's in holiday can go back to current. Please transfer it."
      calls:
        - [account_balance, {account: "holiday"}, "1468 EUR"]
        - [move_money, {source: "holiday", target: "current", amount: 367}, "Transferred 367 EUR from holiday to current."]
    - ask: "Top the holiday account up to exactly 1000 euros, out of savings."
      calls:
        - [account_balance, {account: "holiday"}, "685 EUR"]
        - [move_money, {source: "savings", target: "holiday", amount: 315}, "Transferred 315 EUR from savings to holiday."]
    - ask: "Payday sweep: leave 450 in current and send everything above that to savings."
      calls:
        - [account_balance, {account: "current"}, "1827 EUR"]
        - [move_money, {source: "current", target: "savings", amount: 1377}, "Transferred 1377 EUR from current to savings."]
    - ask: "Move the combined price of the tent and the hammock from savings to current."
      calls:
        - [find_product, {name: "*tent*"}, {"sku": "CP-118", "name": "Tent", "price_eur": 189, "in_stock": 25}]
        - [find_product, {name: "*hammock*"}, {"sku": "CP-354", "name": "Hammock", "price_eur": 47, "in_stock": 25}]
        - [move_money, {source: "savings", target: "current", amount: 236}, "Transferred 236 EUR from savings to current."]
    - ask: "I'll be buying four dining chairs next week. For now just transfer what they'll cost from savings to current."
      calls:
        - [find_product, {name: "*chair*"}, {"sku": "HM-457", "name": "Dining chair", "price_eur": 73, "in_stock": 25}]
        - [move_money, {source: "savings", target: "current", amount: 292}, "Transferred 292 EUR from savings to current."]
    - ask: "Add up the totals of orders W-7011 and W-7048 and move that much from holiday to current."
      calls:
        - [get_order, {order_id: "W-7011"}, {"order_id": "W-7011", "item": "Suitcase", "total_eur": 129.5}]
        - [get_order, {order_id: "W-7048"}, {"order_id": "W-7048", "item": "Travel adapter", "total_eur": 18}]
        - [move_money, {source: "holiday", target: "current", amount: 147.5}, "Transferred 147.5 EUR from holiday to current."]
    - ask: "I swapped order W-7203 for the cheaper W-7259. Put the difference between their totals into savings, from current."
      calls:
        - [get_order, {order_id: "W-7203"}, {"order_id": "W-7203", "item": "Leather boots", "total_eur": 154.5}]
        - [get_order, {order_id: "W-7259"}, {"order_id": "W-7259", "item": "Canvas boots", "total_eur": 68}]
        - [move_money, {source: "current", target: "savings", amount: 86.5}, "Transferred 86.5 EUR from current to savings."]
    - ask: "If it's below 5 degrees in Kaunas right now, text Rasa to cover the seedlings."
      calls:
        - [weather, {place: "Kaunas*", day: "*now|today|current*|"}, "Kaunas, Lithuania, now: clear, 2.4 °C (feels like 0.7 °C), humidity 71%, wind 3.6 m/s from the SW."]
        - [find_contact, {name: "Rasa*"}, {"name": "Rasa", "phone": "555-0116", "city": "Kaunas"}]
        - [send_text, {phone: "555-0116", text: "*seedlings*"}, "Message sent."]
    - ask: "Is the wind in Tarifa above 8 m/s at the moment? If so, message Ximena to bring the kites."
      calls:
        - [weather, {place: "Tarifa*", day: "*now|today|current*|"}, "Tarifa, Spain, now: clear, 20.6 °C (feels like 18.9 °C), humidity 62%, wind 11.2 m/s from the SW."]
        - [find_contact, {name: "Ximena*"}, {"name": "Ximena", "phone": "555-0141", "city": "Algeciras"}]
        - [send_text, {phone: "555-0141", text: "*kite*"}, "Message sent."]
    - ask: "If the electric kettle costs less than 50 euros, order one."
      calls:
        - [find_product, {name: "*kettle*"}, {"sku": "KG-127", "name": "Electric kettle", "price_eur": 34.9, "in_stock": 25}]
        - [place_order, {sku: "KG-127", quantity: 1}, {"order_id": "W-6315", "status": "placed"}]
    - ask: "I need 8 picture frames, all or nothing. Go ahead and order as long as the shop has enough."
      calls:
        - [find_product, {name: "*frame*"}, {"sku": "HM-182", "name": "Picture frame", "price_eur": 7.95, "in_stock": 19}]
        - [place_order, {sku: "HM-182", quantity: 8}, {"order_id": "W-6745", "status": "placed"}]
    - ask: "Check my current account, and if it's under 200, move 300 into it from savings."
      calls:
        - [account_balance, {account: "current"}, "88.4 EUR"]
        - [move_money, {source: "savings", target: "current", amount: 300}, "Transferred 300 EUR from savings to current."]
    - ask: "Provided savings has reached 3000, treat us and put 250 of it in the holiday account."
      calls:
        - [account_balance, {account: "savings"}, "3164.9 EUR"]
        - [move_money, {source: "savings", target: "holiday", amount: 250}, "Transferred 250 EUR from savings to holiday."]
    - ask: "If rain is forecast for Bilbao tomorrow, order me a folding umbrella."
      calls:
        - [weather, {place: "Bilbao*", day: "tomorrow*"}, "Bilbao, Spain, tomorrow, Thursday 15 April: heavy rain, high 13.9 °C, low 8.2 °C, chance of precipitation 95%, wind up to 5.8 m/s from the W."]
        - [find_product, {name: "*umbrella*"}, {"sku": "CL-702", "name": "Folding umbrella", "price_eur": 14, "in_stock": 25}]
        - [place_order, {sku: "CL-702", quantity: 1}, {"order_id": "W-6358", "status": "placed"}]
    - ask: "Have a look at order W-5804, and in case it's been cancelled, buy a cordless drill from the shop instead."
      calls:
        - [get_order, {order_id: "W-5804"}, {"order_id": "W-5804", "item": "Electric screwdriver", "status": "cancelled"}]
        - [find_product, {name: "*drill*"}, {"sku": "DY-811", "name": "Cordless drill", "price_eur": 89, "in_stock": 25}]
        - [place_order, {sku: "DY-811", quantity: 1}, {"order_id": "W-6779", "status": "placed"}]
    - ask: "Tell me the price of the record player and my current account balance. If the balance covers it, order one."
      calls:
        - [find_product, {name: "*record player*"}, {"sku": "AU-490", "name": "Record player", "price_eur": 279, "in_stock": 25}]
        - [account_balance, {account: "current"}, "163.2 EUR"]
      tools: ["place_order"]
      answer: ["279", "163.2"]
    - ask: "What did order W-6893 cost, and what's the toaster going for? Buy one toaster if it's the cheaper of the two."
      calls:
        - [get_order, {order_id: "W-6893"}, {"order_id": "W-6893", "item": "Sandwich press", "total_eur": 31.4, "status": "returned"}]
        - [find_product, {name: "*toaster*"}, {"sku": "KG-654", "name": "Toaster", "price_eur": 47.9, "in_stock": 25}]
      tools: ["place_order"]
      answer: ["31.4", "47.9"]
    - ask: "What's the temperature in Ottilie's home town? If it's over 30 degrees, text her to stay indoors."
      calls:
        - [find_contact, {name: "Ottilie*"}, {"name": "Ottilie", "phone": "555-0127", "city": "Basel"}]
        - [weather, {place: "Basel*", day: "*now|today|current*|"}, "Basel, Switzerland, now: overcast, 18.9 °C (feels like 17.2 °C), humidity 71%, wind 3.6 m/s from the SW."]
      tools: ["send_text"]
      answer: ["18.9"]
    - ask: "Give me tomorrow's low for the town Vesna lives in. Should it be below zero, warn her by text about ice."
      calls:
        - [find_contact, {name: "Vesna*"}, {"name": "Vesna", "phone": "555-0114", "city": "Maribor"}]
        - [weather, {place: "Maribor*", day: "tomorrow*"}, "Maribor, Slovenia, tomorrow, Thursday 15 April: overcast, high 15.3 °C, low 6.7 °C, chance of precipitation 25%, wind up to 5.8 m/s from the W."]
      tools: ["send_text"]
      answer: ["6.7"]
    - ask: "How far is Fintan's town from Dublin by road? If it's less than 100 km, text him that I'll drop by."
      calls:
        - [find_contact, {name: "Fintan*"}, {"name": "Fintan", "phone": "555-0182", "city": "Tralee"}]
        - [road_distance, {origin: "Dublin*|Tralee*", destination: "Dublin*|Tralee*"}, "296 km"]
      tools: ["send_text"]
      answer: ["296"]
    - ask: "I need the km from Toulouse to Armand's place. Only if it's over 400, move 60 from savings to current for petrol."
      calls:
        - [find_contact, {name: "Armand*"}, {"name": "Armand", "phone": "555-0171", "city": "Bayonne"}]
        - [road_distance, {origin: "Toulouse*|Bayonne*", destination: "Toulouse*|Bayonne*"}, "298 km"]
      tools: ["move_money"]
      answer: ["298"]
    - ask: "See what was in order W-2653 and tell me its price today. Reorder it only if that's below 20 euros."
      calls:
        - [get_order, {order_id: "W-2653"}, {"order_id": "W-2653", "item": "Olive oil tin", "quantity": 1, "status": "delivered"}]
        - [find_product, {name: "*olive oil*"}, {"sku": "FD-338", "name": "Olive oil tin", "price_eur": 26.8, "in_stock": 25}]
      tools: ["place_order"]
      answer: ["26.8"]
    - ask: "How many does the shop have left of the item I got in W-2076? If it's down to fewer than 5, grab me one."
      calls:
        - [get_order, {order_id: "W-2076"}, {"order_id": "W-2076", "item": "Water filter", "quantity": 1, "status": "delivered"}]
        - [find_product, {name: "*filter*"}, {"sku": "KG-236", "name": "Water filter", "price_eur": 12.6, "in_stock": 37}]
      tools: ["place_order"]
      answer: ["37"]
    - ask: "Order one of whichever is cheaper, the wool blanket or the fleece throw."
      calls:
        - [find_product, {name: "*blanket*"}, {"sku": "TX-511", "name": "Wool blanket", "price_eur": 64, "in_stock": 25}]
        - [find_product, {name: "*throw*"}, {"sku": "TX-587", "name": "Fleece throw", "price_eur": 29.5, "in_stock": 25}]
        - [place_order, {sku: "TX-587", quantity: 1}, {"order_id": "W-6402", "status": "placed"}]
    - ask: "Rucksack or duffel bag, I don't mind. Buy one of the kind they have more of in stock."
      calls:
        - [find_product, {name: "*rucksack*"}, {"sku": "CP-742", "name": "Rucksack", "price_eur": 58, "in_stock": 31}]
        - [find_product, {name: "*duffel*"}, {"sku": "CP-796", "name": "Duffel bag", "price_eur": 42, "in_stock": 4}]
        - [place_order, {sku: "CP-742", quantity: 1}, {"order_id": "W-6826", "status": "placed"}]
    - ask: "Out of savings and holiday, take 50 from whichever holds more and put it in current."
      calls:
        - [account_balance, {account: "savings"}, "410 EUR"]
        - [account_balance, {account: "holiday"}, "1275 EUR"]
        - [move_money, {source: "holiday", target: "current", amount: 50}, "Transferred 50 EUR from holiday to current."]
    - ask: "Compare current and holiday, then give the one with the lower balance 120 from savings."
      calls:
        - [account_balance, {account: "current"}, "534.2 EUR"]
        - [account_balance, {account: "holiday"}, "389 EUR"]
        - [move_money, {source: "savings", target: "holiday", amount: 120}, "Transferred 120 EUR from savings to holiday."]
    - ask: "How far apart by road do Benedek and Zofia live?"
      calls:
        - [find_contact, {name: "Benedek*"}, {"name": "Benedek", "phone": "555-0146", "city": "Szeged"}]
        - [find_contact, {name: "Zofia*"}, {"name": "Zofia", "phone": "555-0179", "city": "Lublin"}]
        - [road_distance, {origin: "Szeged*|Lublin*", destination: "Szeged*|Lublin*"}, "748 km"]
      answer: ["748"]
    - ask: "Oskar is driving from his home to pick up Delphine at hers. How long is that in km?"
      calls:
        - [find_contact, {name: "Oskar*"}, {"name": "Oskar", "phone": "555-0136", "city": "Freiburg"}]
        - [find_contact, {name: "Delphine*"}, {"name": "Delphine", "phone": "555-0158", "city": "Metz"}]
        - [road_distance, {origin: "Freiburg*|Metz*", destination: "Freiburg*|Metz*"}, "237 km"]
      answer: ["237"]
    - ask: "By how many degrees do the current temperatures differ between Noor's home town and Callum's?"
      calls:
        - [find_contact, {name: "Noor*"}, {"name": "Noor", "phone": "555-0102", "city": "Amman"}]
        - [find_contact, {name: "Callum*"}, {"name": "Callum", "phone": "555-0198", "city": "Dundee"}]
        - [weather, {place: "Amman*", day: "*now|today|current*|"}, "Amman, Jordan, now: clear, 25.7 °C (feels like 24 °C), humidity 31%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Dundee*", day: "*now|today|current*|"}, "Dundee, United Kingdom, now: overcast, 9.2 °C (feels like 7.5 °C), humidity 71%, wind 3.6 m/s from the SW."]
      answer: ["16.5"]
    - ask: "Farida and Lachlan both claim to live in the warmer place. Who's right at the moment, and what's the margin?"
      calls:
        - [find_contact, {name: "Farida*"}, {"name": "Farida", "phone": "555-0103", "city": "Rabat"}]
        - [find_contact, {name: "Lachlan*"}, {"name": "Lachlan", "phone": "555-0197", "city": "Inverness"}]
        - [weather, {place: "Rabat*", day: "*now|today|current*|"}, "Rabat, Morocco, now: mostly clear, 22.4 °C (feels like 20.7 °C), humidity 59%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Inverness*", day: "*now|today|current*|"}, "Inverness, United Kingdom, now: drizzle, 8.6 °C (feels like 6.9 °C), humidity 86%, wind 3.6 m/s from the SW."]
      answer: ["Farida|Rabat", "13.8"]
  parallel:
    - ask: "Which is warmer right now, Naples or Gdansk, and by how much?"
      calls:
        - [weather, {place: "Naples*", day: "*now|today|current*|"}, "Naples, Italy, now: clear, 19.8 °C (feels like 18.1 °C), humidity 58%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Gdansk*", day: "*now|today|current*|"}, "Gdansk, Poland, now: overcast, 7.5 °C (feels like 5.8 °C), humidity 71%, wind 3.6 m/s from the SW."]
      answer: ["Naples", "12.3"]
    - ask: "Just landed in Krakow from Palermo. How many degrees colder is it here than there right now?"
      calls:
        - [weather, {place: "Krakow*", day: "*now|today|current*|"}, "Krakow, Poland, now: overcast, 8.3 °C (feels like 6.6 °C), humidity 74%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Palermo*", day: "*now|today|current*|"}, "Palermo, Italy, now: clear, 20.9 °C (feels like 19.2 °C), humidity 53%, wind 3.6 m/s from the SW."]
      answer: ["12.6"]
    - ask: "Will Valencia or Hamburg have the higher high tomorrow, and by how many degrees?"
      calls:
        - [weather, {place: "Valencia*", day: "tomorrow*"}, "Valencia, Spain, tomorrow, Thursday 15 April: clear, high 23.5 °C, low 12.2 °C, chance of precipitation 5%, wind up to 5.8 m/s from the W."]
        - [weather, {place: "Hamburg*", day: "tomorrow*"}, "Hamburg, Germany, tomorrow, Thursday 15 April: partly cloudy, high 14.1 °C, low 6.3 °C, chance of precipitation 15%, wind up to 5.8 m/s from the W."]
      answer: ["Valencia", "9.4"]
    - ask: "We're camping tomorrow, in either Annecy or Innsbruck. Going by the lows, where's milder and by how much?"
      calls:
        - [weather, {place: "Annecy*", day: "tomorrow*"}, "Annecy, France, tomorrow, Thursday 15 April: partly cloudy, high 17.2 °C, low 7.9 °C, chance of precipitation 10%, wind up to 5.8 m/s from the W."]
        - [weather, {place: "Innsbruck*", day: "tomorrow*"}, "Innsbruck, Austria, tomorrow, Thursday 15 April: clear, high 14.8 °C, low 2.3 °C, chance of precipitation 5%, wind up to 5.8 m/s from the W."]
      answer: ["Annecy", "5.6"]
    - ask: "How much do I have across all three accounts, in total?"
      calls:
        - [account_balance, {account: "current"}, "912.35 EUR"]
        - [account_balance, {account: "savings"}, "5480.1 EUR"]
        - [account_balance, {account: "holiday"}, "266.8 EUR"]
      answer: ["6659.25"]
    - ask: "For my expenses form I need one figure covering orders W-8305, W-8342 and W-8377."
      calls:
        - [get_order, {order_id: "W-8305"}, {"order_id": "W-8305", "item": "Keyboard", "total_eur": 62.85}]
        - [get_order, {order_id: "W-8342"}, {"order_id": "W-8342", "item": "Webcam", "total_eur": 48.3}]
        - [get_order, {order_id: "W-8377"}, {"order_id": "W-8377", "item": "Monitor arm", "total_eur": 107.4}]
      answer: ["218.55"]
    - ask: "What do a bread knife, a chopping board and a colander come to altogether?"
      calls:
        - [find_product, {name: "*knife*"}, {"sku": "KG-301", "name": "Bread knife", "price_eur": 23.9, "in_stock": 25}]
        - [find_product, {name: "*board*"}, {"sku": "KG-322", "name": "Chopping board", "price_eur": 16.45, "in_stock": 25}]
        - [find_product, {name: "*colander*"}, {"sku": "KG-368", "name": "Colander", "price_eur": 11.2, "in_stock": 25}]
      answer: ["51.55"]
    - ask: "Puppy arrives next month! How much should I budget for a dog bed, a harness and a food bowl together?"
      calls:
        - [find_product, {name: "*bed*"}, {"sku": "PT-120", "name": "Dog bed", "price_eur": 54.9, "in_stock": 25}]
        - [find_product, {name: "*harness*"}, {"sku": "PT-174", "name": "Harness", "price_eur": 18.75, "in_stock": 25}]
        - [find_product, {name: "*bowl*"}, {"sku": "PT-209", "name": "Food bowl", "price_eur": 6.3, "in_stock": 25}]
      answer: ["79.95"]
    - ask: "Is Dijon or Geneva the shorter drive from Grenoble, and by how many km?"
      calls:
        - [road_distance, {origin: "Grenoble*", destination: "Dijon*"}, "302 km"]
        - [road_distance, {origin: "Grenoble*", destination: "Geneva*"}, "146 km"]
      answer: ["Geneva", "156"]
    - ask: "The van's in Burgos. Which depot is nearer by road, Santander or Salamanca, and how many km does it save?"
      calls:
        - [road_distance, {origin: "Burgos*", destination: "Santander*"}, "182 km"]
        - [road_distance, {origin: "Burgos*", destination: "Salamanca*"}, "246 km"]
      answer: ["Santander", "64"]
    - ask: "Which cost more, order W-8120 or order W-8164, and what's the gap?"
      calls:
        - [get_order, {order_id: "W-8120"}, {"order_id": "W-8120", "item": "Floor lamp", "total_eur": 84.6}]
        - [get_order, {order_id: "W-8164"}, {"order_id": "W-8164", "item": "Rug", "total_eur": 131.25}]
      answer: ["8164|rug", "46.65"]
    - ask: "blender vs food processor - which is dearer and how much extra is it"
      calls:
        - [find_product, {name: "*blender*"}, {"sku": "KG-433", "name": "Blender", "price_eur": 69.95, "in_stock": 25}]
        - [find_product, {name: "*processor*"}, {"sku": "KG-478", "name": "Food processor", "price_eur": 124.5, "in_stock": 25}]
      answer: ["processor", "54.55"]
    - ask: "Total kilometres for Munich to Salzburg and then Salzburg to Linz?"
      calls:
        - [road_distance, {origin: "Munich*", destination: "Salzburg*"}, "145 km"]
        - [road_distance, {origin: "Salzburg*", destination: "Linz*"}, "133 km"]
      answer: ["278"]
    - ask: "The odometer says 41200. What will it read after I drive Aarhus to Odense, then on from Odense to Roskilde?"
      calls:
        - [road_distance, {origin: "Aarhus*", destination: "Odense*"}, "144 km"]
        - [road_distance, {origin: "Odense*", destination: "Roskilde*"}, "135 km"]
      answer: ["41479"]
    - ask: "If I paid for the road bike out of savings, what would be left there? Don't buy it yet."
      calls:
        - [find_product, {name: "*bike*"}, {"sku": "BK-900", "name": "Road bike", "price_eur": 1149, "in_stock": 6}]
        - [account_balance, {account: "savings"}, "3720.5 EUR"]
      answer: ["2571.5"]
    - ask: "How far short of the electric piano's price is my current account?"
      calls:
        - [find_product, {name: "*piano*"}, {"sku": "AU-715", "name": "Electric piano", "price_eur": 849, "in_stock": 3}]
        - [account_balance, {account: "current"}, "512.65 EUR"]
      answer: ["336.35"]
    - ask: "What's 200 euros in Swedish kronor, and what is it in Czech koruna?"
      calls:
        - [exchange_rate, {base: "EUR", target: "SEK"}, "11.37"]
        - [exchange_rate, {base: "EUR", target: "CZK"}, "25.14"]
      answer: ["2274", "5028"]
    - ask: "I'm taking 60 euros to Poland and 140 to Norway. How many zloty and how many kroner will I have?"
      calls:
        - [exchange_rate, {base: "EUR", target: "PLN"}, "4.31"]
        - [exchange_rate, {base: "EUR", target: "NOK"}, "11.62"]
      answer: ["258.6", "1626.8"]
    - ask: "I've got 150 US dollars and 80 British pounds in a drawer. How many euros is that in all?"
      calls:
        - [exchange_rate, {base: "USD", target: "EUR"}, "0.92"]
        - [exchange_rate, {base: "GBP", target: "EUR"}, "1.19"]
      answer: ["233.2"]
    - ask: "Two invoices got paid today, 320 Swiss francs and 450 Australian dollars. What did I earn overall in euros?"
      calls:
        - [exchange_rate, {base: "CHF", target: "EUR"}, "1.04"]
        - [exchange_rate, {base: "AUD", target: "EUR"}, "0.61"]
      answer: ["607.3"]
    - ask: "Sum the current temperatures of Riga, Sofia and Malaga."
      calls:
        - [weather, {place: "Riga*", day: "*now|today|current*|"}, "Riga, Latvia, now: overcast, 4.1 °C (feels like 2.4 °C), humidity 71%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Sofia*", day: "*now|today|current*|"}, "Sofia, Bulgaria, now: fog, 12.7 °C (feels like 11 °C), humidity 93%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Malaga*", day: "*now|today|current*|"}, "Malaga, Spain, now: clear, 21.5 °C (feels like 19.8 °C), humidity 49%, wind 3.6 m/s from the SW."]
      answer: ["38.3"]
    - ask: "Our offices are in Leipzig, Cadiz and Tampere. What's the mean temperature across the three right now?"
      calls:
        - [weather, {place: "Leipzig*", day: "*now|today|current*|"}, "Leipzig, Germany, now: overcast, 11.6 °C (feels like 9.9 °C), humidity 68%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Cadiz*", day: "*now|today|current*|"}, "Cadiz, Spain, now: clear, 22.1 °C (feels like 20.4 °C), humidity 51%, wind 3.6 m/s from the SW."]
        - [weather, {place: "Tampere*", day: "*now|today|current*|"}, "Tampere, Finland, now: fog, 3.5 °C (feels like 1.8 °C), humidity 94%, wind 3.6 m/s from the SW."]
      answer: ["12.4"]
    - ask: "Price up 3 tins of wall paint and 2 paint rollers for me. What's the total?"
      calls:
        - [find_product, {name: "*wall paint*"}, {"sku": "DY-140", "name": "Wall paint, tin", "price_eur": 27.5, "in_stock": 25}]
        - [find_product, {name: "*roller*"}, {"sku": "DY-163", "name": "Paint roller", "price_eur": 8.4, "in_stock": 25}]
      answer: ["99.3"]
    - ask: "Not buying yet, but what change would I get from 100 euros for 4 bags of compost and a watering can?"
      calls:
        - [find_product, {name: "*compost*"}, {"sku": "GD-215", "name": "Compost, bag", "price_eur": 7.6, "in_stock": 25}]
        - [find_product, {name: "*watering*"}, {"sku": "GD-283", "name": "Watering can", "price_eur": 13.25, "in_stock": 25}]
      answer: ["56.35"]
    - ask: "Tell me the temperature in Trieste now and how far it is to drive there from Verona."
      calls:
        - [weather, {place: "Trieste*", day: "*now|today|current*|"}, "Trieste, Italy, now: overcast, 16.2 °C (feels like 14.5 °C), humidity 71%, wind 3.6 m/s from the SW."]
        - [road_distance, {origin: "Verona*", destination: "Trieste*"}, "258 km"]
      answer: ["16.2", "258"]
    - ask: "Before I set off for Chamonix: what's tomorrow's high there, and how many francs does a euro buy in Switzerland?"
      calls:
        - [weather, {place: "Chamonix*", day: "tomorrow*"}, "Chamonix, France, tomorrow, Thursday 15 April: partly cloudy, high 9.7 °C, low -1.4 °C, chance of precipitation 20%, wind up to 5.8 m/s from the W."]
        - [exchange_rate, {base: "EUR", target: "CHF"}, "0.97"]
      answer: ["9.7", "0.97"]
    - ask: "what's the status of order W-9035, and how much is in my holiday account"
      calls:
        - [get_order, {order_id: "W-9035"}, {"order_id": "W-9035", "item": "Snorkel", "status": "packed"}]
        - [account_balance, {account: "holiday"}, "731.6 EUR"]
      answer: ["packed", "731.6"]
    - ask: "two quick things, Rosalind's phone number and the price of the desk fan"
      calls:
        - [find_contact, {name: "Rosalind*"}, {"name": "Rosalind", "phone": "555-0154", "city": "Norwich"}]
        - [find_product, {name: "*fan*"}, {"sku": "OF-629", "name": "Desk fan", "price_eur": 26.4, "in_stock": 25}]
      answer: ["0154", "26.4"]
    - ask: "Move 75 from current to holiday, and text 555-0121 that the trip is on."
      calls:
        - [move_money, {source: "current", target: "holiday", amount: 75}, "Transferred 75 EUR from current to holiday."]
        - [send_text, {phone: "555-0121", text: "*trip*"}, "Message sent."]
    - ask: "The plumber's on 555-0177, message him that the key is with the neighbour. Also I need 180 moved out of savings into current."
      calls:
        - [send_text, {phone: "555-0177", text: "*key*"}, "Message sent."]
        - [move_money, {source: "savings", target: "current", amount: 180}, "Transferred 180 EUR from savings to current."]
    - ask: "Order 2 of SKU GD-447 and shift 40 euros from savings to current."
      calls:
        - [place_order, {sku: "GD-447", quantity: 2}, {"order_id": "W-6519", "status": "placed"}]
        - [move_money, {source: "savings", target: "current", amount: 40}, "Transferred 40 EUR from savings to current."]
    - ask: "SKU FD-582, six of them please. And send 555-0109 a text saying the coffee is sorted."
      calls:
        - [place_order, {sku: "FD-582", quantity: 6}, {"order_id": "W-6954", "status": "placed"}]
        - [send_text, {phone: "555-0109", text: "*coffee*"}, "Message sent."]
