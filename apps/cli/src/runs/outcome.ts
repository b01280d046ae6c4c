import type { RunResult, StopReason } from '@ninegate/contracts';
import { EXIT } from '../failure.js';
import { commandLine } from '../output/command-line.js';
import { table } from '../output/table.js';
import { paint } from '../output/terminal.js';
import { counted, oneLine, plain, shortId, usd } from '../output/text.js';
import { requirementsLine } from './run-progress.js';

const REASONS: Record<StopReason, string> = {
  steps: 'it used all its rounds',
  budget: 'it used its budget',
  stuck: 'it was making no progress',
  unmet: 'the game meets none of its requirements',
  timeout: 'it ran out of time',
  cancelled: 'it was cancelled',
  provider: 'the model provider failed',
  internal: 'a fault in Ninegate itself',
};

export const exitCodeOf = ({ status }: RunResult): number => (status === 'delivered' ? EXIT.ok : EXIT[status]);

function headline({ status, reason, version }: RunResult): string {
  const why = reason ? `: ${REASONS[reason]}` : '';
  if (status === 'delivered') return paint(['green', 'bold'], `Delivered version ${version}`);
  if (status === 'waiting') return paint(['yellow', 'bold'], 'Waiting for your answer');
  return status === 'stopped' ? paint(['yellow', 'bold'], `Stopped${why}`) : paint(['red', 'bold'], `Failed${why}`);
}

function nextSteps({ status, reason, gameId, runId, question }: RunResult): string[][] {
  const resume = (...options: string[]) => commandLine(['resume', shortId(runId), ...options].join(' '));
  if (status === 'delivered') {
    return [
      ['Change it', commandLine(`change ${shortId(gameId)} "..."`)],
      ['Source', commandLine(`pull ${shortId(gameId)}`)],
    ];
  }
  if (question?.kind === 'approval') {
    return [
      ['Approve', resume('--approve')],
      ['Refuse', resume('--reject --answer "..."')],
    ];
  }
  if (status === 'waiting') return [['Answer', resume('--answer "..."')]];
  return [
    ...(reason === 'provider' ? [['Check', commandLine('doctor')]] : []),
    ['Carry on', reason === 'budget' ? resume('--budget USD') : resume()],
  ];
}

export function describeResult(result: RunResult): string {
  const { question, message, playUrl, requirements } = result;
  const words = question ? [question.text, ...question.choices.map((choice) => `- ${choice}`)].join('\n') : message;
  const facts = [
    ...(playUrl ? [['Play', paint('cyan', oneLine(playUrl))]] : []),
    ...(result.version ? [['Requirements', requirementsLine(requirements)]] : []),
    ['Spent', `${usd(result.costUsd)} in ${counted(result.rounds, 'round')}`],
    ...nextSteps(result),
  ];
  return ['', headline(result), ...(words ? [plain(words)] : []), '', table(facts.map((row) => ['', ...row]))].join(
    '\n',
  );
}
