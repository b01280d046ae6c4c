import { T } from '../content.js';
import type { Action, Context } from '../kit/index.js';
import { newLedger, type State } from '../state.js';
import { tickCustomers } from './customers.js';

export const msLeft = (state: State) => Math.max(0, T.daySeconds * 1000 - state.openMs);

export const isOver = (state: State) => state.day > T.days;

export const open: Action<State> = {
  when: (state) => state.phase === 'prepare',
  run(state) {
    state.phase = 'open';
  },
};

export function tickDay(state: State, ms: number, context: Context): void {
  if (state.phase !== 'open') return;
  state.openMs += ms;
  tickCustomers(state, ms, context);
  if (msLeft(state) > 0) return;
  state.phase = 'ledger';
  state.orders.list = [];
  context.emit('closed');
}

export const nextDay: Action<State> = {
  when: (state) => state.phase === 'ledger',
  run(state) {
    state.day++;
    state.phase = 'prepare';
    state.openMs = 0;
    state.ledger = newLedger();
    state.reputation = Math.min(T.reputation, state.reputation + 1);
  },
};
