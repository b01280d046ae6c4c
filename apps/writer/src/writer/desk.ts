import { isDerivedPath } from '@ninegate/authoring';
import { Design, PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { baseVerdictOf, type HostedRun, loadUploads } from '@ninegate/host';
import type { VerifyClient } from '@ninegate/verification';
import { loadManifest, loadSnapshot, Workspace } from '@ninegate/workspace';
import { GameProject } from '../project/game-project.js';
import { layOut } from '../project/lay-out.js';
import { Referee } from '../verdicts/referee.js';

/** All that the writer's tools work with during one claim on a run. */
export interface Desk {
  hosted: HostedRun;
  design: Design;
  project: GameProject;
  referee: Referee;
  /** The version that a change builds on. */
  baseFiles?: ProjectFiles;
  maxRounds: number;
  isCodeUntouched(): Promise<boolean>;
}

const isCode = (path: string) => !path.startsWith(PROJECT_PATHS.design) && !isDerivedPath(path);

export async function openDesk(hosted: HostedRun, verifier: VerifyClient): Promise<Desk> {
  const { blobs } = hosted;
  const { base, game, request, policy } = hosted.facts;
  const { designHash, snapshotHash } = hosted.progress;
  if (!designHash) throw new Error('The run has reached the writer with no design');

  const design = await blobs.getJson(designHash, Design);
  const project = new GameProject(
    await Workspace.open(blobs, snapshotHash ?? base?.content.snapshotHash),
    game.lockedPaths,
  );
  if (!snapshotHash) {
    await layOut(project, design, request.text, await loadUploads(hosted));
    hosted.advance({ firstSnapshotHash: await project.snapshot() });
  }
  const codeOf = async (hash: string) =>
    JSON.stringify((await loadManifest(blobs, hash)).filter(({ path }) => isCode(path)));

  return {
    hosted,
    design,
    project,
    referee: new Referee(hosted, project, verifier, await baseVerdictOf(hosted)),
    baseFiles: base && (await loadSnapshot(blobs, base.content.snapshotHash)),
    maxRounds: Math.min(policy.rounds, request.options.maxRounds ?? Infinity),
    async isCodeUntouched() {
      const now = await project.snapshot();
      return (await codeOf(hosted.progress.firstSnapshotHash ?? now)) === (await codeOf(now));
    },
  };
}
