import { defineSlot, defineTool, type Tool } from '@ninegate/agent';
import { listTemplates, templateFiles } from '@ninegate/authoring';
import { PROJECT_PATHS } from '@ninegate/contracts';
import { quoteFiles, quoteSkills } from '@ninegate/host';
import { z } from 'zod';

const SHOWN_SPEC_CHARS = 12_000;

export const templateSlot = defineSlot({ key: 'studio.template', schema: z.string().nullable(), initial: null });

export function chooseTemplateTool(): Tool {
  const templates = listTemplates();
  const catalogue = templates.map(({ name, description }) => `- ${name}: ${description}`).join('\n');
  return defineTool({
    name: 'choose_template',
    description: `Picks the running skeleton that the writer starts from and then freely rewrites. Returns the genre's skill, the kit-systems skill and the skeleton's spec, so load no skill yourself.\n${catalogue}`,
    input: z.object({ name: z.enum(templates.map(({ name }) => name)) }),
    readOnly: true,
    async run({ name }, leader) {
      leader.set(templateSlot, name);
      const files = await templateFiles(name);
      return [
        quoteSkills(files, [name, 'kit-systems']),
        "This is the skeleton's own spec. Yours starts empty and replaces it; keep its names and shapes where they fit.",
        quoteFiles(files, [PROJECT_PATHS.playSpec], SHOWN_SPEC_CHARS),
      ].join('\n');
    },
  });
}
