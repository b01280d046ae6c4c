import {
  addAssets,
  isKitPath,
  kitFiles,
  listSkills,
  listTemplates,
  readSkill,
  templateFiles,
} from '@ninegate/authoring';
import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import * as systems from '../../packages/game-kit/src/systems/index.js';
import { failureOf, writeProject } from './on-disk.js';

const modules = path.resolve(import.meta.dirname, '../../node_modules');
const kit = kitFiles();
const skills = listSkills(kit).flatMap(({ name, source }) => (source === 'project' ? name : []));
const examplesIn = (skill) =>
  [...readSkill(kit, skill).matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, code]) => ({ language, code }));

/** A genre's examples lie in its own template. One whose first line is a path lies there, for later ones to import. */
async function projectWithExamples(skill) {
  const files = new Map(await templateFiles(listTemplates().some(({ name }) => name === skill) ? skill : 'merge'));
  examplesIn(skill).forEach(({ language, code }, index) => {
    if (language === 'ts')
      files.set(/^\/\/ (src\/\S+)\n/.exec(code)?.[1] ?? `src/example-${index}.ts`, Buffer.from(code));
  });
  return files;
}

it.each(skills)('has examples in the %s skill, in no language that goes unchecked', (skill) => {
  const languages = examplesIn(skill).map(({ language }) => language);
  expect(languages.filter((language) => language !== 'ts')).toEqual(skill === 'art-direction' ? ['yaml'] : []);
  expect(languages).toContain('ts');
});

it('compiles every example', { timeout: 300_000 }, async () => {
  const folder = await mkdtemp(path.join(tmpdir(), 'ninegate-skills-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  // One project, with each skill in a folder beside one kit, so that Phaser's types and the kit are read once.
  const files = new Map(
    [...(await templateFiles('merge'))].filter(([name]) => name === 'tsconfig.json' || isKitPath(name)),
  );
  for (const skill of skills) {
    for (const [name, bytes] of await projectWithExamples(skill)) {
      if (!isKitPath(name)) files.set(`src/${skill}-skill/${name}`, bytes);
    }
    files.set(`src/${skill}-skill/src/kit/index.ts`, Buffer.from("export * from '../../../kit/index.js';"));
  }
  await writeProject(folder, files);
  await symlink(modules, path.join(folder, 'node_modules'));
  expect(await failureOf(folder, path.join(modules, '.bin/tsc'))).toBe('');
});

it("gets every picture of the art direction skill's request", async () => {
  const { code } = examplesIn('art-direction').find(({ language }) => language === 'yaml');
  const { report } = await addAssets(await templateFiles('merge'), parse(code));
  expect(report).toContain('hero: emoji:otter');
  expect(report).not.toMatch(/Not done|only related|looks the same/);
});

it('documents exactly the functions that the systems export', () => {
  const tables = readSkill(kit, 'kit-systems').split('## Together')[0];
  const documented = new Set([...tables.matchAll(/`([a-z]\w+)(?:<\w+>)?\(/g)].map(([, name]) => name));
  documented.delete('createX');
  expect([...documented].sort()).toEqual(
    Object.entries(systems)
      .flatMap(([name, value]) => (typeof value === 'function' ? name : []))
      .sort(),
  );
});
