# Model-labelled development jobs: crews bench --cases scripts/job_cases/leisure.yaml --arm assistant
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
  find_train:
    description: 'The next train between two towns: its id, one-way fare per seat, journey time and seats left.'
    arguments:
      origin: string
      destination: string
  find_hotel:
    description: Look up a hotel by name. Gives its city, price per night and rating.
    arguments:
      name: string
  team_info:
    description: A football team's league points, games played and next match.
    arguments:
      team: string
  find_recipe:
    description: A recipe's servings, cooking time and ingredients.
    arguments:
      dish: string
  pantry_stock:
    description: How much of a food there is at home.
    arguments:
      item: string
  room_temperature:
    description: The temperature now in a room of the user's home.
    arguments:
      room: kitchen|lounge|bedroom|study|nursery
  book_train:
    description: Book seats on a train.
    arguments:
      train_id: string - The id from find_train
      seats: integer = 1
    action: true
  set_heating:
    description: Set the heating in a room to a temperature.
    arguments:
      room: kitchen|lounge|bedroom|study|nursery
      celsius: number
    action: true
  add_to_shopping_list:
    description: Add an item to the shopping list.
    arguments:
      item: string - What to buy, with the amount if there is one
    action: true
cases:
  dependent:
  - ask: Only room in the bike bag for one thing. Rice or pasta, add the one we're lower on to the list.
    calls:
    - [pantry_stock, {item: '*rice*'}, 850 g of rice in the pantry.]
    - [pantry_stock, {item: '*pasta*'}, 200 g of pasta in the pantry.]
    - [add_to_shopping_list, {item: '*pasta*'}, Added to the shopping list.]
  - ask: I fancy following Oakfield Athletic to their next match. What's the fare from Leeds to wherever it's being played?
    calls:
    - [team_info, {team: '*Oakfield*'}, {team: Oakfield Athletic, points: 29, played: 20, next_match_city: Carlisle}]
    - [find_train, {origin: Leeds*, destination: Carlisle*}, {train_id: TR-340, origin: Leeds, destination: Carlisle, fare_eur: 31.8, minutes: 165, seats_left: 24}]
    answer: ['31.8']
  - ask: I need 900 g of flour for Saturday. See what we have and put just the missing grams on the shopping list.
    calls:
    - [pantry_stock, {item: '*flour*'}, 350 g of flour in the pantry.]
    - [add_to_shopping_list, {item: '*flour*550*|*550*flour*'}, Added to the shopping list.]
  - ask: They've put us up at the Hotel Zwaan, no idea what town that's even in. How many minutes by train from Brussels?
    calls:
    - [find_hotel, {name: '*Zwaan*'}, {name: Hotel Zwaan, city: Bruges, per_night_eur: 104, rating: 8.2}]
    - [find_train, {origin: Brussels*, destination: Bruges*}, {train_id: TR-118, origin: Brussels, destination: Bruges, fare_eur: 16.2, minutes: 58, seats_left: 24}]
    answer: ['58']
  - ask: My father-in-law won't shut up about Eastport United. Are they or Millbrook Town ahead on points, and by how many?
    calls:
    - [team_info, {team: '*Eastport*'}, {team: Eastport United, points: 34, played: 20}]
    - [team_info, {team: '*Millbrook*'}, {team: Millbrook Town, points: 41, played: 20}]
    answer: [Millbrook, '7']
  - ask: The dough needs somewhere cosy to rise. Is the kitchen or the study warmer, and how much is in it?
    calls:
    - [room_temperature, {room: kitchen}, It is 19.4 °C in the kitchen.]
    - [room_temperature, {room: study}, It is 22.1 °C in the study.]
    answer: [study, '2.7']
  - ask: How many eggs are we down to? Fewer than half a dozen and they need to go on the list.
    calls:
    - [pantry_stock, {item: '*egg*'}, 9 eggs in the pantry.]
    answer: ['9']
  - ask: It's our 12th anniversary and I'm pricing up five nights at the Hotel Miramar. What would that run to?
    calls:
    - [find_hotel, {name: '*Miramar*'}, {name: Hotel Miramar, city: Cadiz, per_night_eur: 118.5, rating: 8.2}]
    answer: ['592.5']
  - ask: one seat munich to augsburg, book it
    calls:
    - [find_train, {origin: Munich*, destination: Augsburg*}, {train_id: TR-507, origin: Munich, destination: Augsburg, fare_eur: 17.9, minutes: 32, seats_left: 24}]
    - [book_train, {train_id: TR-507, seats: 1}, Booked 1 seat(s) on TR-507.]
  - ask: Torn between Hotel Belvedere and Pension Edelweiss. Which is the cheaper night, and what would I pocket?
    calls:
    - [find_hotel, {name: '*Belvedere*'}, {name: Hotel Belvedere, city: Innsbruck, per_night_eur: 142, rating: 8.2}]
    - [find_hotel, {name: '*Edelweiss*'}, {name: Pension Edelweiss, city: Innsbruck, per_night_eur: 96.5, rating: 8.2}]
    answer: [Edelweiss, '45.5']
  - ask: The hen do's at the Hotel Solana and there are six of us leaving from Madrid. Sort out our train seats there, please.
    calls:
    - [find_hotel, {name: '*Solana*'}, {name: Hotel Solana, city: Valencia, per_night_eur: 92, rating: 8.2}]
    - [find_train, {origin: Madrid*, destination: Valencia*}, {train_id: TR-629, origin: Madrid, destination: Valencia, fare_eur: 44, minutes: 115, seats_left: 24}]
    - [book_train, {train_id: TR-629, seats: 6}, Booked 6 seat(s) on TR-629.]
  - ask: I'd pop over to Lille from Paris if it can be done for under 40. Book me a seat if so, and if not tell me the fare so I can sulk.
    calls:
    - [find_train, {origin: Paris*, destination: Lille*}, {train_id: TR-816, origin: Paris, destination: Lille, fare_eur: 52.5, minutes: 64, seats_left: 24}]
    answer: ['52.5']
  - ask: Four of us, Vienna to Bratislava. Go ahead and book, but only if the ride's no more than an hour and a half.
    calls:
    - [find_train, {origin: Vienna*, destination: Bratislava*}, {train_id: TR-902, origin: Vienna, destination: Bratislava, fare_eur: 11.4, minutes: 67, seats_left: 24}]
    - [book_train, {train_id: TR-902, seats: 4}, Booked 4 seat(s) on TR-902.]
  - ask: Little one's about to go down. If the nursery's under 18, put its heating on 20.
    calls:
    - [room_temperature, {room: nursery}, It is 16.8 °C in the nursery.]
    - [set_heating, {room: nursery, celsius: 20}, Heating in the nursery set to 20 °C.]
  - ask: Sod driving. Get me and my wife on the train from Bern to Lucerne.
    calls:
    - [find_train, {origin: Bern*, destination: Lucerne*}, {train_id: TR-455, origin: Bern, destination: Lucerne, fare_eur: 39, minutes: 61, seats_left: 24}]
    - [book_train, {train_id: TR-455, seats: 2}, Booked 2 seat(s) on TR-455.]
  - ask: whats the bedroom reading? knock the heating there down to 17 if its above 21, otherwise dont touch it
    calls:
    - [room_temperature, {room: bedroom}, It is 19.7 °C in the bedroom.]
    answer: ['19.7']
  - ask: Auntie can sleep in the study or the lounge. Whichever of them is chillier, set it to 21 so both are bearable.
    calls:
    - [room_temperature, {room: study}, It is 20.2 °C in the study.]
    - [room_temperature, {room: lounge}, It is 17.3 °C in the lounge.]
    - [set_heating, {room: lounge, celsius: 21}, Heating in the lounge set to 21 °C.]
  - ask: starving. whats quicker to make, shakshuka or dal, and by how many mins
    calls:
    - [find_recipe, {dish: '*shakshuka*'}, {dish: Shakshuka, serves: 2, minutes: 25}]
    - [find_recipe, {dish: '*dal*'}, {dish: Dal, serves: 4, minutes: 42}]
    answer: [shakshuka, '17']
  - ask: Promised Theo I'd have a go at baba ganoush. Look up its main ingredient and bung that on the shopping list.
    calls:
    - [find_recipe, {dish: '*ganoush*'}, {dish: Baba ganoush, serves: 4, minutes: 45, main_ingredient: aubergines}]
    - [add_to_shopping_list, {item: '*aubergine*'}, Added to the shopping list.]
  - ask: I just need to see the sea. From Rome, book me onto whichever's the cheaper train, Anzio or Gaeta.
    calls:
    - [find_train, {origin: Rome*, destination: Anzio*}, {train_id: TR-150, origin: Rome, destination: Anzio, fare_eur: 5.4, minutes: 65, seats_left: 24}]
    - [find_train, {origin: Rome*, destination: Gaeta*}, {train_id: TR-164, origin: Rome, destination: Gaeta, fare_eur: 9.8, minutes: 88, seats_left: 24}]
    - [book_train, {train_id: TR-150, seats: 1}, Booked 1 seat(s) on TR-150.]
  - ask: The lounge feels just right at the moment. Whatever it reads, set the bedroom to that.
    calls:
    - [room_temperature, {room: lounge}, It is 20.5 °C in the lounge.]
    - [set_heating, {room: bedroom, celsius: 20.5}, Heating in the bedroom set to 20.5 °C.]
  - ask: whoever Dunmore City play next, how many points are that lot on?
    calls:
    - [team_info, {team: '*Dunmore*'}, {team: Dunmore City, points: 26, played: 20, next_opponent: Ashby Wanderers}]
    - [team_info, {team: '*Ashby*'}, {team: Ashby Wanderers, points: 44, played: 20}]
    answer: ['44']
  - ask: The bake sale will eat 650 g of our sugar. What does that leave in the cupboard?
    calls:
    - [pantry_stock, {item: '*sugar*'}, 1400 g of sugar in the pantry.]
    answer: ['750']
  - ask: Can't feel my fingers in the study. Set the heating in there three degrees above whatever the room's at.
    calls:
    - [room_temperature, {room: study}, It is 16.5 °C in the study.]
    - [set_heating, {room: study, celsius: 19.5}, Heating in the study set to 19.5 °C.]
  - ask: I've ten mouths to feed on Sunday. Scale the risotto recipe up, how many grams of rice is that?
    calls:
    - [find_recipe, {dish: '*risotto*'}, {dish: Risotto, serves: 4, minutes: 35, ingredients: '320 g rice, 1 onion, 60 g parmesan'}]
    answer: ['800']
  - ask: how many points a game are Redhill Rovers averaging
    calls:
    - [team_info, {team: '*Redhill*'}, {team: Redhill Rovers, points: 37, played: 20}]
    answer: ['1.85']
  - ask: Whatever the main ingredient in mujaddara is, how much of it have we got in?
    calls:
    - [find_recipe, {dish: '*mujaddara*'}, {dish: Mujaddara, serves: 4, minutes: 50, main_ingredient: lentils}]
    - [pantry_stock, {item: '*lentil*'}, 725 g of lentils in the pantry.]
    answer: ['725']
  - ask: 'Just costing it for now: me on the train from Bologna to Rimini, one way, plus two nights at the Hotel Aurora. All in?'
    calls:
    - [find_train, {origin: Bologna*, destination: Rimini*}, {train_id: TR-212, origin: Bologna, destination: Rimini, fare_eur: 14.6, minutes: 68, seats_left: 24}]
    - [find_hotel, {name: '*Aurora*'}, {name: Hotel Aurora, city: Rimini, per_night_eur: 87, rating: 8.2}]
    answer: ['188.6']
  - ask: scouts have 100 euros for the Delft to Leiden train. book as many seats as that covers
    calls:
    - [find_train, {origin: Delft*, destination: Leiden*}, {train_id: TR-733, origin: Delft, destination: Leiden, fare_eur: 12.5, minutes: 21, seats_left: 40}]
    - [book_train, {train_id: TR-733, seats: 8}, Booked 8 seat(s) on TR-733.]
  parallel:
  - ask: Kitchen to 19 please, and how many points have Westgate Albion got now?
    calls:
    - [set_heating, {room: kitchen, celsius: 19}, Heating in the kitchen set to 19 °C.]
    - [team_info, {team: '*Westgate*'}, {team: Westgate Albion, points: 33, played: 20}]
    answer: ['33']
  - ask: nightly rate at Hotel Kronborg + how much coffee we have left
    calls:
    - [find_hotel, {name: '*Kronborg*'}, {name: Hotel Kronborg, city: Helsingor, per_night_eur: 129, rating: 8.2}]
    - [pantry_stock, {item: '*coffee*'}, 180 g of coffee in the pantry.]
    answer: ['129', '180']
  - ask: While I think of it, we need bin bags on the list. Also, remind me how long goulash takes?
    calls:
    - [add_to_shopping_list, {item: '*bin bag*'}, Added to the shopping list.]
    - [find_recipe, {dish: '*goulash*'}, {dish: Goulash, serves: 6, minutes: 135}]
    answer: ['135']
