import type { GatewayClient } from '@ninegate/client';
import { Failure } from '../failure.js';
import { admit, nextRequest, save, type Evaluation, type Measured, type Trial } from './evaluation.js';
import { measure } from './measure.js';

export interface Runner {
  client: GatewayClient;
  dir: string;
  budgetUsd: number;
  parallel: number;
  signal: AbortSignal;
  onMeasured(trial: Trial): void;
}

/**
 * A run that got no reply points to a wrong key or an outage, and the rest would end the same way. Only when it recurs
 * on a model that has replied to others is it the model's own failure.
 */
function isSetUpFault({ trials }: Evaluation, trial: Trial, run: Measured): boolean {
  if (run.tokens.output > 0 || run.reason === 'cancelled') return false;
  return (
    trial.discarded.length === 0 || !trials.some(({ variant, runs }) => variant === trial.variant && runs.length > 0)
  );
}

async function advance(evaluation: Evaluation, trial: Trial, runner: Runner): Promise<void> {
  const { client, dir, signal } = runner;
  const underWay = trial.underWay!;
  if (!underWay.runId) {
    save(dir, evaluation);
    const options = { ...evaluation.variants[trial.variant], budgetUsd: evaluation.runBudgetUsd, unattended: true };
    const body = {
      text: nextRequest(evaluation, trial),
      gameId: trial.runs.length > 0 ? trial.gameId : undefined,
      options,
    };
    const started = await client.startRun({ body }, { idempotencyKey: underWay.key, signal });
    underWay.runId = started.runId;
    trial.gameId = started.gameId;
    save(dir, evaluation);
  }

  const run = await measure(client, underWay.runId, dir, signal);
  const isCounted = !isSetUpFault(evaluation, trial, run);
  (isCounted ? trial.runs : trial.discarded).push(run);
  trial.underWay = undefined;
  save(dir, evaluation);
  if (!isCounted) {
    throw new Failure(
      `The model never replied, so that run is not counted. \`ninegate doctor\` may say why.\n${run.message}`,
    );
  }
  runner.onMeasured(trial);
}

/** Ends when all is done or the budget has no room for another run. After a fault, it first sees the others out. */
export async function carryOut(evaluation: Evaluation, runner: Runner): Promise<void> {
  const working = new Map<Trial, Promise<void>>();
  const faults: unknown[] = [];
  for (;;) {
    const open = evaluation.trials.filter(
      (trial) => !working.has(trial) && nextRequest(evaluation, trial) !== undefined,
    );
    // Runs that were left under way are spending already, so they come first.
    for (const trial of open.toSorted((a, b) => Number(!a.underWay) - Number(!b.underWay))) {
      if (faults.length > 0 || working.size >= runner.parallel || !admit(evaluation, trial, runner.budgetUsd)) break;
      const work = advance(evaluation, trial, runner).catch((error: unknown) => void faults.push(error));
      working.set(
        trial,
        work.finally(() => working.delete(trial)),
      );
    }
    if (working.size === 0) break;
    await Promise.race(working.values());
  }
  if (faults.length > 0) throw faults[0];
}
