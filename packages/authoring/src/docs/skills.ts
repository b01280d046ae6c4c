import { PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { AuthoringError } from '../project/error.js';
import { toText } from '../project/files.js';
import { installedPath, lazy, readFolder } from '../project/installed.js';

export interface SkillSummary {
  name: string;
  description: string;
  source: 'project' | 'phaser';
}

export interface Skill extends SkillSummary {
  body: string;
}

const FrontMatter = z.object({ description: z.string() });

function skillsIn(files: Iterable<[string, Uint8Array]>, source: Skill['source']): Skill[] {
  return [...files]
    .flatMap(([path, bytes]) => {
      const name = path.startsWith(PROJECT_PATHS.skills) && /^[^/]+\/([^/]+)\/SKILL\.md$/.exec(path)?.[1];
      if (!name) return [];
      const text = toText(bytes).replaceAll('\r\n', '\n');
      const [head = '', yaml = ''] = /^---\n(.*?)\n---\n/s.exec(text) ?? [];
      const description = FrontMatter.safeParse(parseDocument(yaml).toJS()).data?.description ?? '';
      return { name, description, source, body: text.slice(head.length).trim() };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export const projectSkills = (files: ProjectFiles): Skill[] => skillsIn(files, 'project');

export const phaserSkills = lazy(() =>
  skillsIn(readFolder(installedPath('phaser', 'skills'), PROJECT_PATHS.skills), 'phaser'),
);

/** Phaser's descriptions run to a paragraph each, and the list is sent with every model call. */
const gist = (description: string) => description.replace(/^(.{60,110})\s.+/s, '$1…');

export function listSkills(files: ProjectFiles): SkillSummary[] {
  return [...projectSkills(files), ...phaserSkills()].map(({ name, description, source }) => ({
    name,
    description: source === 'phaser' ? gist(description) : description,
    source,
  }));
}

export function readSkill(files: ProjectFiles, name: string): string {
  const skills = [...projectSkills(files), ...phaserSkills()];
  const skill = skills.find((candidate) => candidate.name === name);
  if (!skill)
    throw new AuthoringError(`There is no skill "${name}". There are: ${skills.map((s) => s.name).join(', ')}`);
  return skill.body;
}
