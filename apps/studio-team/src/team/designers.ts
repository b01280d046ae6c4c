import { type Agent, type Middleware, rosterSlot, stepsBreaker, stuckBreaker, team } from '@ninegate/agent';
import { genreOf } from '@ninegate/authoring';
import {
  assetSearchTool,
  designerOptions,
  listPaths,
  ownPaths,
  quoteSkills,
  readingTools,
  skillsTool,
} from '@ninegate/host';
import type { Commission } from '../design/commission.js';
import { templateSlot } from '../design/template-choice.js';
import { DESIGNER_FIELDS, DESIGNER_PROMPT } from '../prompts.js';

const DESIGNER_ROUNDS = 5;

/** Read for the designer, which spares it a round. */
const skillsByField = (genre: string[]): Record<string, string[]> => ({
  gameplay: genre,
  levels: genre,
  numbers: [...genre, 'balance'],
  ui: [...genre, 'art-direction'],
  assets: ['art-direction'],
});

/** The leader's team tools, and the designers behind them. */
export function designTeam({ hosted, brief, files, isNewGame }: Commission, leader: () => Agent): Middleware {
  return team({
    roles: Object.fromEntries(DESIGNER_FIELDS.map(({ name, description }) => [name, description])),
    memberTimeoutMs: hosted.stepMs,
    async assemble({ name, role }) {
      const genre = leader().get(templateSlot) ?? genreOf(files);
      const background = [
        brief,
        `<frame>\n${leader().get(rosterSlot)?.description}\n</frame>`,
        isNewGame ? '' : `The game's files:\n${listPaths(ownPaths(files))}`,
        quoteSkills(files, skillsByField(genre ? [genre] : [])[role] ?? []),
        DESIGNER_FIELDS.find((field) => field.name === role)?.body,
      ];
      const options = await designerOptions(hosted, name, {
        system: DESIGNER_PROMPT,
        tools: [
          ...readingTools(() => files),
          skillsTool(files, hosted.facts.policy, { phaser: false }),
          assetSearchTool,
        ],
        middleware: [
          stepsBreaker({ maxRounds: DESIGNER_ROUNDS, warnAtRoundsLeft: 1 }),
          stuckBreaker({ nudgeAfter: 1 }),
        ],
      });
      const content = background.filter(Boolean).join('\n\n');
      return { ...options, inbox: async () => [{ id: 'background', source: 'studio', content }] };
    },
  });
}
