state:
  coins: Coins in hand, a number, shown in the top bar
  earned: Coins earned in all; never falls
  awayCoins: Earned while away and not yet collected; above 0 a popup offers them
  upgrades: 'Levels by id: { tool, worker, workshop }'
  achievements: '{ counts: { gather, earned }, claimed: [ids] }'
  kit.outcome: playing or won
controls:
  start: Begins play from the title screen
  restart: Plays again from the result screen
  gather: Earns coins by hand
  buy-*: Buys one level of the upgrade with that id
  collect: In the popup; takes the offline earnings
start: [{ tap: start }]
requirements:
  - { id: R1, system: gathering, text: A tap earns coins }
  - { id: R2, system: upgrades, text: Coins buy workers who earn by themselves }
  - { id: R3, system: offline, text: Offline earnings wait to be collected }
  - { id: R4, system: achievements, text: Achievements are awarded as they are reached }
  - { id: R5, system: goal, text: Earning the goal wins }
scenarios:
  - id: gather
    covers: [R1]
    steps: [{ tap: gather, times: 3 }]
    expect: [{ state: coins, change: up, shown: true }]
  - id: hire
    covers: [R2]
    given: { coins: 100 }
    steps: [{ tap: buy-worker }, { waitMs: 2000 }]
    expect: [{ state: upgrades.worker, changeBy: 1 }, { state: earned, change: up }]
  - id: collect
    covers: [R3]
    given: { awayCoins: 50 }
    steps: [{ tap: collect }]
    expect: [{ state: coins, changeBy: 50, shown: true }]
  - id: achieve
    covers: [R4]
    given: { achievements.counts.gather: 29 }
    steps: [{ tap: gather }, { waitMs: 500 }]
    expect: [{ state: achievements.claimed.length, equals: 1 }]
outcome:
  goal:
    covers: [R5]
    steps: [{ bot: greedy, until: { state: kit.outcome, equals: won } }]
    expect: [{ state: upgrades.worker, atLeast: 1 }]
    again: [{ tap: restart }]
    fresh: [{ state: earned, equals: 0 }]
wiring:
  - { action: gather, changes: [coins, earned, achievements.counts.gather], covers: [R1] }
saved: [upgrades, achievements.claimed]
economy:
  maximise: earned
  currencies: [coins]
  unlocks: [{ id: workshop, when: { state: upgrades.workshop, atLeast: 1 }, withinMinutes: 5, covers: [R2] }]
  hours: 1
