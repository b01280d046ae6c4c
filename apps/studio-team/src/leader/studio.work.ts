import { Injectable } from '@nestjs/common';
import { stepsBreaker, stuckBreaker, timeSpentMs } from '@ninegate/agent';
import { Design, Hash } from '@ninegate/contracts';
import {
  assembleSpeaker,
  converse,
  creatorTools,
  type HostedRun,
  interruptionOf,
  PhaseWork,
  readingTools,
  skillsTool,
  type Speaker,
} from '@ninegate/host';
import type { Step } from '@ninegate/runs';
import { type Commission, openCommission } from '../design/commission.js';
import { concludeTool } from '../design/conclude.js';
import { writeDocumentTool } from '../design/documents.js';
import { writeSpecTool } from '../design/spec-draft.js';
import { chooseTemplateTool } from '../design/template-choice.js';
import { LEADER_PROMPT, PLAY_SPEC_GUIDE } from '../prompts.js';
import { designTeam } from '../team/designers.js';
import { openingOf } from './opening.js';

async function assembleLeader(commission: Commission): Promise<Speaker> {
  const { hosted, files, isNewGame } = commission;
  const { policy, request } = hosted.facts;
  const hasTeam = policy.team && request.options.team !== false;
  const leader: Speaker = await assembleSpeaker(hosted, 'leader', {
    system: LEADER_PROMPT,
    reference: PLAY_SPEC_GUIDE,
    tools: [
      ...(isNewGame ? [chooseTemplateTool()] : []),
      writeDocumentTool(commission),
      writeSpecTool(commission),
      concludeTool(commission),
      ...creatorTools(hosted),
      ...readingTools(() => files),
      skillsTool(files, policy, { phaser: false }),
    ],
    middleware: [
      stepsBreaker({ maxRounds: policy.studioRounds }),
      stuckBreaker(),
      ...(hasTeam ? [designTeam(commission, () => leader.agent)] : []),
    ],
    nudge: 'Your reply called no tool, so nothing happened. The work is handed on only by conclude.',
  });
  return leader;
}

@Injectable()
export class StudioWork extends PhaseWork {
  readonly phase = 'studio';

  async work(hosted: HostedRun): Promise<Step> {
    const commission = await openCommission(hosted);
    const leader = await assembleLeader(commission);
    const topic = commission.dispute ? `dispute-${commission.dispute.design.revision}` : 'brief';
    const outcome = await converse(hosted, leader, topic, () => openingOf(commission));
    if (outcome.kind !== 'ended') return interruptionOf(leader, outcome);

    const designHash = Hash.parse(outcome.value);
    const { title, summary, revision, spec, ruling } = await hosted.blobs.getJson(designHash, Design);
    hosted.announce('design', { title, summary: ruling ?? summary, revision, requirements: spec.requirements.length });
    return {
      title,
      progress: {
        designHash,
        dispute: undefined,
        // The writer's dispute is a paused call, and this is its result.
        answer: ruling === undefined ? undefined : { text: ruling },
        studioMs: hosted.progress.studioMs + timeSpentMs(leader.agent.state),
      },
      departure: { kind: 'hand-over', phase: 'writer' },
    };
  }
}
