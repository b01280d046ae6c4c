import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Game } from '../core/game.js';
import { Saves } from './saves.js';

const KEY = 'ninegate:farm:save';
const rules = { state: () => ({ awayMs: 0, coins: 1 }), actions: {}, offline: (state, ms) => (state.awayMs += ms) };
let stored;

function visit() {
  const game = new Game(rules);
  return { game, saves: new Saves(game, 'farm') };
}

beforeEach(() => {
  stored = new Map();
  const page = {};
  vi.stubGlobal('window', Object.assign(page, { parent: page }));
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  });
  vi.spyOn(console, 'info').mockImplementation(() => {});
  vi.useFakeTimers();
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

it('pays for the time away once, and not for time in play', () => {
  const first = visit();
  first.saves.notePlay();
  vi.advanceTimersByTime(100);
  first.saves.notePlay();
  first.saves.write();
  vi.advanceTimersByTime(60_000);
  const second = visit();
  second.saves.notePlay();
  second.saves.notePlay();
  expect([first.game.state.awayMs, second.game.state.awayMs]).toEqual([0, 60_000]);
});

it.each(['{"playedAtMs":1,"state":{"coi', 'null', '{"playedAtMs":1,"state":{"kit":{"version":9}}}'])(
  'sets the unreadable save %s aside and starts afresh',
  (text) => {
    stored.set(KEY, text);
    const { game, saves } = visit();
    expect([saves.exists, game.state.coins]).toEqual([false, 1]);
    saves.notePlay();
    saves.write();
    expect(stored.get(`${KEY}:unreadable`)).toBe(text);
  },
);

it("keeps the newer of its own save and the host's", () => {
  const save = (playedAtMs, coins) => JSON.stringify({ playedAtMs, state: { coins } });
  stored.set(KEY, save(20, 2));
  const { game, saves } = visit();
  saves.adopt(save(10, 3));
  expect(game.state.coins).toBe(2);
  saves.adopt(save(30, 4));
  expect(game.state.coins).toBe(4);
});

it("brings a new day at the player's midnight, once, and none for a clock set back", () => {
  const days = [];
  const game = new Game({ ...rules, newDay: (_state, passed) => days.push(passed) });
  const saves = new Saves(game, 'farm');
  for (const [date, hour] of [
    [1, 9],
    [1, 23],
    [2, 0],
    [1, 12],
    [2, 12],
    [5, 1],
  ]) {
    vi.setSystemTime(new Date(2026, 5, date, hour));
    saves.notePlay();
  }
  expect([days, game.state.kit.day]).toEqual([[0, 1, 3], Date.UTC(2026, 5, 5) / 86_400_000]);
});
