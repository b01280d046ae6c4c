import { z } from 'zod';
import { Hash, Id } from './primitives.js';
import { PlayerSave, Verdict, VerifyMode } from './verdict.js';

export const VERIFY_QUEUE = 'verify';

/** Every input of a verdict, apart from the gates' own version. */
export const VerifyInputs = z.object({
  gameId: Id,
  snapshotHash: Hash,
  mode: VerifyMode,
  seed: z.int(),
  previousSave: PlayerSave.optional(),
});
export type VerifyInputs = z.infer<typeof VerifyInputs>;

const SignedAddress = z.url({ protocol: /^(file|https?)$/ });

/** The verifier has no credentials: these two addresses are all that it can reach. */
export const VerifyJob = z.object({
  gameId: Id,
  /** For the log: the run that asked first, if a run did. */
  runId: Id.optional(),
  mode: VerifyMode,
  seed: z.int(),
  gateVersion: z.int(),
  projectUrl: SignedAddress,
  resultUrl: SignedAddress,
});
export type VerifyJob = z.infer<typeof VerifyJob>;

/** What travels with a project's files. A save can be large, so it stays out of Redis. */
export const ProjectNote = VerifyInputs.pick({ previousSave: true });
export type ProjectNote = z.infer<typeof ProjectNote>;

/** What travels with the screenshots and the bundle. */
export const ResultNote = z.object({
  playId: Id,
  busyMs: z.int().min(0).max(86_400_000),
  outcome: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('judged'), verdict: Verdict }),
    z.object({ kind: z.literal('cannot-judge'), reason: z.string() }),
  ]),
});
export type ResultNote = z.infer<typeof ResultNote>;
