# Model-labelled development jobs: crews bench --cases scripts/job_cases/errands.yaml --arm assistant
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
  - ask: 'Door prize for the block party: waffle iron, fondue set or popcorn maker. Go with the one they''ve got the most of in stock, and order just one.'
    calls:
    - [find_product, {name: '*waffle*'}, {sku: WI-582, name: Waffle iron, price_eur: 39, in_stock: 9}]
    - [find_product, {name: '*fondue*'}, {sku: FD-716, name: Fondue set, price_eur: 44.5, in_stock: 31}]
    - [find_product, {name: '*popcorn*'}, {sku: PM-243, name: Popcorn maker, price_eur: 29.9, in_stock: 14}]
    - [place_order, {sku: FD-716, quantity: 1}, {order_id: W-9716, status: confirmed}]
  - ask: What does a euro get in Canadian dollars today? Only if it's hit 1.55 should you text my sister at 555-0173 to go exchange her cash.
    calls:
    - [exchange_rate, {base: EUR, target: CAD}, '1.47']
    answer: ['1.47']
  - ask: The insurer is asking what it would cost today to replace the item from W-1196, not what I paid back in 2021. What's it listed at?
    calls:
    - [get_order, {order_id: '*1196'}, {order_id: W-1196, item: Sewing machine, status: delivered}]
    - [find_product, {name: '*sewing*'}, {sku: SW-587, name: Sewing machine, price_eur: 213.5, in_stock: 3}]
    answer: ['213.5']
  - ask: I'm sleeping on Radek's balcony tomorrow, long story. How low is the thermometer going to get in his town?
    calls:
    - [find_contact, {name: '*Radek*'}, {name: Radek Vesely, phone: 555-0163, city: Liberec}]
    - [weather, {place: Liberec*, day: tomorrow*}, 'Liberec, Czechia, tomorrow, Thursday 15 April: clear, high 13.1 °C, low 3.6 °C, chance of precipitation 5%, wind up to 2.8 m/s from the E.']
    answer: ['3.6']
  - ask: This is for my son's 6th grade homework. Does one euro buy more Swedish kronor or more Norwegian kroner? He has to write down the difference as well.
    calls:
    - [exchange_rate, {base: EUR, target: SEK}, '11.28']
    - [exchange_rate, {base: EUR, target: NOK}, '11.73']
    answer: [Norw|NOK, '0.45']
  - ask: Drain's clogged again, so I need a plunger ordered. Also we land in Split tomorrow on flight 408, what high should I dress for?
    calls:
    - [find_product, {name: '*plunger*'}, {sku: PL-608, name: Plunger, price_eur: 8.25, in_stock: 26}]
    - [place_order, {sku: PL-608, quantity: 1}, {order_id: W-9608, status: confirmed}]
    - [weather, {place: Split*, day: tomorrow*}, 'Split, Croatia, tomorrow, Thursday 15 April: clear, high 22.7 °C, low 13.2 °C, chance of precipitation 5%, wind up to 4.6 m/s from the E.']
    answer: ['22.7']
  - ask: I keep a sleeping bag and a trekking pole on my wish list and I worry they'll sell out. Which is the shop lower on, and how many of that one are left?
    calls:
    - [find_product, {name: '*sleeping*'}, {sku: SB-448, name: Sleeping bag, price_eur: 79, in_stock: 23}]
    - [find_product, {name: '*pole*'}, {sku: TK-263, name: Trekking pole, price_eur: 27.5, in_stock: 6}]
    answer: [pole, '6']
  - ask: W-6803 has somebody's name on it and the card needs their home town. Who is it, and where do they live?
    calls:
    - [get_order, {order_id: '*6803'}, {order_id: W-6803, item: Fruit basket, recipient: Thandiwe Moyo}]
    - [find_contact, {name: '*Thandiwe*'}, {name: Thandiwe Moyo, phone: 555-0164, city: Leuven}]
    answer: [Thandiwe, Leuven]
  - ask: Word is they're discontinuing the pressure cooker. If they're down to fewer than 5, snag me one before it's too late.
    calls:
    - [find_product, {name: '*cooker*'}, {sku: PC-438, name: Pressure cooker, price_eur: 74.5, in_stock: 3}]
    - [place_order, {sku: PC-438, quantity: 1}, {order_id: W-9438, status: confirmed}]
  - ask: Recital's at 7 and my music stand snapped. A clipboard or a book holder would do in a pinch. Buy one of whichever costs less.
    calls:
    - [find_product, {name: '*clip*'}, {sku: CL-207, name: Clipboard, price_eur: 6.45, in_stock: 50}]
    - [find_product, {name: '*holder*'}, {sku: BH-364, name: Book holder, price_eur: 9.8, in_stock: 22}]
    - [place_order, {sku: CL-207, quantity: 1}, {order_id: W-9207, status: confirmed}]
  - ask: We're filming outdoors tomorrow and the camera can't get wet. Lugo or Zamora, take the lower chance of rain and text the winning town to the crew at 555-0176.
    calls:
    - [weather, {place: Lugo*, day: tomorrow*}, 'Lugo, Spain, tomorrow, Thursday 15 April: showers, high 14.2 °C, low 7.3 °C, chance of precipitation 60%, wind up to 5.1 m/s from the E.']
    - [weather, {place: Zamora*, day: tomorrow*}, 'Zamora, Spain, tomorrow, Thursday 15 April: cloudy, high 18.9 °C, low 6.4 °C, chance of precipitation 15%, wind up to 3.9 m/s from the E.']
    - [send_text, {phone: 555-0176, text: '*Zamora*'}, Text sent.]
  - ask: The cruise is canceled, sigh. Empty the holiday account into savings, every last cent.
    calls:
    - [account_balance, {account: holiday}, 1367.4 EUR]
    - [move_money, {source: holiday, target: savings, amount: 1367.4}, Moved 1367.4 EUR from holiday to savings.]
  - ask: hammock, deck chair, sun lounger. name the priciest and what it goes for
    calls:
    - [find_product, {name: '*hammock*'}, {sku: HM-631, name: Hammock, price_eur: 58.4, in_stock: 7}]
    - [find_product, {name: '*deck*'}, {sku: DK-172, name: Deck chair, price_eur: 71.25, in_stock: 12}]
    - [find_product, {name: '*lounger*'}, {sku: LG-905, name: Sun lounger, price_eur: 66.9, in_stock: 4}]
    answer: [deck chair|deckchair, '71.25']
  - ask: The rental van burns 9 liters every 100 km, according to the guy at the desk. How many liters does that mean for Kassel to Magdeburg, one way?
    calls:
    - [road_distance, {origin: Kassel*|Magdeburg*, destination: Magdeburg*|Kassel*}, 245 km]
    answer: ['22.05']
  - ask: I put the wrong buzzer on W-3971. Whoever is receiving it should get a text telling them to check with the concierge.
    calls:
    - [get_order, {order_id: '*3971'}, {order_id: W-3971, item: Orchid, recipient: Matthias Orlo}]
    - [find_contact, {name: '*Matthias*'}, {name: Matthias Orlo, phone: 555-0168, city: Mainz}]
    - [send_text, {phone: 555-0168, text: '*concierge*'}, Text sent.]
  - ask: Oksana left here ten minutes ago and her inhaler is on my counter. She needs to know.
    calls:
    - [find_contact, {name: '*Oksana*'}, {name: Oksana Hrytsenko, phone: 555-0167, city: Lublin}]
    - [send_text, {phone: 555-0167, text: '*inhaler*'}, Text sent.]
  - ask: Zoltan says laundry never dries where he lives. Humor me, what's the humidity there at present?
    calls:
    - [find_contact, {name: '*Zoltan*'}, {name: Zoltan Biro, phone: 555-0161, city: Szeged}]
    - [weather, {place: Szeged*, day: '*now|today|current*|'}, 'Szeged, Hungary, now: overcast, 14.3 °C (feels like 12.9 °C), humidity 88%, wind 1.9 m/s from the NW.']
    answer: ['88']
  - ask: Leopold is writing up the scouts' budget and has a blank next to camping lantern. Shoot him a text with what the shop wants for one.
    calls:
    - [find_product, {name: '*lantern*'}, {sku: LN-527, name: Camping lantern, price_eur: 24.65, in_stock: 16}]
    - [find_contact, {name: '*Leopold*'}, {name: Leopold Kranz, phone: 555-0169, city: Passau}]
    - [send_text, {phone: 555-0169, text: '*24.65*'}, Text sent.]
  - ask: The puppy, Waffles, chewed through the thing from W-5528. Please buy a single replacement.
    calls:
    - [get_order, {order_id: '*5528'}, {order_id: W-5528, item: Garden hose, sku: GH-156, quantity: 1}]
    - [place_order, {sku: GH-156, quantity: 1}, {order_id: W-9156, status: confirmed}]
  - ask: Two unrelated favors. Wish Dashiell luck on his exam by text, and move my 130 euro bonus out of current into savings.
    calls:
    - [find_contact, {name: '*Dashiell*'}, {name: Dashiell Crane, phone: 555-0179, city: Bath}]
    - [send_text, {phone: 555-0179, text: '*luck*'}, Text sent.]
    - [move_money, {source: current, target: savings, amount: 130}, Moved 130 EUR from current to savings.]
  - ask: Jadwiga cat-sat for me and I promised her 85 euros. She'd like to hear it in Polish zloty, so text her the converted amount.
    calls:
    - [exchange_rate, {base: EUR, target: PLN}, '4.32']
    - [find_contact, {name: '*Jadwiga*'}, {name: Jadwiga Sroka, phone: 555-0171, city: Torun}]
    - [send_text, {phone: 555-0171, text: '*367.2*'}, Text sent.]
  - ask: Between current and savings, the one with more in it gets to fund my ski week. 220 from there to holiday.
    calls:
    - [account_balance, {account: current}, 2184 EUR]
    - [account_balance, {account: savings}, 1906 EUR]
    - [move_money, {source: current, target: holiday, amount: 220}, Moved 220 EUR from current to holiday.]
  - ask: That chirping at 3 a.m. turned out to be the smoke alarm dying. The other floor's is just as old, so put me down for two new ones.
    calls:
    - [find_product, {name: '*smoke*'}, {sku: SA-319, name: Smoke alarm, price_eur: 18.75, in_stock: 40}]
    - [place_order, {sku: SA-319, quantity: 2}, {order_id: W-9319, status: confirmed}]
  - ask: Just pricing it out for now. The hallway takes 14 cork tiles and the installer charges a flat 65 euros on top. With the tiles at the shop's price, where does the whole job land?
    calls:
    - [find_product, {name: '*cork*'}, {sku: CK-214, name: Cork tile, price_eur: 6.35, in_stock: 120}]
    answer: ['153.9']
  - ask: I'd like to know the price of the telescope. Should it be 180 euros or less, kindly order one for Mrs. Adeyemi's retirement.
    calls:
    - [find_product, {name: '*telescope*'}, {sku: TL-951, name: Telescope, price_eur: 196.75, in_stock: 8}]
    answer: ['196.75']
  - ask: Aurelio and Benedikta got engaged and have been doing the long-distance thing for 3 years. How long IS the distance, by car, between their two homes?
    calls:
    - [find_contact, {name: '*Aurelio*'}, {name: Aurelio Neri, phone: 555-0165, city: Trieste}]
    - [find_contact, {name: '*Benedikta*'}, {name: Benedikta Holz, phone: 555-0166, city: Salzburg}]
    - [road_distance, {origin: Trieste*|Salzburg*, destination: Salzburg*|Trieste*}, 389 km]
    answer: ['389']
  - ask: The crane can't go up in more than 10 m/s. Check tomorrow's wind for Esbjerg, and in case it tops that, text the foreman at 555-0172 to postpone.
    calls:
    - [weather, {place: Esbjerg*, day: tomorrow*}, 'Esbjerg, Denmark, tomorrow, Thursday 15 April: rain, high 9.4 °C, low 4.8 °C, chance of precipitation 70%, wind up to 13.6 m/s from the E.']
    - [send_text, {phone: 555-0172, text: '*postpon*'}, Text sent.]
  - ask: The new kite only flies in a real breeze. Does Calais or Dieppe get the stronger wind tomorrow, and how many m/s separate them?
    calls:
    - [weather, {place: Calais*, day: tomorrow*}, 'Calais, France, tomorrow, Thursday 15 April: cloudy, high 12.6 °C, low 6.1 °C, chance of precipitation 30%, wind up to 7.2 m/s from the E.']
    - [weather, {place: Dieppe*, day: tomorrow*}, 'Dieppe, France, tomorrow, Thursday 15 April: cloudy, high 13.4 °C, low 5.7 °C, chance of precipitation 20%, wind up to 9.8 m/s from the E.']
    answer: [Dieppe, '2.6']
  - ask: The mover bills by the kilometer and is waiting on a number. Get Zwolle to Breda and send it to him at 555-0170.
    calls:
    - [road_distance, {origin: Zwolle*|Breda*, destination: Breda*|Zwolle*}, 163 km]
    - [send_text, {phone: 555-0170, text: '*163*'}, Text sent.]
  - ask: We need 30 folding chairs for the recital, and all we own is what came in W-8264. Order enough of the same to cover the rest.
    calls:
    - [get_order, {order_id: '*8264'}, {order_id: W-8264, item: Folding chair, sku: FC-693, quantity: 18}]
    - [place_order, {sku: FC-693, quantity: 12}, {order_id: W-9693, status: confirmed}]
  - ask: my host family in Ohio doesn't do celsius. Salerno's temperature this minute, in fahrenheit?
    calls:
    - [weather, {place: Salerno*, day: '*now|today|current*|'}, 'Salerno, Italy, now: overcast, 21.5 °C (feels like 20.1 °C), humidity 61%, wind 2.7 m/s from the NW.']
    answer: ['70.7']
  - ask: My sabbatical starts in 2 weeks. Suppose I live off savings alone at 1150 a month. How many months before it's gone?
    calls:
    - [account_balance, {account: savings}, 8625 EUR]
    answer: ['7.5']
  - ask: The courier gave up on W-7352, so I'll be hand-delivering it from the depot in Parma. How many km to the town its recipient lives in?
    calls:
    - [get_order, {order_id: '*7352'}, {order_id: W-7352, item: Record player, recipient: Fiorella Conti, status: held at depot}]
    - [find_contact, {name: '*Fiorella*'}, {name: Fiorella Conti, phone: 555-0162, city: Ravenna}]
    - [road_distance, {origin: Parma*|Ravenna*, destination: Ravenna*|Parma*}, 174 km]
    answer: ['174']
  - ask: I swore that any purchase over 100 euros costs me a 25 euro fine, paid from current into savings. See whether W-4725 counts, and fine me if it does.
    calls:
    - [get_order, {order_id: '*4725'}, {order_id: W-4725, item: Roller skates, total_eur: 112.8}]
    - [move_money, {source: current, target: savings, amount: 25}, Moved 25 EUR from current to savings.]
  - ask: The piano is in Metz and either Corentin or Maelle could check on it. It should be whoever lives fewer km from it by road. Text that person asking them to look at the piano.
    calls:
    - [find_contact, {name: '*Corentin*'}, {name: Corentin Roy, phone: 555-0174, city: Nancy}]
    - [find_contact, {name: '*Maelle*'}, {name: Maelle Guyon, phone: 555-0175, city: Reims}]
    - [road_distance, {origin: Nancy*|Metz*, destination: Metz*|Nancy*}, 57 km]
    - [road_distance, {origin: Reims*|Metz*, destination: Metz*|Reims*}, 191 km]
    - [send_text, {phone: 555-0174, text: '*piano*'}, Text sent.]
  - ask: Each of my five nephews is getting a harmonica, and their parents can just deal with it. Go ahead and buy them.
    calls:
    - [find_product, {name: '*harmonica*'}, {sku: HA-884, name: Harmonica, price_eur: 13.4, in_stock: 19}]
    - [place_order, {sku: HA-884, quantity: 5}, {order_id: W-9884, status: confirmed}]
  - ask: Choir retreat, 26 of us, bus leaves from Brno. The candidates are Olomouc, Zlin and Ostrava. Which one is farthest by road, and how far is that?
    calls:
    - [road_distance, {origin: Brno*|Olomouc*, destination: Olomouc*|Brno*}, 78 km]
    - [road_distance, {origin: Brno*|Zlin*, destination: Zlin*|Brno*}, 97 km]
    - [road_distance, {origin: Brno*|Ostrava*, destination: Ostrava*|Brno*}, 168 km]
    answer: [Ostrava, '168']
  - ask: The bank charges a fee when savings drops under 2500. Read me the balance, and if it's in fee territory, send 400 over from current.
    calls:
    - [account_balance, {account: savings}, 2736 EUR]
    answer: ['2736']
  - ask: Our bookkeeper, Mr. Haas, needs W-4410 without the tax. Its total includes 20% VAT. What is the net amount?
    calls:
    - [get_order, {order_id: '*4410'}, {order_id: W-4410, item: Label printer, total_eur: 94.2}]
    answer: ['78.5']
  - ask: Found 640 Swiss francs in Grandpa's desk! The kiosk converts at the going rate and then keeps 6 euros for itself. How many euros do I walk away with?
    calls:
    - [exchange_rate, {base: CHF, target: EUR}, '1.05']
    answer: ['666']
  - ask: I tried two teas, W-3046 and W-3112, and can't taste any difference. Reorder a single box of the one that cost me less.
    calls:
    - [get_order, {order_id: '*3046'}, {order_id: W-3046, item: 'Assam tea, box', sku: AS-471, quantity: 1, total_eur: 8.9}]
    - [get_order, {order_id: '*3112'}, {order_id: W-3112, item: 'Ceylon tea, box', sku: CY-829, quantity: 1, total_eur: 7.35}]
    - [place_order, {sku: CY-829, quantity: 1}, {order_id: W-9829, status: confirmed}]
  - ask: 'New rule from my money podcast, episode 112: a tenth of whatever is in current goes to savings. Apply it, please.'
    calls:
    - [account_balance, {account: current}, 1740 EUR]
    - [move_money, {source: current, target: savings, amount: 174}, Moved 174 EUR from current to savings.]
  - ask: We stocked the clubhouse twice, W-2087 and then W-2139, and I suspect the second batch was smaller. Which order had more cans in it, and how many more?
    calls:
    - [get_order, {order_id: '*2087'}, {order_id: W-2087, item: Can of lemonade, quantity: 72}]
    - [get_order, {order_id: '*2139'}, {order_id: W-2139, item: Can of lemonade, quantity: 96}]
    answer: [2139|second, '24']
  - ask: furnace filter x4, ship it
    calls:
    - [find_product, {name: '*filter*'}, {sku: FF-742, name: Furnace filter, price_eur: 11.2, in_stock: 35}]
    - [place_order, {sku: FF-742, quantity: 4}, {order_id: W-9742, status: confirmed}]
  parallel:
  - ask: Waiting at the dentist, so let's knock some stuff out. Tell me the total on W-6619, and also how far Arles is from Toulon by car.
    calls:
    - [get_order, {order_id: '*6619'}, {order_id: W-6619, item: Bath towel, total_eur: 52.6}]
    - [road_distance, {origin: Arles*|Toulon*, destination: Toulon*|Arles*}, 154 km]
    answer: ['52.6', '154']
  - ask: I'm addressing envelopes and blanked on which city Ingeborg moved to. Different topic, how much is sitting in current?
    calls:
    - [find_contact, {name: '*Ingeborg*'}, {name: Ingeborg Dahl, phone: 555-0178, city: Trondheim}]
    - [account_balance, {account: current}, 958 EUR]
    answer: [Trondheim, '958']
  - ask: The sitter's at 555-0177 and should hear that the twins already had their bath. After that I'm curious what a British pound is worth in euros.
    calls:
    - [send_text, {phone: 555-0177, text: '*bath*'}, Text sent.]
    - [exchange_rate, {base: GBP, target: EUR}, '1.17']
    answer: ['1.17']
  - ask: 'holiday to current, 70 euros. separately: price of a stepladder'
    calls:
    - [move_money, {source: holiday, target: current, amount: 70}, Moved 70 EUR from holiday to current.]
    - [find_product, {name: '*ladder*'}, {sku: SL-335, name: Stepladder, price_eur: 47.85, in_stock: 10}]
    answer: ['47.85']
