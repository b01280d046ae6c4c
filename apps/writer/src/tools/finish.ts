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
import { parsePlaySpec, PROJECT_PATHS, type ProjectFiles, type Verdict } from '@ninegate/contracts';
import { readableText, unreadMessages } from '@ninegate/host';
import type { Ending } from '@ninegate/runs';
import { z } from 'zod';
import { meetsNothing, refusalOf, regressionsOf } from '../verdicts/acceptance.js';
import { firstShownSlot, seedSlot } from '../verdicts/referee.js';
import type { Desk } from '../writer/desk.js';

export const Finished = z.discriminatedUnion('status', [
  z.object({ status: z.literal('delivered'), message: z.string() }),
  z.object({ status: z.literal('stopped'), reason: z.literal('unmet'), message: z.string() }),
]) satisfies z.ZodType<Ending>;

const deliver = (message: string) => endReply({ status: 'delivered', message });
const withhold = (message: string) =>
  endReply({ status: 'stopped', reason: 'unmet', message }, `Not delivered. ${message}`);

/** From the files themselves, so that the writer cannot know it beforehand and a redelivered job plays the same one. */
const unseenSeed = (snapshotHash: string) => 2 + Number.parseInt(snapshotHash.slice(0, 7), 16);

function specIn(files: ProjectFiles) {
  const parsed = parsePlaySpec(readableText(files.get(PROJECT_PATHS.playSpec) ?? new Uint8Array()));
  return parsed.kind === 'parsed' ? parsed.spec : undefined;
}

/** The verdict to publish, or the refusal. */
async function playForAcceptance(desk: Desk, context: AgentContext): Promise<Verdict | string> {
  const { project, referee, maxRounds } = desk;
  const refusalFor = async (verdict: Verdict) => {
    const standing = { snapshotHash: await project.snapshot(), firstShown: context.get(firstShownSlot) };
    const refusal = refusalOf(verdict, { ...standing, roundsLeft: maxRounds - context.state.rounds });
    return refusal && `${refusal}\n${await referee.report(verdict)}`;
  };
  const known = await refusalFor(await referee.judge(context, 'full'));
  if (known) return `Not accepted. ${known}`;

  const seed = unseenSeed(await project.snapshot());
  const verdict = await referee.judge(context, 'full', seed);
  const unseen = await refusalFor(verdict);
  if (!unseen) return verdict;
  context.set(seedSlot, seed);
  return `Not accepted on a new seed, which verify now plays. ${unseen}`;
}

async function finish(desk: Desk, summary: string, context: AgentContext): Promise<ToolOutput> {
  const { hosted, design, referee, baseFiles } = desk;
  const verdict = await playForAcceptance(desk, context);
  if (typeof verdict === 'string') return toolError(verdict);
  if ((await unreadMessages(hosted)).length > 0)
    return toolError('Not yet: the creator has sent a message. Read it first.');

  if (await desk.isCodeUntouched()) return withhold('No code was changed.');
  if (meetsNothing(verdict, !baseFiles)) return withhold('The game runs, but meets none of its requirements.');
  const before = baseFiles && referee.baseVerdict && { verdict: referee.baseVerdict, spec: specIn(baseFiles) };
  const broken = before ? regressionsOf(before, { verdict, spec: design.spec }) : [];
  if (broken.length === 0) return deliver(summary);

  const warning = `This change breaks ${broken.join(', ')}.`;
  if (hosted.facts.request.options.unattended) return withhold(`${warning} It is kept as a draft.`);
  return pauseReply({ kind: 'approval', text: `${summary}\n\n${warning} Publish it anyway?` });
}

export const finishTool = (desk: Desk): Tool =>
  defineTool({
    name: 'finish',
    description:
      'Delivers the game, if it passes L1 and you have tried to mend every L2 finding. Otherwise it says what is left.',
    input: z.object({
      summary: z
        .string()
        .min(1)
        .max(4000)
        .describe('For the creator, in their language: what is made, and what is not'),
    }),
    readOnly: true,
    run: ({ summary }, context) => finish(desk, summary, context),
    onAnswer: ({ summary }, { confirmed, content }) =>
      confirmed ? deliver(summary) : toolError(`The creator wants what it breaks mended first. ${textOf(content)}`),
  });
