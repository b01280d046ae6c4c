import { CHAINS, GENERATORS, T } from '../content.js';
import {
  clearCell,
  dropItem,
  dropKind,
  isGridFull,
  mergePairs,
  placeItem,
  tierOf,
  type Action,
  type Drop,
} from '../kit/index.js';
import type { State } from '../state.js';

const FULL = { en: 'The board is full. Merge or sell something.', zh: '棋盘满了，先合成或卖掉一些吧' };

export const isGenerator = (item?: string | null) => !!item && item in GENERATORS;

export const sellPrice = (item: string) => tierOf(CHAINS, item) * T.sellCoins;

export const generate: Action<State, number> = {
  options: (state) => [...state.board.cells.keys()].filter((cell) => isGenerator(state.board.cells[cell])),
  when: (state, cell) => isGenerator(state.board.cells[cell]) && (!isGridFull(state.board) || FULL),
  cost: () => ({ 'energy.value': 1 }),
  run(state, cell, { random }) {
    const chain = CHAINS[GENERATORS[state.board.cells[cell]!]!]!;
    placeItem(state.board, chain[random.chance(T.luckyChance) ? 1 : 0]!, cell);
  },
};

export const merge: Action<State, Drop> = {
  options: (state) => mergePairs(state.board, CHAINS),
  when: (state, drop) => dropKind(state.board, drop, CHAINS) === 'merge',
  run(state, drop) {
    dropItem(state.board, drop, CHAINS);
  },
};

export const move: Action<State, Drop> = {
  // Tidying gains nothing, so bots are offered none.
  options: () => [],
  when: (state, drop) => ['move', 'swap'].includes(dropKind(state.board, drop, CHAINS) ?? ''),
  run: merge.run,
};

export const sell: Action<State, number> = {
  // Bots sell only to make room.
  options: (state) => (isGridFull(state.board) ? [...state.board.cells.keys()] : []),
  when: (state, cell) => tierOf(CHAINS, state.board.cells[cell] ?? '') > 0,
  run(state, cell) {
    state.coins += sellPrice(clearCell(state.board, cell)!);
  },
};

export function placePending(state: State): void {
  if (state.pending.length > 0 && !isGridFull(state.board)) placeItem(state.board, state.pending.shift()!);
}
