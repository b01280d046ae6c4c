import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Failure } from '../failure.js';
import { readBriefFile } from '../runs/brief.js';
import type { SuiteBrief } from './evaluation.js';

const SHIPPED = fileURLToPath(new URL('../../suite', import.meta.url));
const CHANGES_HEADING = /^#{1,6}[\p{Zs}\t]*(?:follow-up\p{Zs}requests|后续修改)[\p{Zs}\t:：]*$/imu;
const LIST_MARK = /^(?:\d+[.)](?=\s)|\d+[、．]|[-*+](?=\s))/m;

/** A brief, then perhaps a heading over a list of changes, each of which is asked of the finished game in turn. */
export function parseBrief(name: string, markdown: string): SuiteBrief {
  const [text = '', ...sections] = markdown.split(CHANGES_HEADING).map((part) => part.trim());
  const [unlisted, ...changes] = sections
    .join('\n')
    .split(LIST_MARK)
    .map((part) => part.trim());
  if (!text) throw new Failure(`${name} has no brief.`);
  if (unlisted) throw new Failure(`In ${name}, write the follow-up requests as a list, with nothing before it.`);
  return { name, text, changes: changes.filter(Boolean) };
}

async function briefFiles(place: string): Promise<string[]> {
  if (!(await stat(place).catch(() => undefined))?.isDirectory()) return [place];
  const names = (await readdir(place)).filter((name) => /\.(md|txt)$/i.test(name) && !/^(readme\.|\.)/i.test(name));
  if (names.length === 0) throw new Failure(`${place} holds no .md or .txt brief.`);
  return names.sort().map((name) => path.join(place, name));
}

export async function readSuite(places: string[]): Promise<SuiteBrief[]> {
  const files = await Promise.all((places.length > 0 ? places : [SHIPPED]).map(briefFiles));
  return Promise.all(files.flat().map(async (file) => parseBrief(path.parse(file).name, await readBriefFile(file))));
}
