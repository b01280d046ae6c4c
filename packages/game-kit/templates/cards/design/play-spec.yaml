state:
  phase: map, fight or reward
  map: '{ rows: [[{ kind, next }]], path: [the place chosen in each row] }'
  hero: '{ hp, maxHp, block, statuses: { poison } }; hp is shown'
  foe: '{ kind, move, hp, maxHp, block, statuses: { poison } }'
  cards: Array of the ids of every card owned
  deck: '{ draw, hand, discard, exhausted }, each an array of card ids'
  energy: Left this turn, shown in a fight
  rewards: Array of the card ids on offer
  turns: Turns ended in all
  score: Damage dealt and ten for each stop; never falls
  kit.outcome: playing, won or lost
controls:
  start: Begins play from the title screen
  restart: Plays again from the result screen
  stop-*: Travels to that place in the next row of the map
  card-*: Plays the card at that place in the hand
  end-turn: Lets the enemy move
  reward-*: Takes the card at that place on offer
start: [{ tap: start }]
requirements:
  - { id: R1, system: map, text: A fight stop deals a hand against an enemy }
  - { id: R2, system: fight, text: A card costs energy and has its effect }
  - { id: R3, system: fight, text: The enemy moves when the turn ends }
  - { id: R4, system: rewards, text: A won fight offers a card for the deck }
  - { id: R5, system: goal, text: Beating the boss wins and losing all health loses }
scenarios:
  - id: enter-a-fight
    covers: [R1]
    steps: [{ tap: stop-0 }]
    expect: [{ state: phase, equals: fight }, { state: deck.hand.length, atLeast: 1 }]
  - id: strike
    covers: [R2]
    given: { phase: fight, energy: 3, deck.hand: [strike], foe.hp: 20, foe.maxHp: 20 }
    steps: [{ tap: card-0 }]
    expect: [{ state: foe.hp, change: down, shown: true }, { state: energy, change: down, shown: true }]
  - id: enemy-moves
    covers: [R3]
    steps: [{ tap: stop-0 }, { tap: end-turn }]
    expect: [{ state: hero.hp, change: down, shown: true }]
  - id: take-a-reward
    covers: [R4]
    given: { phase: fight, energy: 3, deck.hand: [strike], foe.hp: 1 }
    steps: [{ tap: card-0 }, { tap: reward-0 }]
    expect: [{ state: cards.length, changeBy: 1 }, { state: phase, equals: map }]
outcome:
  goal:
    covers: [R5]
    steps: [{ bot: greedy, until: { state: kit.outcome, equals: won } }]
    expect: [{ state: foe.hp, equals: 0 }]
    again: [{ tap: restart }]
    fresh: [{ state: map.path.length, equals: 0 }]
  failure:
    covers: [R5]
    steps: [{ bot: greedy, maximise: turns, until: { state: kit.outcome, equals: lost } }]
    expect: [{ state: hero.hp, equals: 0 }]
    again: [{ tap: restart }]
    fresh: [{ state: map.path.length, equals: 0 }]
wiring:
  - { action: travel, changes: [map.path, deck, energy], covers: [R1] }
saved: [cards, map, hero]
economy:
  maximise: score
  unlocks: [{ id: boss, when: { state: map.path.length, atLeast: 3 }, withinMinutes: 10, covers: [R5] }]
  hours: 0.25
