import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { defineTool, type Tool, toolError } from './tool.js';

export interface Skill {
  name: string;
  description: string;
  body: string;
}

const FrontMatter = z.object({ name: z.string().min(1), description: z.string().trim().min(1) });

/** Reads a `SKILL.md`: YAML front matter with a name and a description, then Markdown. */
export function parseSkill(markdown: string): Skill {
  const [opening, ...lines] = markdown.split(/\r?\n/);
  const closing = lines.findIndex((line) => line.trimEnd() === '---');
  if (opening?.trim() !== '---' || closing < 0)
    throw new Error('A skill must begin with front matter between --- lines');
  const facts = FrontMatter.safeParse(parseYaml(lines.slice(0, closing).join('\n')));
  if (!facts.success) throw new Error(`A skill's front matter is invalid:\n${z.prettifyError(facts.error)}`);
  return {
    ...facts.data,
    body: lines
      .slice(closing + 1)
      .join('\n')
      .trim(),
  };
}

/** The tool's description lists the skills, so only a body that is asked for costs tokens. */
export function skillTool(skills: readonly Skill[]): Tool {
  const catalogue = skills.map(({ name, description }) => `- ${name}: ${description}`).join('\n');
  return defineTool({
    name: 'Skill',
    description: `Reads the instructions of one skill. Read a skill before the work that it covers.\n${catalogue}`,
    input: z.object({ skill: z.string() }),
    readOnly: true,
    run: ({ skill }) =>
      skills.find(({ name }) => name === skill)?.body ??
      toolError(`There is no skill ${skill}. There are: ${skills.map(({ name }) => name).join(', ')}.`),
  });
}
