# Model-labelled development jobs: crews bench --cases scripts/job_cases/household.yaml --arm assistant
version: 1
tools:
  summator:
    from: crews.tools:summator
    free: true
    sentence: true
  calculator:
    from: crews.tools:calculator
    free: true
    sentence: true
  weather:
    from: crews.tools:weather
    sentence: true
  find_product:
    description: Look up a product in the shop by name. Gives its SKU, price and stock.
    arguments:
      name: string
  place_order:
    description: Order a product.
    arguments:
      sku: string - The SKU from find_product
      quantity: integer = 1
    action: true
  get_order:
    description: Details of an earlier order.
    arguments:
      order_id: string
  find_contact:
    description: A person's phone number and home city, from the address book.
    arguments:
      name: string
  send_text:
    description: Send a text message.
    arguments:
      phone: string - A phone number
      text: string
    action: true
  account_balance:
    description: The balance of one of the user's accounts, in euros.
    arguments:
      account: current|savings|holiday
  move_money:
    description: Move euros between the user's accounts.
    arguments:
      source: current|savings|holiday
      target: current|savings|holiday
      amount: number
    action: true
  exchange_rate:
    description: How much of the target currency one unit of the base buys.
    arguments:
      base: string - A code such as EUR
      target: string - A code such as USD
  road_distance:
    description: The driving distance between two towns, in km.
    arguments:
      origin: string
      destination: string
cases:
  dependent:
  - ask: cafetiere vs moka pot, which is easier on the wallet and by how much
    calls:
    - [find_product, {name: '*cafeti*'}, {sku: CF-118, name: Cafetiere, price_eur: 23.95, in_stock: 14}]
    - [find_product, {name: '*moka*'}, {sku: MK-302, name: Moka pot, price_eur: 31.5, in_stock: 9}]
    answer: [cafetiere|cafetière, '7.55']
  - ask: ORD-7719 was a present and it'll be sat on their doorstep all day tomorrow. What are the odds of rain where that person lives?
    calls:
    - [get_order, {order_id: '*7719'}, {order_id: ORD-7719, item: Picture book, recipient: Maeve Tully, status: shipped}]
    - [find_contact, {name: '*Maeve*'}, {name: Maeve Tully, phone: 555-0125, city: Galway}]
    - [weather, {place: Galway*, day: tomorrow*}, 'Galway, Ireland, tomorrow, Thursday 15 April: showers, high 12.3 °C, low 6.6 °C, chance of precipitation 65%, wind up to 4.4 m/s from the W.']
    answer: ['65']
  - ask: I have a nasty feeling I put more by for fun than for emergencies. Which is fatter, holiday or savings, and what's the gap?
    calls:
    - [account_balance, {account: holiday}, 1875 EUR]
    - [account_balance, {account: savings}, 1430 EUR]
    answer: [holiday, '445']
  - ask: a couple of bike pumps pls, one for me one for the shed
    calls:
    - [find_product, {name: '*pump*'}, {sku: BP-847, name: Bike pump, price_eur: 16.25, in_stock: 18}]
    - [place_order, {sku: BP-847, quantity: 2}, {order_id: ORD-8319, status: confirmed}]
  - ask: Doormat or boot tray, I honestly don't mind, anything to keep the mud out. Order the cheaper.
    calls:
    - [find_product, {name: '*mat*'}, {sku: DM-145, name: Doormat, price_eur: 17.5, in_stock: 30}]
    - [find_product, {name: '*tray*'}, {sku: BT-936, name: Boot tray, price_eur: 12.9, in_stock: 8}]
    - [place_order, {sku: BT-936, quantity: 1}, {order_id: ORD-8451, status: confirmed}]
  - ask: Got a 95 euro tax refund sitting in current. Give it to the poorer of my other two accounts.
    calls:
    - [account_balance, {account: savings}, 410 EUR]
    - [account_balance, {account: holiday}, 688 EUR]
    - [move_money, {source: current, target: savings, amount: 95}, Moved 95 EUR from current to savings.]
  - ask: that thing I got in ORD-6041, has the shop any more of them? how many
    calls:
    - [get_order, {order_id: '*6041'}, {order_id: ORD-6041, item: Bamboo chopping board, status: delivered}]
    - [find_product, {name: '*board*'}, {sku: CB-550, name: Bamboo chopping board, price_eur: 18.5, in_stock: 27}]
    answer: ['27']
  - ask: It's for the boss, so I can't look stingy. Between the fountain pen and the desk clock, order the dearer one.
    calls:
    - [find_product, {name: '*pen*'}, {sku: FP-813, name: Fountain pen, price_eur: 62, in_stock: 10}]
    - [find_product, {name: '*clock*'}, {sku: DC-376, name: Desk clock, price_eur: 47.5, in_stock: 3}]
    - [place_order, {sku: FP-813, quantity: 1}, {order_id: ORD-8493, status: confirmed}]
  - ask: is current under 200? if so bail it out with 150 from savings
    calls:
    - [account_balance, {account: current}, 143 EUR]
    - [move_money, {source: savings, target: current, amount: 150}, Moved 150 EUR from savings to current.]
  - ask: Bruno's tomatoes are out already. Should Dijon be dipping below 3 degrees tomorrow, text him to cover them.
    calls:
    - [weather, {place: Dijon*, day: tomorrow*}, 'Dijon, France, tomorrow, Thursday 15 April: clear, high 11.5 °C, low 0.8 °C, chance of precipitation 5%, wind up to 4.4 m/s from the W.']
    - [find_contact, {name: '*Bruno*'}, {name: Bruno Petit, phone: 555-0137, city: Dijon}]
    - [send_text, {phone: 555-0137, text: '*cover*'}, Text sent.]
  - ask: The three of us in the flat are going in equally on a dehumidifier from the shop. What's the damage per head?
    calls:
    - [find_product, {name: '*dehumidifier*'}, {sku: DH-204, name: Dehumidifier 12 L, price_eur: 167.4, in_stock: 6}]
    answer: ['55.8']
  - ask: Need to ring whoever ORD-4486 is going to. Number?
    calls:
    - [get_order, {order_id: '*4486'}, {order_id: ORD-4486, item: Wool throw, recipient: Casimir Nowak}]
    - [find_contact, {name: '*Casimir*'}, {name: Casimir Nowak, phone: 555-0126, city: Poznan}]
    answer: [555-0126]
  - ask: rent goes out friday, 745 euros. whats that leave me in the current acount
    calls:
    - [account_balance, {account: current}, 1312 EUR]
    answer: ['567']
  - ask: who's the longer drive from Leipzig, Henrike or Tobias? and by how much
    calls:
    - [find_contact, {name: '*Henrike*'}, {name: Henrike Sauer, phone: 555-0121, city: Erfurt}]
    - [find_contact, {name: '*Tobias*'}, {name: Tobias Lenz, phone: 555-0122, city: Rostock}]
    - [road_distance, {origin: Leipzig*, destination: Erfurt*}, 147 km]
    - [road_distance, {origin: Leipzig*, destination: Rostock*}, 383 km]
    answer: [Tobias, '236']
  - ask: 'Current, savings, holiday: lump them all together and what am I worth?'
    calls:
    - [account_balance, {account: current}, 634 EUR]
    - [account_balance, {account: savings}, 5280 EUR]
    - [account_balance, {account: holiday}, 915 EUR]
    answer: ['6829']
  - ask: Ilse is driving from her place straight over to Ruben's for his 40th. How far has she got to go?
    calls:
    - [find_contact, {name: '*Ilse*'}, {name: Ilse de Wit, phone: 555-0127, city: Utrecht}]
    - [find_contact, {name: '*Ruben*'}, {name: Ruben Maas, phone: 555-0128, city: Groningen}]
    - [road_distance, {origin: Utrecht*, destination: Groningen*}, 187 km]
    answer: ['187']
  - ask: The kids get carsick so every km counts. Setting off from Lyon, is Annecy or Grenoble the shorter drive, and what do we save?
    calls:
    - [road_distance, {origin: Lyon*, destination: Annecy*}, 144 km]
    - [road_distance, {origin: Lyon*, destination: Grenoble*}, 112 km]
    answer: [Grenoble, '32']
  - ask: Car's died and I'm stuck in Nantes. Out of Gaspard and Yvonne, text the one with the shorter drive here and ask for a lift.
    calls:
    - [find_contact, {name: '*Gaspard*'}, {name: Gaspard Morel, phone: 555-0142, city: Tours}]
    - [find_contact, {name: '*Yvonne*'}, {name: Yvonne Caro, phone: 555-0143, city: Rennes}]
    - [road_distance, {origin: Tours*, destination: Nantes*}, 216 km]
    - [road_distance, {origin: Rennes*, destination: Nantes*}, 109 km]
    - [send_text, {phone: 555-0143, text: '*lift*|*ride*|*pick*'}, Text sent.]
  - ask: need something for mum's birthday on the 23rd. teapot or vase, get whichever they actually have in
    calls:
    - [find_product, {name: '*teapot*'}, {sku: TP-457, name: Stoneware teapot, price_eur: 28, in_stock: 0}]
    - [find_product, {name: '*vase*'}, {sku: VS-720, name: Glass vase, price_eur: 33, in_stock: 13}]
    - [place_order, {sku: VS-720, quantity: 1}, {order_id: ORD-8472, status: confirmed}]
  - ask: I won't go above 120 for the cordless drill. Buy it if it's within that, and let me know what they're asking either way.
    calls:
    - [find_product, {name: '*drill*'}, {sku: DR-664, name: Cordless drill, price_eur: 134.5, in_stock: 5}]
    answer: ['134.5']
  - ask: Off to see Noemi on Sunday, starting from Turin. At a steady 80 km/h, how many hours until I'm at her door?
    calls:
    - [find_contact, {name: '*Noemi*'}, {name: Noemi Ricci, phone: 555-0129, city: Verona}]
    - [road_distance, {origin: Turin*, destination: Verona*}, 280 km]
    answer: ['3.5']
  - ask: Bus 42 never turned up. Can you drop Anselm a line to say he should start without me
    calls:
    - [find_contact, {name: '*Anselm*'}, {name: Anselm Roth, phone: 555-0131, city: Basel}]
    - [send_text, {phone: 555-0131, text: '*without*'}, Text sent.]
  - ask: I said I'd run the old cot over to Duarte. I'm in Coimbra, how long a drive in km have I let myself in for?
    calls:
    - [find_contact, {name: '*Duarte*'}, {name: Duarte Pinho, phone: 555-0124, city: Braga}]
    - [road_distance, {origin: Coimbra*, destination: Braga*}, 171 km]
    answer: ['171']
  - ask: Farid's going halves with me on ORD-8455. Text him what he owes.
    calls:
    - [get_order, {order_id: '*8455'}, {order_id: ORD-8455, item: Camping stove, total_eur: 93}]
    - [find_contact, {name: '*Farid*'}, {name: Farid Amini, phone: 555-0133, city: Lille}]
    - [send_text, {phone: 555-0133, text: '*46.5*'}, Text sent.]
  - ask: ORD-3650 is meant as a gift. Text the person it's for and warn them not to open it before Saturday.
    calls:
    - [get_order, {order_id: '*3650'}, {order_id: ORD-3650, item: Chess set, recipient: Lotte Berg}]
    - [find_contact, {name: '*Lotte*'}, {name: Lotte Berg, phone: 555-0132, city: Aarhus}]
    - [send_text, {phone: 555-0132, text: '*Saturday*'}, Text sent.]
  - ask: We've 11 coming for dinner and I keep breaking things. Order half a dozen wine glasses.
    calls:
    - [find_product, {name: '*glass*'}, {sku: WG-233, name: Wine glass, price_eur: 4.8, in_stock: 60}]
    - [place_order, {sku: WG-233, quantity: 6}, {order_id: ORD-8302, status: confirmed}]
  - ask: club needs 15 yoga mats and its all or nothing. order them if the shop has enough, if not tell me how many there are
    calls:
    - [find_product, {name: '*mat*'}, {sku: YM-281, name: Yoga mat, price_eur: 19.9, in_stock: 11}]
    answer: ['11']
  - ask: Provided there's over 1500 in current, tuck 250 of it away in holiday. I'd like to hear the balance regardless.
    calls:
    - [account_balance, {account: current}, 1385 EUR]
    answer: ['1385']
  - ask: Elspeth wants to know what her 350 euros makes in pounds, can you work it out and message her?
    calls:
    - [exchange_rate, {base: EUR, target: GBP}, '0.86']
    - [find_contact, {name: '*Elspeth*'}, {name: Elspeth Muir, phone: 555-0136, city: Perth}]
    - [send_text, {phone: 555-0136, text: '*301*'}, Text sent.]
  - ask: Ottilie's been moaning about the cold all week. What's the temperature actually like at hers?
    calls:
    - [find_contact, {name: '*Ottilie*'}, {name: Ottilie Brandt, phone: 555-0123, city: Graz}]
    - [weather, {place: Graz*, day: '*now|today|current*|'}, 'Graz, Austria, now: overcast, 6.8 °C (feels like 5.5 °C), humidity 52%, wind 3.1 m/s from the SW.']
    answer: ['6.8']
  - ask: My back can't do more than 250 km. If Vienna to Linz is over that, text 555-0140 that I'm taking the train. Give me the distance as well.
    calls:
    - [road_distance, {origin: Vienna*, destination: Linz*}, 184 km]
    answer: ['184']
  - ask: Oops, ORD-6612 came out of current when it was really a trip expense. Pay current back for it from the holiday account.
    calls:
    - [get_order, {order_id: '*6612'}, {order_id: ORD-6612, item: Suitcase, total_eur: 138.5}]
    - [move_money, {source: holiday, target: current, amount: 138.5}, Moved 138.5 EUR from holiday to current.]
  - ask: We're out of printer paper so order three lots, and while you're at it tell Marisol the plumber's coming Tuesday.
    calls:
    - [find_product, {name: '*paper*'}, {sku: PP-500, name: 'Printer paper, 500 sheets', price_eur: 5.6, in_stock: 80}]
    - [place_order, {sku: PP-500, quantity: 3}, {order_id: ORD-8537, status: confirmed}]
    - [find_contact, {name: '*Marisol*'}, {name: Marisol Vega, phone: 555-0146, city: Cadiz}]
    - [send_text, {phone: 555-0146, text: '*Tuesday*'}, Text sent.]
  - ask: I've got 60 euros to blow on scented candles for the wedding tables. Order as many as that stretches to.
    calls:
    - [find_product, {name: '*candle*'}, {sku: SC-372, name: Scented candle, price_eur: 7.5, in_stock: 45}]
    - [place_order, {sku: SC-372, quantity: 8}, {order_id: ORD-8381, status: confirmed}]
  - ask: I can do the ferry photos in either Bergen or Stavanger tomorrow. Where's rain less likely, and by how many points?
    calls:
    - [weather, {place: Bergen*, day: tomorrow*}, 'Bergen, Norway, tomorrow, Thursday 15 April: rain, high 9.8 °C, low 4.1 °C, chance of precipitation 80%, wind up to 4.4 m/s from the W.']
    - [weather, {place: Stavanger*, day: tomorrow*}, 'Stavanger, Norway, tomorrow, Thursday 15 April: partly cloudy, high 11.2 °C, low 5.3 °C, chance of precipitation 35%, wind up to 4.4 m/s from the W.']
    answer: [Stavanger, '45']
  - ask: I've a voucher for 15% off that runs out soon. Not buying yet, but what would the stand mixer come to with it?
    calls:
    - [find_product, {name: '*mixer*'}, {sku: MX-771, name: Stand mixer, price_eur: 249, in_stock: 4}]
    answer: ['211.65']
  - ask: I want savings sitting at an even 3000. Make up the shortfall from current.
    calls:
    - [account_balance, {account: savings}, 2615 EUR]
    - [move_money, {source: current, target: savings, amount: 385}, Moved 385 EUR from current to savings.]
  - ask: Take 80 from whichever of savings and holiday is healthier and stick it in current.
    calls:
    - [account_balance, {account: savings}, 960 EUR]
    - [account_balance, {account: holiday}, 1240 EUR]
    - [move_money, {source: holiday, target: current, amount: 80}, Moved 80 EUR from holiday to current.]
  - ask: What's the chance of rain in Cork tomorrow? More than 50% and you can text 555-0138 that the picnic's off.
    calls:
    - [weather, {place: Cork*, day: tomorrow*}, 'Cork, Ireland, tomorrow, Thursday 15 April: partly cloudy, high 15.7 °C, low 7.2 °C, chance of precipitation 25%, wind up to 4.4 m/s from the W.']
    answer: ['25']
  - ask: Wanda keeps asking how much we've got in the holiday pot. Put her out of her misery with a text.
    calls:
    - [account_balance, {account: holiday}, 742 EUR]
    - [find_contact, {name: '*Wanda*'}, {name: Wanda Kos, phone: 555-0134, city: Maribor}]
    - [send_text, {phone: 555-0134, text: '*742*'}, Text sent.]
  - ask: Check on ORD-7208 for me, and unless it's shipped, text Selma on 555-0139 that the lamp will be late.
    calls:
    - [get_order, {order_id: '*7208'}, {order_id: ORD-7208, item: Floor lamp, status: 'awaiting stock, not shipped'}]
    - [send_text, {phone: 555-0139, text: '*late*'}, Text sent.]
  - ask: Paid good money for a desk fan in order ORD-2260 and now it's bugging me. Is the shop's price for it higher or lower today, and by what?
    calls:
    - [get_order, {order_id: '*2260'}, {order_id: ORD-2260, item: Desk fan, quantity: 1, total_eur: 46.5}]
    - [find_product, {name: '*fan*'}, {sku: FN-410, name: Desk fan, price_eur: 38.75, in_stock: 21}]
    answer: ['7.75']
  - ask: let priya know the key's under the flowerpot
    calls:
    - [find_contact, {name: '*Priya*'}, {name: Priya Nair, phone: 555-0130, city: Leeds}]
    - [send_text, {phone: 555-0130, text: '*flower*'}, Text sent.]
  - ask: Same again as ORD-1873 please, same amount and all.
    calls:
    - [get_order, {order_id: '*1873'}, {order_id: ORD-1873, item: Coffee beans 1 kg, sku: CO-615, quantity: 3}]
    - [place_order, {sku: CO-615, quantity: 3}, {order_id: ORD-8292, status: confirmed}]
  - ask: order ORD-3318, what did each one work out at?
    calls:
    - [get_order, {order_id: '*3318'}, {order_id: ORD-3318, item: Linen napkin, quantity: 8, total_eur: 37.2}]
    answer: ['4.65']
  - ask: Work pays me 0.32 a kilometre and on the 9th I drove from Ghent to Namur, one way only. How much do I put on the claim?
    calls:
    - [road_distance, {origin: Ghent*, destination: Namur*}, 123 km]
    answer: ['39.36']
  - ask: Of ORD-5102 and ORD-5177, which item set me back more? Give me the difference too.
    calls:
    - [get_order, {order_id: '*5102'}, {order_id: ORD-5102, item: Duvet, total_eur: 84.9}]
    - [get_order, {order_id: '*5177'}, {order_id: ORD-5177, item: Rug, total_eur: 119.25}]
    answer: [rug, '34.35']
  - ask: Whatever I had in ORD-2925 went down a treat. I only want the one this time though, can you order it?
    calls:
    - [get_order, {order_id: '*2925'}, {order_id: ORD-2925, item: Fig jam, sku: FJ-129, quantity: 4}]
    - [place_order, {sku: FJ-129, quantity: 1}, {order_id: ORD-8325, status: confirmed}]
  - ask: dad has no internet at the cabin, he's on 555-0135. send him tomorrows low for Lillehammer
    calls:
    - [weather, {place: Lillehammer*, day: tomorrow*}, 'Lillehammer, Norway, tomorrow, Thursday 15 April: partly cloudy, high 8.4 °C, low 1.7 °C, chance of precipitation 20%, wind up to 4.4 m/s from the W.']
    - [send_text, {phone: 555-0135, text: '*1.7*'}, Text sent.]
  - ask: My cousin in Boston wants to pay me back for ORD-9034 but she thinks in dollars. What figure do I give her?
    calls:
    - [get_order, {order_id: '*9034'}, {order_id: ORD-9034, item: Leather satchel, total_eur: 125}]
    - [exchange_rate, {base: EUR, target: USD}, '1.09']
    answer: ['136.25']
  - ask: Never know how many layers to pack. How big is the swing between tomorrow's high and low in Burgos?
    calls:
    - [weather, {place: Burgos*, day: tomorrow*}, 'Burgos, Spain, tomorrow, Thursday 15 April: partly cloudy, high 17.6 °C, low 2.9 °C, chance of precipitation 10%, wind up to 4.4 m/s from the W.']
    answer: ['14.7']
  - ask: Payday tomorrow, so sweep anything over 500 out of current and into savings now.
    calls:
    - [account_balance, {account: current}, 837 EUR]
    - [move_money, {source: current, target: savings, amount: 337}, Moved 337 EUR from current to savings.]
  - ask: Day trip tomorrow, it's between Sintra and Evora. Whichever gets the higher high wins; text just that town's name to Ines.
    calls:
    - [weather, {place: Sintra*, day: tomorrow*}, 'Sintra, Portugal, tomorrow, Thursday 15 April: partly cloudy, high 18.2 °C, low 11.4 °C, chance of precipitation 30%, wind up to 4.4 m/s from the W.']
    - [weather, {place: Evora*, day: tomorrow*}, 'Evora, Portugal, tomorrow, Thursday 15 April: partly cloudy, high 24.6 °C, low 9.9 °C, chance of precipitation 5%, wind up to 4.4 m/s from the W.']
    - [find_contact, {name: '*Ines*'}, {name: Ines Faria, phone: 555-0141, city: Lisbon}]
    - [send_text, {phone: 555-0141, text: '*Evora*|*Évora*'}, Text sent.]
  - ask: Gran slipped me 140 euros for Prague, bless her. That's how many Czech koruna?
    calls:
    - [exchange_rate, {base: EUR, target: CZK}, '24.85']
    answer: ['3479']
  - ask: We've set our hearts on a trip that costs 2400 euros. Going by the holiday account, what percent of the way there are we?
    calls:
    - [account_balance, {account: holiday}, 1020 EUR]
    answer: ['42.5']
  - ask: The toaster has finally given up the ghost. Get us a new one, would you?
    calls:
    - [find_product, {name: '*toaster*'}, {sku: TS-090, name: Two-slice toaster, price_eur: 34.9, in_stock: 12}]
    - [place_order, {sku: TS-090, quantity: 1}, {order_id: ORD-8276, status: confirmed}]
  - ask: My brother swears Bari is hotter than Malaga right now. Settle it for us, which one is and by how many degrees?
    calls:
    - [weather, {place: Bari*, day: '*now|today|current*|'}, 'Bari, Italy, now: clear, 22.4 °C (feels like 21.1 °C), humidity 52%, wind 3.1 m/s from the SW.']
    - [weather, {place: Malaga*, day: '*now|today|current*|'}, 'Malaga, Spain, now: clear, 26.1 °C (feels like 24.8 °C), humidity 52%, wind 3.1 m/s from the SW.']
    answer: [Malaga|Málaga, '3.7']
  - ask: Been eyeing the air fryer for ages. If it's dropped below 90 euros, grab one; otherwise just tell me the price.
    calls:
    - [find_product, {name: '*fryer*'}, {sku: AF-508, name: Air fryer, price_eur: 84.99, in_stock: 7}]
    - [place_order, {sku: AF-508, quantity: 1}, {order_id: ORD-8388, status: confirmed}]
  parallel:
  - ask: I've lost Kofi's number again, dig it out for me. And I could do with tomorrow's high in Bremen.
    calls:
    - [find_contact, {name: '*Kofi*'}, {name: Kofi Mensah, phone: 555-0145, city: Hamburg}]
    - [weather, {place: Bremen*, day: tomorrow*}, 'Bremen, Germany, tomorrow, Thursday 15 April: partly cloudy, high 13.8 °C, low 5.1 °C, chance of precipitation 40%, wind up to 4.4 m/s from the W.']
    answer: [555-0145, '13.8']
  - ask: Text 555-0144 that dinner's in the oven. Unrelated, but how are my savings looking?
    calls:
    - [send_text, {phone: 555-0144, text: '*oven*'}, Text sent.]
    - [account_balance, {account: savings}, 4375 EUR]
    answer: ['4375']
  - ask: How warm is it in Ljubljana at the mo? Oh and shift 45 from current to holiday before I forget.
    calls:
    - [weather, {place: Ljubljana*, day: '*now|today|current*|'}, 'Ljubljana, Slovenia, now: clear, 16.9 °C (feels like 15.6 °C), humidity 52%, wind 3.1 m/s from the SW.']
    - [move_money, {source: current, target: holiday, amount: 45}, Moved 45 EUR from current to holiday.]
    answer: ['16.9']
  - ask: euro to yen rate, and km from Porto to Vigo
    calls:
    - [exchange_rate, {base: EUR, target: JPY}, '163.42']
    - [road_distance, {origin: Porto*, destination: Vigo*}, 152 km]
    answer: ['163.42', '152']
  - ask: 300 from savings over to current please, then a text to the landlord (555-0147) saying the boiler's leaking again
    calls:
    - [move_money, {source: savings, target: current, amount: 300}, Moved 300 EUR from savings to current.]
    - [send_text, {phone: 555-0147, text: '*boiler*'}, Text sent.]
  - ask: 'Two things while the baby''s asleep: where has ORD-5590 got to, and what do they charge for an ironing board?'
    calls:
    - [get_order, {order_id: '*5590'}, {order_id: ORD-5590, item: Night light, status: shipped}]
    - [find_product, {name: '*ironing*'}, {sku: IB-602, name: Ironing board, price_eur: 42.95, in_stock: 9}]
    answer: [shipped, '42.95']
