import { readFileSync } from 'node:fs';

const read = (name: string) => readFileSync(new URL(`../prompts/${name}`, import.meta.url), 'utf8').trim();

export const WRITER_PROMPT = read('writer.md');
export const JUDGE_PROMPT = read('judge.md');
