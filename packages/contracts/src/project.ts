import { z } from 'zod';
import { Hash, Id } from './primitives.js';

export const PROJECT_LIMITS = { files: 5000, fileBytes: 32 * 2 ** 20, totalBytes: 200 * 2 ** 20 } as const;

/** Where things live in a game project. */
export const PROJECT_PATHS = {
  page: 'index.html',
  entry: 'src/main.ts',
  kit: 'src/kit/',
  skills: 'skills/',
  design: 'design/',
  /** What came attached to a brief. */
  uploads: 'uploads/',
  playSpec: 'design/play-spec.yaml',
  tunables: 'src/tunables.json',
  credits: 'credits.json',
} as const;

const isPlainSegment = (segment: string) => !['', '.', '..'].includes(segment) && !/[\\:\p{Cc}]/u.test(segment);

export const ProjectPath = z
  .string()
  .max(300)
  .refine(
    (path) => path.split('/').every(isPlainSegment),
    'expected a relative path with forward slashes, such as src/main.ts',
  );

/** A project, or a bundle, in memory. */
export type ProjectFiles = ReadonlyMap<string, Uint8Array>;

export const ManifestEntry = z.object({ path: ProjectPath, hash: Hash, size: z.int().nonnegative() });
export type ManifestEntry = z.infer<typeof ManifestEntry>;

/** Sorted by path. The hash of its JSON is the snapshot's hash. */
export const Manifest = z.array(ManifestEntry).max(PROJECT_LIMITS.files);
export type Manifest = z.infer<typeof Manifest>;

export const BUILD_PROFILE = 'esbuild-es2022-1';

export const SourceProject = z
  .object({
    type: z.literal('phaser-source-project'),
    manifest: Manifest,
    entry: ProjectPath,
    buildProfile: z.string(),
    dependencyLock: z.record(z.string(), z.string()),
    contentHash: Hash,
    address: z.object({ gameId: Id, version: z.int().positive() }),
  })
  .meta({ id: 'SourceProject' });
export type SourceProject = z.infer<typeof SourceProject>;

/** The tunables file: every number that a creator may change with no model call. */
export const Tunables = z.record(
  z.string(),
  z.object({ value: z.number(), description: z.string(), min: z.number().optional(), max: z.number().optional() }),
);
export type Tunables = z.infer<typeof Tunables>;

/** The credits file: one row for each outside work that the game ships. */
export const Credits = z.array(
  z.object({
    title: z.string(),
    author: z.string(),
    license: z.string(),
    url: z.string().optional(),
    files: z.array(ProjectPath),
  }),
);
export type Credits = z.infer<typeof Credits>;
