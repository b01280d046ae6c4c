import {
  type AgentContext,
  defineTool,
  endReply,
  pauseReply,
  textOf,
  type Tool,
  toolError,
  type ToolOutput,
} from '@ninegate/agent';
import type { Design } from '@ninegate/contracts';
import { z } from 'zod';
import type { Commission } from './commission.js';
import { changedDocuments, documentPath } from './documents.js';
import { listProblems, reviewSpec } from './spec-draft.js';
import { templateSlot } from './template-choice.js';

const Conclusion = z.object({
  summary: z.string().min(1).max(8000).describe('For the writer and the creator: what is to be built or changed'),
  title: z.string().trim().min(1).max(80).optional().describe("A new game's name"),
  language: z.enum(['zh', 'en']).optional().describe("The language of a new game's text"),
});
type Conclusion = z.infer<typeof Conclusion>;

/** The design, or what it still lacks. */
async function designOf(commission: Commission, leader: AgentContext, input: Conclusion): Promise<Design | string[]> {
  const { dispute, isNewGame, hosted } = commission;
  const review = reviewSpec(commission, leader);
  const justTold = leader.state.round?.calls.some(({ name }) => name === 'write_spec');
  const lacking = review.kind === 'parsed' ? [] : justTold ? ['The spec is not valid yet.'] : review.problems;
  const documents = await changedDocuments(commission, leader);
  const template = leader.get(templateSlot) ?? undefined;
  if (isNewGame && !dispute) {
    if (!template) lacking.push('No template is chosen.');
    if (!documents[documentPath('overview')]) lacking.push('There is no overview document.');
    if (!input.title || !input.language) lacking.push('A new game needs its title and language.');
  }
  if (review.kind === 'invalid' || lacking.length > 0) return lacking;

  const { spec } = review;
  if (dispute) return { ...dispute.design, spec, revision: dispute.design.revision + 1, ruling: input.summary };
  const title = input.title ?? hosted.facts.game.title.slice(0, 100);
  return { ...input, title, template, documents, spec, revision: 1 };
}

function proposalOf({ title, summary, spec }: Design): string {
  return [`# ${title}`, summary, spec.requirements.map(({ id, text }) => `- ${id}: ${text}`).join('\n')].join('\n\n');
}

/** Ends the leader's reply with the hash of the stored design. */
export function concludeTool(commission: Commission): Tool {
  const { facts, blobs } = commission.hosted;
  const { approveDesign, unattended } = facts.request.options;
  const needsApproval = (approveDesign || facts.policy.approveDesign) && !unattended && !commission.dispute;

  async function conclude(input: Conclusion, leader: AgentContext, approved: boolean): Promise<ToolOutput> {
    const design = await designOf(commission, leader, input);
    if (Array.isArray(design)) return toolError(`Not concluded.\n${listProblems(design)}`);
    if (!approved) return pauseReply({ kind: 'approval', text: proposalOf(design) });
    return endReply(await blobs.putJson(design), 'Handed to the writer.');
  }

  return defineTool({
    name: 'conclude',
    description: 'Hands the documents and the play spec to the writer. Call it last.',
    input: Conclusion,
    readOnly: true,
    run: (input, leader) => conclude(input, leader, !needsApproval),
    onAnswer: (input, { confirmed, content }, leader) =>
      confirmed
        ? conclude(input, leader, true)
        : toolError(`The creator does not approve this design. ${textOf(content) || 'Ask what they want changed.'}`),
  });
}
