import { readdirSync, readFileSync } from 'node:fs';
import { parseSkill } from '@ninegate/agent';

const folder = new URL('../prompts/', import.meta.url);
const read = (name: string) => readFileSync(new URL(name, folder), 'utf8').trim();

export const LEADER_PROMPT = read('leader.md');
export const PLAY_SPEC_GUIDE = read('play-spec.md');
export const DESIGNER_PROMPT = read('designer.md');

export const DESIGNER_FIELDS = readdirSync(new URL('designers/', folder))
  .toSorted()
  .map((file) => parseSkill(read(`designers/${file}`)));
