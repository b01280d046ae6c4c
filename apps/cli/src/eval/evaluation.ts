import path from 'node:path';
import { BilledTokens, EndStatus, Id, newId, RequirementCounts, StopReason } from '@ninegate/contracts';
import { z } from 'zod';
import { Failure } from '../failure.js';
import { readIfPresent } from '../folders/files.js';
import { decodeText } from '../folders/text-file.js';
import { writePrivateFile } from '../launcher/remembered.js';

const SuiteBrief = z.object({ name: z.string(), text: z.string(), changes: z.array(z.string()) });
export type SuiteBrief = z.infer<typeof SuiteBrief>;

/** With no model, each role goes where the server's policy routes it. */
const Variant = z.object({ model: z.string().optional(), team: z.boolean() });
type Variant = z.infer<typeof Variant>;

const Measured = z.object({
  runId: Id,
  status: EndStatus,
  reason: StopReason.optional(),
  message: z.string().optional(),
  title: z.string().optional(),
  playUrl: z.string().optional(),
  requirements: RequirementCounts,
  rounds: z.int(),
  passedFirstTry: z.boolean(),
  repairs: z.int(),
  tokens: BilledTokens,
  costUsd: z.number(),
  /** The most that calls of unknown charge can add. */
  pendingUsd: z.number(),
  seconds: z.number(),
  looks: z.number().optional(),
  /** Relative to the evaluation's folder. */
  pictures: z.array(z.string()),
});
export type Measured = z.infer<typeof Measured>;

/** One game: its first run, then a run for each change for as long as they are delivered. */
const Trial = z.object({
  brief: z.int(),
  variant: z.int(),
  repeat: z.int(),
  gameId: Id.optional(),
  runs: z.array(Measured),
  /** Runs that count towards the budget alone. */
  discarded: z.array(Measured),
  /** The next run, from before it is asked for. Asking again with the same key starts no second one. */
  underWay: z.object({ key: z.string(), runId: Id.optional() }).optional(),
});
export type Trial = z.infer<typeof Trial>;

const Evaluation = z.object({
  format: z.literal(1),
  briefs: z.array(SuiteBrief),
  variants: z.array(Variant),
  runBudgetUsd: z.number(),
  /** Each as `--require` takes it. */
  required: z.array(z.string()),
  trials: z.array(Trial),
});
export type Evaluation = z.infer<typeof Evaluation>;

/** Variants are innermost, so that an evaluation that is cut short has tried them on the same briefs. */
export function plan(briefs: SuiteBrief[], variants: Variant[], repeats: number, runBudgetUsd: number): Evaluation {
  const trials = Array.from({ length: repeats }, (_, index) =>
    briefs.map((_brief, brief) =>
      variants.map((_variant, variant) => ({ brief, variant, repeat: index + 1, runs: [], discarded: [] })),
    ),
  ).flat(2);
  return { format: 1, briefs, variants, runBudgetUsd, required: [], trials };
}

export function nextRequest({ briefs }: Evaluation, { brief, runs }: Trial): string | undefined {
  if (runs.some(({ status }) => status !== 'delivered')) return undefined;
  const { text, changes } = briefs[brief]!;
  return [text, ...changes][runs.length];
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const spentUsd = ({ trials }: Evaluation): number =>
  sum(trials.flatMap(({ runs, discarded }) => [...runs, ...discarded]).map((run) => run.costUsd + run.pendingUsd));

/** Sets a whole run's budget aside for the trial, if the total has room. A smaller one would bias the result. */
export function admit(evaluation: Evaluation, trial: Trial, budgetUsd: number): boolean {
  if (trial.underWay) return true;
  const runs = evaluation.trials.filter(({ underWay }) => underWay).length + 1;
  if (Math.round((spentUsd(evaluation) + runs * evaluation.runBudgetUsd - budgetUsd) * 1e6) > 0) return false;
  trial.underWay = { key: newId() };
  return true;
}

export const variantName = ({ model, team }: Variant): string =>
  `${model ?? 'default model'}, ${team ? 'team' : 'alone'}`;

const stateFile = (dir: string) => path.join(dir, 'state.json');

export const save = (dir: string, evaluation: Evaluation): void =>
  writePrivateFile(stateFile(dir), JSON.stringify(evaluation));

export async function load(dir: string): Promise<Evaluation | undefined> {
  const bytes = await readIfPresent(stateFile(dir));
  try {
    return bytes && Evaluation.parse(JSON.parse(decodeText(bytes, stateFile(dir))));
  } catch (cause) {
    throw new Failure(`${stateFile(dir)} is not the state of an evaluation.`, { cause });
  }
}
