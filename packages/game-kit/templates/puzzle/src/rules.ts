import { afterMove, boardFrom, isHome, isSolved, type Board } from './board.js';
import {
  defineGame,
  DIRECTIONS,
  isLevelOpen,
  recordLevel,
  runCountdowns,
  totalStars,
  tunables,
  type Action,
  type Direction,
  type LevelRecord,
} from './kit/index.js';
import { LEVELS } from './levels.js';
import { audit, hintFor, parOf } from './solver.js';
import numbers from './tunables.json';

const T = tunables(numbers);
/** Lets the last move be seen before the card covers it. */
const CHEER_MS = 500;

const attempt = (level: number) => ({
  phase: 'play' as 'select' | 'play' | 'solved' | 'finished',
  level,
  board: boardFrom(LEVELS[level]!),
  history: [] as Board[],
  moves: 0,
});
const newState = () => ({ ...attempt(0), records: [] as LevelRecord[], stars: 0, countdowns: { cheer: 0 } });
export type State = ReturnType<typeof newState>;

export function starsFor({ level, moves }: State): number {
  return 1 + [T.twoStars, T.threeStars].filter((share) => moves <= Math.ceil(parOf(level) * share)).length;
}

const boxesHome = (board: Board) => board.boxes.filter((box) => isHome(board, box)).length;

const move: Action<State, Direction> = {
  // Bots, and the tutorial's hand, follow the solver.
  options: ({ level, board }) => [hintFor(level, board) ?? DIRECTIONS].flat(),
  when: ({ phase, board }, direction) => phase === 'play' && !!afterMove(board, direction),
  run(state, direction, { emit }) {
    const before = state.board;
    state.history.push(before);
    state.board = afterMove(before, direction)!;
    state.moves++;
    if (boxesHome(state.board) > boxesHome(before)) emit('placed');
    if (!isSolved(state.board)) return;
    state.phase = 'solved';
    state.countdowns.cheer = CHEER_MS;
    recordLevel(state.records, state.level, { stars: starsFor(state), best: state.moves });
    state.stars = totalStars(state.records);
    emit('solved');
  },
};

const undo: Action<State> = {
  when: ({ phase, history }) => phase === 'play' && history.length > 0,
  run(state) {
    state.board = state.history.pop()!;
    state.moves--;
  },
};

const reset: Action<State> = {
  when: ({ phase, moves }) => phase !== 'select' && moves > 0,
  run: (state) => void Object.assign(state, attempt(state.level)),
};

const open: Action<State, number> = {
  options: ({ records }) => [Math.min(records.length, LEVELS.length - 1)],
  when: ({ phase, records }, level) =>
    phase === 'select' && (isLevelOpen(records, level) || { en: 'Finish the level before it', zh: '先通过前一关' }),
  run: (state, level) => void Object.assign(state, attempt(level)),
};

const next: Action<State> = {
  when: ({ phase, countdowns }) => phase === 'solved' && countdowns.cheer === 0,
  run: (state) =>
    void Object.assign(state, state.level + 1 < LEVELS.length ? attempt(state.level + 1) : { phase: 'finished' }),
};

const quit: Action<State> = { when: ({ phase }) => phase !== 'select', run: (state) => void (state.phase = 'select') };

export const game = defineGame({
  state: newState,
  resources: {
    stars: { art: 'kit:star', name: { en: 'stars', zh: '星星' } },
    moves: { art: 'steps', name: { en: 'moves', zh: '步数' } },
  },
  actions: { move, undo, reset, open, next, quit },
  tick: (state, ms) => void runCountdowns(state.countdowns, ms),
  audit,
  won: ({ phase }) => phase === 'finished',
  keep({ phase, records, stars }, fresh) {
    if (phase === 'finished') Object.assign(fresh, { phase: 'select', records, stars });
  },
  score: ({ stars }) => stars,
  tutorial: [
    { text: { en: 'Swipe, or press an arrow, to walk', zh: '滑动屏幕或按方向键移动' }, until: 'move' },
    { text: { en: 'Push the box on to the ring', zh: '把箱子推到圆圈上' }, until: 'solved' },
  ],
});
