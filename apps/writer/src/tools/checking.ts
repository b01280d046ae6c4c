import {
  type AgentContext,
  type ContentBlock,
  defineTool,
  type Middleware,
  type Tool,
  toolError,
} from '@ninegate/agent';
import type { Screenshot, Verdict, VerifyMode } from '@ninegate/contracts';
import { imageOf } from '@ninegate/host';
import { z } from 'zod';
import type { Referee } from '../verdicts/referee.js';
import { newScenarioScreens, tellingScreens } from '../verdicts/screens.js';
import type { Desk } from '../writer/desk.js';
import { isRefusal } from './refusals.js';

const MOST_SCREENS = 6;

const labelsOf = ({ screenshots }: Verdict) => [...new Set(screenshots.map(({ label }) => label))].join(', ');

export async function picturesOf({ hosted }: Desk, screenshots: readonly Screenshot[]): Promise<ContentBlock[]> {
  const pictures = screenshots.map(async ({ label, hash, mediaType }): Promise<ContentBlock[]> => [
    { type: 'text', text: `Screen "${label}":` },
    imageOf(await hosted.blobs.get(hash), mediaType),
  ]);
  return (await Promise.all(pictures)).flat();
}

async function judged(desk: Desk, context: AgentContext, mode: VerifyMode): Promise<ContentBlock[]> {
  const verdict = await desk.referee.judge(context, mode);
  const report: ContentBlock = { type: 'text', text: await desk.referee.report(verdict) };
  const [cover] = tellingScreens(verdict);
  if (!cover) return [report];
  const shown = new Set([cover, ...newScenarioScreens(verdict, desk.referee.baseVerdict)]);
  return [report, ...(await picturesOf(desk, [...shown])), { type: 'text', text: `All screens: ${labelsOf(verdict)}` }];
}

const newestPlayed = async (referee: Referee, context: AgentContext) =>
  (await referee.newest(context, 'lastFull')) ?? (await referee.newest(context, 'last'));

export const checkingTools = (desk: Desk): Tool[] => [
  defineTool({
    name: 'check',
    description: 'Type-checks, builds and boots the game, and shows its first screen.',
    input: z.object({}),
    readOnly: true,
    run: (_input, context) => judged(desk, context, 'quick'),
  }),
  defineTool({
    name: 'verify',
    description: 'Plays the game through every gate and the play spec. Gives the findings and a screen of play.',
    input: z.object({}),
    readOnly: true,
    run: (_input, context) => judged(desk, context, 'full'),
  }),
  defineTool({
    name: 'screenshot',
    description:
      'Shows more screens from the last verify: those named or, with none, the title, dialogs, ends of scenarios and the ending.',
    input: z.object({ screens: z.array(z.string()).max(MOST_SCREENS).default([]) }),
    readOnly: true,
    async run({ screens }, context) {
      const verdict = await newestPlayed(desk.referee, context);
      if (!verdict?.screenshots.length)
        return toolError('There are no screens yet: the game has not booted in a verify.');
      // The first is the one that verify has shown.
      if (screens.length === 0) return picturesOf(desk, tellingScreens(verdict).slice(1, 1 + MOST_SCREENS));
      const found = screens.flatMap((name) => verdict.screenshots.find(({ label }) => label === name) ?? []);
      const known = `The screens are: ${labelsOf(verdict)}`;
      if (found.length === 0) return toolError(known);
      const missing: ContentBlock[] = found.length < screens.length ? [{ type: 'text', text: known }] : [];
      return [...(await picturesOf(desk, found)), ...missing];
    },
  }),
];

/** Gives a round's edits their type errors without another round. */
export const checkAfterEdits = ({ referee }: Desk): Middleware => ({
  async afterTools(context) {
    if (!(await referee.editedSnapshot()) || (await referee.isJudged(context))) return undefined;
    try {
      return await referee.report(await referee.judge(context, 'quick'));
    } catch (error) {
      if (isRefusal(error)) return error.message;
      throw error;
    }
  },
});
