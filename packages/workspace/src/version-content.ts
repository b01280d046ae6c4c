import {
  BUILD_PROFILE,
  countRequirements,
  PROJECT_PATHS,
  type ProjectFiles,
  type Verdict,
  type VersionContent,
} from '@ninegate/contracts';
import { z } from 'zod';
import { type Blobs, textOf } from './blob-store.js';
import { saveManifest, saveSnapshot } from './snapshots.js';

/** The build gate has seen to it that the file is JSON, and takes versions of another shape for none. */
const PackageJson = z.object({ dependencies: z.record(z.string(), z.string()) }).catch({ dependencies: {} });

function dependencyLockOf(files: ProjectFiles): Record<string, string> {
  const bytes = files.get('package.json');
  return bytes ? PackageJson.parse(JSON.parse(textOf(bytes))).dependencies : {};
}

/** Stores all that a version names: the source, its verdict and the very bundle that was judged. */
export async function storeVersionContent(
  blobs: Blobs,
  files: ProjectFiles,
  verdict: Verdict,
): Promise<VersionContent> {
  if (!verdict.passed || !verdict.bundle) throw new Error('Only a snapshot that passed L1 can become a version');
  const [snapshotHash, verdictHash, bundleHash] = await Promise.all([
    saveSnapshot(blobs, files),
    blobs.putJson(verdict),
    saveManifest(blobs, verdict.bundle),
  ]);
  return {
    snapshotHash,
    verdictHash,
    bundleHash,
    coverHash: verdict.cover,
    entry: files.has(PROJECT_PATHS.entry) ? PROJECT_PATHS.entry : PROJECT_PATHS.page,
    buildProfile: BUILD_PROFILE,
    dependencyLock: dependencyLockOf(files),
    requirements: countRequirements(verdict.requirements),
  };
}
