state:
  hero: '{ x, y, angle } in a world of 1600 by 1600; it starts in the middle'
  gem: '{ x, y } of the next gem'
  enemies: 'Array of { x, y }'
  lives: Hits left, shown
  gems: Gems collected, shown
  kills: Enemies shot
  progress: Gems, and a fraction that grows on nearing the next one
  countdowns: '{ steer, reload, shield }, each the milliseconds left'
  kit.outcome: playing, won or lost
controls:
  start: Begins play from the title screen
  restart: Plays again from the result screen
  fire: Shoots the nearest enemy in range; also the Space key
start: [{ tap: start }]
requirements:
  - { id: R1, system: hero, text: The arrow keys move the hero }
  - { id: R2, system: pickups, text: Touching a gem collects it }
  - { id: R3, system: enemies, text: A shot destroys an enemy in range }
  - { id: R4, system: goal, text: Collecting every gem wins and losing every life loses }
scenarios:
  - id: move
    covers: [R1]
    steps: [{ key: ArrowLeft, holdMs: 300 }]
    expect: [{ state: hero.x, change: down }]
  - id: collect
    covers: [R2]
    given: { gem: { x: 950, y: 800 } }
    steps: [{ key: ArrowRight, holdMs: 400 }]
    expect: [{ state: gems, changeBy: 1, shown: true }]
  - id: shoot
    covers: [R3]
    given: { enemies: [{ x: 1100, y: 800 }] }
    steps: [{ tap: fire }]
    expect: [{ state: kills, changeBy: 1 }]
outcome:
  goal:
    covers: [R4]
    steps: [{ bot: greedy, until: { state: kit.outcome, equals: won } }]
    expect: [{ state: lives, atLeast: 1 }]
    again: [{ tap: restart }]
    fresh: [{ state: gems, equals: 0 }]
  failure:
    covers: [R4]
    steps: [{ bot: idle, until: { state: kit.outcome, equals: lost } }]
    expect: [{ state: lives, equals: 0 }]
    again: [{ tap: restart }]
    fresh: [{ state: gems, equals: 0 }]
wiring:
  - { action: fire, given: { enemies: [{ x: 1000, y: 800 }] }, changes: [kills, enemies], covers: [R3] }
saved: [gems, kills]
economy:
  maximise: progress
  unlocks: [{ id: first-gem, when: { state: gems, atLeast: 1 }, withinMinutes: 1, covers: [R2] }]
  hours: 0.1
