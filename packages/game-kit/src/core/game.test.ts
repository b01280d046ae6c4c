import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Game, KIT_EVENTS } from './game.js';
import { createRandom } from './random.js';
import { tunables } from './tunables.js';
import { setLanguage, tr } from './words.js';

const farm = (more = {}) => ({
  state: () => ({ coins: 10, barn: { eggs: 0, feed: 2 }, hens: 0, log: [] }),
  resources: { coins: { art: 'coin', name: 'gold' } },
  actions: {
    buy: {
      options: () => [1, 3],
      when: (state, count) => state.hens + count <= 4 || 'The coop is full',
      cost: (_state, count) => ({ coins: count * 4 }),
      run: (state, count) => void (state.hens += count),
    },
    sell: {
      cost: () => ({ 'barn.eggs': 1 }),
      run: (state, _none, { random }) => void (state.coins += random.int(1, 6)),
    },
  },
  tick(state, _ms, { random }) {
    if (random.chance(state.hens / 10)) state.barn.eggs++;
  },
  ...more,
});

const seeded = (rules, seed = 1) => {
  const game = new Game(rules);
  game.restart(seed);
  return game;
};

const moves = fc.array(fc.oneof(fc.integer({ min: 1, max: 900 }), fc.constantFrom(['buy', 1], ['buy', 3], ['sell'])));
const play = (game, script) =>
  script.forEach((move) => (typeof move === 'number' ? game.step(move * 100) : game.act(...move)));

describe('actions', () => {
  it('takes the cost, and refuses with a reason what is too dear or not allowed', () => {
    const game = seeded(farm());
    expect(game.act('buy', 1)).toBe(true);
    expect(game.act('buy', 3)).toBe(false);
    expect(game.state).toMatchObject({ coins: 6, hens: 1 });
    expect(game.refusal(game.action('buy', 3))).toBe('Not enough gold');
    expect(game.refusal(game.action('buy', 4))).toBe('The coop is full');
    expect(game.possibleActions()).toEqual([{ name: 'buy', argument: 1, cost: { coins: 4 } }]);
  });

  it('lists exactly the options that it then performs, and never overdraws', () => {
    fc.assert(
      fc.property(fc.nat(), moves, (seed, script) => {
        const game = seeded(farm(), seed);
        play(game, script);
        const listed = game.possibleActions().map(({ name, argument }) => [name, argument]);
        const performed = [
          ['buy', 1],
          ['buy', 3],
          ['sell', undefined],
        ].filter((move) => new Game(game.rules, game.state).act(...move));
        expect(listed).toEqual(performed);
        expect(Math.min(game.state.coins, game.state.barn.eggs)).toBeGreaterThanOrEqual(0);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it.each([
    [{ coins: NaN }, /action "odd" in "coins" is NaN/],
    [{ coins: -1 }, /must be 0 or more/],
    [{ gems: 1 }, /no "gems"/],
    [{ barn: 1 }, /not a number/],
  ])('names what is wrong with the cost %j', (cost, message) => {
    const game = seeded(farm({ actions: { odd: { cost: () => cost, run() {} } } }));
    expect(() => game.act('odd')).toThrow(message);
  });

  it('stops acting and ticking once the game has ended', () => {
    const game = seeded(farm({ won: (state) => state.hens > 0, lost: (state) => state.hens > 0 }));
    game.act('buy', 1);
    const ended = structuredClone(game.state);
    game.step(60_000);
    expect(game.act('buy', 1)).toBe(false);
    expect(game.state).toEqual(ended);
    expect(ended.kit.outcome).toBe('won');
  });
});

describe('time', () => {
  it.each([30, 60, 120, 144])('gives the same state at %i frames a second as in one step', (hz) => {
    const [framed, stepped] = [seeded(farm()), seeded(farm())];
    for (const game of [framed, stepped]) game.act('buy', 1);
    for (let frame = 0; frame < hz * 60; frame++) framed.step(1000 / hz);
    stepped.step(60_000);
    expect(framed.state).toEqual(stepped.state);
    expect(framed.state.barn.eggs).toBeGreaterThan(20);
  });

  it('caps the time away, and ignores a clock that was turned back', () => {
    const game = seeded(farm({ maxOfflineMs: 500, offline: (state, ms) => state.log.push(ms) }));
    for (const awayMs of [200, 9000, -50, NaN]) game.returnAfter(awayMs);
    expect(game.state.log).toEqual([200, 500]);
  });
});

describe('events', () => {
  it('reach other rules at once, and listeners only when the action is complete', () => {
    const on = { buy: (_state, count, { emit }) => emit('hatched', count), hatched: (state) => state.log.push('rule') };
    const game = seeded(farm({ on }));
    const heard = [];
    const stop = game.listen((event, data) => heard.push([event, data, [...game.state.log]]));
    game.act('buy', 1);
    stop();
    game.act('buy', 1);
    expect(heard).toEqual([
      ['buy', 1, ['rule']],
      ['hatched', 1, ['rule']],
    ]);
  });

  it('name an event that causes itself', () => {
    const game = seeded(farm({ on: { buy: (_state, _count, { emit }) => emit('buy') } }));
    expect(() => game.act('buy', 1)).toThrow('"buy" keeps causing itself');
  });

  it('advance the tutorial in order, which a second run skips', () => {
    const tutorial = [
      { text: 'a', until: 'buy' },
      { text: 'b', until: (state) => state.barn.eggs > 0 },
    ];
    const game = seeded(farm({ tutorial, keep: (previous, next) => next.log.push(previous.hens) }));
    game.step(5000);
    expect(game.tutorialStep.text).toBe('a');
    game.act('buy', 1);
    expect(game.tutorialStep.text).toBe('b');
    game.step(60_000);
    game.restart();
    expect(game.tutorialStep).toBeUndefined();
    expect(game.state).toMatchObject({ hens: 0, log: [1] });
  });
});

describe('saves', () => {
  it('continue exactly as the unbroken game does, random draws included', () => {
    fc.assert(
      fc.property(fc.nat(), moves, moves, (seed, before, after) => {
        const game = seeded(farm(), seed);
        play(game, before);
        const reloaded = new Game(game.rules, JSON.parse(JSON.stringify(game.state)));
        for (const each of [game, reloaded]) play(each, after);
        expect(reloaded.state).toEqual(game.state);
      }),
      { seed: 2, numRuns: 60 },
    );
  });

  it('run only the migrations that they lack, and gain the fields added since', () => {
    const rename = (save) => Object.assign(save, { gold: save.coins, coins: undefined });
    const double = (save) => (save.gold *= 2);
    const later = {
      actions: {},
      state: () => ({ gold: 0, barn: { eggs: 0, milk: 7 }, quests: [] }),
      migrations: [rename, double],
    };
    const upgraded = new Game(later, seeded(farm()).state).state;
    expect(upgraded).toMatchObject({ gold: 20, barn: { eggs: 0, feed: 2, milk: 7 }, quests: [], kit: { version: 3 } });
    expect(new Game(later, upgraded).state.gold).toBe(20);
  });

  it('do not give back an item that play removed', () => {
    const game = seeded(farm());
    delete game.state.barn.feed;
    expect(new Game(game.rules, game.state).state.barn).toEqual({ eggs: 0 });
  });

  it.each([null, [], 'text', { kit: { version: 2 } }, { kit: { version: 0 } }])(
    'refuse %j and change nothing',
    (save) => {
      const game = seeded(farm());
      const before = structuredClone(game.state);
      expect(() => game.load(save)).toThrow(/save/);
      expect(game.state).toEqual(before);
    },
  );

  it('load into the same state object, and say so', () => {
    const game = seeded(farm());
    const { state } = game;
    const heard = [];
    game.listen((event) => heard.push(event));
    game.load({ ...state, coins: 99 });
    expect([state.coins, heard]).toEqual([99, [KIT_EVENTS.replaced]]);
  });

  it.each([new Set(), new Date(0), () => 1, NaN])('refuse a state that holds %s', (value) => {
    expect(() => new Game({ actions: {}, state: () => ({ bag: [value] }) })).toThrow('state.bag.0 cannot be saved');
  });
});

describe('random', () => {
  it('covers a range evenly, follows weights and shuffles without loss', () => {
    const random = createRandom({ seed: 5 });
    const tally = (draw) =>
      Array.from({ length: 6000 }, draw).reduce((all, at) => all.with(at, all[at] + 1), [0, 0, 0]);
    for (const count of tally(() => random.int(0, 2))) expect(Math.abs(count - 2000)).toBeLessThan(150);
    const [never, , often] = tally(() => random.weighted([0, 1, 2], (item) => item));
    expect(never).toBe(0);
    expect(Math.abs(often - 4000)).toBeLessThan(150);
    const deck = [...Array(20).keys()];
    expect(random.shuffle(deck)).not.toEqual(deck);
    expect(random.shuffle(deck).sort((a, b) => a - b)).toEqual(deck);
    expect(() => random.pick([])).toThrow('empty list');
  });
});

it('fills words in the current language, and leaves what a value says alone', () => {
  const words = { en: '{who} has {count} {constructor}', zh: '{who}有 {count}' };
  const values = { who: { en: '{count} $&', zh: '鹅' }, count: 0 };
  setLanguage('zh');
  const chinese = tr(words, values);
  setLanguage('en');
  expect([chinese, tr(words, values)]).toEqual(['鹅有 0', '{count} $& has 0 {constructor}']);
});

it('reads tunables, and refuses one outside its range', () => {
  expect(tunables({ speed: { value: 3, description: '', max: 3 } })).toEqual({ speed: 3 });
  expect(() => tunables({ speed: { value: 4, description: '', min: 1, max: 3 } })).toThrow('"speed" is 4');
});
