import { audit } from './audit.js';
import { runCourse } from './course.js';
import { defineGame, isLevelOpen, type Action } from './kit/index.js';
import { LEVELS } from './levels.js';
import { GRACE_MS, TICK_MS } from './movement.js';
import { attempt, newState, type State } from './state.js';

export const KEYS = { left: ['ArrowLeft', 'KeyA'], right: ['ArrowRight', 'KeyD'], jump: ['Space', 'ArrowUp', 'KeyW'] };
export type Button = keyof typeof KEYS;
/** A press lapses unless its button renews it, so that a save never holds a key down. */
const HOLD_MS = 300;

const press: Action<State, Button> = {
  options: () => ['right', 'jump', 'left'],
  via: (_state, button) => [{ key: KEYS[button][0]!, holdMs: HOLD_MS }],
  when: ({ phase }) => phase === 'play',
  run({ hero, countdowns }, button) {
    if (button === 'jump' && countdowns.jump === 0) hero.wishMs = GRACE_MS;
    countdowns[button] = HOLD_MS;
  },
};
const release: Action<State, Button> = {
  options: () => [],
  run: ({ countdowns }, button) => void (countdowns[button] = 0),
};

const open: Action<State, number> = {
  options: ({ records }) => [Math.min(records.length, LEVELS.length - 1)],
  when: ({ phase, records }, level) =>
    phase === 'select' && (isLevelOpen(records, level) || { en: 'Finish the level before it', zh: '先通过前一关' }),
  run: (state, level) => void Object.assign(state, attempt(level)),
};
const reset: Action<State> = {
  when: ({ phase }) => phase === 'cleared' || phase === 'failed',
  run: (state) => void Object.assign(state, attempt(state.level)),
};
const next: Action<State> = {
  when: ({ phase }) => phase === 'cleared',
  run: (state) =>
    void Object.assign(state, state.level + 1 < LEVELS.length ? attempt(state.level + 1) : { phase: 'finished' }),
};
const quit: Action<State> = { when: ({ phase }) => phase !== 'select', run: (state) => void (state.phase = 'select') };

export const game = defineGame({
  state: newState,
  resources: {
    hearts: { art: 'kit:heart', name: { en: 'hearts', zh: '生命' } },
    found: { art: 'pickup', name: { en: 'carrots', zh: '萝卜' } },
    stars: { art: 'pickup', name: { en: 'carrots', zh: '萝卜' } },
  },
  actions: { press, release, open, reset, next, quit },
  tickMs: TICK_MS,
  tick: runCourse,
  audit,
  won: ({ phase }) => phase === 'finished',
  keep({ phase, records, stars }, fresh) {
    if (phase === 'finished') Object.assign(fresh, { phase: 'select', records, stars });
  },
  score: ({ stars }) => stars,
  tutorial: [
    { text: { en: 'Hold an arrow to run', zh: '按住方向键奔跑' }, point: 'right', until: 'collected' },
    {
      text: { en: 'Hold Jump or Space to leap higher', zh: '按住跳跃或空格，跳得更高' },
      point: 'jump',
      until: 'jumped',
    },
  ],
});
