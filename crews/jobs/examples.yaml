# The planner's worked examples, by kind of job. X stands for the figure that was found or calculated.
plans:
  calculate:
    "three of us are off to the zoo on the 9th, what'll that set us back? don't book": {look_up: [price of zoo ticket]}
    "Ines and Omar keep arguing about it. What's their average age?": {look_up: [age of Ines, age of Omar]}
    "The vet wants 140 on Monday. What does that leave me on the debit card?": {look_up: [balance of debit card]}
    "I was quoted 45 pounds for the repair. That's how many yen?": {look_up: [exchange rate from pounds to yen]}
    "The van does 14 km to the litre. How much fuel from Hull to Derby?": {look_up: [distance from Hull to Derby]}
    "My uncle in Zurich is asking what bill B-310 comes to in francs.": {look_up: [total of bill B-310, exchange rate from euros to francs]}
    "Tot up 2 pizzas, a salad and a cola for me, would you?": {look_up: [price of pizza, price of salad, price of cola]}
    "how much will it cool down overnight in Oslo tomorrow": {look_up: [high in Oslo tomorrow, low in Oslo tomorrow]}
    "My card takes 30% off and I'm tempted. What would the armchair come to?": {look_up: [price of armchair]}
  compare:
    "I can never remember: is Oslo or Bern the windier today, and by how much?": {look_up: [wind in Oslo today, wind in Bern today]}
    "armchair vs beanbag, which hurts my pocket less": {look_up: [price of armchair, price of beanbag]}
    "We set off from Bath at 9. Is Wells or Frome closer, and what's the saving?": {look_up: [distance from Bath to Wells, distance from Bath to Frome]}
    "Which of B-310 and B-322 stung more? Give me the gap.": {look_up: [total of B-310, total of B-322]}
    "who's got it more humid at home tomorrow, Ada or Felix?": {look_up: [humidity at Ada's home tomorrow, humidity at Felix's home tomorrow]}
    "I suspect there's more on my travel card than in my wallet. Am I right?": {look_up: [balance of travel card, balance of wallet]}
    "rake, hoe, spade. name the dearest and its price": {look_up: [price of rake, price of hoe, price of spade]}
    "Has the thing I got on receipt R-52 gone up since? By what?": {look_up: [total of receipt R-52, price of the item of receipt R-52]}
  chain:
    "Ada never stops complaining about the wind. How bad is it at hers?": {look_up: [home town of Ada, "wind in #1"]}
    "I'm in Bath and I promised to drop the keys round to Priya. How long is the train?": {look_up: [home town of Priya, "train time from Bath to #1"]}
    "Need to ring the guest on booking BK-204. Number?": {look_up: [guest of booking BK-204, "phone number of #1"]}
    "that gadget on receipt R-52, are there any left?": {look_up: [item of receipt R-52, "stock of #1"]}
    "what's the e-mail of Noah's teacher": {look_up: [teacher of Noah, "e-mail address of #1"]}
    "Parcel P-77 arrives tomorrow. Will it be snowing where the addressee lives?": {look_up: [addressee of parcel P-77, "home town of #1", "snow in #2 tomorrow"]}
    "Felix wants to cycle over to Mina's for her 30th. How far apart are they?": {look_up: [home town of Felix, home town of Mina, "distance from #1 to #2"]}
  several:
    "Bit of a rush: has parcel P-77 left yet? Oh, and switch the porch light off.": {look_up: [status of parcel P-77], orders: [switch the porch light off]}
    "Two things before I go: wind in Oslo tomorrow, and what's an armchair going for?": {look_up: [wind in Oslo tomorrow, price of armchair], orders: []}
    "pop 20 from my wallet onto the travel card, then tell Lars the gig's been moved": {look_up: [], orders: [move 20 from wallet to travel card, message Lars that the gig has been moved]}
    "Mail pat@example.com that lunch is off. Unrelated, how's my debit card looking?": {look_up: [balance of debit card], orders: [email pat@example.com that lunch is off]}
    "I've lost Mina's address again. And how far is Hull from Derby?": {look_up: [address of Mina, distance from Hull to Derby], orders: []}
    "Wish Noah luck for Friday, and I'd like to know what a kite costs.": {look_up: [price of kite], orders: [message Noah that I wish him luck for Friday]}
    "We're out of bulbs so get four, and while you're there cancel booking BK-204.": {look_up: [], orders: [order 4 bulbs, cancel booking BK-204]}
  act:
    "The hall bulb has blown again, could you get us four new ones?": {orders: [order 4 bulbs]}
    "Train 18 is late as ever. Give Lars a shout to say he should eat without me": {orders: [message Lars that he should eat without me]}
    "my old kettle's packed in. a new one pls": {orders: [order 1 kettle]}
    "Booking BK-204 was for a friend. Warn the guest not to park in the lane.": {orders: [message the guest of booking BK-204 not to park in the lane]}
    "Receipt R-52 was a hit. Same again, please.": {orders: [order the same as receipt R-52]}
    "I'm off at 3, so put case C-19 on Mina's desk.": {orders: [assign case C-19 to Mina]}
    "There are 9 of us on Sunday. Get a pair of deck chairs and tell jo we start at noon.": {orders: [order 2 deck chairs, message Jo that we start at noon]}
    "Can you let Acme Glass know by email that the gate is locked?": {orders: [email Acme Glass that the gate is locked]}
  pass:
    "Tom keeps asking how much gas we've used. Drop him a line with the figure.": {look_up: [gas used], orders: [message Tom that we have used X]}
    "gran has no signal for apps, she's on 555-0199. send her tomorrow's wind for Oslo": {look_up: [wind in Oslo tomorrow], orders: [message 555-0199 that the wind in Oslo tomorrow is X]}
    "I'm closing the travel card. Tip everything on it into my wallet.": {look_up: [balance of travel card], orders: [move X from travel card to wallet]}
    "Booking BK-204 was a disaster, so they get every penny back.": {look_up: [total of booking BK-204], orders: [refund X on booking BK-204]}
    "Get two deck chairs on their way and send Mina the reference.": {look_up: [], orders: [order 2 deck chairs, message Mina that the reference is X]}
    "See how humid it is at Ada's and mail her the number.": {look_up: [humidity at Ada's home], orders: [email Ada that the humidity is X]}
    "Bill B-310 went on my debit card by mistake. Square it up from the wallet.": {look_up: [total of bill B-310], orders: [move X from wallet to debit card]}
    "Lars is fretting about parcel P-77. Find out where it's got to and tell him.": {look_up: [status of parcel P-77], orders: [message Lars that parcel P-77 is X]}
  derive:
    "Jo and I are splitting bill B-310. Let her know her share.": {look_up: [total of bill B-310], orders: [message Jo that her share is X]}
    "I want my travel card at a round 80, so make up the rest from my wallet.": {look_up: [balance of travel card], orders: [move X from wallet to travel card]}
    "I've 25 to spend on bulbs for the porch. Get as many as it covers.": {look_up: [price of bulb], orders: [order X bulbs]}
    "skim 5% off my debit card and put it in the piggy bank": {look_up: [balance of debit card], orders: [move X from debit card to piggy bank]}
    "We were 2 hours late on booking BK-204, so a quarter goes back to them.": {look_up: [total of booking BK-204], orders: [refund X on booking BK-204]}
    "Mina has 90 pounds and wonders what that is in yen. Can you tell her?": {look_up: [exchange rate from pounds to yen], orders: [message Mina that 90 pounds is X yen]}
    "Add the gas and water bills together and mail the sum to pat@example.com": {look_up: [total of gas bill, total of water bill], orders: [email pat@example.com that the sum is X]}
  condition:
    "Is the pool warm enough yet? Under 24 and you can tell Lars that swimming's off.": {look_up: [temperature of pool], only_if: "< 24", orders: [message Lars that swimming is off]}
    "I've wanted that armchair for ages but 300 is my limit. Get it provided it's no more, else just give me the price.": {look_up: [price of armchair], only_if: "<= 300", orders: [order 1 armchair]}
    "Ada's tent is up already. Should the wind in Oslo top 15 tomorrow, warn her to take it down.": {look_up: [wind in Oslo tomorrow], only_if: "> 15", orders: [message Ada to take the tent down]}
    "Unless flight LX318 has landed, email pat@example.com that we'll eat without them.": {look_up: [status of flight LX318], only_if: is not landed, orders: [email pat@example.com that we will eat without them]}
    "we need 12 deck chairs or none. order them if they've got enough": {look_up: [stock of deck chairs], only_if: ">= 12", orders: [order 12 deck chairs]}
    "has my travel card dropped below 10? if so top it up with 30 from the wallet": {look_up: [balance of travel card], only_if: "< 10", orders: [move 30 from wallet to travel card]}
    "As long as booking BK-204 is confirmed, let Mina know to pack.": {look_up: [status of booking BK-204], only_if: is confirmed, orders: [message Mina to pack]}
    "What's the sofa going for? If my debit card can take it, buy one.": {look_up: [price of sofa, balance of debit card], only_if: "<= #2", orders: [order 1 sofa]}
  choose:
    "Ferry or bus, I don't care. Just book whichever is quicker, for 2.": {look_up: [time of ferry, time of bus], prefer: lower, orders: [book ferry for 2, book bus for 2]}
    "It's a present, so of the armchair and the sofa get the posher-priced one.": {look_up: [price of armchair, price of sofa], prefer: higher, orders: [order 1 armchair, order 1 sofa]}
    "Take 20 from whichever is fuller, wallet or debit card, for the piggy bank.": {look_up: [balance of wallet, balance of debit card], prefer: higher, orders: [move 20 from wallet to piggy bank, move 20 from debit card to piggy bank]}
    "I'm stranded in Bath. Ask Ada or Felix to fetch me, whoever's nearer.": {look_up: [distance from Ada's home to Bath, distance from Felix's home to Bath], prefer: lower, orders: [message Ada to fetch me, message Felix to fetch me]}
    "rake or hoe, get the one they've actually got": {look_up: [stock of rake, stock of hoe], prefer: higher, orders: [order 1 rake, order 1 hoe]}
    "Raffle prize: kite, chess set or mug. Whichever they have most of, just one.": {look_up: [stock of kite, stock of chess set, stock of mug], prefer: higher, orders: [order 1 kite, order 1 chess set, order 1 mug]}
    "Picnic tomorrow, Wells or Frome. Send Jo the name of the less windy one.": {look_up: [wind in Wells tomorrow, wind in Frome tomorrow], prefer: lower, orders: [message Jo that it is Wells, message Jo that it is Frome]}

# A request with the figures that were found for it, and its calculation.
formulas:
  "three of us are off to the zoo on the 9th, what'll that set us back? (price of zoo ticket: 18.5)": 3 * 18.5
  "Ines and Omar keep arguing about it. What's their average age? (age of Ines: 34; age of Omar: 41)": (34 + 41) / 2
  "The vet wants 140 on Monday. What does that leave me on the debit card? (balance of debit card: 612.4)": 612.4 - 140
  "I was quoted 45 pounds for the repair. That's how many yen? (exchange rate from pounds to yen: 191.2)": 45 * 191.2
  "I want my travel card at a round 80, so make up the rest from my wallet. (balance of travel card: 23.6)": 80 - 23.6
  "The printer drinks 3 g of ink per 50 pages. How much for my thesis? (pages of thesis: 212)": 212 / 50 * 3
  "Jo and I are splitting bill B-310. Let her know her share. (total of bill B-310: 87)": 87 / 2
  "My card takes 30% off. What would the armchair come to? (price of armchair: 260)": 260 - 260 * 30 / 100
  "Tot up 2 pizzas and a salad for me, would you? (price of pizza: 11.9; price of salad: 7)": 2 * 11.9 + 7
  "I've 25 to spend on bulbs. Get as many as it covers. (price of bulb: 3.2)": 25 / 3.2
  "skim 5% off my debit card for the piggy bank (balance of debit card: 940)": 940 * 5 / 100
  "The hall seats 400. How full will it be, in percent? (tickets sold: 316)": 316 / 400 * 100
  "My uncle asks what bill B-77 comes to in francs. (total of bill B-77: 58.3; exchange rate to francs: 0.94)": 58.3 * 0.94
  "Keep 200 in my wallet and bank the remainder. (balance of wallet: 735)": 735 - 200
  "I walk 4 km an hour. How long to the lighthouse? (distance to lighthouse: 13)": 13 / 4
  "Wallet, debit card, piggy bank: what's it all come to? (wallet: 62; debit card: 810.5; piggy bank: 19)": 62 + 810.5 + 19

# Names, to tell a person's from a town's.
people: [Ingrid, Tariq, Wiebke, Thiago, Sarah, Aoife, Mehmet, Pierre, Katya, Hiroshi, Mateo, Fatima, Lars, Chiara, Uncle, Grandma]
towns: [Bergamo, Tartu, Olomouc, Arles, Utrecht, Toledo, Aarhus, Bristol, Denver, Osaka, Braga, Mainz, Split, Lublin, Tampere, Rouen]
