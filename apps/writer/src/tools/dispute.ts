import { defineSlot, defineTool, pauseReply, textOf, type Tool, toolError } from '@ninegate/agent';
import { Dispute, PROJECT_PATHS } from '@ninegate/contracts';
import { readableText } from '@ninegate/host';
import { createPatch, OMIT_HEADERS } from 'diff';
import { z } from 'zod';
import { saveRuling, specYaml } from '../project/lay-out.js';
import type { Desk } from '../writer/desk.js';

const MAX_DISPUTES = 3;

const disputesSlot = defineSlot({ key: 'writer.disputes', schema: z.int(), initial: 0, perAllowance: true });

/** What the dispute tool pauses with. The run then goes back to the studio, whose ruling is the call's answer. */
export const DisputePause = z.object({ dispute: Dispute });

export const disputeTool = ({ project, design }: Desk): Tool =>
  defineTool({
    name: 'dispute',
    description:
      'Asks the studio to rule on checks of the play spec that no game true to the design could pass. ' +
      'Put all your objections in one call.',
    input: z.object({
      scenario: z.string().min(1).max(300).describe('Their ids'),
      reason: z.string().min(1).max(8000).describe('What is wrong, and how it should read'),
    }),
    readOnly: true,
    run(dispute, context) {
      const count = context.get(disputesSlot);
      if (count >= MAX_DISPUTES) return toolError(`The studio has ruled ${count} times, and hears no more disputes.`);
      context.set(disputesSlot, count + 1);
      return pauseReply({ dispute });
    },
    onAnswer({ scenario }, { content }) {
      const before = readableText(project.files.get(PROJECT_PATHS.playSpec) ?? new Uint8Array()) ?? '';
      const after = specYaml(design);
      saveRuling(project, design, scenario);
      const change = createPatch('', before, after, '', '', { context: 2, headerOptions: OMIT_HEADERS });
      return `The studio rules: ${textOf(content)}\n${before === after ? 'The spec is unchanged.' : `The spec changes:\n${change}`}`;
    },
  });
