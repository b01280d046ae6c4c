state:
  coins: Coins in hand, shown
  lives: Enemies that may still get through, shown
  score: Damage dealt in all; never falls
  speed: 1 or 2
  waves: '{ number, ms, pending }; number is 0 before the first wave'
  towers: 'Array of 6, by plot; each null or { kind: archer | cannon, level, reloadMs }'
  enemies: 'Array of { kind, hp, maxHp, travelled, x, y }'
  kit.outcome: playing, won or lost
controls:
  start: Begins play from the title screen
  restart: Plays again from the result screen
  plot-*: Opens the dialog of the plot at that index
  build-*: In an empty plot's dialog; builds that kind
  upgrade: In a tower's dialog
  sell: In a tower's dialog
  send-wave: Calls the next wave early
  speed: Switches between normal and double speed
start: [{ tap: start }]
requirements:
  - { id: R1, system: towers, text: Coins build a tower on a plot }
  - { id: R2, system: towers, text: A tower can be upgraded and sold }
  - { id: R3, system: waves, text: Towers shoot the enemies of a wave and earn their bounty }
  - { id: R4, system: waves, text: The battle can run at double speed }
  - { id: R5, system: goal, text: Beating the last wave wins and losing every life loses }
scenarios:
  - id: build
    covers: [R1]
    steps: [{ tap: plot-0 }, { tap: build-archer }]
    expect: [{ state: towers.0.kind, equals: archer }, { state: coins, change: down, shown: true }]
  - id: upgrade
    covers: [R2]
    given: { coins: 999, towers.0: { kind: archer, level: 1, reloadMs: 0 } }
    steps: [{ tap: plot-0 }, { tap: upgrade }]
    expect: [{ state: towers.0.level, equals: 2 }]
  - id: sell
    covers: [R2]
    given: { towers.0: { kind: archer, level: 1, reloadMs: 0 } }
    steps: [{ tap: plot-0 }, { tap: sell }]
    expect: [{ state: towers.0, equals: null }, { state: coins, change: up }]
  - id: shoot
    covers: [R3]
    given: { towers.0: { kind: archer, level: 3, reloadMs: 0 } }
    steps: [{ tap: send-wave }, { waitMs: 4000 }]
    expect: [{ state: score, change: up }, { state: coins, change: up }]
  - id: speed
    covers: [R4]
    steps: [{ tap: speed }]
    expect: [{ state: speed, equals: 2 }]
outcome:
  goal:
    covers: [R5]
    steps: [{ bot: greedy, until: { state: kit.outcome, equals: won } }]
    expect: [{ state: lives, atLeast: 1 }]
    again: [{ tap: restart }]
    fresh: [{ state: waves.number, equals: 0 }]
  failure:
    covers: [R5]
    steps: [{ bot: idle, until: { state: kit.outcome, equals: lost } }]
    expect: [{ state: lives, equals: 0 }]
    again: [{ tap: restart }]
    fresh: [{ state: waves.number, equals: 0 }]
wiring:
  - { action: build, changes: [coins, towers], covers: [R1] }
saved: [lives, waves.number]
economy:
  maximise: score
  currencies: [coins]
  unlocks: [{ id: last-wave, when: { state: waves.number, atLeast: 3 }, withinMinutes: 5, covers: [R3] }]
  hours: 0.25
