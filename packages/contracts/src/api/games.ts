import { z } from 'zod';
import { Id } from '../primitives.js';
import { Credits, PROJECT_LIMITS, ProjectPath, SourceProject, Tunables } from '../project.js';
import { LooksScore, RequirementCounts, RunStatus } from '../run.js';
import { Verdict } from '../verdict.js';
import { API_LIMITS, Flag, Ordinal, pageSize, type Route } from './route.js';

const Title = z.string().trim().min(1).max(100);
const Note = z.string().max(2000);

export const GameView = z
  .object({
    gameId: Id,
    userId: z.string(),
    title: z.string(),
    version: z
      .int()
      .optional()
      .describe('What the next change builds on: the published version, or else the last draft'),
    lastVersion: z.int().describe('The highest version number, published or not; 0 before the first'),
    publishedVersion: z.int().optional(),
    playUrl: z.string().optional().describe('Of the published version'),
    coverUrl: z.string().optional(),
    requirements: RequirementCounts.optional(),
    lockedFiles: z.array(z.string()),
    lastRun: z.object({ runId: Id, status: RunStatus }).optional(),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: 'Game' });
export type GameView = z.infer<typeof GameView>;

export const VersionView = z
  .object({
    gameId: Id,
    version: z.int(),
    origin: z.enum(['run', 'upload', 'tuning', 'rollback', 'fork']),
    note: z.string(),
    runId: Id.optional(),
    published: z.boolean().describe("Whether it is the game's published version now"),
    playUrl: z.string(),
    coverUrl: z.string().optional(),
    requirements: RequirementCounts,
    looks: LooksScore.optional(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'Version' });
export type VersionView = z.infer<typeof VersionView>;

export const VersionDetail = VersionView.extend({ project: SourceProject, tunables: Tunables, credits: Credits }).meta({
  id: 'VersionDetail',
});
export type VersionDetail = z.infer<typeof VersionDetail>;

export const VerdictView = z
  .object({
    verdict: Verdict,
    pictures: z.record(z.string(), z.string()).describe('The address of each screenshot, by its hash. No key needed'),
  })
  .meta({ id: 'VerdictView' });
export type VerdictView = z.infer<typeof VerdictView>;

/** A project that does not pass is an outcome, not an error. */
export const Submission = z
  .object({
    accepted: z.boolean(),
    message: z.string(),
    version: VersionView.optional().describe('When accepted'),
    ...VerdictView.shape,
  })
  .meta({ id: 'Submission' });
export type Submission = z.infer<typeof Submission>;

export const FileDifference = z
  .object({
    path: z.string(),
    change: z.enum(['added', 'removed', 'changed']),
    patch: z.string().optional().describe('A unified diff. Absent for a binary file and for a very large change'),
  })
  .meta({ id: 'FileDifference' });
export type FileDifference = z.infer<typeof FileDifference>;

const baseVersion = Ordinal.describe('The version that was edited. 409 if the game has moved on since');
const force = 'Accept it even if it breaks a scenario that passed, or an old save';
const zip = { body: { mediaType: 'application/zip' }, maxBytes: API_LIMITS.archiveBytes } as const;

export const GAME_ROUTES = {
  listGames: {
    method: 'GET',
    path: '/games',
    summary: "List the user's games, newest first",
    scope: 'read',
    query: z.object({
      everyone: Flag.describe("The whole tenant's. Needs the `tenant` scope"),
      limit: pageSize(50, 200),
      after: z.string().max(100).optional().describe('The `next` of the page before'),
    }),
    response: z.object({ games: z.array(GameView), next: z.string().nullable() }),
  },
  importGame: {
    method: 'POST',
    path: '/games',
    summary: 'Verify a zipped project and make a new game of it',
    scope: 'write',
    query: z.object({ title: Title }),
    ...zip,
    response: Submission,
  },
  verifyProject: {
    method: 'POST',
    path: '/verify',
    summary: 'Judge a zipped project, and make nothing of it',
    scope: 'write',
    query: z.object({
      mode: z.enum(['quick', 'full']).default('full'),
      seed: z.coerce
        .number<number>()
        .int()
        .min(0)
        .max(2 ** 31 - 1)
        .optional(),
    }),
    ...zip,
    response: VerdictView,
  },
  getGame: { method: 'GET', path: '/games/{gameId}', summary: 'A game', scope: 'read', response: GameView },
  updateGame: {
    method: 'PATCH',
    path: '/games/{gameId}',
    summary: 'Rename a game, set the files that the writer may not change, or publish one of its versions',
    scope: 'write',
    body: z
      .strictObject({
        title: Title,
        lockedFiles: z.array(ProjectPath).max(PROJECT_LIMITS.files),
        publishedVersion: Ordinal,
      })
      .partial(),
    response: GameView,
  },
  deleteGame: {
    method: 'DELETE',
    path: '/games/{gameId}',
    summary: 'Delete a game, cancel its run and take it offline. Its costs stay in the ledger',
    scope: 'write',
  },
  listVersions: {
    method: 'GET',
    path: '/games/{gameId}/versions',
    summary: "List a game's versions, newest first",
    scope: 'read',
    query: z.object({ limit: pageSize(100, 200), after: Ordinal.optional().describe('The `next` of the page before') }),
    response: z.object({ versions: z.array(VersionView), next: z.int().nullable() }),
  },
  uploadVersion: {
    method: 'POST',
    path: '/games/{gameId}/versions',
    summary: 'Verify a zipped project and make it the next version',
    scope: 'write',
    query: z.object({ baseVersion, note: Note.optional(), force: Flag.describe(force) }),
    ...zip,
    response: Submission,
  },
  editFiles: {
    method: 'POST',
    path: '/games/{gameId}/edits',
    summary: 'Verify some changed files and make them the next version',
    scope: 'write',
    maxBytes: API_LIMITS.filesJsonBytes,
    body: z.strictObject({
      baseVersion,
      files: z
        .record(ProjectPath, z.union([z.string(), z.strictObject({ base64: z.base64() }), z.null()]))
        .describe('Text, bytes, or null to remove the file'),
      note: Note.optional(),
      force: z.boolean().default(false).describe(force),
    }),
    response: Submission,
  },
  tuneGame: {
    method: 'POST',
    path: '/games/{gameId}/tunables',
    summary: 'Change tunable numbers, with no model call, and make that the next version',
    scope: 'write',
    body: z.strictObject({
      baseVersion,
      values: z.record(z.string(), z.number()),
      force: z.boolean().default(false).describe(force),
    }),
    response: Submission,
  },
  rollBack: {
    method: 'POST',
    path: '/games/{gameId}/rollback',
    summary: 'Make a copy of an earlier version the newest, and publish it',
    scope: 'write',
    body: z.strictObject({ version: Ordinal }),
    status: 201,
    response: VersionView,
  },
  forkGame: {
    method: 'POST',
    path: '/games/{gameId}/fork',
    summary: 'Begin a new game from a version of this one, by default the published one',
    scope: 'write',
    body: z.strictObject({ version: Ordinal.optional(), title: Title.optional() }),
    status: 201,
    response: GameView,
  },
  getVersion: {
    method: 'GET',
    path: '/games/{gameId}/versions/{version}',
    summary: 'A version with its manifest, tunable numbers and credits',
    scope: 'read',
    response: VersionDetail,
  },
  getFile: {
    method: 'GET',
    path: '/games/{gameId}/versions/{version}/file',
    summary: 'One source file',
    scope: 'read',
    query: z.object({ path: ProjectPath }),
    response: { mediaType: 'application/octet-stream' },
  },
  downloadSource: {
    method: 'GET',
    path: '/games/{gameId}/versions/{version}/source',
    summary: 'The source project as a zip. It builds by itself',
    scope: 'read',
    response: { mediaType: 'application/zip' },
  },
  getVerdict: {
    method: 'GET',
    path: '/games/{gameId}/versions/{version}/verdict',
    summary: 'The verdict that a version was accepted on',
    scope: 'read',
    response: VerdictView,
  },
  diffVersions: {
    method: 'GET',
    path: '/games/{gameId}/diff',
    summary: 'The differences between two versions',
    scope: 'read',
    query: z.object({ from: Ordinal, to: Ordinal }),
    response: z.object({ files: z.array(FileDifference) }),
  },
} as const satisfies Record<string, Route>;
