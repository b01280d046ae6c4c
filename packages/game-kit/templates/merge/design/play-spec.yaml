state:
  coins: Coins in hand, shown in the top bar
  earned: Coins that orders have paid in all; never falls
  energy: '{ value, max, ms }; value is shown, and comes back with time, also while away'
  progress: '{ level, xp }; level starts at 1 and is shown'
  board.cells: 'One entry a cell, row by row: null, an item id (CHAIN-TIER, such as plant-1) or a generator id'
  orders: '{ list, served, missed }; each of list is { id, customer, items: [item ids], coins, xp, patienceMs, waitedMs }'
  areas: 'By area id: 0, or 1 once renovated'
  kit.outcome: playing or won
controls:
  start: Begins or continues play from the title screen
  restart: Plays again from the result screen
  cell-*: A board cell by index. Tap a generator to use it; drag an item onto its like to merge
  order-*: Delivers the order at that place in the queue
  sell: Sells the selected item, or one dragged onto it
  shop: Opens the renovation dialog
  renovate-*: In that dialog; renovates the area of that id and closes the dialog
start: [{ tap: start }]
requirements:
  - { id: R1, system: board, text: A generator spends one energy and puts an item on the board }
  - { id: R2, system: board, text: Two equal items merge into the next tier }
  - { id: R3, system: board, text: An item can be sold for coins }
  - { id: R4, system: orders, text: Delivering an order pays coins and experience }
  - { id: R5, system: orders, text: A customer who waits too long leaves }
  - { id: R6, system: energy, text: Energy comes back with time }
  - { id: R7, system: renovation, text: 'Coins renovate areas, and renovating them all wins' }
  - { id: R8, system: save, text: Progress survives a reload }
scenarios:
  - id: generate
    covers: [R1]
    given: { board.cells.0: basket, energy.value: 5 }
    steps: [{ tap: cell-0 }]
    expect: [{ state: energy.value, change: down, shown: true }, { state: board.cells, change: any }]
  - id: merge-two
    covers: [R2]
    given: { board.cells.0: plant-1, board.cells.1: plant-1 }
    steps: [{ drag: cell-0, to: cell-1 }]
    expect: [{ state: board.cells.1, equals: plant-2 }, { state: board.cells.0, equals: null }]
  - id: sell
    covers: [R3]
    given: { board.cells.0: plant-3 }
    steps: [{ tap: cell-0 }, { tap: sell }]
    expect: [{ state: coins, change: up, shown: true }, { state: board.cells.0, equals: null }]
  - id: deliver
    covers: [R4]
    given:
      board.cells.0: plant-3
      orders.list: [{ id: 90, customer: guest-1, items: [plant-3], coins: 20, xp: 4, patienceMs: 60000, waitedMs: 0 }]
    steps: [{ tap: order-0 }]
    expect: [{ state: coins, changeBy: 20, shown: true }, { state: progress.xp, change: up }]
  - id: customer-leaves
    covers: [R5]
    given:
      orders.list: [{ id: 90, customer: guest-1, items: [plant-3], coins: 20, xp: 4, patienceMs: 2000, waitedMs: 0 }]
    steps: [{ waitMs: 2500 }]
    expect: [{ state: orders.missed, change: up }]
  - id: energy-returns
    covers: [R6]
    given: { energy.value: 0 }
    steps: [{ bot: idle, until: { state: energy.value, atLeast: 1 }, maxMs: 60000 }]
    expect: [{ state: energy.value, change: up, shown: true }]
  - id: renovate
    covers: [R7]
    given: { coins: 9999 }
    steps: [{ tap: shop }, { tap: renovate-bench }]
    expect: [{ state: areas.bench, equals: 1 }, { state: coins, change: down }]
  - id: reload
    covers: [R8]
    given: { board.cells.0: plant-2, board.cells.1: plant-2 }
    steps: [{ drag: cell-0, to: cell-1 }, { reload: true }]
    expect: [{ state: board.cells.1, equals: plant-3 }]
outcome:
  goal:
    covers: [R7]
    steps: [{ bot: greedy, until: { state: kit.outcome, equals: won } }]
    expect: [{ state: areas.pond, equals: 1 }]
    again: [{ tap: restart }]
    fresh: [{ state: areas.bench, equals: 0 }, { state: kit.outcome, equals: playing }]
wiring:
  - action: deliver
    given: { board.cells.0: plant-2 }
    changes: [coins, earned, progress, board.cells]
    covers: [R4]
economy:
  maximise: earned
  currencies: [coins, energy.value]
  unlocks: [{ id: first-area, when: { state: areas.bench, atLeast: 1 }, withinMinutes: 3, covers: [R7] }]
  hours: 1
