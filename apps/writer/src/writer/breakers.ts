import { type Middleware, roundSignature, stepsBreaker, stuckBreaker } from '@ninegate/agent';
import { findingsOf } from '../verdicts/findings.js';
import type { Desk } from './desk.js';

const SAME_FINDINGS =
  'The same findings have outlived several repairs. Read the code that they name and try another cause. ' +
  'If the spec is wrong, dispute it; if only L2 findings are left and you cannot mend them, finish and say so.';
const UNDONE_EDITS =
  'Your edits keep bringing the files back to a state that they had before. Try a different approach.';

/** The steps and stuck breakers, told what progress means for a game. They follow the check of the round's edits. */
export function writerBreakers({ hosted, project, referee, maxRounds }: Desk): Middleware[] {
  return [
    stepsBreaker({
      maxRounds,
      maxRepairs: hosted.facts.policy.repairsPerSystem,
      failedRepairs: () => referee.round.unmended,
    }),
    stuckBreaker({
      key: 'findings',
      nudge: SAME_FINDINGS,
      signature() {
        const findings = referee.round.verdict ? findingsOf(referee.round.verdict) : [];
        return findings.length > 0
          ? JSON.stringify(findings.map(({ gate, file, message }) => [gate, file, message]))
          : undefined;
      },
    }),
    stuckBreaker({
      key: 'files',
      nudge: UNDONE_EDITS,
      signature: () => referee.editedSnapshot(),
    }),
    stuckBreaker({
      key: 'calls',
      // The same call on changed files, such as another verify, is new work.
      signature: async (_context, round) => `${await project.snapshot()} ${roundSignature(round)}`,
    }),
    {
      reasoning(_context, next) {
        referee.round = { unmended: [] };
        return next();
      },
    },
  ];
}
