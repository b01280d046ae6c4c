import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as kit from './index.js';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 4 });
const SIZE = { x: 0.7, y: 0.9 };
const row = fc
  .array(fc.constantFrom('.', '.', '.', '#'), { minLength: 6, maxLength: 6 })
  .map((tiles) => tiles.join(''));
const maps = fc.array(row, { minLength: 6, maxLength: 6 }).map((map) => kit.withTile(map, { x: 2, y: 2 }, '.'));

it('joins, finds and changes tiles', () => {
  const map = kit.joinMaps(['S', '##'], ['o', '', '#']);
  expect(map).toEqual(['..o', 'S..', '###']);
  expect(kit.findTiles(map, 'So')).toEqual([
    { x: 2, y: 0 },
    { x: 0, y: 1 },
  ]);
  expect([kit.tileAt(map, { x: 0.9, y: 1.9 }), kit.tileAt(map, { x: -0.1, y: 1 })]).toEqual(['S', ' ']);
  expect(kit.withTile(['a', 'b'], { x: 2, y: 1 }, '!')).toEqual(['a', 'b !']);
});

it('never lets a body into a wall, at any speed', () => {
  const speed = fc.double({ min: -400, max: 400, noNaN: true });
  holds(maps, fc.array(fc.record({ vx: speed, vy: speed })), (map, pushes) => {
    const body = kit.createBody({ x: 2, y: 2 });
    for (const push of pushes) {
      kit.moveBody(Object.assign(body, push), SIZE, 16, { map, solid: '#' });
      const corners = [-0.499, 0.499].flatMap((x) =>
        [-0.499, 0.499].map((y) => ({ x: body.x + x * SIZE.x, y: body.y + y * SIZE.y })),
      );
      expect(corners.map((corner) => kit.tileAt(map, corner))).not.toContain('#');
    }
  });
});

it('passes a ledge from below, and then stands on it', () => {
  const [body, terrain] = [kit.createBody({ x: 0, y: 2 }), { map: ['.', '-', '.'], solid: '#', ledge: '-' }];
  kit.moveBody(Object.assign(body, { vy: -3 }), SIZE, 1000, terrain);
  expect(body).toMatchObject({ y: -0.5, ground: false });
  kit.moveBody(Object.assign(body, { vy: 90 }), SIZE, 1000, terrain);
  expect(body).toMatchObject({ y: expect.closeTo(0.55), vy: 0, ground: true });
});

it.each([
  [2, 0],
  [0, 2],
  [0, -2],
])('rides a platform that moves by %d, %d', (vx, vy) => {
  const [body, platform] = [
    { ...kit.createBody({ x: 1, y: 0 }), y: 4.55 },
    { x: 1, y: 5, width: 2, vx, vy },
  ];
  for (let tick = 0; tick < 50; tick++) {
    Object.assign(platform, { x: platform.x + vx * 0.02, y: platform.y + vy * 0.02 });
    kit.moveBody(Object.assign(body, { vy: 1 }), SIZE, 20, { map: ['........'], solid: '#', platforms: [platform] });
    expect(body.ground).toBe(true);
  }
  expect(body).toMatchObject({ x: expect.closeTo(1.5 + vx), y: expect.closeTo(4.55 + vy) });
});

it('solves a maze as shortly as the path finder does, and says when it gave up', () => {
  holds(maps, (map) => {
    const search = {
      start: { x: 2, y: 2 },
      moves: kit.DIRECTIONS,
      next: (place, move) =>
        [kit.stepFrom(place, move)].find((to) => kit.tileAt(map, to) === '.' || kit.samePlace(to, { x: 5, y: 5 })),
      key: JSON.stringify,
      until: (place) => kit.samePlace(place, { x: 5, y: 5 }),
    };
    const path = kit.findPath(kit.createGrid(6, 6), 14, 35, (cell) => map.join('')[cell] === '.');
    const { moves, gaveUp } = kit.solve(search);
    expect([moves?.length, gaveUp]).toEqual([path && path.length - 1, false]);
    expect(moves?.reduce(kit.stepFrom, search.start)).toEqual(path && { x: 5, y: 5 });
    expect(kit.solve({ ...search, limit: 0 })).toEqual({ gaveUp: true });
  });
});

it('keeps the best of each level, and opens the next', () => {
  const records = [];
  const results = [
    [2, 30],
    [1, 40],
    [1, 20],
    [3, 25],
  ].map(([stars, best]) => kit.recordLevel(records, 0, { stars, best }));
  expect([results, records]).toEqual([[true, false, true, true], [{ stars: 3, best: 20 }]]);
  expect([kit.isLevelOpen(records, 1), kit.isLevelOpen(records, 2), kit.totalStars(records)]).toEqual([true, false, 3]);
});
