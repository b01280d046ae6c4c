import { applyChanges, kitFiles } from '@ninegate/authoring';
import { Design, type Dispute, parsePlaySpec, PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { briefText, type HostedRun, loadUploads, type Upload } from '@ninegate/host';
import { loadSnapshot, textOf } from '@ninegate/workspace';
import type { SpecDraft } from './spec-patch.js';

/** What the studio has been asked for, and what it has to go on. */
export interface Commission {
  hosted: HostedRun;
  isNewGame: boolean;
  brief: string;
  uploads: Upload[];
  /** The game as the run found it; for a new game, the kit. */
  baseFiles: ProjectFiles;
  /** What the agents read: during a dispute, the writer's work so far. */
  files: ProjectFiles;
  baseSpec: SpecDraft;
  dispute?: Dispute & { design: Design };
}

function specOf(files: ProjectFiles): SpecDraft {
  const bytes = files.get(PROJECT_PATHS.playSpec);
  const parsed = bytes && parsePlaySpec(textOf(bytes));
  return parsed?.kind === 'parsed' ? parsed.spec : {};
}

export async function openCommission(hosted: HostedRun): Promise<Commission> {
  const { blobs } = hosted;
  const { base } = hosted.facts;
  const { dispute, designHash, snapshotHash } = hosted.progress;
  const uploads = await loadUploads(hosted);
  const baseFiles = base ? await loadSnapshot(blobs, base.content.snapshotHash) : kitFiles();
  return {
    hosted,
    isNewGame: !base,
    brief: briefText(hosted, uploads),
    uploads,
    baseFiles,
    files: snapshotHash
      ? await loadSnapshot(blobs, snapshotHash)
      : applyChanges(baseFiles, new Map(uploads.map(({ path, bytes }) => [path, bytes]))),
    baseSpec: specOf(baseFiles),
    dispute: dispute && designHash ? { ...dispute, design: await blobs.getJson(designHash, Design) } : undefined,
  };
}
