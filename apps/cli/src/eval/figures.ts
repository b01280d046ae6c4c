import type { StopReason } from '@ninegate/contracts';
import { sum, type Measured } from './evaluation.js';

const Z_95 = 1.959964;

/** Wilson's 95% interval, which stays honest with few trials and at rates near 0 or 1. */
export function wilson(successes: number, trials: number): [low: number, high: number] {
  const square = Z_95 ** 2;
  const spread = Z_95 * Math.sqrt((successes * (trials - successes)) / trials + square / 4);
  const bound = (sign: number) => (successes + square / 2 + sign * spread) / (trials + square);
  return [successes === 0 ? 0 : bound(-1), successes === trials ? 1 : bound(1)];
}

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return sorted.length > 0 ? (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2 : null;
}

/** Null stands for a figure that nothing was measured for. */
export function figuresOf(runs: Measured[]) {
  const total = (pick: (run: Measured) => number, over = runs) => sum(over.map(pick));
  const delivered = runs.filter(({ status }) => status === 'delivered');
  const [met, unmet, unchecked] = (['met', 'unmet', 'unchecked'] as const).map((status) =>
    total(({ requirements }) => requirements[status], delivered),
  ) as [number, number, number];
  const input = total(({ tokens }) => tokens.input + tokens.cacheRead + tokens.cacheWrite);
  const costUsd = total((run) => run.costUsd);
  const looks = runs.flatMap((run) => run.looks ?? []);
  const stops: Partial<Record<StopReason, number>> = {};
  for (const { reason } of runs) if (reason) stops[reason] = (stops[reason] ?? 0) + 1;

  return {
    runs: runs.length,
    delivered: delivered.length,
    deliveryRate: ratio(delivered.length, runs.length),
    deliveryInterval: runs.length > 0 ? wilson(delivered.length, runs.length) : null,
    firstTryRate: ratio(runs.filter((run) => run.passedFirstTry).length, runs.length),
    requirements: { met, unmet, unchecked },
    requirementsRate: ratio(met, met + unmet),
    // Of deliveries alone: a run that gives up at once would flatter these.
    medianRounds: median(delivered.map((run) => run.rounds)),
    medianSeconds: median(delivered.map((run) => run.seconds)),
    meanRepairs: ratio(
      total((run) => run.repairs),
      runs.length,
    ),
    stops,
    tokens: { input, output: total(({ tokens }) => tokens.output) },
    cacheShare: ratio(
      total(({ tokens }) => tokens.cacheRead),
      input,
    ),
    costUsd,
    costPerDeliveredUsd: ratio(costUsd, delivered.length),
    meanLooks: ratio(sum(looks), looks.length),
  };
}
export type Figures = ReturnType<typeof figuresOf>;
