import { AREAS } from '../content.js';
import { upgradeAction } from '../kit/index.js';
import type { State } from '../state.js';

export const renovatedCount = (state: State) => Object.keys(AREAS).filter((id) => state.areas[id]).length;

export const renovate = upgradeAction<State>(
  AREAS,
  (state) => state.areas,
  (state, id) => {
    const { generator } = AREAS[id]!;
    if (generator) state.pending.push(generator);
  },
);
