import { Failure } from '../failure.js';
import type { Figures } from './figures.js';

interface Threshold {
  of: 'games' | 'changes';
  bound: 'at least' | 'at most';
  /** The greatest value that makes sense, so that 90 is not taken for a share. */
  scale: number;
  usual?: number;
  read(figures: Figures): number | null | undefined;
}

const share = { bound: 'at least', scale: 1 } as const;
const ceiling = { bound: 'at most', scale: Infinity } as const;

const THRESHOLDS = new Map<string, Threshold>([
  ['delivery', { of: 'games', ...share, usual: 0.9, read: (each) => each.deliveryRate }],
  ['delivery-low', { of: 'games', ...share, read: (each) => each.deliveryInterval?.[0] }],
  ['first-try', { of: 'games', ...share, read: (each) => each.firstTryRate }],
  ['requirements', { of: 'games', ...share, usual: 0.9, read: (each) => each.requirementsRate }],
  ['rounds', { of: 'games', ...ceiling, usual: 20, read: (each) => each.medianRounds }],
  ['cost', { of: 'games', ...ceiling, usual: 0.5, read: (each) => each.costPerDeliveredUsd }],
  ['seconds', { of: 'games', ...ceiling, read: (each) => each.medianSeconds }],
  ['looks', { of: 'games', bound: 'at least', scale: 10, read: (each) => each.meanLooks }],
  ['change-delivery', { of: 'changes', ...share, usual: 0.9, read: (each) => each.deliveryRate }],
  ['change-cost', { of: 'changes', ...ceiling, read: (each) => each.costPerDeliveredUsd }],
]);

export type Limits = Map<string, number>;

/** The usual limits, changed by each `name=value` in turn. */
export function limitsOf(required: string[]): Limits {
  const limits: Limits = new Map();
  for (const [name, { usual }] of THRESHOLDS) if (usual !== undefined) limits.set(name, usual);
  for (const text of required) {
    const [, name = '', value = ''] = /^([a-z-]+)=(none|\d*\.?\d+)$/.exec(text) ?? [];
    const scale = THRESHOLDS.get(name)?.scale;
    if (!scale)
      throw new Failure(`--require takes NAME=NUMBER or NAME=none. The names: ${[...THRESHOLDS.keys()].join(', ')}.`);
    if (Number(value) > scale) throw new Failure(`--require ${name} takes a number from 0 to ${scale}.`);
    if (value === 'none') limits.delete(name);
    else limits.set(name, Number(value));
  }
  return limits;
}

/** A figure that could not be measured misses its threshold. `changes` is absent when the suite asks for none. */
export function checkLimits(limits: Limits, figures: { games: Figures; changes?: Figures }) {
  return [...limits].flatMap(([name, limit]) => {
    const threshold = THRESHOLDS.get(name)!;
    const group = figures[threshold.of];
    if (!group) return [];
    const value = threshold.read(group) ?? null;
    const met = value !== null && (threshold.bound === 'at least' ? value >= limit : value <= limit);
    return [{ name, value, target: `${threshold.bound} ${limit}`, met }];
  });
}
