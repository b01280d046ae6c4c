import { Inject, Injectable } from '@nestjs/common';
import { taskTools } from '@ninegate/agent';
import {
  assembleSpeaker,
  assetSearchTool,
  converse,
  creatorTools,
  docsTool,
  type HostedRun,
  interruptionOf,
  PhaseWork,
  readingTools,
  skillsTool,
  type Speaker,
} from '@ninegate/host';
import type { Step } from '@ninegate/runs';
import { VerifyClient } from '@ninegate/verification';
import { WRITER_PROMPT } from '../prompts.js';
import { addAssetsTool, layTemplateTool, upgradeKitTool } from '../tools/authoring.js';
import { checkAfterEdits, checkingTools } from '../tools/checking.js';
import { DisputePause, disputeTool } from '../tools/dispute.js';
import { editingTools } from '../tools/editing.js';
import { Finished, finishTool } from '../tools/finish.js';
import { refusalsAsResults } from '../tools/refusals.js';
import { writerBreakers } from './breakers.js';
import { type Desk, openDesk } from './desk.js';
import { scoreLooks } from './looks.js';
import { openingOf, standingAfterCompaction } from './opening.js';

function assembleWriter(desk: Desk): Promise<Speaker> {
  const { hosted, project, design } = desk;
  const files = () => project.files;
  return assembleSpeaker(hosted, 'writer', {
    system: WRITER_PROMPT,
    tools: [
      ...editingTools(project),
      ...readingTools(files),
      addAssetsTool(project),
      assetSearchTool,
      ...checkingTools(desk),
      finishTool(desk),
      disputeTool(desk),
      skillsTool(project.files, hosted.facts.policy, { phaser: true }),
      docsTool(files),
      ...taskTools,
      design.template ? layTemplateTool(project, design) : upgradeKitTool(project),
      ...creatorTools(hosted),
    ],
    middleware: [refusalsAsResults, checkAfterEdits(desk), ...writerBreakers(desk)],
    nudge: 'Your reply called no tool, so nothing happened. The game is delivered only by an accepted finish.',
    compaction: { pinned: (context) => standingAfterCompaction(desk, context) },
    async beforeCommit(entries) {
      const rounds = hosted.progress.rounds + entries.filter(({ type }) => type === 'reply').length;
      hosted.advance({ rounds, snapshotHash: await project.snapshot() });
      desk.referee.announceEdits();
    },
  });
}

@Injectable()
export class WriterWork extends PhaseWork {
  readonly phase = 'writer';

  constructor(@Inject(VerifyClient) private readonly verifier: VerifyClient) {
    super();
  }

  async work(hosted: HostedRun): Promise<Step> {
    const desk = await openDesk(hosted, this.verifier);
    const writer = await assembleWriter(desk);
    const outcome = await converse(hosted, writer, 'design', () => openingOf(desk));

    if (outcome.kind === 'ended') {
      const ending = Finished.parse(outcome.value);
      if (ending.status === 'delivered') await scoreLooks(desk);
      return { departure: { kind: 'end', ending } };
    }
    const dispute = outcome.kind === 'paused' ? DisputePause.safeParse(outcome.value).data : undefined;
    if (dispute) return { progress: dispute, departure: { kind: 'hand-over', phase: 'studio' } };
    return interruptionOf(writer, outcome);
  }
}
