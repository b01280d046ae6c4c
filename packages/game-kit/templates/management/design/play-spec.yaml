state:
  coins: Coins in hand, shown in the top bar
  earned: Takings in all; never falls
  reputation: Shown; falls by one for each customer who leaves, and the game is lost at 0
  day: From 1
  phase: prepare, then open (the clock runs and customers come), then ledger (a dialog covers the screen)
  openMs: How long the shop has been open today
  stock: Counts by good id
  orders: '{ list, served, missed }; each of list is { id, customer, good, patienceMs, waitedMs }'
  upgrades: Levels by upgrade id
  kit.outcome: playing, won or lost
controls:
  start: Begins or continues play from the title screen
  restart: Plays again from the result screen
  tab-stock: Shows the goods to buy; open at first
  tab-upgrades: Shows the upgrades
  buy-*: Buys a pack of the good of that id
  upgrade-*: Buys a level of the upgrade of that id
  open: Opens the shop for the day
  order-*: Serves the customer at that place in the queue
  next-day: In the ledger; begins the next day
start: [{ tap: start }]
requirements:
  - { id: R1, system: stock, text: Coins buy stock }
  - { id: R2, system: customers, text: Serving a customer turns stock into coins }
  - { id: R3, system: customers, text: Customers who leave cost reputation and at last the game }
  - { id: R4, system: upgrades, text: A helper serves customers unasked }
  - { id: R5, system: days, text: Each day ends in a ledger }
  - { id: R6, system: days, text: Reaching the target by the last day wins }
scenarios:
  - id: buy-stock
    covers: [R1]
    steps: [{ tap: buy-bun }]
    expect: [{ state: stock.bun, change: up, shown: true }, { state: coins, change: down, shown: true }]
  - id: serve
    covers: [R2]
    given:
      phase: open
      stock.bun: 2
      orders.list: [{ id: 90, customer: guest-1, good: bun, patienceMs: 60000, waitedMs: 0 }]
    steps: [{ tap: order-0 }]
    expect: [{ state: coins, change: up, shown: true }, { state: stock.bun, equals: 1 }]
  - id: helper-serves
    covers: [R4]
    given: { coins: 999, stock.bun: 9, stock.tea: 9 }
    steps: [{ tap: tab-upgrades }, { tap: upgrade-helper }, { tap: open }, { waitMs: 14000 }]
    expect: [{ state: orders.served, change: up }]
  - id: ledger
    covers: [R5]
    given: { phase: open, openMs: 999999 }
    steps: [{ waitMs: 500 }, { tap: next-day }]
    expect: [{ state: day, equals: 2 }, { state: phase, equals: prepare }]
outcome:
  goal:
    covers: [R6]
    steps: [{ bot: greedy, until: { state: kit.outcome, equals: won } }]
    expect: [{ state: earned, change: up }]
    again: [{ tap: restart }]
    fresh: [{ state: day, equals: 1 }]
  failure:
    covers: [R3]
    steps: [{ tap: open }, { bot: idle, until: { state: kit.outcome, equals: lost } }]
    expect: [{ state: reputation, equals: 0 }]
    again: [{ tap: restart }]
    fresh: [{ state: kit.outcome, equals: playing }]
wiring:
  - action: serve
    given:
      phase: open
      stock.bun: 2
      orders.list: [{ id: 90, customer: guest-1, good: bun, patienceMs: 60000, waitedMs: 0 }]
    changes: [coins, earned, stock]
    covers: [R2]
economy:
  maximise: earned
  currencies: [coins]
  unlocks: [{ id: second-day, when: { state: day, atLeast: 2 }, withinMinutes: 3, covers: [R5] }]
  hours: 0.5
