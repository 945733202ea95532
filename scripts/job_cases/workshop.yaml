# Model-labelled development jobs: crews bench --cases scripts/job_cases/workshop.yaml --arm assistant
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
  find_customer:
    description: Look up a customer by name. Gives their customer ID, open repair ticket and store credit.
    arguments:
      name: string
  get_ticket:
    description: Details of a repair ticket.
    arguments:
      ticket_id: string - A code such as R-100
  find_part:
    description: Look up a part by name. Gives its part number, retail price and how many are on the shelf.
    arguments:
      name: string
  service_rate:
    description: The labor charge and bench time of a standard service, without parts.
    arguments:
      service: string - The name of the service
  free_hours:
    description: How many unbooked hours a mechanic has on a day this week.
    arguments:
      mechanic: Anouk|Dmitri|Wes
      day: monday|tuesday|wednesday|thursday|friday
  supplier_quote:
    description: A supplier's wholesale price and delivery time for a part.
    arguments:
      supplier: Velotrade|Spokehouse
      part_no: string - A part number such as P-1000
  restock_part:
    description: Order more of a part for the workshop.
    arguments:
      part_no: string - A part number such as P-1000
      quantity: integer
    action: true
  assign_ticket:
    description: Give a repair ticket to a mechanic.
    arguments:
      ticket_id: string - A code such as R-100
      mechanic: Anouk|Dmitri|Wes
    action: true
  notify_customer:
    description: Send a customer a message.
    arguments:
      customer_id: string - The ID from find_customer or get_ticket
      message: string
    action: true
cases:
  dependent:
  - ask: R-356 has been hanging on the hook forever, waiting on some part. How many of that part does the shelf show now?
    calls:
    - [get_ticket, {ticket_id: '*356'}, {ticket_id: R-356, bike: Trek hybrid, status: waiting for part, part_needed: Bottom bracket}]
    - [find_part, {name: '*bracket*'}, {part_no: P-4418, name: Bottom bracket, price_eur: 33.9, on_shelf: 4}]
    answer: ['4']
  - ask: There's 150 euros left in this month's parts budget. Spend it on P-6634, as many whole units as it covers at Spokehouse's price.
    calls:
    - [supplier_quote, {supplier: Spokehouse, part_no: '*6634'}, {supplier: Spokehouse, part_no: P-6634, unit_price_eur: 11.5, delivery_days: 4}]
    - [restock_part, {part_no: '*6634', quantity: 13}, Ordered 13 of P-6634.]
  - ask: If we went through Velotrade for a dynamo hub, how many days would we be waiting? I don't have the part number on me.
    calls:
    - [find_part, {name: '*dynamo*'}, {part_no: P-5702, name: Dynamo hub, price_eur: 89, on_shelf: 0}]
    - [supplier_quote, {supplier: Velotrade, part_no: '*5702'}, {supplier: Velotrade, part_no: P-5702, unit_price_eur: 54.3, delivery_days: 9}]
    answer: ['9']
  - ask: Someone has to cover the school safety talk on Thursday. Of Anouk, Dmitri and Wes, who has the most open time that day, and how much?
    calls:
    - [free_hours, {mechanic: Anouk, day: thursday}, Anouk has 2 hours free on Thursday.]
    - [free_hours, {mechanic: Dmitri, day: thursday}, Dmitri has 5.5 hours free on Thursday.]
    - [free_hours, {mechanic: Wes, day: thursday}, Wes has 3.5 hours free on Thursday.]
    answer: [Dmitri, '5.5']
  - ask: The Okafor brothers are bickering at my counter. Does Chidi or Emeka have more store credit, and how far ahead is he?
    calls:
    - [find_customer, {name: '*Chidi*'}, {customer_id: C-511, name: Chidi Okafor, open_ticket: R-322, credit_eur: 18.5}]
    - [find_customer, {name: '*Emeka*'}, {customer_id: C-512, name: Emeka Okafor, open_ticket: R-323, credit_eur: 46}]
    answer: [Emeka, '27.5']
  - ask: We have to warn people once a bill passes 200 euros. What's R-427 up to? Message the owner for approval if it's crossed the line.
    calls:
    - [get_ticket, {ticket_id: '*427'}, {ticket_id: R-427, bike: Cargo bike, customer_id: C-594, bill_eur: 178.6}]
    answer: ['178.6']
  - ask: Year-end inventory, and I'm on bin 17. At retail, what are all the kickstands on our shelf worth together?
    calls:
    - [find_part, {name: '*kick*'}, {part_no: P-2241, name: Kickstand, price_eur: 14.6, on_shelf: 13}]
    answer: ['189.8']
  - ask: Gustavo Reyes brought in an e-bike, and only Dmitri is certified for those. Put his ticket in Dmitri's queue.
    calls:
    - [find_customer, {name: '*Gustavo*|*Reyes*'}, {customer_id: C-553, name: Gustavo Reyes, open_ticket: R-384, credit_eur: 0}]
    - [assign_ticket, {ticket_id: '*384', mechanic: Dmitri}, R-384 is now assigned to Dmitri.]
  - ask: Rosalind Teague is holding on line 2 and has lost her slip. Which mechanic has her bike?
    calls:
    - [find_customer, {name: '*Rosalind*|*Teague*'}, {customer_id: C-527, name: Rosalind Teague, open_ticket: R-341, credit_eur: 0}]
    - [get_ticket, {ticket_id: '*341'}, {ticket_id: R-341, bike: Brompton, mechanic: Wes, status: in progress}]
    answer: [Wes]
  - ask: found a crack in the frame on R-391. owner needs to hear that asap
    calls:
    - [get_ticket, {ticket_id: '*391'}, {ticket_id: R-391, bike: Bianchi racer, customer_id: C-566, status: in progress}]
    - [notify_customer, {customer_id: '*566', message: '*crack*'}, Message sent.]
  - ask: Tell me Velotrade's price on P-7145. I'd take 15 of them, but only at under 9 euros apiece, so order in that case and no other.
    calls:
    - [supplier_quote, {supplier: Velotrade, part_no: '*7145'}, {supplier: Velotrade, part_no: P-7145, unit_price_eur: 9.65, delivery_days: 2}]
    answer: ['9.65']
  - ask: R-433 came in late and needs doing Wednesday. Hand it to Anouk or Wes, depending on who's got more room that day.
    calls:
    - [free_hours, {mechanic: Anouk, day: wednesday}, Anouk has 6 hours free on Wednesday.]
    - [free_hours, {mechanic: Wes, day: wednesday}, Wes has 1.5 hours free on Wednesday.]
    - [assign_ticket, {ticket_id: '*433', mechanic: Anouk}, R-433 is now assigned to Anouk.]
  - ask: Wet weather eats brake pads. Take a look, and if we're below 10 sets, bring in another 20.
    calls:
    - [find_part, {name: '*pad*'}, {part_no: P-2867, name: 'Brake pads, set', price_eur: 12.4, on_shelf: 7}]
    - [restock_part, {part_no: '*2867', quantity: 20}, Ordered 20 of P-2867.]
  - ask: Philippa Strand rode off without her helmet, it's here by the register. Could you message her about it?
    calls:
    - [find_customer, {name: '*Philippa*|*Strand*'}, {customer_id: C-548, name: Philippa Strand, open_ticket: R-372, credit_eur: 0}]
    - [notify_customer, {customer_id: '*548', message: '*helmet*'}, Message sent.]
  - ask: I can afford one more order this week. Bells or bottle cages, whichever we have fewer of, get 12.
    calls:
    - [find_part, {name: '*bell*'}, {part_no: P-3054, name: Bell, price_eur: 8.5, on_shelf: 11}]
    - [find_part, {name: '*cage*'}, {part_no: P-3471, name: Bottle cage, price_eur: 9.95, on_shelf: 5}]
    - [restock_part, {part_no: '*3471', quantity: 12}, Ordered 12 of P-3471.]
  - ask: Dmitri just freed up. Of R-461 and R-468, he should get the one that's been waiting more days.
    calls:
    - [get_ticket, {ticket_id: '*461'}, {ticket_id: R-461, bike: BMX, status: unassigned, days_waiting: 3}]
    - [get_ticket, {ticket_id: '*468'}, {ticket_id: R-468, bike: Folding bike, status: unassigned, days_waiting: 8}]
    - [assign_ticket, {ticket_id: '*468', mechanic: Dmitri}, R-468 is now assigned to Dmitri.]
  - ask: The apprentice thinks a brake bleed ties up the stand longer than a fork service. Which really takes longer, and by how many minutes?
    calls:
    - [service_rate, {service: '*bleed*'}, {service: Brake bleed, labor_eur: 32, minutes: 40}]
    - [service_rate, {service: '*fork*'}, {service: Fork service, labor_eur: 75, minutes: 105}]
    answer: [fork, '65']
  - ask: Ulrike Behm hates surprises at the register. Message her the amount on her repair bill.
    calls:
    - [find_customer, {name: '*Ulrike*|*Behm*'}, {customer_id: C-571, name: Ulrike Behm, open_ticket: R-405, credit_eur: 0}]
    - [get_ticket, {ticket_id: '*405'}, {ticket_id: R-405, bike: Cube trekking bike, customer_id: C-571, bill_eur: 87.35}]
    - [notify_customer, {customer_id: '*571', message: '*87.35*'}, Message sent.]
  - ask: We have one free wash to give away, and it goes to the bigger bill out of R-446 and R-452. Message that owner the good news about the wash.
    calls:
    - [get_ticket, {ticket_id: '*446'}, {ticket_id: R-446, bike: Kona gravel bike, customer_id: C-603, bill_eur: 241.2}]
    - [get_ticket, {ticket_id: '*452'}, {ticket_id: R-452, bike: Raleigh roadster, customer_id: C-617, bill_eur: 214.8}]
    - [notify_customer, {customer_id: '*603', message: '*wash*'}, Message sent.]
  - ask: Customer C-589 emailed asking what the labor would be for a headset overhaul on both of his two bikes. Send him the combined figure.
    calls:
    - [service_rate, {service: '*headset*'}, {service: Headset overhaul, labor_eur: 36.5, minutes: 45}]
    - [notify_customer, {customer_id: '*589', message: '*73*'}, Message sent.]
  - ask: Hamish Lowe is thinking of adding mudguards on Friday, and he only trusts the mechanic who's already on his bike. How many hours does that person have open that day?
    calls:
    - [find_customer, {name: '*Hamish*|*Lowe*'}, {customer_id: C-534, name: Hamish Lowe, open_ticket: R-367, credit_eur: 0}]
    - [get_ticket, {ticket_id: '*367'}, {ticket_id: R-367, bike: Surly tourer, mechanic: Anouk, status: in progress}]
    - [free_hours, {mechanic: Anouk, day: friday}, Anouk has 2.5 hours free on Friday.]
    answer: ['2.5']
  - ask: 'walk-in wants a ballpark: one wheel truing plus 6 new spokes, labor and parts together'
    calls:
    - [service_rate, {service: '*tru*'}, {service: Wheel truing, labor_eur: 24, minutes: 35}]
    - [find_part, {name: '*spoke*'}, {part_no: P-1076, name: Spoke, price_eur: 1.35, on_shelf: 210}]
    answer: ['32.1']
  - ask: The charity ride is on the 19th and I want 60 inner tubes on hand for it. Order only what we're missing.
    calls:
    - [find_part, {name: '*tube*'}, {part_no: P-1129, name: Inner tube, price_eur: 6.9, on_shelf: 23}]
    - [restock_part, {part_no: '*1129', quantity: 37}, Ordered 37 of P-1129.]
  - ask: The lady with R-318 put down 45 euros cash at drop-off, which isn't in the system. How much is left for her to pay on the bill?
    calls:
    - [get_ticket, {ticket_id: '*318'}, {ticket_id: R-318, bike: Gazelle city bike, bill_eur: 132.7}]
    answer: ['87.7']
  - ask: A courier firm wants a tune-up on each of its 7 bikes. How many hours of bench time am I signing us up for?
    calls:
    - [service_rate, {service: '*tune*'}, {service: Tune-up, labor_eur: 58, minutes: 90}]
    answer: ['10.5']
  - ask: Just used the last roll of rim tape on that green tandem. Get two dozen coming.
    calls:
    - [find_part, {name: '*rim*'}, {part_no: P-1583, name: 'Rim tape, roll', price_eur: 4.2, on_shelf: 0}]
    - [restock_part, {part_no: '*1583', quantity: 24}, Ordered 24 of P-1583.]
  - ask: I've had it with guessing. For P-3390, who's cheaper, Velotrade or Spokehouse, and what's the saving on each one?
    calls:
    - [supplier_quote, {supplier: Velotrade, part_no: '*3390'}, {supplier: Velotrade, part_no: P-3390, unit_price_eur: 21.8, delivery_days: 3}]
    - [supplier_quote, {supplier: Spokehouse, part_no: '*3390'}, {supplier: Spokehouse, part_no: P-3390, unit_price_eur: 18.45, delivery_days: 5}]
    answer: [Spokehouse, '3.35']
  - ask: R-412 is a 3 hour job that has to happen Tuesday. If Wes can fit it in, it's his.
    calls:
    - [free_hours, {mechanic: Wes, day: tuesday}, Wes has 4.5 hours free on Tuesday.]
    - [assign_ticket, {ticket_id: '*412', mechanic: Wes}, R-412 is now assigned to Wes.]
  parallel:
  - ask: I'm redoing the chalkboard out front. What's our labor charge for a flat repair, and what do we sell a U-lock for?
    calls:
    - [service_rate, {service: '*flat*'}, {service: Flat repair, labor_eur: 12.5, minutes: 15}]
    - [find_part, {name: '*lock*'}, {part_no: P-8210, name: U-lock, price_eur: 41.9, on_shelf: 6}]
    answer: ['12.5', '41.9']
  - ask: R-475 goes to Anouk. And for my own planning, how many open hours has Dmitri got Monday?
    calls:
    - [assign_ticket, {ticket_id: '*475', mechanic: Anouk}, R-475 is now assigned to Anouk.]
    - [free_hours, {mechanic: Dmitri, day: monday}, Dmitri has 3.5 hours free on Monday.]
    answer: ['3.5']
  - ask: Sticky note on my desk says to check Yusuf Demir's store credit. Another one says to find out the status of R-489. Can you clear both?
    calls:
    - [find_customer, {name: '*Yusuf*|*Demir*'}, {customer_id: C-635, name: Yusuf Demir, open_ticket: R-481, credit_eur: 27.25}]
    - [get_ticket, {ticket_id: '*489'}, {ticket_id: R-489, bike: Peugeot mixte, status: collected}]
    answer: ['27.25', collected|picked up]
  - ask: 'Before I lock up: order 8 of P-9026, and let C-628 know her bike is ready.'
    calls:
    - [restock_part, {part_no: '*9026', quantity: 8}, Ordered 8 of P-9026.]
    - [notify_customer, {customer_id: '*628', message: '*ready*'}, Message sent.]
