import { z } from 'zod';
import { PlaySpec } from './play-spec.js';
import { PermissionMode } from './policy.js';
import { Hash, Id } from './primitives.js';
import { ProjectPath } from './project.js';

export const Phase = z.enum(['studio', 'writer']);
export type Phase = z.infer<typeof Phase>;

export const EndStatus = z.enum(['delivered', 'stopped', 'failed']);
export type EndStatus = z.infer<typeof EndStatus>;

export const RunStatus = z.enum(['queued', 'running', 'waiting', ...EndStatus.options]);
export type RunStatus = z.infer<typeof RunStatus>;

export const hasEnded = (status: RunStatus): status is EndStatus => EndStatus.safeParse(status).success;

export const StopReason = z.enum(['steps', 'budget', 'stuck', 'unmet', 'timeout', 'cancelled', 'provider', 'internal']);
export type StopReason = z.infer<typeof StopReason>;

/** A document or a picture that came with a brief. */
export const Attachment = z.object({ name: z.string().min(1).max(200), mediaType: z.string().max(100), hash: Hash });
export type Attachment = z.infer<typeof Attachment>;

/** What a caller may set for one run. Policy caps each of them. */
export const RunOptions = z
  .object({
    budgetUsd: z.number().positive().max(10_000).optional(),
    /** Nobody is there to ask: the studio takes its own defaults, and whatever needs the creator's word is refused. */
    unattended: z.boolean().optional(),
    approveDesign: z.boolean().optional(),
    maxRounds: z.int().positive().optional(),
    team: z.boolean().optional(),
    /** One of the models that the server has configured, for every role. */
    model: z.string().max(100).optional(),
    permissionMode: PermissionMode.optional(),
    /** Added to the agents' own prompts, never in their place. */
    instructions: z.string().max(20_000).optional(),
    /** Replays a recording that ships with the services, and calls no model. The brief is the recording's own. */
    recording: z.enum(['goose-gym']).optional(),
  })
  .meta({ id: 'RunOptions' });
export type RunOptions = z.infer<typeof RunOptions>;

export const BRIEF_MAX_CHARS = 200_000;
export const BRIEF_MAX_ATTACHMENTS = 50;

export const RunRequest = z.object({
  text: z.string().max(BRIEF_MAX_CHARS),
  attachments: z.array(Attachment).max(BRIEF_MAX_ATTACHMENTS).default([]),
  options: RunOptions.default({}),
});
export type RunRequest = z.infer<typeof RunRequest>;

/** What a waiting run waits for. A `question` takes text; an `approval` takes yes or no, and perhaps a remark. */
export const Question = z
  .object({
    kind: z.enum(['question', 'approval']),
    toolCallId: z.string(),
    text: z.string(),
    choices: z.array(z.string()).default([]),
  })
  .meta({ id: 'Question' });
export type Question = z.infer<typeof Question>;

export const Answer = z.object({ approved: z.boolean().optional(), text: z.string().max(20_000).default('') });
export type Answer = z.infer<typeof Answer>;

export const RequirementCounts = z.object({ met: z.int(), unmet: z.int(), unchecked: z.int() });
export type RequirementCounts = z.infer<typeof RequirementCounts>;

export function countRequirements(results: readonly { status: keyof RequirementCounts }[]): RequirementCounts {
  const counts = { met: 0, unmet: 0, unchecked: 0 };
  for (const { status } of results) counts[status] += 1;
  return counts;
}

/** L3: a vision model's opinion of the screenshots. It never blocks. */
export const LooksScore = z.object({ score: z.number().min(0).max(10), remarks: z.array(z.string()) });
export type LooksScore = z.infer<typeof LooksScore>;

/** A snapshot that passed L1, with all that a version needs. `bundleHash` names the manifest of the playable files. */
export const VersionContent = z.object({
  snapshotHash: Hash,
  verdictHash: Hash,
  bundleHash: Hash,
  coverHash: Hash.optional(),
  entry: ProjectPath,
  buildProfile: z.string(),
  dependencyLock: z.record(z.string(), z.string()),
  requirements: RequirementCounts,
  looks: LooksScore.optional(),
});
export type VersionContent = z.infer<typeof VersionContent>;

export const RunResult = z
  .object({
    gameId: Id,
    runId: Id,
    status: z.enum(['waiting', ...EndStatus.options]),
    reason: StopReason.optional(),
    /** For a person: what was made, or why it stopped. */
    message: z.string().optional(),
    version: z.int().optional(),
    /** Added by the gateway, which alone knows where games are served. */
    playUrl: z.string().optional(),
    rounds: z.int(),
    costUsd: z.number(),
    requirements: RequirementCounts,
    question: Question.optional(),
  })
  .meta({ id: 'RunResult' });
export type RunResult = z.infer<typeof RunResult>;

/** The studio's conclusion, handed to the writer as data. */
export const Design = z.object({
  title: z.string().min(1).max(100),
  language: z.enum(['zh', 'en']).optional(),
  /** For a new game. */
  template: z.string().optional(),
  /** What the writer is to do. */
  summary: z.string(),
  /** New or rewritten documents, by their path in the project. */
  documents: z.record(ProjectPath, z.string()),
  spec: PlaySpec,
  /** Counts the studio's rulings on disputes. */
  revision: z.int().positive(),
  /** The last ruling. */
  ruling: z.string().optional(),
});
export type Design = z.infer<typeof Design>;

/** The writer's case against a scenario. */
export const Dispute = z.object({ scenario: z.string(), reason: z.string() });
export type Dispute = z.infer<typeof Dispute>;
