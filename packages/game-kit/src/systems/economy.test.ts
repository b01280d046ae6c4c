import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { defineGame } from '../core/game.js';
import * as kit from './index.js';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 4 });
const spans = fc.array(fc.nat(20_000), { maxLength: 30 });
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

describe('numbers', () => {
  it.each([
    [0, '0', '0'],
    [-0.4, '0', '0'],
    [0.1 * 30, '3', '3'],
    [9999.9, '9999', '9999'],
    [10_000, '10K', '1万'],
    [-12_399, '-12.3K', '-1.23万'],
    [999_999, '999K', '99.9万'],
    [12_345_678, '12.3M', '1234万'],
    [1.15e9, '1.15B', '11.5亿'],
    [1e21, '1Sx', '10垓'],
    [1.239e45, '1.23e45', '1.23e45'],
  ])('writes %d as %s and %s', (amount, en, zh) => {
    expect([kit.formatNumber(amount, 'en'), kit.formatNumber(amount, 'zh')]).toEqual([en, zh]);
  });

  it('never shows more than there is, nor 1% less', () => {
    const powers = { K: 3, M: 6, B: 9, T: 12, 万: 4, 亿: 8, 兆: 12 };
    holds(fc.integer({ min: 10_000, max: 1e13 }), fc.constantFrom('en', 'zh'), (amount, language) => {
      const text = kit.formatNumber(amount, language);
      const shown = Number(`${text.slice(0, -1)}e${powers[text.at(-1)]}`);
      expect(shown).toBeLessThanOrEqual(amount);
      expect(shown).toBeGreaterThan(amount * 0.99);
    });
  });

  it('writes rates and durations', () => {
    expect([0.254, 12.34, 12_345].map((rate) => kit.formatRate(rate, 'en'))).toEqual(['0.25', '12.3', '12.3K']);
    expect([-5, 1, 59_001, 3_723_000].map(kit.formatDuration)).toEqual(['0:00', '0:01', '1:00', '1:02:03']);
  });
});

describe('resources', () => {
  it('pays all of a cost or none', () => {
    holds(fc.nat(9), fc.nat(9), (coins, eggs) => {
      const state = { coins: 5, stock: { egg: 5 } };
      const paid = kit.pay(state, { coins, 'stock.egg': eggs });
      expect(paid).toBe(coins <= 5 && eggs <= 5);
      expect(state).toEqual(paid ? { coins: 5 - coins, stock: { egg: 5 - eggs } } : { coins: 5, stock: { egg: 5 } });
    });
  });

  it('keeps runaway amounts within what a save can hold', () => {
    const state = { coins: 1e299 };
    kit.gain(state, { coins: 1e300 }, 1e300);
    expect(JSON.parse(JSON.stringify([state.coins, kit.priceAt(10, 2, 5000)]))).toEqual([1e300, 1e300]);
  });

  it('names a NaN, a negative amount or an unknown path where it enters', () => {
    expect(() => kit.gain({ coins: 1 }, { coins: NaN })).toThrow('The gain in "coins" is NaN');
    expect(() => kit.pay({ coins: 1 }, { coins: -1 })).toThrow('The cost in "coins" is -1');
    expect(() => kit.gain({ coins: 1 }, { coin: 1 })).toThrow('no "coin"');
    expect(() => kit.runTimer(kit.createTimer(), 5, 0)).toThrow('above 0');
  });

  it('finds the most that funds can buy', () => {
    holds(
      fc.integer({ min: 1, max: 99 }),
      fc.constantFrom(1, 1.07, 2),
      fc.nat(30),
      fc.nat(1e6),
      (base, growth, owned, funds) => {
        const count = kit.maxAffordable(base, growth, owned, funds);
        expect(kit.priceAt(base, growth, owned, count)).toBeLessThanOrEqual(funds);
        expect(kit.priceAt(base, growth, owned, count + 1)).toBeGreaterThan(funds);
      },
    );
    expect(kit.priceAt(10, 2, 1, 3)).toBe(20 + 40 + 80);
  });

  it('keeps a gift above the maximum, and banks no time while full', () => {
    const meter = kit.createMeter(5, 8);
    expect(kit.refillMeter(meter, 2500, 1000)).toBe(0);
    meter.value = 3;
    expect(kit.msUntilRefill(meter, 1000)).toBe(1000);
    expect(kit.refillMeter(meter, 1400, 1000)).toBe(1);
    expect(kit.msUntilRefill(meter, 1000)).toBe(600);
  });

  it('loses no experience between levels', () => {
    const curve = [10, 30, 60];
    holds(fc.array(fc.nat(50)), (gains) => {
      const progress = kit.createProgress();
      const reached = gains.flatMap((xp) => kit.gainXp(progress, xp, curve));
      expect(reached).toEqual([2, 3, 4].slice(0, progress.level - 1));
      expect(sum(curve.slice(0, progress.level - 1)) + progress.xp).toBe(sum(gains));
      expect(kit.levelShare(progress, curve) < 1).toBe(progress.level < 4);
    });
  });
});

describe('time', () => {
  const runners = {
    meter: [() => kit.createMeter(30, 2), (meter, ms) => kit.refillMeter(meter, ms, 3000)],
    timer: [kit.createTimer, (timer, ms) => kit.runTimer(timer, ms, 700)],
    countdowns: [() => ({ a: 9000, b: 0, c: 90_000 }), (left, ms) => kit.runCountdowns(left, ms).length],
    production: [
      () => ({ ore: 500, bars: 0, timer: kit.createTimer() }),
      (state, ms) => kit.produce(state, state.timer, { takes: { ore: 1 }, gives: { bars: 2 }, ms: 9000 }, ms, 3),
    ],
    jobs: [
      () => [4000, 30_000, 9000, 70_000].map((ms) => ({ id: `job-${ms}`, leftMs: ms, totalMs: ms })),
      (jobs, ms) => kit.runJobs(jobs, ms, 2).length,
    ],
  };

  it.each(Object.keys(runners))('gives the same %s for one long absence as for many ticks', (name) => {
    const [create, run] = runners[name];
    holds(spans, (parts) => {
      const [ticked, away] = [create(), create()];
      expect(sum(parts.map((ms) => run(ticked, ms)))).toBe(run(away, sum(parts)));
      expect(ticked).toEqual(away);
    });
  });

  it('works on queued jobs in order', () => {
    const jobs = [];
    for (const id of ['tea', 'bun', 'pie']) kit.startJob(jobs, id, 1000);
    expect(kit.runJobs(jobs, 2400, 1)).toEqual(['tea', 'bun']);
    expect(jobs).toEqual([{ id: 'pie', leftMs: 600, totalMs: 1000 }]);
  });

  it('cuts any absence into at most a thousand slices that add up to it', () => {
    holds(fc.nat(1e10), (ms) => {
      const slices = [];
      kit.inSlices(ms, (slice) => slices.push(slice));
      expect([sum(slices), slices.length <= 1000]).toEqual([ms, true]);
    });
  });
});

describe('inventory and recipes', () => {
  it('makes only what the inputs allow', () => {
    holds(fc.nat(50), fc.nat(50), fc.nat(20), (egg, flour, wanted) => {
      const state = { stock: kit.createInventory(['cake'], { egg, flour }) };
      const recipe = { takes: kit.itemsAt('stock', ['egg', 'egg', 'flour']), gives: { 'stock.cake': 1 } };
      const made = kit.craft(state, recipe, wanted);
      expect(made).toBe(Math.min(wanted, flour, Math.floor(egg / 2)));
      expect(state.stock).toEqual({ egg: egg - 2 * made, flour: flour - made, cake: made });
    });
  });

  it('counts repeats, keeps to its capacity and takes all or none', () => {
    const stock = kit.createInventory(['egg', 'milk']);
    expect(kit.addItems(stock, { egg: 1, milk: 5 }, 4)).toBe(4);
    expect(kit.takeItems(stock, ['milk', 'egg', 'egg'])).toBe(false);
    expect(kit.takeItems(stock, ['milk', 'egg'])).toBe(true);
    expect(stock).toEqual({ egg: 0, milk: 2 });
    expect(kit.countOf(stock, 'constructor')).toBe(0);
  });
});

describe('upgrades and quests', () => {
  const upgrades = {
    oven: { cost: { coins: 10 }, growth: 2, max: 2 },
    sign: { cost: { coins: 5 }, needs: { 'upgrades.oven': 1 }, locked: 'Buy an oven' },
    roof: { cost: [{ coins: 1 }, { coins: 7 }] },
  };
  const quests = {
    first: { count: 'buys', goal: 1, reward: { coins: 3 } },
    second: { count: 'buys', goal: 2, after: 'first' },
  };
  const newGame = () =>
    defineGame({
      state: () => ({ coins: 100, upgrades: kit.createUpgrades(upgrades), quests: kit.createQuestLog(quests) }),
      actions: {
        buy: kit.upgradeAction(
          upgrades,
          (state) => state.upgrades,
          (state) => kit.countFor(state.quests, 'buys'),
        ),
        claim: kit.claimAction(quests, (state) => state.quests),
      },
    });

  it('ends every order of play with each level paid for and each reward given once', () => {
    holds(fc.infiniteStream(fc.nat()), (choices) => {
      const game = newGame();
      for (let open; (open = game.possibleActions()).length > 0;)
        game.perform(open[choices.next().value % open.length]);
      expect(game.state).toMatchObject({
        coins: 100 - 30 - 5 - 8 + 3,
        upgrades: { oven: 2, sign: 1, roof: 2 },
        quests: { counts: { buys: 5 }, claimed: ['first', 'second'] },
      });
    });
  });

  it('says why an upgrade is refused', () => {
    const game = newGame();
    expect(game.refusal(game.action('buy', 'sign'))).toBe('Buy an oven');
    expect(() => game.act('buy', 'stove')).toThrow('There is no upgrade "stove". There are: oven, sign, roof.');
  });

  it('awards achievements and unlocks once', () => {
    const { state } = newGame();
    kit.countBest(state.quests, 'buys', 1);
    kit.countBest(state.quests, 'buys', 0);
    expect([1, 2].map(() => kit.claimAllDone(state, state.quests, quests))).toEqual([['first'], []]);
    expect([state.coins, kit.questStatus(state.quests, quests, 'second')]).toEqual([103, 'active']);

    const unlocked = [];
    expect(kit.unlockReached(state, unlocked, upgrades)).toEqual(['oven', 'roof']);
    state.upgrades.oven = 1;
    expect(kit.unlockReached(state, unlocked, upgrades)).toEqual(['sign']);
  });
});
