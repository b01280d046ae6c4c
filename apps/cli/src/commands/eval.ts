import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { GatewayClient } from '@ninegate/client';
import { load, plan, save, spentUsd, variantName, type Evaluation, type Trial } from '../eval/evaluation.js';
import { pageOf } from '../eval/page.js';
import { headlineOf, reportOf, tablesOf, type Report } from '../eval/report.js';
import { carryOut } from '../eval/runner.js';
import { readSuite } from '../eval/suite.js';
import { limitsOf } from '../eval/thresholds.js';
import { EXIT, Failure } from '../failure.js';
import { isEmptyFolder } from '../folders/files.js';
import { withGateway, type Gateway } from '../gateway.js';
import { interruption } from '../interruption.js';
import { isRunning } from '../launcher/membership.js';
import { exclusively } from '../lock.js';
import { commandLine } from '../output/command-line.js';
import { table } from '../output/table.js';
import { paint } from '../output/terminal.js';
import { counted, oneLine, plain, shellWord, usd } from '../output/text.js';
import { requireModel } from '../runs/brief.js';
import { NO_MODEL, type Context } from '../settings.js';

interface Flags {
  budget: number;
  runBudget?: number;
  models?: string;
  repeats?: number;
  team?: 'on' | 'off' | 'both';
  skipChanges?: boolean;
  require?: string[];
  parallel: number;
  out: string;
  resume?: boolean;
}

const TEAMS = { on: [true], off: [false], both: [true, false] };
const ENDINGS = {
  met: ['green', EXIT.ok],
  missed: ['red', EXIT.failed],
  unfinished: ['yellow', EXIT.stopped],
} as const;

async function begin(places: string[], flags: Flags): Promise<Evaluation> {
  const { out, budget, runBudget = Math.min(1.5, budget), repeats = 1, team = 'on' } = flags;
  if (await load(out))
    throw new Failure(`${out} holds an evaluation. Add --resume, or name another folder with --out.`);
  if (!(await isEmptyFolder(out))) throw new Failure(`${out} is not empty. Name another folder with --out.`);
  if (runBudget > budget) throw new Failure('--run-budget is more than --budget.');

  const briefs = (await readSuite(places)).map((brief) => (flags.skipChanges ? { ...brief, changes: [] } : brief));
  const models = new Set(flags.models?.split(',').map((name) => name.trim()) ?? [undefined]);
  const variants = [...models].flatMap((model) => TEAMS[team].map((hasTeam) => ({ model, team: hasTeam })));
  return plan(briefs, variants, repeats, runBudget);
}

async function resume(places: string[], { out }: Flags): Promise<Evaluation> {
  if (places.length > 0) throw new Failure('--resume keeps the briefs that the evaluation began with.');
  const evaluation = await load(out);
  if (!evaluation) throw new Failure(`${out} holds no evaluation to resume.`);
  return evaluation;
}

/** Before anything is spent on the others. */
async function requireModels(client: GatewayClient, wanted: string[]): Promise<void> {
  const [{ modelConfigured }, { models }] = await Promise.all([client.whoAmI(), client.listModels()]);
  if (!modelConfigured) throw new Failure(NO_MODEL);
  const unknown = wanted.filter((model) => !models.some(({ name }) => name === model)).join(', ');
  if (unknown) throw new Failure(`The gateway does not offer ${unknown}. Start it with that in NINEGATE_OTHER_MODELS.`);
}

function trialName({ briefs, variants }: Evaluation, trial: Trial, step: number): string {
  const what = step === 0 ? '' : `, change ${step}`;
  return oneLine(`${briefs[trial.brief]!.name} #${trial.repeat}${what} (${variantName(variants[trial.variant]!)})`);
}

async function work({ terminal }: Context, gateway: Gateway, evaluation: Evaluation, flags: Flags): Promise<void> {
  const { trials } = evaluation;
  function onMeasured(trial: Trial) {
    const { status, reason, rounds, costUsd } = trial.runs.at(-1)!;
    const ending = status === 'delivered' ? paint('green', status) : paint('yellow', `${status} (${reason})`);
    const name = trialName(evaluation, trial, trial.runs.length - 1);
    terminal.progress(`${name}: ${ending}, ${counted(rounds, 'round')}, ${usd(costUsd)}`);
  }
  terminal.progress(`${counted(trials.length, 'game')} planned, at most ${usd(evaluation.runBudgetUsd)} a run`);
  await terminal.showStatus(() => [
    `${trials.filter(({ runs }) => runs.length > 0).length}/${trials.length} games · ${usd(spentUsd(evaluation))} of ${usd(flags.budget)}`,
    ...trials.filter(({ underWay }) => underWay).map((trial) => trialName(evaluation, trial, trial.runs.length)),
  ]);
  const { out: dir, budget: budgetUsd, parallel } = flags;
  const runner = { client: gateway.client, dir, budgetUsd, parallel, signal: interruption(), onMeasured };
  await carryOut(evaluation, runner).finally(() => terminal.hideStatus());
}

async function writeReport(evaluation: Evaluation, { out, budget }: Flags): Promise<Report> {
  const report = reportOf(evaluation, budget);
  save(out, evaluation);
  await writeFile(path.join(out, 'report.json'), `${JSON.stringify(report, null, 2)}\n`);
  await writeFile(path.join(out, 'report.html'), pageOf(report));
  return report;
}

async function evaluate(context: Context, places: string[], flags: Flags): Promise<number> {
  const { env, terminal } = context;
  const evaluation = await (flags.resume ? resume : begin)(places, flags);
  evaluation.required.push(...(flags.require ?? []));
  limitsOf(evaluation.required);
  const again = (budget: string) => commandLine(`eval --resume --out ${shellWord(flags.out)} --budget ${budget}`);

  if (reportOf(evaluation, flags.budget).unfinished > 0) {
    requireModel(env);
    const models = [...new Set(evaluation.variants.flatMap(({ model }) => model ?? []))];
    if (!isRunning(env)) env.NINEGATE_OTHER_MODELS = [env.NINEGATE_OTHER_MODELS, ...models].filter(Boolean).join(',');
    await withGateway(context, async (gateway) => {
      await requireModels(gateway.client, models);
      await work(context, gateway, evaluation, flags).catch(async (error: unknown) => {
        await writeReport(evaluation, flags);
        const left = evaluation.trials.filter(({ underWay }) => underWay?.runId).length;
        if (left > 0) terminal.progress(`${counted(left, 'run')} will go on for as long as the gateway is up.`);
        terminal.progress(`To carry on: ${again(String(flags.budget))}`);
        throw error;
      });
    });
  }

  const report = await writeReport(evaluation, flags);
  const [colour, code] = ENDINGS[report.status];
  const lines = [
    ...tablesOf(report).map((rows) => `\n${plain(table(rows))}`),
    `\n${paint([colour, 'bold'], headlineOf(report))}`,
    ...(report.unfinished > 0 ? [`The budget has no room for another run. With a larger total: ${again('USD')}`] : []),
    `The games and their pictures: ${path.join(flags.out, 'report.html')}`,
  ];
  terminal.result(report, lines.join('\n'));
  return code;
}

/** Two commands on one folder would each spend the whole budget, so the second waits. */
export const run = (context: Context, places: string[], flags: Flags): Promise<number> =>
  exclusively(path.resolve(flags.out), () => evaluate(context, places, flags));
