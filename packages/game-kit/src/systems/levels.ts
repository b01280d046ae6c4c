import { requireAmount, requirePositive } from './checks.js';

export interface Progress {
  level: number;
  /** Within this level. */
  xp: number;
}

/** The experience that each level takes to leave, from level 1. After the last comes the top level. */
export type LevelCurve = readonly number[];

export const createProgress = (): Progress => ({ level: 1, xp: 0 });

/** Returns each level reached, in order. */
export function gainXp(progress: Progress, xp: number, curve: LevelCurve): number[] {
  requireAmount('The experience for gainXp', xp);
  const reached: number[] = [];
  progress.xp += xp;
  for (let needed; (needed = curve[progress.level - 1]) !== undefined && progress.xp >= needed;) {
    requirePositive('A step of the level curve', needed);
    progress.xp -= needed;
    reached.push(++progress.level);
  }
  return reached;
}

/** From 0 to 1, for a bar. The top level is full. */
export function levelShare({ level, xp }: Progress, curve: LevelCurve): number {
  const needed = curve[level - 1];
  return needed ? Math.min(1, xp / needed) : 1;
}
