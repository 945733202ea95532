# Model-labelled jobs, all held out, not to be tuned on: crews bench --cases scripts/job_cases/held_out.yaml --arm assistant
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
  find_cow:
    description: Find a cow in the herd register by name. Returns her ear tag, breed, age, mother and current paddock.
    arguments:
      name: string
  milk_yield:
    description: Litres of milk that a cow gave yesterday.
    arguments:
      ear_tag: string - An ear tag from find_cow, such as C-1000
  health_record:
    description: A cow's weight, due date for calving and vet.
    arguments:
      ear_tag: string - An ear tag from find_cow, such as C-1000
  get_paddock:
    description: A paddock's area, grass height, number of cows and the person in charge of it.
    arguments:
      name: string - The paddock's name
  feed_stock:
    description: Check a feed in the store. Returns its product code, bags in stock, bag weight, price and supplier.
    arguments:
      feed: string - The name of the feed
  find_contact:
    description: The phone number of a farm worker, vet or supplier.
    arguments:
      name: string - A person or company
  move_cow:
    description: Move a cow to another paddock.
    arguments:
      ear_tag: string - An ear tag from find_cow, such as C-1000
      paddock: string - The name of the paddock she goes to
    action: true
  book_vet_visit:
    description: Book a vet visit for one cow.
    arguments:
      ear_tag: string - An ear tag from find_cow, such as C-1000
      day: string - A weekday or date
    action: true
  order_feed:
    description: Order bags of feed from the supplier.
    arguments:
      product_code: string - A code from feed_stock, such as FD-10
      bags: integer
    action: true
  send_sms:
    description: Send a text message.
    arguments:
      phone: string - A phone number
      message: string
    action: true
cases:
  dependent:
  - ask: What breed is Maple? Also, how many bags of sugar beet have we got left?
    calls:
    - [find_cow, {name: '*Maple*'}, {name: Maple, ear_tag: C-2672, breed: Ayrshire, age_years: 5, mother: Willow, paddock: Orchard}]
    - [feed_stock, {feed: '*beet*'}, {feed: sugar beet, product_code: FD-52, bags_in_stock: 29, kg_per_bag: 20, price_per_bag_gbp: 9.3, supplier: Selwyn Agri}]
    answer: [Ayrshire, '29']
  - ask: When's Clover due to calve?
    calls:
    - [find_cow, {name: '*Clover*'}, {name: Clover, ear_tag: C-2583, breed: Jersey, age_years: 4, mother: Hazel, paddock: Top Field}]
    - [health_record, {ear_tag: C-2583|2583}, {ear_tag: C-2583, weight_kg: 438, calving_due: 22 April, vet: Callum Frey}]
    answer: ['22', Apr]
  - ask: What would 35 bags of dairy nuts set us back?
    calls:
    - [feed_stock, {feed: '*dairy*nut*'}, {feed: dairy nuts, product_code: FD-21, bags_in_stock: 46, kg_per_bag: 25, price_per_bag_gbp: 11.4, supplier: Harcourt Feeds}]
    answer: ['399']
  - ask: Is the grass longer on Top Field or Long Acre, and by how many centimetres?
    calls:
    - [get_paddock, {name: '*Top*'}, {name: Top Field, hectares: 4.5, grass_height_cm: 9, cows: 18, in_charge: Tomasz Bielak}]
    - [get_paddock, {name: '*Long*'}, {name: Long Acre, hectares: 8.2, grass_height_cm: 17, cows: 31, in_charge: Niamh Doyle}]
    answer: [Long Acre, '8']
  - ask: Willow's lame on her back left. Get the vet out to her on Thursday.
    calls:
    - [find_cow, {name: '*Willow*'}, {name: Willow, ear_tag: C-2208, breed: Ayrshire, age_years: 10, mother: Fern, paddock: Mill Bank}]
    - [book_vet_visit, {ear_tag: C-2208|2208, day: '*Thu*'}, Vet visit booked for C-2208 on Thursday.]
  - ask: Text Gwen how many cows are on Mill Bank at the moment.
    calls:
    - [get_paddock, {name: '*Mill*'}, {name: Mill Bank, hectares: 5.3, grass_height_cm: 11, cows: 26, in_charge: Idris Vaughan}]
    - [find_contact, {name: '*Gwen*'}, The number for Gwen Pritchard is 07700 900142.]
    - [send_sms, {phone: '*7700 900142', message: '*26*'}, Message sent.]
  - ask: If we're down to fewer than 10 bags of calf pellets, order another 24.
    calls:
    - [feed_stock, {feed: '*pellet*'}, {feed: calf pellets, product_code: FD-47, bags_in_stock: 7, kg_per_bag: 20, price_per_bag_gbp: 13.6, supplier: Harcourt Feeds}]
    - [order_feed, {product_code: FD-47, bags: 24}, Ordered 24 bags of calf pellets.]
  - ask: Put Bonnie on Mill Bank or Long Acre, whichever has fewer cows on it.
    calls:
    - [get_paddock, {name: '*Mill*'}, {name: Mill Bank, hectares: 5.3, grass_height_cm: 11, cows: 26, in_charge: Idris Vaughan}]
    - [get_paddock, {name: '*Long*'}, {name: Long Acre, hectares: 8.2, grass_height_cm: 17, cows: 31, in_charge: Niamh Doyle}]
    - [find_cow, {name: '*Bonnie*'}, {name: Bonnie, ear_tag: C-2311, breed: Guernsey, age_years: 7, mother: Pearl, paddock: Riverside}]
    - [move_cow, {ear_tag: C-2311|2311, paddock: '*Mill*'}, C-2311 moved to Mill Bank.]
  - ask: There's a gate hanging off in the paddock Tilly's in. Who's in charge of that one, and what's their number?
    calls:
    - [find_cow, {name: '*Tilly*'}, {name: Tilly, ear_tag: C-2865, breed: Guernsey, age_years: 4, mother: Bonnie, paddock: Long Acre}]
    - [get_paddock, {name: '*Long*'}, {name: Long Acre, hectares: 8.2, grass_height_cm: 17, cows: 31, in_charge: Niamh Doyle}]
    - [find_contact, {name: '*Niamh*'}, The number for Niamh Doyle is 07700 900318.]
    answer: [Niamh, 07700 900318]
  - ask: The wormer goes on at 0.05 ml per kg of body weight. Work out the dose for Maple.
    calls:
    - [find_cow, {name: '*Maple*'}, {name: Maple, ear_tag: C-2672, breed: Ayrshire, age_years: 5, mother: Willow, paddock: Orchard}]
    - [health_record, {ear_tag: C-2672|2672}, {ear_tag: C-2672, weight_kg: 560, calving_due: 26 February, vet: Anika Rao}]
    answer: ['28']
  - ask: Dad reckons Olive out-milked Pepper yesterday. Which of them actually gave more, and how much did she give?
    calls:
    - [find_cow, {name: '*Olive*'}, {name: Olive, ear_tag: C-2354, breed: Friesian, age_years: 7, mother: Minnie, paddock: Top Field}]
    - [find_cow, {name: '*Pepper*'}, {name: Pepper, ear_tag: C-2791, breed: Friesian, age_years: 3, mother: Olive, paddock: Mill Bank}]
    - [milk_yield, {ear_tag: C-2354|2354}, C-2354 gave 22.9 litres yesterday.]
    - [milk_yield, {ear_tag: C-2791|2791}, C-2791 gave 28.2 litres yesterday.]
    answer: [Pepper, '28.2']
  - ask: Could you put an order in for 15 bags of calf pellets?
    calls:
    - [feed_stock, {feed: '*pellet*'}, {feed: calf pellets, product_code: FD-47, bags_in_stock: 7, kg_per_bag: 20, price_per_bag_gbp: 13.6, supplier: Harcourt Feeds}]
    - [order_feed, {product_code: FD-47, bags: 15}, Ordered 15 bags of calf pellets.]
  - ask: Tilly is being bullied where she is, so put her in whichever paddock Maple is in.
    calls:
    - [find_cow, {name: '*Tilly*'}, {name: Tilly, ear_tag: C-2865, breed: Guernsey, age_years: 4, mother: Bonnie, paddock: Long Acre}]
    - [find_cow, {name: '*Maple*'}, {name: Maple, ear_tag: C-2672, breed: Ayrshire, age_years: 5, mother: Willow, paddock: Orchard}]
    - [move_cow, {ear_tag: C-2865|2865, paddock: '*Orchard*'}, C-2865 moved to Orchard.]
  - ask: Book Bramble in with the vet for Monday if she gave under 25 litres yesterday. Otherwise just tell me what she gave.
    calls:
    - [find_cow, {name: '*Bramble*'}, {name: Bramble, ear_tag: C-2417, breed: Holstein, age_years: 6, mother: Duchess, paddock: Riverside}]
    - [milk_yield, {ear_tag: C-2417|2417}, C-2417 gave 31.4 litres yesterday.]
    answer: ['31.4']
  - ask: There's only room on the lorry for one feed. See whether we have fewer bags of dairy nuts or sugar beet, and order 30 of that one.
    calls:
    - [feed_stock, {feed: '*dairy*nut*'}, {feed: dairy nuts, product_code: FD-21, bags_in_stock: 46, kg_per_bag: 25, price_per_bag_gbp: 11.4, supplier: Harcourt Feeds}]
    - [feed_stock, {feed: '*beet*'}, {feed: sugar beet, product_code: FD-52, bags_in_stock: 29, kg_per_bag: 20, price_per_bag_gbp: 9.3, supplier: Selwyn Agri}]
    - [order_feed, {product_code: FD-52, bags: 30}, Ordered 30 bags of sugar beet.]
  - ask: I need Niamh's number, and the grass height on Riverside while you're at it.
    calls:
    - [find_contact, {name: '*Niamh*'}, The number for Niamh Doyle is 07700 900318.]
    - [get_paddock, {name: '*River*'}, {name: Riverside, hectares: 6.4, grass_height_cm: 14, cows: 23, in_charge: Gwen Pritchard}]
    answer: [07700 900318, '14']
  - ask: We're spreading 120 kg of fertiliser a hectare on both Riverside and Orchard, so how many kilos is that altogether?
    calls:
    - [get_paddock, {name: '*River*'}, {name: Riverside, hectares: 6.4, grass_height_cm: 14, cows: 23, in_charge: Gwen Pritchard}]
    - [get_paddock, {name: '*Orchard*'}, {name: Orchard, hectares: 2.7, grass_height_cm: 6, cows: 12, in_charge: Tomasz Bielak}]
    answer: ['1092']
  - ask: sugar beet vs rolled barley, which is cheaper per bag and what does it cost
    calls:
    - [feed_stock, {feed: '*beet*'}, {feed: sugar beet, product_code: FD-52, bags_in_stock: 29, kg_per_bag: 20, price_per_bag_gbp: 9.3, supplier: Selwyn Agri}]
    - [feed_stock, {feed: '*barley*'}, {feed: rolled barley, product_code: FD-34, bags_in_stock: 13, kg_per_bag: 25, price_per_bag_gbp: 8.75, supplier: Penrose Grain}]
    answer: [barley, '8.75']
  - ask: Let Idris know the water trough is leaking again.
    calls:
    - [find_contact, {name: '*Idris*'}, The number for Idris Vaughan is 07700 900475.]
    - [send_sms, {phone: '*7700 900475', message: '*trough*'}, Message sent.]
  - ask: The buyer wants to know what Duchess weighs. Send it to him on 07700 900058.
    calls:
    - [find_cow, {name: '*Duchess*'}, {name: Duchess, ear_tag: C-2046, breed: Holstein, age_years: 9, mother: Empress, paddock: Long Acre}]
    - [health_record, {ear_tag: C-2046|2046}, {ear_tag: C-2046, weight_kg: 702, calving_due: 17 June, vet: Anika Rao}]
    - [send_sms, {phone: '*7700 900058', message: '*702*'}, Message sent.]
  - ask: Check the grass on Orchard, and if it's shorter than 8 cm, message Tomasz to take some silage up there.
    calls:
    - [get_paddock, {name: '*Orchard*'}, {name: Orchard, hectares: 2.7, grass_height_cm: 6, cows: 12, in_charge: Tomasz Bielak}]
    - [find_contact, {name: '*Tomasz*'}, The number for Tomasz Bielak is 07700 900267.]
    - [send_sms, {phone: '*7700 900267', message: '*silage*'}, Message sent.]
  - ask: Whichever of Clover and Tilly gave less milk yesterday should see the vet on Friday. Can you book it?
    calls:
    - [find_cow, {name: '*Clover*'}, {name: Clover, ear_tag: C-2583, breed: Jersey, age_years: 4, mother: Hazel, paddock: Top Field}]
    - [find_cow, {name: '*Tilly*'}, {name: Tilly, ear_tag: C-2865, breed: Guernsey, age_years: 4, mother: Bonnie, paddock: Long Acre}]
    - [milk_yield, {ear_tag: C-2583|2583}, C-2583 gave 19.6 litres yesterday.]
    - [milk_yield, {ear_tag: C-2865|2865}, C-2865 gave 15.8 litres yesterday.]
    - [book_vet_visit, {ear_tag: C-2865|2865, day: '*Fri*'}, Vet visit booked for C-2865 on Friday.]
  - ask: move C-2791 to Long Acre. separate thing, who do we get the soya meal from
    calls:
    - [move_cow, {ear_tag: C-2791|2791, paddock: '*Long*'}, C-2791 moved to Long Acre.]
    - [feed_stock, {feed: '*soy*'}, {feed: soya meal, product_code: FD-73, bags_in_stock: 18, kg_per_bag: 25, price_per_bag_gbp: 15.85, supplier: Penrose Grain}]
    answer: [Penrose]
  - ask: How much milk did Bramble's mother give yesterday?
    calls:
    - [find_cow, {name: '*Bramble*'}, {name: Bramble, ear_tag: C-2417, breed: Holstein, age_years: 6, mother: Duchess, paddock: Riverside}]
    - [find_cow, {name: '*Duchess*'}, {name: Duchess, ear_tag: C-2046, breed: Holstein, age_years: 9, mother: Empress, paddock: Long Acre}]
    - [milk_yield, {ear_tag: C-2046|2046}, C-2046 gave 26.8 litres yesterday.]
    answer: ['26.8']
  - ask: Out of Hazel, Willow and Bramble, who's the oldest? Give me her age too.
    calls:
    - [find_cow, {name: '*Hazel*'}, {name: Hazel, ear_tag: C-2139, breed: Jersey, age_years: 8, mother: Nutmeg, paddock: Orchard}]
    - [find_cow, {name: '*Willow*'}, {name: Willow, ear_tag: C-2208, breed: Ayrshire, age_years: 10, mother: Fern, paddock: Mill Bank}]
    - [find_cow, {name: '*Bramble*'}, {name: Bramble, ear_tag: C-2417, breed: Holstein, age_years: 6, mother: Duchess, paddock: Riverside}]
    answer: [Willow, '10']
  - ask: Clover and Hazel both need shifting over to Riverside.
    calls:
    - [find_cow, {name: '*Clover*'}, {name: Clover, ear_tag: C-2583, breed: Jersey, age_years: 4, mother: Hazel, paddock: Top Field}]
    - [find_cow, {name: '*Hazel*'}, {name: Hazel, ear_tag: C-2139, breed: Jersey, age_years: 8, mother: Nutmeg, paddock: Orchard}]
    - [move_cow, {ear_tag: C-2583|2583, paddock: '*River*'}, C-2583 moved to Riverside.]
    - [move_cow, {ear_tag: C-2139|2139, paddock: '*River*'}, C-2139 moved to Riverside.]
  - ask: Order one bag of dairy nuts for every cow on Top Field.
    calls:
    - [get_paddock, {name: '*Top*'}, {name: Top Field, hectares: 4.5, grass_height_cm: 9, cows: 18, in_charge: Tomasz Bielak}]
    - [feed_stock, {feed: '*dairy*nut*'}, {feed: dairy nuts, product_code: FD-21, bags_in_stock: 46, kg_per_bag: 25, price_per_bag_gbp: 11.4, supplier: Harcourt Feeds}]
    - [order_feed, {product_code: FD-21, bags: 18}, Ordered 18 bags of dairy nuts.]
  - ask: Get 20 bags of soya meal, but only if it's under £14 a bag. If it isn't, what are they asking?
    calls:
    - [feed_stock, {feed: '*soy*'}, {feed: soya meal, product_code: FD-73, bags_in_stock: 18, kg_per_bag: 25, price_per_bag_gbp: 15.85, supplier: Penrose Grain}]
    answer: ['15.85']
  - ask: Take the younger of Pepper and Duchess and move her to Orchard.
    calls:
    - [find_cow, {name: '*Pepper*'}, {name: Pepper, ear_tag: C-2791, breed: Friesian, age_years: 3, mother: Olive, paddock: Mill Bank}]
    - [find_cow, {name: '*Duchess*'}, {name: Duchess, ear_tag: C-2046, breed: Holstein, age_years: 9, mother: Empress, paddock: Long Acre}]
    - [move_cow, {ear_tag: C-2791|2791, paddock: '*Orchard*'}, C-2791 moved to Orchard.]
  - ask: 'Two things before I go in for breakfast: yesterday''s litres for C-2354, and how many hectares Mill Bank is.'
    calls:
    - [milk_yield, {ear_tag: C-2354|2354}, C-2354 gave 22.9 litres yesterday.]
    - [get_paddock, {name: '*Mill*'}, {name: Mill Bank, hectares: 5.3, grass_height_cm: 11, cows: 26, in_charge: Idris Vaughan}]
    answer: ['22.9', '5.3']
  - ask: The last lot of rolled barley was damp. Find me a phone number for whoever supplies it.
    calls:
    - [feed_stock, {feed: '*barley*'}, {feed: rolled barley, product_code: FD-34, bags_in_stock: 13, kg_per_bag: 25, price_per_bag_gbp: 8.75, supplier: Penrose Grain}]
    - [find_contact, {name: '*Penrose*'}, The number for Penrose Grain is 07700 900856.]
    answer: [07700 900856]
  - ask: If Bonnie keeps milking like she did yesterday, how many litres will she give in 30 days?
    calls:
    - [find_cow, {name: '*Bonnie*'}, {name: Bonnie, ear_tag: C-2311, breed: Guernsey, age_years: 7, mother: Pearl, paddock: Riverside}]
    - [milk_yield, {ear_tag: C-2311|2311}, C-2311 gave 20.4 litres yesterday.]
    answer: ['612']
  - ask: order milk powder, 6 more bags pls
    calls:
    - [feed_stock, {feed: '*powder*'}, {feed: milk powder, product_code: FD-68, bags_in_stock: 4, kg_per_bag: 10, price_per_bag_gbp: 32.5, supplier: Selwyn Agri}]
    - [order_feed, {product_code: FD-68, bags: 6}, Ordered 6 bags of milk powder.]
  - ask: I like to keep 40 bags of rolled barley in. Order just enough to bring us back up to that.
    calls:
    - [feed_stock, {feed: '*barley*'}, {feed: rolled barley, product_code: FD-34, bags_in_stock: 13, kg_per_bag: 25, price_per_bag_gbp: 8.75, supplier: Penrose Grain}]
    - [order_feed, {product_code: FD-34, bags: 27}, Ordered 27 bags of rolled barley.]
  - ask: Is Olive still on Top Field? If so, move her down to Mill Bank.
    calls:
    - [find_cow, {name: '*Olive*'}, {name: Olive, ear_tag: C-2354, breed: Friesian, age_years: 7, mother: Minnie, paddock: Top Field}]
    - [move_cow, {ear_tag: C-2354|2354, paddock: '*Mill*'}, C-2354 moved to Mill Bank.]
  - ask: We'll start fencing on the bigger of Top Field and Riverside. Text the person in charge of that paddock to say the posts arrive on Tuesday.
    calls:
    - [get_paddock, {name: '*Top*'}, {name: Top Field, hectares: 4.5, grass_height_cm: 9, cows: 18, in_charge: Tomasz Bielak}]
    - [get_paddock, {name: '*River*'}, {name: Riverside, hectares: 6.4, grass_height_cm: 14, cows: 23, in_charge: Gwen Pritchard}]
    - [find_contact, {name: '*Gwen*'}, The number for Gwen Pritchard is 07700 900142.]
    - [send_sms, {phone: '*7700 900142', message: '*Tue*'}, Message sent.]
  - ask: Please text 07700 900318 that the tanker is running late, and get a vet visit booked for C-2139 on Wednesday.
    calls:
    - [send_sms, {phone: '*7700 900318', message: '*tanker*'}, Message sent.]
    - [book_vet_visit, {ear_tag: C-2139|2139, day: '*Wed*'}, Vet visit booked for C-2139 on Wednesday.]
  - ask: what number do i ring for pepper's vet
    calls:
    - [find_cow, {name: '*Pepper*'}, {name: Pepper, ear_tag: C-2791, breed: Friesian, age_years: 3, mother: Olive, paddock: Mill Bank}]
    - [health_record, {ear_tag: C-2791|2791}, {ear_tag: C-2791, weight_kg: 520, calving_due: 13 November, vet: Callum Frey}]
    - [find_contact, {name: '*Callum*|*Frey*'}, The number for Callum Frey is 07700 900689.]
    answer: [07700 900689]
  - ask: Stocktake time. Total weight in kilos of the soya meal we have in the store, please.
    calls:
    - [feed_stock, {feed: '*soy*'}, {feed: soya meal, product_code: FD-73, bags_in_stock: 18, kg_per_bag: 25, price_per_bag_gbp: 15.85, supplier: Penrose Grain}]
    answer: ['450']
  - ask: Which is the heavier animal, C-2046 or C-2417, and what's the gap in kilos?
    calls:
    - [health_record, {ear_tag: C-2046|2046}, {ear_tag: C-2046, weight_kg: 702, calving_due: 17 June, vet: Anika Rao}]
    - [health_record, {ear_tag: C-2417|2417}, {ear_tag: C-2417, weight_kg: 655, calving_due: 14 March, vet: Anika Rao}]
    answer: ['2046', '47']
