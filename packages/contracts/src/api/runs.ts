import { z } from 'zod';
import { Hash, Id } from '../primitives.js';
import { Answer, Attachment, BRIEF_MAX_CHARS, Phase, RunOptions, RunRequest, RunResult, RunStatus } from '../run.js';
import { StreamQuery } from './agent-service.js';
import { VerdictView } from './games.js';
import { API_LIMITS, EVENT_STREAM, Flag, pageSize, type Route } from './route.js';

export const RunView = z
  .object({
    runId: Id,
    gameId: Id,
    sessionId: Id,
    firstRunId: Id.optional().describe('On a resumed run: the run that began the work which it carries on'),
    status: RunStatus,
    phase: Phase,
    text: z.string().describe('The brief or the change that was asked for. Listings give its first 500 characters'),
    attachments: z.array(Attachment),
    options: RunOptions.omit({ instructions: true }).describe('As policy has capped them'),
    rounds: z.int(),
    costUsd: z.number(),
    result: RunResult.optional().describe('Once the run waits or has ended'),
    createdAt: z.iso.datetime(),
    endedAt: z.iso.datetime().optional(),
  })
  .meta({ id: 'Run' });
export type RunView = z.infer<typeof RunView>;

export const TraceRecord = z
  .object({
    traceId: z.string(),
    step: z.int(),
    cost: z.number().describe('US dollars'),
    verdict: z.object({ mode: z.string(), passed: z.boolean(), verdictHash: Hash }).nullable(),
    ts: z.iso.datetime(),
    ext: z.object({
      agent: z.string(),
      reasoning: z.string(),
      action: z.array(z.object({ tool: z.string(), input: z.string() })),
      observation: z.array(z.object({ tool: z.string(), output: z.string(), state: z.string() })),
    }),
  })
  .meta({ id: 'TraceRecord' });
export type TraceRecord = z.infer<typeof TraceRecord>;

export const RUN_ROUTES = {
  uploadAttachment: {
    method: 'POST',
    path: '/attachments',
    summary: 'Store a document, picture, sound or font, to be named in a brief',
    scope: 'write',
    query: z.object({ name: Attachment.shape.name }),
    body: { mediaType: 'application/octet-stream' },
    maxBytes: API_LIMITS.attachmentBytes,
    status: 201,
    response: Attachment,
  },
  startRun: {
    method: 'POST',
    path: '/runs',
    summary: 'Make a game, or change the one that `gameId` names, in a session of its own',
    scope: 'write',
    body: z.strictObject({
      text: z.string().max(BRIEF_MAX_CHARS).default(''),
      gameId: Id.optional(),
      attachments: RunRequest.shape.attachments,
      options: RunOptions.strict().default({}),
    }),
    status: 201,
    response: RunView,
  },
  listRuns: {
    method: 'GET',
    path: '/runs',
    summary: "List the user's runs, or one game's, newest first",
    scope: 'read',
    query: z.object({
      gameId: Id.optional(),
      active: Flag.describe('Only those that have not ended'),
      limit: pageSize(50, 200),
      after: z.string().max(100).optional().describe('The `next` of the page before'),
    }),
    response: z.object({ runs: z.array(RunView), next: z.string().nullable() }),
  },
  getRun: { method: 'GET', path: '/runs/{runId}', summary: 'A run and its result', scope: 'read', response: RunView },
  streamRun: {
    method: 'GET',
    path: '/runs/{runId}/stream',
    summary: "One run's events from its start. The stream closes after `REPLY_END`",
    scope: 'read',
    query: StreamQuery,
    response: EVENT_STREAM,
  },
  answerRun: {
    method: 'POST',
    path: '/runs/{runId}/answer',
    summary: 'Answer the question, or rule on the approval, that a run waits for',
    scope: 'write',
    body: Answer.extend({
      toolCallId: z.string().max(200).optional().describe('409 unless it is still this question'),
    }),
    response: RunView,
  },
  messageRun: {
    method: 'POST',
    path: '/runs/{runId}/messages',
    summary: 'Send a message to the agent while it works',
    scope: 'write',
    body: z.object({ text: z.string().trim().min(1).max(20_000) }),
    status: 202,
    response: RunView,
  },
  cancelRun: {
    method: 'POST',
    path: '/runs/{runId}/cancel',
    summary: 'Stop a run. Its work is kept',
    scope: 'write',
    status: 202,
    response: RunView,
  },
  resumeRun: {
    method: 'POST',
    path: '/runs/{runId}/resume',
    summary: 'Carry on from a stopped or failed run with a new allowance. Returns the run to follow',
    scope: 'write',
    body: z.strictObject({
      text: z.string().max(20_000).default('').describe('A word for the agent as it goes on'),
      options: RunOptions.strict().default({}).describe("Over the stopped run's own"),
    }),
    status: 201,
    response: RunView,
  },
  getTrace: {
    method: 'GET',
    path: '/runs/{runId}/trace',
    summary: 'A record for each step: reasoning, action, observation, cost and verdict',
    scope: 'read',
    response: z.object({ records: z.array(TraceRecord) }),
  },
  getRunVerdict: {
    method: 'GET',
    path: '/runs/{runId}/verdicts/{hash}',
    summary: 'The whole of a verdict that a `verdict` event named',
    scope: 'read',
    response: VerdictView,
  },
} as const satisfies Record<string, Route>;
