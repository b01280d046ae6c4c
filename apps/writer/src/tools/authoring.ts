import { defineTool, type Tool } from '@ninegate/agent';
import { addAssets, AssetRequest, type FileChanges, isKitPath, kitFiles, listTemplates } from '@ninegate/authoring';
import type { Design } from '@ninegate/contracts';
import { imageOf, quoteSkills } from '@ninegate/host';
import { z } from 'zod';
import type { GameProject } from '../project/game-project.js';
import { layTemplate } from '../project/lay-out.js';
import { KIT_SKILLS, quoteSource } from '../writer/opening.js';

export const addAssetsTool = (project: GameProject): Tool =>
  defineTool({
    name: 'add_assets',
    description: 'Finds, composes and adds pictures and the font, with their credits, and shows you what it chose.',
    input: AssetRequest,
    readOnly: false,
    async run(request) {
      const { changes, report, sheet } = await addAssets(project.files, request);
      project.apply(changes);
      return [{ type: 'text', text: report }, ...(sheet ? [imageOf(sheet)] : [])];
    },
  });

export const layTemplateTool = (project: GameProject, design: Design): Tool =>
  defineTool({
    name: 'lay_template',
    description: 'Throws away all code and pictures and starts again from a template. One is already laid.',
    input: z.object({ name: z.enum(listTemplates().map(({ name }) => name)) }),
    readOnly: false,
    maxResultChars: 120_000,
    async run({ name }) {
      await layTemplate(project, name, design);
      return `${quoteSkills(project.files, [name])}\n${quoteSource(project.files)}`;
    },
  });

export const upgradeKitTool = (project: GameProject): Tool =>
  defineTool({
    name: 'upgrade_kit',
    description: 'Moves the game to the newest kit. Only when that is what is asked for.',
    input: z.object({}),
    readOnly: false,
    maxResultChars: 120_000,
    run() {
      const removals = [...project.files.keys()].filter(isKitPath).map((path) => [path, null] as const);
      const changes: FileChanges = new Map([...removals, ...kitFiles()]);
      project.apply(changes);
      return quoteSkills(project.files, KIT_SKILLS);
    },
  });
