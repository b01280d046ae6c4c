import { type ContentBlock, defineTool, type ImageBlock, skillTool, type Tool } from '@ninegate/agent';
import { contactSheet, listSkills, readSkill, searchAssets, searchDocs } from '@ninegate/authoring';
import type { Policy, ProjectFiles } from '@ninegate/contracts';
import { z } from 'zod';

const MATCHES_PER_QUERY = 6;

export const imageOf = (bytes: Uint8Array, mediaType: ImageBlock['mediaType'] = 'image/png'): ImageBlock => ({
  type: 'image',
  mediaType,
  data: Buffer.from(bytes).toString('base64'),
});

/** Those of the named skills that the project has, for a first message. */
export function quoteSkills(files: ProjectFiles, names: readonly string[]): string {
  const known = new Set(listSkills(files).map(({ name }) => name));
  return names
    .filter((name) => known.has(name))
    .map((name) => `<skill name="${name}">\n${readSkill(files, name)}\n</skill>`)
    .join('\n');
}

/** The project's skills and the operator's, and Phaser's own for an agent that writes code. */
export function skillsTool(files: ProjectFiles, policy: Policy, { phaser }: { phaser: boolean }): Tool {
  const shipped = listSkills(files).filter(({ source }) => phaser || source === 'project');
  return skillTool([
    ...shipped.map(({ name, description, source }) => ({
      name,
      // The list is sent with every call, and Phaser's descriptions run to a paragraph each.
      description: source === 'phaser' ? description.split(/:|\s\(|\.\s/)[0]! : description,
      get body() {
        return readSkill(files, name);
      },
    })),
    ...policy.documents.map(({ name, description, content }) => ({ name, description, body: content })),
  ]);
}

export const docsTool = (project: () => ProjectFiles): Tool =>
  defineTool({
    name: 'search_docs',
    description: "Searches the kit's skills and Phaser 4's guides and API.",
    input: z.object({ query: z.string().min(1) }),
    readOnly: true,
    run: ({ query }) => searchDocs(project(), query),
  });

export const assetSearchTool: Tool = defineTool({
  name: 'search_assets',
  description: 'Shows which ready-made pictures exist for some words, in English or Chinese, with their ids.',
  input: z.object({ queries: z.array(z.string().min(1)).min(1).max(12) }),
  readOnly: true,
  async run({ queries }): Promise<ContentBlock[]> {
    const found = queries.map((query) => ({ query, matches: searchAssets(query, MATCHES_PER_QUERY) }));
    const text = found.map(({ query, matches }) => `${query}: ${matches.map(({ id }) => id).join(', ') || 'nothing'}`);
    const all = found.flatMap(({ matches }) => matches);
    return [{ type: 'text', text: text.join('\n') }, ...(all.length > 0 ? [imageOf(await contactSheet(all))] : [])];
  },
});
