import { createBody, moveBody, tileAt, type Platform, type Point, type Terrain, type TileMap } from './kit/index.js';
import { T } from './tuning.js';

export const TICK_MS = 16;
export const HERO_SIZE = { x: 0.66, y: 0.9 };
/** A jump still counts this long before landing, or after leaving a ledge or wall. */
export const GRACE_MS = 110;
const KICK_MS = 160;
const FASTEST = { fall: 22, slide: 4 };
const PLATFORM_WIDTH = 2;

export const createHero = (tile: Point) => ({
  ...createBody(tile),
  facing: 1,
  /** The time left of a wish to jump, of footing to jump from, and of a push off a wall. */
  wishMs: 0,
  footingMs: 0,
  kickMs: 0,
  /** The side of the wall that is its footing, or 0 for the ground. */
  footing: 0,
  /** Whether it is rising from a jump, which letting go cuts short. */
  jumping: false,
});
export type Hero = ReturnType<typeof createHero>;

export interface Steering {
  direction: number;
  jump: boolean;
}

/** One tick of running and jumping. The audit searches with it too, so it changes only the hero. */
export function moveHero(
  hero: Hero,
  { direction, jump }: Steering,
  terrain: Terrain,
): 'jumped' | 'bounced' | undefined {
  let event: 'jumped' | 'bounced' | undefined;
  if (hero.ground || (hero.wall && T.wallJumpSpeed > 0))
    Object.assign(hero, { footingMs: GRACE_MS, footing: hero.ground ? 0 : hero.wall });
  if (hero.vy >= 0 && tileAt(terrain.map, hero) === 'b') {
    Object.assign(hero, { vy: -T.springSpeed, footingMs: 0, jumping: false });
    event = 'bounced';
  } else if (hero.wishMs > 0 && hero.footingMs > 0) {
    if (hero.footing) Object.assign(hero, { vx: -hero.footing * T.runSpeed, facing: -hero.footing, kickMs: KICK_MS });
    Object.assign(hero, {
      vy: -(hero.footing ? T.wallJumpSpeed : T.jumpSpeed),
      wishMs: 0,
      footingMs: 0,
      jumping: true,
    });
    event = 'jumped';
  }
  if (hero.kickMs === 0) {
    hero.vx += (direction * T.runSpeed - hero.vx) * (hero.ground ? 0.3 : 0.15);
    if (direction === 0 && Math.abs(hero.vx) < 0.05) hero.vx = 0;
    hero.facing = direction || hero.facing;
  }
  hero.jumping &&= hero.vy < 0;
  const gravity = T.gravity * (hero.jumping && !jump ? 2.2 : 1);
  hero.vy = Math.min(
    hero.vy + (gravity * TICK_MS) / 1000,
    hero.wall && T.wallJumpSpeed > 0 ? FASTEST.slide : FASTEST.fall,
  );
  moveBody(hero, HERO_SIZE, TICK_MS, terrain);
  for (const timer of ['wishMs', 'footingMs', 'kickMs'] as const) hero[timer] = Math.max(0, hero[timer] - TICK_MS);
  return event;
}

export const hasCrashed = (hero: Hero, map: TileMap): boolean =>
  hero.y > map.length + 1 || tileAt(map, { x: hero.x, y: hero.y - 0.2 }) === '^';

/** Where the platforms are at a time in the level. Each shuttles along its track, and they need no state. */
export function platformsAt(map: TileMap, ms: number): Platform[] {
  const shuttle = (length: number) => {
    const gone = length > 0 ? ((T.platformSpeed * ms) / 1000) % (length * 2) : 0;
    return {
      along: length - Math.abs(length - gone),
      speed: Math.sign(length) * (gone < length ? 1 : -1) * T.platformSpeed,
    };
  };
  return map.flatMap((row, y) =>
    [...row.matchAll(/=+|\|+/g)].flatMap(({ 0: run, index: x }) => {
      if (run[0] === '=') {
        const { along, speed } = shuttle(Math.max(0, run.length - PLATFORM_WIDTH));
        return { x: x + along, y, width: PLATFORM_WIDTH, vx: speed, vy: 0 };
      }
      if (map[y - 1]?.[x] === '|') return [];
      let length = 0;
      while (map[y + length + 1]?.[x] === '|') length++;
      const { along, speed } = shuttle(length);
      return { x, y: y + along, width: PLATFORM_WIDTH, vx: 0, vy: speed };
    }),
  );
}
