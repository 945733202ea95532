# Model-labelled development jobs: crews bench --cases scripts/job_cases/office.yaml --arm assistant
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
  find_employee:
    description: Look up a colleague by name. Gives their employee id, e-mail address and manager.
    arguments:
      name: string
  leave_balance:
    description: The days of leave an employee has left this year.
    arguments:
      employee_id: string - An id from find_employee, such as E-100
  get_invoice:
    description: An invoice's customer, amount and payment status.
    arguments:
      invoice_id: string
  find_customer:
    description: Look up a customer by name. Gives their e-mail address, what they owe and their account manager.
    arguments:
      name: string
  get_ticket:
    description: Details of a support ticket, such as its assignee, age and related invoice.
    arguments:
      ticket_id: string
  monthly_sales:
    description: The firm's total sales in one month, in euros.
    arguments:
      month: string - The name of a month
  send_email:
    description: Send an e-mail.
    arguments:
      to: string - An e-mail address
      text: string
    action: true
  issue_refund:
    description: Refund an amount in euros on an invoice.
    arguments:
      invoice_id: string
      amount: number
    action: true
  assign_ticket:
    description: Assign a support ticket to an employee.
    arguments:
      ticket_id: string
      employee_id: string - An id from find_employee, such as E-100
    action: true
cases:
  dependent:
  - ask: Only got the stomach for one awkward email today. Ask Granite Roofing or Saffron Events to pay up by Friday, whichever owes more.
    calls:
    - [find_customer, {name: '*Granite*'}, {name: Granite Roofing, email: accounts@granite.example, owes_eur: 4420, account_manager: Leon Fabre}]
    - [find_customer, {name: '*Saffron*'}, {name: Saffron Events, email: accounts@saffron.example, owes_eur: 3975, account_manager: Leon Fabre}]
    - [send_email, {to: accounts@granite.example, text: '*Friday*'}, E-mail sent.]
  - ask: There's a query on INV-1877 and it's not my patch. Who here looks after that client?
    calls:
    - [get_invoice, {invoice_id: '*1877'}, {invoice_id: INV-1877, customer: Juniper Clinic, amount_eur: 760, status: paid}]
    - [find_customer, {name: '*Juniper*'}, {name: Juniper Clinic, email: accounts@juniper.example, owes_eur: 0, account_manager: Rosalind Achebe}]
    answer: [Rosalind]
  - ask: add july and august sales together and send the total to books@ledger.example
    calls:
    - [monthly_sales, {month: '*Jul*'}, Sales in July were 19240 EUR.]
    - [monthly_sales, {month: '*Aug*'}, Sales in August were 16585 EUR.]
    - [send_email, {to: books@ledger.example, text: '*35825*'}, E-mail sent.]
  - ask: I'm worried the person on ticket T-508 will vanish on holiday mid-fix. How many days have they still got to take?
    calls:
    - [get_ticket, {ticket_id: '*508'}, {ticket_id: T-508, subject: Export fails, assignee: Matteo Greco}]
    - [find_employee, {name: '*Matteo*'}, {employee_id: E-141, name: Matteo Greco, email: matteo@firm.example, manager: Greta Holm}]
    - [leave_balance, {employee_id: E-141}, 19 days of leave left this year.]
    answer: ['19']
  - ask: April felt dead next to May but maybe that's just me. Which sold more, and by what margin?
    calls:
    - [monthly_sales, {month: '*Apr*'}, Sales in April were 26380 EUR.]
    - [monthly_sales, {month: '*May*'}, Sales in May were 24915 EUR.]
    answer: [April, '1465']
  - ask: oskar and yuki are bickering over who has more holiday left. who does, and how many days in it
    calls:
    - [find_employee, {name: '*Oskar*'}, {employee_id: E-120, name: Oskar Lind, email: oskar@firm.example, manager: Greta Holm}]
    - [find_employee, {name: '*Yuki*'}, {employee_id: E-133, name: Yuki Mori, email: yuki@firm.example, manager: Greta Holm}]
    - [leave_balance, {employee_id: E-120}, 11 days of leave left this year.]
    - [leave_balance, {employee_id: E-133}, 17.5 days of leave left this year.]
    answer: [Yuki, '6.5']
  - ask: I can only sign off refunds up to 300. Refund INV-6231 in full if it's within my limit, else give me the amount and I'll take it upstairs.
    calls:
    - [get_invoice, {invoice_id: '*6231'}, {invoice_id: INV-6231, customer: Fable Books, amount_eur: 372.8, status: paid}]
    answer: ['372.8']
  - ask: The bank wants a typical month for the loan form. Average out our sales over January, February and March for me.
    calls:
    - [monthly_sales, {month: '*Jan*'}, Sales in January were 18400 EUR.]
    - [monthly_sales, {month: '*Feb*'}, Sales in February were 21150 EUR.]
    - [monthly_sales, {month: '*Mar*'}, Sales in March were 24650 EUR.]
    answer: ['21400']
  - ask: Can you let Marlow Bikes know by email that we're shut on Monday? They tend to just turn up.
    calls:
    - [find_customer, {name: '*Marlow*'}, {name: Marlow Bikes, email: accounts@marlow.example, owes_eur: 215, account_manager: Leon Fabre}]
    - [send_email, {to: accounts@marlow.example, text: '*Monday*'}, E-mail sent.]
  - ask: Which customer got the bigger bill, the one on INV-3302 or the one on INV-3319, and what's the difference?
    calls:
    - [get_invoice, {invoice_id: '*3302'}, {invoice_id: INV-3302, customer: Halden Marine, amount_eur: 912.5, status: paid}]
    - [get_invoice, {invoice_id: '*3319'}, {invoice_id: INV-3319, customer: Pico Studio, amount_eur: 640, status: paid}]
    answer: [Halden, '272.5']
  - ask: The whole batch on INV-2764 arrived cracked. Give them every cent back.
    calls:
    - [get_invoice, {invoice_id: '*2764'}, {invoice_id: INV-2764, customer: Sorrel Cafe, amount_eur: 428.6, status: paid}]
    - [issue_refund, {invoice_id: '*2764', amount: 428.6}, Refunded 428.6 EUR on INV-2764.]
  - ask: How much are Willow Florists behind? Only chase them by email if it tops a grand.
    calls:
    - [find_customer, {name: '*Willow*'}, {name: Willow Florists, email: accounts@willow.example, owes_eur: 685, account_manager: Leon Fabre}]
    answer: ['685']
  - ask: If September's sales cleared 30000, mail team@firm.example that the pizza's on me.
    calls:
    - [monthly_sales, {month: '*Sep*'}, Sales in September were 31460 EUR.]
    - [send_email, {to: team@firm.example, text: '*pizza*'}, E-mail sent.]
  - ask: They've cancelled INV-6108. As long as they did actually pay it, refund the lot.
    calls:
    - [get_invoice, {invoice_id: '*6108'}, {invoice_id: INV-6108, customer: Nimbus Tours, amount_eur: 540, status: paid}]
    - [issue_refund, {invoice_id: '*6108', amount: 540}, Refunded 540 EUR on INV-6108.]
  - ask: I'm in meetings till 4, so pop T-731 on Fenella's plate.
    calls:
    - [find_employee, {name: '*Fenella*'}, {employee_id: E-156, name: Fenella Ross, email: fenella@firm.example, manager: Greta Holm}]
    - [assign_ticket, {ticket_id: '*731', employee_id: E-156}, T-731 assigned to E-156.]
  - ask: how many days has T-819 been open? past 10 and it goes to E-105, otherwise leave it be
    calls:
    - [get_ticket, {ticket_id: '*819'}, {ticket_id: T-819, subject: Wrong logo on receipts, days_open: 6, assignee: Sven Aas}]
    answer: ['6']
  - ask: It was a two-for-one and we charged for both, INV-7011 and INV-7012. Refund the smaller in full.
    calls:
    - [get_invoice, {invoice_id: '*7011'}, {invoice_id: INV-7011, customer: Tern Design, amount_eur: 265, status: paid}]
    - [get_invoice, {invoice_id: '*7012'}, {invoice_id: INV-7012, customer: Tern Design, amount_eur: 198, status: paid}]
    - [issue_refund, {invoice_id: '*7012', amount: 198}, Refunded 198 EUR on INV-7012.]
  - ask: Who's deeper in the red with us, Birchwood Hotel or Tamarind Foods? By how much?
    calls:
    - [find_customer, {name: '*Birchwood*'}, {name: Birchwood Hotel, email: accounts@birchwood.example, owes_eur: 1280, account_manager: Leon Fabre}]
    - [find_customer, {name: '*Tamarind*'}, {name: Tamarind Foods, email: accounts@tamarind.example, owes_eur: 3115, account_manager: Leon Fabre}]
    answer: [Tamarind, '1835']
  - ask: T-745 is the same bug as T-702, hand it to whoever has that one
    calls:
    - [get_ticket, {ticket_id: '*702'}, {ticket_id: T-702, subject: Login loop, assignee: Idris Bello}]
    - [find_employee, {name: '*Idris*'}, {employee_id: E-162, name: Idris Bello, email: idris@firm.example, manager: Greta Holm}]
    - [assign_ticket, {ticket_id: '*745', employee_id: E-162}, T-745 assigned to E-162.]
  - ask: T-860 is going to drag on, so I want someone who'll be around. Give it to Amara or Jonas, whoever has less leave still to take.
    calls:
    - [find_employee, {name: '*Amara*'}, {employee_id: E-171, name: Amara Diallo, email: amara@firm.example, manager: Greta Holm}]
    - [find_employee, {name: '*Jonas*'}, {employee_id: E-175, name: Jonas Weber, email: jonas@firm.example, manager: Greta Holm}]
    - [leave_balance, {employee_id: E-171}, 21 days of leave left this year.]
    - [leave_balance, {employee_id: E-175}, 4 days of leave left this year.]
    - [assign_ticket, {ticket_id: '*860', employee_id: E-175}, T-860 assigned to E-175.]
  - ask: Petra asked me in the corridor how much leave she has and I hadn't a clue. Mail her the number.
    calls:
    - [find_employee, {name: '*Petra*'}, {employee_id: E-128, name: Petra Sykora, email: petra@firm.example, manager: Greta Holm}]
    - [leave_balance, {employee_id: E-128}, 13 days of leave left this year.]
    - [send_email, {to: petra@firm.example, text: '*13*'}, E-mail sent.]
  - ask: email address for Dilys's boss?
    calls:
    - [find_employee, {name: '*Dilys*'}, {employee_id: E-102, name: Dilys Owen, email: dilys@firm.example, manager: Hamid Rahimi}]
    - [find_employee, {name: '*Hamid*'}, {employee_id: E-007, name: Hamid Rahimi, email: hamid@firm.example, manager: Greta Holm}]
    answer: [hamid@firm.example]
  - ask: Nadia's thinking of 9 days off for her sister's wedding. Nothing's booked, but what would she have left after?
    calls:
    - [find_employee, {name: '*Nadia*'}, {employee_id: E-114, name: Nadia Karim, email: nadia@firm.example, manager: Greta Holm}]
    - [leave_balance, {employee_id: E-114}, 23 days of leave left this year.]
    answer: ['14']
  - ask: We were 3 days late delivering and I promised them a tenth back on INV-5023. Make it happen.
    calls:
    - [get_invoice, {invoice_id: '*5023'}, {invoice_id: INV-5023, customer: Lumen Gym, amount_eur: 1865, status: paid}]
    - [issue_refund, {invoice_id: '*5023', amount: 186.5}, Refunded 186.5 EUR on INV-5023.]
  - ask: Corvo Print are skint and have asked to clear what they owe in four equal goes. How big is each?
    calls:
    - [find_customer, {name: '*Corvo*'}, {name: Corvo Print, email: accounts@corvo.example, owes_eur: 2946, account_manager: Leon Fabre}]
    answer: ['736.5']
  - ask: whats my 6% cut of INV-2041
    calls:
    - [get_invoice, {invoice_id: '*2041'}, {invoice_id: INV-2041, customer: Alder Dental, amount_eur: 3475, status: paid}]
    answer: ['208.5']
  - ask: Someone's kicking off about a bill in T-622. How much was the bill for?
    calls:
    - [get_ticket, {ticket_id: '*622'}, {ticket_id: T-622, subject: Disputed charge, invoice_id: INV-4150}]
    - [get_invoice, {invoice_id: '*4150'}, {invoice_id: INV-4150, customer: Orchard Vets, amount_eur: 1386.4, status: paid}]
    answer: ['1386.4']
  - ask: We were aiming for 32000 in June. What percentage of that did we actually sell?
    calls:
    - [monthly_sales, {month: '*Jun*'}, Sales in June were 28000 EUR.]
    answer: ['87.5']
  - ask: Time to nudge Kestrel Joinery. Write to them with what's outstanding, nicely.
    calls:
    - [find_customer, {name: '*Kestrel*'}, {name: Kestrel Joinery, email: accounts@kestrel.example, owes_eur: 2370, account_manager: Leon Fabre}]
    - [send_email, {to: accounts@kestrel.example, text: '*2370*'}, E-mail sent.]
  parallel:
  - ask: october sales figure pls. also who's got T-903
    calls:
    - [monthly_sales, {month: '*Oct*'}, Sales in October were 27730 EUR.]
    - [get_ticket, {ticket_id: '*903'}, {ticket_id: T-903, subject: Slow search, assignee: Bettina Kurz}]
    answer: ['27730', Bettina]
  - ask: Stick T-914 with E-111. On another note, facilities@firm.example needs telling that the lift is stuck again.
    calls:
    - [assign_ticket, {ticket_id: '*914', employee_id: E-111}, T-914 assigned to E-111.]
    - [send_email, {to: facilities@firm.example, text: '*stuck*'}, E-mail sent.]
  - ask: Before I dash for the 5:15, refund 35 euros on INV-8140 and tell me how much leave E-149 has left.
    calls:
    - [issue_refund, {invoice_id: '*8140', amount: 35}, Refunded 35 EUR on INV-8140.]
    - [leave_balance, {employee_id: E-149}, 16 days of leave left this year.]
    answer: ['16']
