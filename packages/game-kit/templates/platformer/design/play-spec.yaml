state:
  phase: select, play, cleared, failed or finished. A new game begins in play, on level 0
  level: The level's index
  map: 'Rows of tiles: # ground, - ledge, = and | platform tracks, ^ spikes, b spring, c checkpoint, G goal, . air'
  hero: '{ x, y, vx, vy, ground, ... }: its centre in tiles, with y downward. Give only hero.x and hero.y'
  checkpoint: '{ x, y } of the tile that spikes and pits return the hero to'
  enemies: 'Array of { x, y, vx, vy, ground, wall }'
  pickups: 'Array of { x, y }'
  found: Pickups found in this try, shown
  hearts: Hits left in this try, shown
  records: 'One { stars, best } for each level finished: most pickups and fewest ms'
  stars: The pickups of all records
  kit.outcome: playing or won
controls:
  start: Begins play from the title screen
  restart: From the result screen, goes to the level select
  left: Held to run; also the arrow key
  right: The same
  jump: Held to jump; also Space
  levels: Opens the level select
  level-*: There, opens that level if the one before is finished
  next: On the card of a cleared level, goes on
  retry: On the card of a cleared or failed level, begins it again
start: [{ tap: start }]
requirements:
  - { id: R1, system: hero, text: The hero runs and jumps by keys or buttons }
  - { id: R2, system: course, text: Spikes cost a heart }
  - { id: R3, system: levels, text: Reaching the goal clears a level and the last level wins }
scenarios:
  - id: jump-by-touch
    covers: [R1]
    steps: [{ waitMs: 200 }, { tap: jump, holdMs: 150 }]
    expect: [{ state: hero.vy, atMost: -1 }]
  - id: spikes
    covers: [R1, R2]
    given: { map: ['...^....', '########'], hero.x: 1.5, hero.y: 0.5, checkpoint: { x: 0, y: 0 }, enemies: [] }
    steps: [{ key: ArrowRight, holdMs: 400 }]
    expect: [{ state: hearts, changeBy: -1, shown: true }]
  - id: last-goal-wins
    covers: [R3]
    given: { level: 1, map: ['...G....', '########'], hero.x: 1.5, hero.y: 0.5, enemies: [] }
    steps: [{ key: ArrowRight, holdMs: 400 }, { tap: next }]
    expect: [{ state: kit.outcome, equals: won }]
outcome:
  # Bots cannot time jumps. Level 0 is level ground from start to goal, and the audit proves the others.
  goal:
    covers: [R3]
    steps: [{ key: ArrowRight, holdMs: 4000 }]
    expect: [{ state: phase, equals: cleared }]
wiring:
  - { action: press, changes: [hero], covers: [R1] }
saved: [level, records]
economy: { maximise: stars, hours: 0.02 }
