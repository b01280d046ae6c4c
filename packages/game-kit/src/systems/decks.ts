import type { Random } from '../core/random.js';

/** Card ids. The top of `draw` is its first. */
export interface Deck {
  draw: string[];
  hand: string[];
  discard: string[];
  /** Out of play until a new deck is made. */
  exhausted: string[];
}

export const createDeck = (cards: readonly string[], random: Random): Deck => ({
  draw: random.shuffle(cards),
  hand: [],
  discard: [],
  exhausted: [],
});

/** Shuffles the discards in when the pile runs out. Returns the cards drawn, which may be fewer than asked. */
export function drawCards(deck: Deck, count: number, random: Random, maxHand = 10): string[] {
  const drawn: string[] = [];
  while (drawn.length < count && deck.hand.length < maxHand) {
    if (deck.draw.length === 0) deck.draw = random.shuffle(deck.discard.splice(0));
    const card = deck.draw.shift();
    if (card === undefined) break;
    deck.hand.push(card);
    drawn.push(card);
  }
  return drawn;
}

/** Moves the card at a place in the hand to a pile, and returns it. */
export function playCard(deck: Deck, index: number, pile: 'discard' | 'exhausted' = 'discard'): string {
  const card = deck.hand[index];
  if (card === undefined) throw new Error(`There is no card at place ${index}. Check for it in the action's \`when\`.`);
  deck.hand.splice(index, 1);
  deck[pile].push(card);
  return card;
}

export function discardHand(deck: Deck): void {
  deck.discard.push(...deck.hand.splice(0));
}

export interface Turns {
  /** From 1. */
  round: number;
  /** Whose turn it is. */
  side: string;
}

export function createTurns(sides: readonly string[]): Turns {
  if (sides[0] === undefined) throw new Error('Turns need at least one side.');
  return { round: 1, side: sides[0] };
}

/** Passes the turn on, and returns whose it is. After the last side comes a new round. */
export function nextTurn(turns: Turns, sides: readonly string[]): string {
  const next = sides[sides.indexOf(turns.side) + 1];
  if (next === undefined) turns.round++;
  return (turns.side = next ?? createTurns(sides).side);
}
