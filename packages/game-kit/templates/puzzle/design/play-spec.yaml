state:
  phase: select, play, solved or finished. A new game begins in play, on level 0
  level: The level's index
  board: '{ map, hero: { x, y }, boxes: [{ x, y }] }. map is rows of # wall, . floor and o goal'
  moves: Moves in this attempt, shown
  records: 'One { stars, best } for each level finished'
  stars: The stars of all records, shown
  kit.outcome: playing or won
controls:
  start: Begins play from the title screen
  restart: From the result screen, goes to the level select
  up: Moves one tile; also the arrow key
  down: The same
  left: The same
  right: The same
  undo: Takes back a move
  retry: Begins the level again
  levels: Opens the level select
  level-*: There, opens that level if the one before is finished
  next: On the card of a solved level, goes on
start: [{ tap: start }]
requirements:
  - { id: R1, system: board, text: Keys and swipes move the hero and push boxes }
  - { id: R2, system: board, text: A move can be undone }
  - { id: R3, system: levels, text: Solving a level gives stars and opens the next }
  - { id: R4, system: goal, text: Solving every level wins }
scenarios:
  - id: swipe-to-push
    covers: [R1]
    given: { board: { map: ['#######', '#....o#', '#######'], hero: { x: 1, y: 1 }, boxes: [{ x: 2, y: 1 }] } }
    steps: [{ swipe: right }]
    expect: [{ state: board.boxes.0.x, equals: 3 }, { state: moves, equals: 1, shown: true }]
  - id: undo
    covers: [R1, R2]
    given: { board: { map: ['#######', '#....o#', '#######'], hero: { x: 1, y: 1 }, boxes: [{ x: 2, y: 1 }] } }
    steps: [{ key: ArrowRight }, { key: ArrowRight }, { tap: undo }]
    expect: [{ state: board.boxes.0.x, equals: 3 }, { state: moves, equals: 1 }]
  - id: open-the-next
    covers: [R3]
    given: { records: [{ stars: 2, best: 9 }] }
    steps: [{ tap: levels }, { tap: level-1 }]
    expect: [{ state: level, equals: 1 }]
outcome:
  goal:
    covers: [R3, R4]
    steps: [{ bot: greedy, until: { state: kit.outcome, equals: won } }]
    expect: [{ state: stars, atLeast: 6 }]
    again: [{ tap: restart }]
    fresh: [{ state: phase, equals: select }]
wiring:
  - { action: move, changes: [board, moves], covers: [R1] }
saved: [level, board, records]
economy:
  maximise: stars
  unlocks: [{ id: first-level, when: { state: stars, atLeast: 1 }, withinMinutes: 1, covers: [R3] }]
  hours: 0.1
