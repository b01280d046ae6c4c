import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRandom } from '../core/random.js';
import * as kit from './index.js';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 4 });
const randoms = fc.nat().map((seed) => createRandom({ seed }));

describe('grid and merging', () => {
  const chains = { tea: ['tea-1', 'tea-2', 'tea-3'], bun: ['bun-1', 'bun-2'] };
  const items = fc.constantFrom(null, null, 'pot', ...Object.values(chains).flat());
  const grids = fc.array(items, { minLength: 12, maxLength: 12 }).map((cells) => ({ cols: 4, rows: 3, cells }));
  const cell = fc.integer({ min: -1, max: 12 });
  const worth = ({ cells }) => cells.reduce((sum, id) => sum + (id === null ? 0 : 2 ** kit.tierOf(chains, id)), 0);

  it('neither makes nor loses worth, whatever is dragged where', () => {
    holds(grids, fc.array(fc.record({ from: cell, to: cell })), (grid, drops) => {
      const before = worth(grid);
      for (const drop of drops) {
        const foretold = kit.dropKind(grid, drop, chains);
        expect(kit.dropItem(grid, drop, chains)?.kind).toBe(foretold);
      }
      expect([worth(grid), Object.keys(grid.cells).length]).toEqual([before, 12]);
    });
  });

  it('offers one pair for exactly the items that can merge', () => {
    holds(grids, (grid) => {
      const pairs = kit.mergePairs(grid, chains);
      const mergeable = ['bun-1', 'tea-1', 'tea-2'].filter((id) => kit.cellsWith(grid, id).length > 1);
      expect(pairs.map(({ from }) => grid.cells[from]).sort((a, b) => a.localeCompare(b))).toEqual(mergeable);
      expect(pairs.every((pair) => kit.dropKind(grid, pair, chains) === 'merge')).toBe(true);
    });
  });

  it('takes all of an order or none', () => {
    holds(grids, (grid) => {
      const empty = kit.emptyCells(grid).length;
      const hasAll = kit.cellsWith(grid, 'tea-1').length >= 2 && grid.cells.includes('pot');
      expect(kit.takeFromGrid(grid, ['tea-1', 'pot', 'tea-1'])?.length).toBe(hasAll ? 3 : undefined);
      expect(kit.emptyCells(grid).length).toBe(empty + (hasAll ? 3 : 0));
    });
  });

  it('places items nearest first, until it is full', () => {
    const grid = kit.createGrid(2, 2, { 3: 'pot' });
    expect([1, 2, 3, 4].map(() => kit.placeItem(grid, 'tea-1', 3))).toEqual([1, 2, 0, undefined]);
    expect(() => kit.createGrid(2, 2, { 4: 'pot' })).toThrow('Cell 4 is outside');
  });

  it('finds the shortest way round, never across an edge', () => {
    const grid = kit.createGrid(3, 3, { 1: 'wall', 4: 'wall' });
    expect(kit.findPath(grid, 0, 2)).toEqual([0, 3, 6, 7, 8, 5, 2]);
    grid.cells[7] = 'wall';
    expect(kit.findPath(grid, 0, 2)).toBeUndefined();
  });
});

describe('orders', () => {
  it('accounts for every customer, and keeps to its slots', () => {
    holds(fc.array(fc.tuple(fc.nat(9000), fc.boolean())), (moves) => {
      const queue = kit.createOrders();
      for (const [ms, serves] of moves) {
        kit.runOrders(queue, ms, { slots: 3, everyMs: 2000, create: () => ({ patienceMs: 7000 }) });
        if (serves && queue.list.length > 0) kit.serveOrder(queue, 0);
        expect(queue.list.length).toBeLessThanOrEqual(3);
        expect(queue.list.every((order) => order.waitedMs < 7000)).toBe(true);
      }
      expect(queue.served + queue.missed + queue.list.length).toBe(queue.nextId - 1);
    });
  });

  it('lets a customer with no limit wait for ever, and shares nothing with the content table', () => {
    const [queue, wish] = [kit.createOrders(), { wants: ['tea'] }];
    kit.addOrder(queue, wish).wants.pop();
    expect(kit.runOrders(queue, 1e9)).toEqual({ arrived: [], left: [] });
    expect(wish.wants).toEqual(['tea']);
    expect(() => kit.serveOrder(queue, 1)).toThrow('no order at place 1');
  });
});

describe('waves and routes', () => {
  it('sends each enemy once and in order, even when the next wave is called early', () => {
    const wave = [
      { kind: 'rat', count: 3, everyMs: 1000 },
      { kind: 'boss', count: 1, everyMs: 1, delayMs: 1500 },
    ];
    holds(fc.array(fc.nat(900), { maxLength: 8 }), (ticks) => {
      const waves = kit.createWaves();
      kit.startWave(waves, wave);
      const early = ticks.flatMap((ms) => kit.runWave(waves, ms));
      expect(early).toEqual(['rat', 'rat', 'boss', 'rat'].slice(0, early.length));
      kit.startWave(waves, wave);
      expect(kit.countItems([...early, ...kit.runWave(waves, 2000)])).toEqual({ rat: 6, boss: 2 });
    });
  });

  it('moves along a route no faster than asked, from its start to its end', () => {
    const routes = fc.array(fc.record({ x: fc.nat(5), y: fc.nat(5) }, { noNullPrototype: true }), { minLength: 1 });
    holds(routes, fc.nat(30), (route, travelled) => {
      const stride = kit.distance(kit.pointAlong(route, travelled), kit.pointAlong(route, travelled + 1));
      expect(stride).toBeLessThan(1.0001);
      expect([kit.pointAlong(route, -1), kit.pointAlong(route, kit.routeLength(route) + 0.01)]).toEqual([
        route[0],
        route.at(-1),
      ]);
    });
    expect(
      kit.pointAlong(
        [
          { x: 0, y: 0 },
          { x: 3, y: 4 },
          { x: 3, y: 9 },
        ],
        7,
      ),
    ).toEqual({ x: 3, y: 6 });
  });

  it('finds the nearest in range, and removes in place', () => {
    const things = [9, 2, 5].map((x) => ({ x, y: 0 }));
    expect([3, 1].map((range) => kit.nearest(things, { x: 0, y: 0 }, range)?.x)).toEqual([2, undefined]);
    expect(kit.removeWhere(things, ({ x }) => x > 4).map(({ x }) => x)).toEqual([9, 5]);
    expect(things).toEqual([{ x: 2, y: 0 }]);
  });
});

describe('decks, turns and fights', () => {
  it('never loses or copies a card', () => {
    const cards = 'aabbcdefghijkl'.split('');
    holds(randoms, fc.array(fc.nat(3)), (random, moves) => {
      const deck = kit.createDeck(cards, random);
      for (const move of moves) {
        if (move === 0) kit.discardHand(deck);
        else if (move === 1 || deck.hand.length === 0) kit.drawCards(deck, 6, random);
        else kit.playCard(deck, random.int(0, deck.hand.length - 1), move === 2 ? 'discard' : 'exhausted');
      }
      expect(
        Object.values(deck)
          .flat()
          .sort((a, b) => a.localeCompare(b)),
      ).toEqual(cards);
      expect(deck.hand.length).toBeLessThanOrEqual(10);
    });
  });

  it('shuffles the discards in when the pile runs out', () => {
    const deck = { draw: ['a'], hand: [], discard: ['b'], exhausted: ['c'] };
    expect(kit.drawCards(deck, 5, createRandom({ seed: 1 }))).toEqual(['a', 'b']);
  });

  it('counts a round when every side has moved', () => {
    const sides = ['red', 'blue'];
    const turns = kit.createTurns(sides);
    expect([1, 2, 3].map(() => `${kit.nextTurn(turns, sides)} ${turns.round}`)).toEqual(['blue 1', 'red 2', 'blue 2']);
  });

  it('spends block first, and keeps health and stacks within bounds', () => {
    const hero = { ...kit.createFighter(10, ['poison']), block: 4 };
    expect([
      kit.damage(hero, 1, { pierce: true }),
      kit.damage(hero, 6),
      kit.heal(hero, 9),
      kit.damage(hero, 99),
    ]).toEqual([1, 2, 3, 10]);
    expect([2, -5, 0].map((stacks) => kit.addStatus(hero, 'poison', stacks))).toEqual([0, 2, 0]);
  });

  it('makes maps where every stop is reached and leads on, and no ways cross', () => {
    const kinds = fc.array(fc.array(fc.constant('fight'), { minLength: 1, maxLength: 5 }), { minLength: 1 });
    holds(kinds, randoms, (rows, random) => {
      const map = kit.createRunMap(rows, random);
      map.rows.slice(1).forEach((below, row) => {
        const links = map.rows[row].flatMap((stop) => stop.next);
        expect(links).toEqual(links.toSorted((a, b) => a - b));
        expect([...new Set(links)]).toEqual([...below.keys()]);
      });
      while (kit.nextStops(map).length > 0) kit.travelTo(map, random.pick(kit.nextStops(map)));
      expect(map.path).toHaveLength(rows.length);
      expect(() => kit.travelTo(map, 0)).toThrow('No way leads');
    });
  });
});
