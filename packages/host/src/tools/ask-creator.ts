import { defineTool, pauseReply, textOf, type Tool } from '@ninegate/agent';
import { z } from 'zod';
import type { HostedRun } from '../hosting/hosted-run.js';

const askCreator = defineTool({
  name: 'ask_creator',
  description:
    'Asks the creator and waits, perhaps for days. Only for a choice that is theirs and that changes the game; ' +
    'put all your questions in one call, in their language.',
  input: z.object({ question: z.string().min(1).max(4000), choices: z.array(z.string().max(200)).max(8).optional() }),
  readOnly: true,
  run: ({ question, choices }) => pauseReply({ kind: 'question', text: question, choices }),
  onAnswer: (_input, { content }) => textOf(content) || 'The creator leaves it to you.',
});

/** None when nobody is there to ask. */
export const creatorTools = ({ facts }: HostedRun): Tool[] => (facts.request.options.unattended ? [] : [askCreator]);
