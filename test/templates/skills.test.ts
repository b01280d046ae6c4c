import { addAssets, kitFiles, listSkills, listTemplates, readSkill, templateFiles } from '@ninegate/authoring';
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

it.each(skills)('compiles every example in the %s skill', { timeout: 120_000 }, async (skill) => {
  const languages = examplesIn(skill).map(({ language }) => language);
  expect(languages.filter((language) => language !== 'ts')).toEqual(skill === 'art-direction' ? ['yaml'] : []);
  expect(languages).toContain('ts');

  const folder = await mkdtemp(path.join(tmpdir(), 'ninegate-skill-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeProject(folder, await projectWithExamples(skill));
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
    Object.keys(systems)
      .filter((name) => typeof systems[name] === 'function')
      .sort(),
  );
});
