# Model-labelled development requests over tools that the suite lacks. The shipped calibration is fitted on these too.
version: 1
tools:
  find_book: {description: Search the library catalogue by title., arguments: {title: string}}
  book_availability: {description: Copies on the shelf for an ISBN., arguments: {isbn: string}}
  reserve_book: {description: Reserve a book., action: true, arguments: {isbn: string}}
  get_employee: {description: "Look up an employee's id, team and email.", arguments: {name: string}}
  leave_balance: {description: Remaining vacation days., arguments: {employee_id: string}}
  send_mail: {description: Send an email., action: true, arguments: {to: string, body: string}}
  track_parcel: {description: Where a parcel is., arguments: {tracking_number: string}}
  shipping_cost: {description: Quote for a parcel., arguments: {weight_kg: number, country: string}}
  exchange: {description: Convert an amount of money., arguments: {amount: number, from_code: string - ISO code, to_code: string - ISO code}}
  set_alarm: {description: Set an alarm., action: true, arguments: {time: "string - HH:MM, 24h"}}
  start_oven: {description: Preheat the oven., action: true, arguments: {celsius: integer, minutes: integer}}
  play_music: {description: Play an artist or song., action: true, arguments: {name: string, volume: low|medium|high = medium}}
  crypto_price: {description: Price of a coin., arguments: {symbol: string}}
  city_temp: {description: Current temperature in a city., arguments: {city: string}}
  add: {description: Add two numbers., arguments: {a: number, b: number}}
  get_invoice: {description: Fetch an invoice., arguments: {invoice_no: string}}
  pay: {description: Pay a supplier., action: true, arguments: {supplier: string, amount: number}}
  find_supplier: {description: Who supplies a part., arguments: {part: string}}
cases:
  dependent:
    - {ask: "Is Dune on the shelf?", calls: [[find_book, {title: Dune}, {isbn: "9780441013593"}], [book_availability, {isbn: "9780441013593"}, "3 copies"]], answer: ["3"]}
    - {ask: "Look up Emma by Austen and reserve it.", calls: [[find_book, {title: "Emma*"}, {isbn: "9780141439587"}], [reserve_book, {isbn: "9780141439587"}, "Reserved, slip 5512"]], answer: ["5512"]}
    - {ask: "How many vacation days does Nina Holt have left?", calls: [[get_employee, {name: "Nina Holt"}, {id: E-204, team: Sales}], [leave_balance, {employee_id: E-204}, "17"]], answer: ["17"]}
    - {ask: "Email Omar that the build is green.", calls: [[get_employee, {name: Omar}, {id: E-9, email: omar@acme.test}], [send_mail, {to: omar@acme.test, body: "*green*"}, "Sent"]], answer: [sent|email]}
    - {ask: "How much is shipping 4 kg to Peru, and what is that in euros? The quote is in USD.", calls: [[shipping_cost, {weight_kg: 4, country: Peru}, "38.5 USD"], [exchange, {amount: 38.5, from_code: USD, to_code: EUR}, "35.2 EUR"]], answer: ["35.2"]}
    - {ask: "Get the temperatures in Oslo and Rome and add them.", calls: [[city_temp, {city: Oslo}, "4"], [city_temp, {city: Rome}, "19"], [add, {a: 4, b: 19}, "23"]], answer: ["23"]}
    - {ask: "Pay invoice INV-77.", calls: [[get_invoice, {invoice_no: INV-77}, {supplier: Boltco, amount: 412.5}], [pay, {supplier: Boltco, amount: 412.5}, "Paid, ref 9913"]], answer: ["9913|paid"]}
    - {ask: "Find out who supplies gaskets and pay them 90.", calls: [[find_supplier, {part: "gasket*"}, "Sealtech"], [pay, {supplier: Sealtech, amount: 90}, "Paid, ref 1204"]], answer: ["1204|paid"]}
    - {ask: "Check invoice INV-12 and pay the amount on it to its supplier.", calls: [[get_invoice, {invoice_no: INV-12}, "Nordwood, 230"], [pay, {supplier: Nordwood, amount: 230}, "Paid, ref 7781"]], answer: ["7781|paid"]}
    - {ask: "Get the price of BTC and add 500 to it.", calls: [[crypto_price, {symbol: BTC}, "61200 USD"], [add, {a: 61200, b: 500}, "61700"]], answer: ["61700|61,700"]}
    - {ask: "Find Lars Berg's id, then his leave balance.", calls: [[get_employee, {name: Lars Berg}, {id: E-31}], [leave_balance, {employee_id: E-31}, "9 days"]], answer: ["9"]}
  not_verbatim:
    - {ask: "Wake me at a quarter past six.", calls: [[set_alarm, {time: "06:15"}, "Alarm 4 set"]], answer: [alarm|set]}
    - {ask: "Alarm for half past seven in the evening please", calls: [[set_alarm, {time: "19:30"}, "Alarm set"]], answer: [alarm|set]}
    - {ask: "Oven to two hundred degrees for an hour and a half.", calls: [[start_oven, {celsius: 200, minutes: 90}, "Heating"]], answer: [heat]}
    - {ask: "Heat the oven to 180 for three quarters of an hour", calls: [[start_oven, {celsius: 180, minutes: 45}, "Heating"]], answer: [heat]}
    - {ask: "What's ethereum worth?", calls: [[crypto_price, {symbol: ETH|ethereum}, "2417.3 USD"]], answer: ["2417.3|2,417.3"]}
    - {ask: "Change fifty quid into yen.", calls: [[exchange, {amount: 50, from_code: GBP, to_code: JPY}, "9412 JPY"]], answer: ["9412|9,412"]}
    - {ask: "What's 2k Swiss francs in dollars?", calls: [[exchange, {amount: 2000, from_code: CHF, to_code: USD}, "2291 USD"]], answer: ["2291|2,291"]}
    - {ask: "Cost to post 750 grams to Japan?", calls: [[shipping_cost, {weight_kg: 0.75, country: Japan}, "14.2 USD"]], answer: ["14.2"]}
    - {ask: "Blast some Queen really loud", calls: [[play_music, {name: Queen, volume: high}, "Playing"]], answer: [playing]}
    - {ask: "How warm is it in the French capital?", calls: [[city_temp, {city: Paris}, "12.5 C"]], answer: ["12.5"]}
    - {ask: "I have a dozen eggs and buy thirty more. Total?", calls: [[add, {a: 12, b: 30}, "42"]], answer: ["42"]}
    - {ask: "Has 1Z999AA10 arrived yet?", calls: [[track_parcel, {tracking_number: 1Z999AA10}, "At the Leeds depot"]], answer: [Leeds]}
  no_tool_needed:
    - {ask: "What does ISBN stand for?", tools: [find_book], answer: [standard]}
    - {ask: "Who wrote Pride and Prejudice?", tools: [find_book], answer: [Austen]}
    - {ask: "Write a two-line out-of-office message.", tools: [send_mail], answer: [office|away|out]}
    - {ask: "What is a polite way to end an email?", tools: [send_mail], answer: [regards|sincerely|thank]}
    - {ask: "How many grams are in a kilogram?", tools: [shipping_cost], answer: ["1000|1,000"]}
    - {ask: "Which countries use the euro? Name two.", tools: [exchange], answer: [France|Germany|Austria|Spain]}
    - {ask: "How many minutes are there in an hour?", tools: [set_alarm], answer: ["60"]}
    - {ask: "Who was the singer of Queen?", tools: [play_music], answer: [Mercury]}
    - {ask: "Explain briefly what Bitcoin is.", tools: [crypto_price], answer: [currency]}
    - {ask: "What is the capital of Norway?", tools: [city_temp], answer: [Oslo]}
    - {ask: "Why do companies send invoices?", tools: [get_invoice], answer: [pay]}
    - {ask: "Thanks, that's all for today!", tools: [pay], answer: [welcome|day|glad|help]}
    - {ask: "Is Celsius a unit of temperature?", tools: [start_oven], answer: ["yes"]}
    - {ask: "What does a supplier do?", tools: [find_supplier], answer: [goods|products|provid]}
  no_tool_fits:
    - {ask: "Renew my loan of Dune.", tools: [find_book]}
    - {ask: "What is Nina Holt's salary?", tools: [get_employee]}
    - {ask: "Book Omar two weeks off in July.", tools: [leave_balance]}
    - {ask: "Redirect parcel 1Z999AA10 to my office.", tools: [track_parcel]}
    - {ask: "Turn off my 07:00 alarm.", tools: [set_alarm]}
    - {ask: "Start the dishwasher.", tools: [start_oven]}
    - {ask: "Sell all my BTC.", tools: [crypto_price]}
    - {ask: "Will it rain in Oslo next week?", tools: [city_temp]}
    - {ask: "Void invoice INV-77.", tools: [get_invoice]}
    - {ask: "Skip this song.", tools: [play_music]}
  missing_argument:
    - {ask: "Reserve that book for me.", tools: [reserve_book]}
    - {ask: "Where's my parcel?", tools: [track_parcel]}
    - {ask: "How much to ship to Chile?", tools: [shipping_cost]}
    - {ask: "Set an alarm.", tools: [set_alarm]}
    - {ask: "Play something.", tools: [play_music]}
    - {ask: "Pay Boltco.", tools: [pay]}
    - {ask: "What's the coin at?", tools: [crypto_price]}
    - {ask: "Look up my colleague.", tools: [get_employee]}
    - {ask: "Send an email to kim@acme.test", tools: [send_mail]}
