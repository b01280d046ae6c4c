import { clock, usd } from '../output/text.js';
import { nextRequest, spentUsd, variantName, type Evaluation } from './evaluation.js';
import { figuresOf, type Figures } from './figures.js';
import { checkLimits, limitsOf } from './thresholds.js';

export function reportOf(evaluation: Evaluation, budgetUsd: number) {
  const { briefs, trials, runBudgetUsd } = evaluation;
  const hasChanges = briefs.some(({ changes }) => changes.length > 0);
  const limits = limitsOf(evaluation.required);

  const variants = evaluation.variants.map((variant, index) => {
    const own = trials.filter((trial) => trial.variant === index);
    const figures = {
      games: figuresOf(own.flatMap(({ runs }) => runs.slice(0, 1))),
      changes: hasChanges ? figuresOf(own.flatMap(({ runs }) => runs.slice(1))) : undefined,
    };
    return { name: variantName(variant), ...variant, ...figures, thresholds: checkLimits(limits, figures) };
  });
  const games = trials
    .filter(({ runs }) => runs.length > 0)
    .map(({ brief, variant, repeat, gameId, runs }) => {
      const { name, text, changes } = briefs[brief]!;
      const requests = [text, ...changes];
      const described = runs.map((run, step) => ({ request: requests[step]!, ...run }));
      return { brief: name, variant: variants[variant]!.name, repeat, gameId, runs: described };
    });

  const unfinished = trials.filter((trial) => nextRequest(evaluation, trial) !== undefined).length;
  const allMet = variants.every(({ thresholds }) => thresholds.every(({ met }) => met));
  const status: 'unfinished' | 'met' | 'missed' = unfinished > 0 ? 'unfinished' : allMet ? 'met' : 'missed';
  return {
    status,
    planned: trials.length,
    unfinished,
    budgetUsd,
    runBudgetUsd,
    spentUsd: spentUsd(evaluation),
    variants,
    games,
  };
}
export type Report = ReturnType<typeof reportOf>;

const shown = (value: number | null, format: (value: number) => string) => (value === null ? '-' : format(value));
const percent = (share: number) => `${Math.round(share * 100)}%`;
const rounded = (value: number) => String(Number(value.toPrecision(3)));

const ROWS: Record<string, (figures: Figures) => string> = {
  Delivered: ({ delivered, runs, deliveryRate }) =>
    shown(deliveryRate, (rate) => `${delivered}/${runs}, ${percent(rate)}`),
  '95% interval': ({ deliveryInterval }) => deliveryInterval?.map(percent).join(' to ') ?? '-',
  'Passed at the first try': ({ firstTryRate }) => shown(firstTryRate, percent),
  'Requirements met': ({ requirementsRate: rate, requirements }) =>
    shown(rate, (share) => `${percent(share)}, ${requirements.unchecked} unchecked`),
  'Rounds, median': ({ medianRounds }) => shown(medianRounds, rounded),
  'Repairs, mean': ({ meanRepairs }) => shown(meanRepairs, rounded),
  Stops: ({ stops }) =>
    Object.entries(stops)
      .map(([reason, count]) => `${reason} ${count}`)
      .join(', ') || 'none',
  'Tokens in / out': ({ tokens }) => `${tokens.input.toLocaleString('en')} / ${tokens.output.toLocaleString('en')}`,
  'Read from cache': ({ cacheShare }) => shown(cacheShare, percent),
  'Cost for each delivered': ({ costPerDeliveredUsd }) => shown(costPerDeliveredUsd, usd),
  'Time, median': ({ medianSeconds }) => shown(medianSeconds, (seconds) => clock(seconds * 1000)),
  'Looks (L3), mean': ({ meanLooks }) => shown(meanLooks, (score) => `${rounded(score)} of 10`),
};

/** The tables that the terminal and the page share: a heading row, then a row for each figure. */
export function tablesOf({ variants }: Report): string[][][] {
  const names = variants.map(({ name }) => name);
  const tableOf = (title: string, columns: (Figures | undefined)[]) =>
    columns.every((figures) => figures !== undefined)
      ? [[[title, ...names], ...Object.entries(ROWS).map(([label, cell]) => [label, ...columns.map(cell)])]]
      : [];
  const thresholds = variants[0]!.thresholds.map(({ name, target }, row) => [
    `${name}, ${target}`,
    ...variants.map(({ thresholds: own }) => `${own[row]!.met ? '✓' : '✗'} ${shown(own[row]!.value, rounded)}`),
  ]);
  return [
    ...tableOf(
      'New games',
      variants.map(({ games }) => games),
    ),
    ...tableOf(
      'Changes',
      variants.map(({ changes }) => changes),
    ),
    [['Thresholds', ...names], ...thresholds],
  ];
}

export function headlineOf({ status, planned, unfinished, spentUsd: spent, budgetUsd }: Report): string {
  const verdict = {
    met: 'Go: every threshold is met.',
    missed: 'No go: a threshold is missed.',
    unfinished: `Unfinished: ${planned - unfinished} of ${planned} games are done.`,
  }[status];
  return `${verdict} Spent ${usd(spent)} of ${usd(budgetUsd)}.`;
}
