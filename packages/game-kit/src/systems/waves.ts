import { requireAmount, requirePositive } from './checks.js';

/** The groups of a wave run side by side, each from its own delay. */
export interface WaveGroup {
  kind: string;
  count: number;
  everyMs: number;
  delayMs?: number;
}

export type Wave = readonly WaveGroup[];

export interface Waves {
  /** From 1; 0 before the first. */
  number: number;
  /** Time since this wave began. */
  ms: number;
  /** What is still to come, soonest first. */
  pending: { kind: string; atMs: number }[];
}

export const createWaves = (): Waves => ({ number: 0, ms: 0, pending: [] });

/** Begins the next wave. Whatever the last one had still to send is kept. */
export function startWave(waves: Waves, wave: Wave): void {
  const earlier = waves.pending.map(({ kind, atMs }) => ({ kind, atMs: atMs - waves.ms }));
  const added = wave.flatMap(({ kind, count, everyMs, delayMs = 0 }) => {
    requireAmount(`The count of "${kind}" in a wave`, count);
    requirePositive(`The everyMs of "${kind}" in a wave`, everyMs);
    return Array.from({ length: count }, (_, index) => ({ kind, atMs: delayMs + index * everyMs }));
  });
  waves.pending = [...earlier, ...added].sort((a, b) => a.atMs - b.atMs);
  waves.number++;
  waves.ms = 0;
}

/** Returns the kinds to spawn now. */
export function runWave(waves: Waves, ms: number): string[] {
  requireAmount('The time for runWave', ms);
  if (waves.pending.length === 0) return [];
  waves.ms += ms;
  const later = waves.pending.findIndex(({ atMs }) => atMs > waves.ms);
  return waves.pending.splice(0, later < 0 ? Infinity : later).map(({ kind }) => kind);
}
